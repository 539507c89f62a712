//! The flags that say who meets whom, and how results become ranks.

use anyhow::Result;
use tiltyard_core::{BadInput, Info, Seating, bad_input};
use tiltyard_league::{Plan, Results};
use tiltyard_referee::Entry;

use crate::arguments::Ranking;

#[derive(clap::Args)]
pub struct FormatFlags {
    /// Who meets whom
    #[arg(long, default_value = "round-robin", value_parser = ["round-robin"])]
    format: String,
    /// Matches in each pairing; seats alternate
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    games: u32,
    #[command(flatten)]
    ranking: Ranking,
}

impl FormatFlags {
    /// Refuses flags that do not fit the game or each other, before any time is spent.
    pub fn check(&self, game: &Info, _has_baselines: bool) -> Result<(), BadInput> {
        if matches!(game.seating, Seating::Roles(_)) && self.games % 2 == 1 {
            return Err(bad_input!("in {} entrants play both roles, so --games must be even", game.name));
        }
        Ok(())
    }

    /// Those of the entries, which have their final names and are no baselines, that take part.
    pub fn admit(&self, entries: Vec<Entry>) -> Result<Vec<Entry>> {
        Ok(entries)
    }

    /// Gives its format to a plan that has its entrants. `earlier` is the last plan of the same folder.
    pub fn shape(&self, plan: &mut Plan, earlier: Option<&Plan>, _results: &Results) -> Result<()> {
        plan.games = self.games;
        plan.scoring = self.ranking.over(earlier.map(|plan| plan.scoring).unwrap_or_default());
        Ok(())
    }
}
