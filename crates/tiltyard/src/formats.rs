//! The flags that say who meets whom, and how results become ranks.

mod seeding;

use anyhow::{Result, bail};
use clap::{ValueEnum, value_parser};
use tiltyard_core::text::count;
use tiltyard_core::{BadInput, Info, Seating, bad_input};
use tiltyard_league::{Format, Plan, RankBy, Results, Schedule, Scoring};
use tiltyard_referee::Entry;

use self::seeding::Seeding;
use crate::arguments::Ranking;
use crate::console::tell;

const GAMES: u32 = 2;
const WORLDS: u32 = 20;
/// An adaptive tournament's matches for each entrant. Each match has two, so that is 40 games a bot.
const BUDGET_EACH: usize = 20;

#[derive(clap::Args)]
pub struct FormatFlags {
    /// Who meets whom
    #[arg(long, value_enum, default_value_t = Kind::RoundRobin)]
    format: Kind,
    /// Matches in each pairing, with seats alternating; in a melee, worlds [default: 2; 20 worlds]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(Plan::MOST_GAMES)))]
    games: Option<u32>,
    /// In a Swiss tournament: the rounds [default: two more than a knock-out would have]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=i64::from(Format::MOST_ROUNDS)))]
    rounds: Option<u32>,
    /// In an adaptive tournament: the matches to share out [default: 20 for each entrant]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=1_000_000))]
    budget: Option<u32>,
    #[command(flatten)]
    seeding: Box<Seeding>,
    #[command(flatten)]
    ranking: Ranking,
}

#[derive(Clone, Copy, PartialEq, ValueEnum)]
enum Kind {
    /// Everyone meets everyone
    RoundRobin,
    /// The winner of each tie, the best of --games, goes on
    Knockout,
    /// Each of --rounds pairs those with like records
    Swiss,
    /// Everyone meets each --baseline
    Gauntlet,
    /// Everyone shares one world, in a game that seats many
    Melee,
    /// A --budget of matches goes where the ranking is least sure
    Adaptive,
}

impl Kind {
    /// Only then can the scores that bots gather be compared.
    fn gives_all_the_same_rivals(self) -> bool {
        matches!(self, Self::RoundRobin | Self::Gauntlet | Self::Melee)
    }
}

impl FormatFlags {
    /// Refuses flags that do not fit the game or each other, before any time is spent.
    pub fn check(&self, game: &Info, has_baselines: bool) -> Result<(), BadInput> {
        let name = game.name;
        if matches!(game.seating, Seating::Roles(_)) && self.games() % 2 == 1 {
            return Err(bad_input!("in {name} entrants play both roles, so --games must be even"));
        }
        if self.rounds.is_some() && self.format != Kind::Swiss {
            return Err(bad_input!(
                "only a Swiss tournament has --rounds: give --format swiss, or leave it out"
            ));
        }
        if self.budget.is_some() && self.format != Kind::Adaptive {
            return Err(bad_input!(
                "only an adaptive tournament has a --budget: give --format adaptive, or leave it out"
            ));
        }
        if self.format == Kind::Gauntlet && !has_baselines {
            return Err(bad_input!("a gauntlet needs bots to run it against: give --baseline BOT for each"));
        }
        if self.format == Kind::Melee && !matches!(game.seating, Seating::Crowd { .. }) {
            return Err(bad_input!(
                "a melee seats everyone at once, and {name} has two seats: give another --format"
            ));
        }
        if game.ranked_by_score && !self.format.gives_all_the_same_rivals() {
            tell(format_args!(
                "warning: {name} is ranked by total score, and this format goes by who beats whom: round-robin or gauntlet suits it"
            ));
        }
        self.seeding.check(game)
    }

    /// Those of the entries, which have their final names and are no baselines, that take part.
    pub fn admit(&self, entries: Vec<Entry>) -> Result<Vec<Entry>> {
        self.seeding.admit(entries)
    }

    /// Gives its format to a plan that has its entrants. `earlier` is the last plan of the same folder.
    pub fn shape(
        &self,
        game: &Info,
        plan: &mut Plan,
        earlier: Option<&Plan>,
        results: &Results,
    ) -> Result<()> {
        plan.games = self.games();
        plan.seeding = self.seeding.names(earlier)?;
        plan.format = self.format(game, plan, earlier.map(|earlier| &earlier.format))?;
        let is_by_score = game.ranked_by_score && self.format.gives_all_the_same_rivals();
        let rank_by = if is_by_score { RankBy::Score } else { plan.format.rank_by() };
        let mut scoring = Scoring { rank_by, ..Scoring::default() };
        if let Some(earlier) = earlier {
            scoring.draw = earlier.scoring.draw;
            // No flag names a knock-out's own order, so no other may stick to it.
            if earlier.format.name() == plan.format.name() && self.format != Kind::Knockout {
                scoring.rank_by = earlier.scoring.rank_by;
            }
            plan.follow(earlier, results);
        }
        plan.scoring = self.ranking.over(scoring);
        if self.format == Kind::Knockout && plan.entrants.len() > 1 {
            check_bracket(plan, earlier, results)?;
        }
        Ok(())
    }

