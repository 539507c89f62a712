//! Finding the stored matches that a command line names: in a replay, a PDN file or a tournament.

use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use tiltyard_core::text::{decode, quote, unknown};
use tiltyard_core::{AnyGame, Notation, Replay, Settings, bad_input};
use tiltyard_grading::{Contest, Search};
use tiltyard_league::{Key, Plan, Schedule, Store};
use tiltyard_referee::tidy_name;

use crate::console::tell;
use crate::{desk, files};

/// Some of a tournament's matches: one at least.
pub struct Matches {
    store: Store,
    pub keys: Vec<Key>,
    /// The entrants that were asked for, as the tournament spells them.
    pub names: Vec<String>,
}

impl Matches {
    /// Those that all these entrants played in.
    pub fn of(folder: &Path, names: &[String]) -> Result<Self> {
        let (store, plan) = Store::open(folder)?;
        let named = names.iter().map(|name| find_entrant(folder, &plan, name)).collect::<Result<Vec<_>>>()?;
        let stored = store.results()?;
        let keys: Vec<Key> = Schedule::new(&plan, &stored)
            .lineups()
            .filter(|game| {
                named.iter().all(|&one| game.seat_of(one).is_some()) && game.result(&stored).is_some()
            })
            .map(|game| game.key)
            .collect();
        if keys.is_empty() || matches!(named[..], [one, other] if one == other) {
            bail!("{} holds no such match", folder.display());
        }
        Ok(Self { store, keys, names: named.iter().map(|&one| plan.entrants[one].name.clone()).collect() })
    }

    /// One of them, from 1.
    pub fn replay(&self, number: usize) -> Result<Replay> {
        check_number(number, self.keys.len())?;
        self.store.replay(self.keys[number - 1])?.context("a match has no replay")
    }
}

fn find_entrant(folder: &Path, plan: &Plan, typed: &str) -> Result<usize> {
    let mut name = tidy_name(typed);
    if plan.find(&name).is_none() {
        name = students_bot(folder, typed)?.unwrap_or(name);
    }
    let found = plan.find(&name).or_else(|| plan.entrants.iter().position(|entrant| entrant.origin == name));
    if let (None, Some(absent)) =
        (found, plan.excluded.iter().chain(&plan.waiting).find(|absent| absent.name == name))
    {
        bail!("{name} is left out of the tournament:\n{}", crate::show::indent(&absent.reason));
    }
    Ok(found.ok_or_else(|| {
        unknown("there is no entrant", typed, plan.entrants.iter().map(|entrant| &*entrant.name))
    })?)
}

/// The name of the bot of the student who is meant, if any is.
fn students_bot(folder: &Path, typed: &str) -> Result<Option<String>> {
    // A mistyped name deserves its own error, even where the class or its roster cannot be read.
    let Ok(contests) = Contest::open_all(folder, false) else { return Ok(None) };
    let search = Search::new(&contests, desk::roster(&contests, None).unwrap_or_default())?;
    let Some((_, handin)) = search.look_for(typed)? else { return Ok(None) };
    let bots: Vec<&str> = handin.entrants().collect();
    if let [first, _, ..] = bots[..] {
        bail!(bad_input!("{} has {} bots: name one, such as {}", quote(typed), bots.len(), quote(first)));
    }
    Ok(bots.first().map(|&bot| bot.to_owned()))
}

/// For a path that is not a tournament's.
pub fn refuse_names(path: &Path, names: &[String]) -> Result<()> {
    if !names.is_empty() {
        bail!(bad_input!("names pick matches from a tournament's folder, and {} is not one", path.display()));
    }
    Ok(())
}

/// Refuses a `--game` past the last.
pub fn check_number(number: usize, total: usize) -> Result<()> {
    if number > total {
        bail!(bad_input!("there is no --game {number}: the last is {total}"));
    }
    Ok(())
}

/// The match in a replay file, or this one of a PDN file's, from 1.
pub fn read_one(path: &Path, number: usize) -> Result<Replay> {
    let bytes = files::read(path, Replay::MOST_BYTES as u64 >> 20)?;
    let read = || {
        let mut matches = match (Replay::decode(&bytes), notation_of(path)) {
            (Ok(replay), _) => vec![(Some(replay), None)],
            (Err(_), Some((_, notation))) => {
                let transcripts = (notation.read)(&decode(&bytes), &Settings::default())
                    .map_err(|error| anyhow!("{error}"))?;
                transcripts.into_iter().map(|transcript| (transcript.replay, transcript.error)).collect()
            }
            (Err(error), None) => bail!("{error}"),
        };
        check_number(number, matches.len())?;
        let (replay, error) = matches.swap_remove(number - 1);
        error.inspect(|error| tell(format_args!("warning: {error}")));
        replay.context("not even the start of that game can be read")
    };
    read().with_context(|| path.display().to_string())
}

/// The game whose notation a file's name suggests.
pub fn notation_of(path: &Path) -> Option<(&'static dyn AnyGame, Notation)> {
    // Windows hides endings, so a file saved as `games.pdn` may be `games.pdn.txt`.
    let name = path.file_name()?.to_string_lossy().to_lowercase();
    let ending = name.trim_end_matches(".txt").rsplit_once('.')?.1;
    let mut notations =
        tiltyard_catalog::GAMES.iter().filter_map(|&game| Some((game, game.hooks().notation?)));
    notations.find(|(_, notation)| notation.extension == ending)
}
