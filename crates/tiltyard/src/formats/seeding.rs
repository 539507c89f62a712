//! Finals: who is admitted, and in what order, by the ranks of an earlier tournament.

use std::cell::OnceCell;
use std::collections::HashSet;
use std::path::{Path, PathBuf};

use anyhow::Result;
use tiltyard_core::text::{count, shorten};
use tiltyard_core::{BadInput, Info, bad_input};
use tiltyard_league::{Plan, Row, Standings, Store};
use tiltyard_referee::Entry;

use crate::console::tell;

#[derive(clap::Args)]
pub struct Seeding {
    /// Seed the entrants by their ranks in this finished tournament
    #[arg(long, value_name = "DIR", value_hint = clap::ValueHint::AnyPath)]
    seed_from: Option<PathBuf>,
    /// With --seed-from: admit only its best N
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(2..))]
    top: Option<u32>,
    #[arg(skip)]
    source: OnceCell<Source>,
    /// The names that were admitted from it, the best first.
    #[arg(skip)]
    names: OnceCell<Vec<String>>,
}

/// The earlier tournament.
struct Source {
    plan: Plan,
    /// Without its baselines. Equal ranks are in order of rating, and then of a lot.
    rows: Vec<Row>,
}

impl Seeding {
    pub fn check(&self, game: &Info) -> Result<(), BadInput> {
        if self.top.is_some() && self.seed_from.is_none() {
            return Err(bad_input!(
                "--top picks the best of an earlier tournament: name it with --seed-from DIR"
            ));
        }
        match self.source()?.map(|source| &source.plan.conditions.game) {
            Some(other) if other != game.name => {
                Err(bad_input!("--seed-from names a tournament of {other}: name one of {}", game.name))
            }
            _ => Ok(()),
        }
    }

    pub fn admit(&self, mut entries: Vec<Entry>) -> Result<Vec<Entry>> {
        let Some(Source { plan, rows }) = self.source()? else { return Ok(entries) };
        let entered: HashSet<&String> = entries.iter().map(|entry| &entry.name).collect();
        // A stock bot that only made up the numbers there takes nobody's place here.
        let is_candidate = |row: &&Row| entered.contains(&row.name) || !plan.entrants[row.entrant].is_stock();
        let candidates: Vec<&Row> = rows.iter().filter(is_candidate).collect();
        let (top, mut names) = (self.top.map_or(usize::MAX, |top| top as usize), Vec::new());
        for table in candidates.chunk_by(|a, b| a.role == b.role) {
            if let Some([last, next, ..]) = table.get(top - 1..)
                && last.rank == next.rank
            {
                let by = if last.rating == next.rating { "lot" } else { "rating" };
                tell(format_args!(
                    "warning: {} shares its rank with {}, and is admitted by {by}",
                    last.name, next.name
                ));
            }
            names.extend(table.iter().take(top).map(|row| row.name.clone()));
        }
        let (present, missing): (Vec<&str>, Vec<&str>) = names
            .iter()
            .map(String::as_str)
            .partition(|name| entries.iter().any(|entry| entry.name == *name));
        if present.is_empty() {
            return Err(bad_input!(
                "no entrant is among the ranks of --seed-from: enter the same bots as there"
            )
            .into());
        }
        if self.top.is_some() {
            if !missing.is_empty() {
                let missing = missing.join(", ");
                tell(format_args!("warning: qualified, but not entered: {}", shorten(&missing, 2000)));
            }
            let others = count(entries.len() - present.len(), "other entry stays", "other entries stay");
            tell(format_args!(
                "{} from the top {top}; {others} out.",
                count(present.len(), "bot plays", "bots play")
            ));
            entries.retain(|entry| names.contains(&entry.name));
        }
        self.names.get_or_init(|| names);
        Ok(entries)
    }

    /// The seeding of those that were admitted. `earlier` is the last plan of the folder to be played in.
    pub fn names(&self, earlier: Option<&Plan>) -> Result<Vec<String>, BadInput> {
        if self.source()?.is_some_and(|source| Some(&source.plan) == earlier) {
            return Err(bad_input!("--out holds the tournament that --seed-from names: give another --out"));
        }
        Ok(self.names.get().cloned().unwrap_or_default())
    }

    fn source(&self) -> Result<Option<&Source>, BadInput> {
        if let (Some(folder), None) = (&self.seed_from, self.source.get()) {
            let source =
                Source::read(folder).map_err(|error| bad_input!("cannot use --seed-from: {error}"))?;
            self.source.get_or_init(|| source);
        }
        Ok(self.source.get())
    }
}

impl Source {
    fn read(folder: &Path) -> Result<Self> {
        let (store, plan) = Store::open(folder)?;
        let standings = Standings::new(&plan, &store.results()?);
        if !standings.is_finished() {
            anyhow::bail!(
                "the tournament in {} is not finished: run its command again first",
                folder.display()
            );
        }
        let mut rows: Vec<Row> = standings.rows.into_iter().filter(|row| !row.baseline).collect();
        let is_level = |a: &Row, b: &Row| (&a.role, a.rank, a.rating) == (&b.role, b.rank, b.rating);
        for equals in rows.chunk_by_mut(is_level) {
            equals.sort_by_cached_key(|row| plan.lot("finals", &[&row.name]));
        }
        Ok(Self { plan, rows })
    }
}