    fn games(&self) -> u32 {
        self.games.unwrap_or(if self.format == Kind::Melee { WORLDS } else { GAMES })
    }

    /// A default never falls below what the `earlier` run had, or one who left would undo others' games.
    fn format(&self, game: &Info, plan: &Plan, earlier: Option<&Format>) -> Result<Format> {
        let entrants = plan.entrants.len();
        Ok(match self.format {
            Kind::RoundRobin => Format::RoundRobin,
            Kind::Knockout => Format::Knockout { past: Default::default() },
            Kind::Gauntlet => Format::Gauntlet,
            Kind::Melee => {
                let seats = if let Seating::Crowd { most, .. } = game.seating { most } else { 2 };
                Format::Melee { seats, past: Default::default() }
            }
            Kind::Swiss => {
                let before = if let Some(&Format::Swiss { rounds, .. }) = earlier { rounds } else { 0 };
                Format::Swiss { rounds: self.rounds(entrants as u32, before), past: Default::default() }
            }
            Kind::Adaptive => {
                let before = if let Some(&Format::Adaptive { budget, .. }) = earlier { budget } else { 0 };
                Format::Adaptive { budget: self.budget(entrants, before)?, past: Default::default() }
            }
        })
    }

    fn rounds(&self, entrants: u32, before: u32) -> u32 {
        let all_met = entrants.saturating_sub(1) | 1;
        let usual = (entrants.next_power_of_two().ilog2() + 2).min(all_met).max(before);
        let most = all_met.max(before);
        if self.rounds.is_some_and(|rounds| rounds > most) {
            let rounds = count(most as usize, "round", "rounds");
            tell(format_args!(
                "warning: all have met after {rounds}, so it ends there. For more, raise --games"
            ));
        }
        self.rounds.map_or(usual, |rounds| rounds.min(most))
    }

    fn budget(&self, entrants: usize, before: u32) -> Result<u32, BadInput> {
        let games = self.games() as usize;
        let (least, round_robin) =
            (entrants.div_ceil(2) * games, entrants * entrants.saturating_sub(1) / 2 * games);
        match self.budget {
            // A late entrant's games are outside the budget.
            Some(budget) if (budget as usize) < least && budget != before => Err(bad_input!(
                "a --budget of {budget} cannot give each of {entrants} bots a pairing of {}: give {least} or more",
                count(games, "match", "matches")
            )),
            Some(budget) => Ok(budget),
            None => Ok(before.max((BUDGET_EACH * entrants).min(round_robin).max(least) as u32)),
        }
    }
}

/// Refuses a knock-out without two to play it, and says who is not in it as they might expect.
fn check_bracket(plan: &Plan, earlier: Option<&Plan>, results: &Results) -> Result<()> {
    let others = (0..plan.entrants.len()).filter(|&entrant| !plan.is_baseline(entrant));
    let (one_role, both): (Vec<_>, Vec<_>) =
        others.map(|entrant| &plan.entrants[entrant]).partition(|entrant| entrant.role.is_some());
    if both.len() < 2 && earlier.is_none_or(|earlier| earlier.format.name() != plan.format.name()) {
        let who = if one_role.is_empty() { "that are not baselines" } else { "that play both roles" };
        bail!("a knock-out needs two bots {who}: enter more, or give --format round-robin or gauntlet");
    }
    for entrant in one_role {
        tell(format_args!(
            "warning: {} plays only one role, so it has no place in the bracket",
            entrant.name
        ));
    }
    if earlier
        .is_some_and(|earlier| earlier.format.name() == plan.format.name() && earlier.seeding != plan.seeding)
    {
        tell("warning: the seeding has changed, so the bracket is drawn anew");
    }
    let late = Schedule::new(plan, results).bracket().map_or(0, |bracket| bracket.play_ins.len());
    if late > 0 {
        let late = count(late, "late entrant plays", "late entrants play");
        tell(format_args!("{late} in, so that the results so far stand. For a new draw, give a new --out."));
    }
    Ok(())
}
