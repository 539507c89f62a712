//! The instructor's own files, which a tournament remembers so that they need be named only once.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow};
use serde::{Deserialize, Serialize};
use tiltyard_core::bad_input;
use tiltyard_grading::{Contest, Rubric};
use tiltyard_league::{Record, Store};
use tiltyard_lms::Roster;

use crate::arena::game_of;
use crate::console::tell;
use crate::files;

/// The files that a command names.
#[derive(Clone, Copy)]
pub struct Desk<'a> {
    pub rubric: Option<&'a Path>,
    pub roster: Option<&'a Path>,
    pub venv: Option<&'a Path>,
}

/// Where they were when they were last named.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
struct Places {
    rubric: Option<Place>,
    roster: Option<Place>,
    venv: Option<Place>,
}

impl Record for Places {
    const KIND: &'static str = "places";
}

/// Both ways, since the tournament's folder may be moved with the file or without it.
#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Place {
    from_folder: String,
    whole: String,
}

impl Desk<'_> {
    /// Adds these to what the tournament in this folder remembers.
    pub fn remember(self, store: &Store, folder: &Path) -> Result<()> {
        let place = |path: Option<&Path>| {
            let (whole, folder) = (path?.canonicalize().ok()?, folder.canonicalize().ok()?);
            let shared = whole.iter().zip(&folder).take_while(|(a, b)| a == b).count();
            let way: PathBuf =
                folder.iter().skip(shared).map(|_| "..".as_ref()).chain(whole.iter().skip(shared)).collect();
            Some(Place { from_folder: way.to_str()?.to_owned(), whole: whole.to_str()?.to_owned() })
        };
        let before: Places = store.latest_record()?.unwrap_or_default();
        let Places { rubric, roster, venv } = before.clone();
        let now = Places {
            rubric: place(self.rubric).or(rubric),
            roster: place(self.roster).or(roster),
            venv: place(self.venv).or(venv),
        };
        if now != before {
            store.add_record(&now)?;
        }
        Ok(())
    }
}

/// The rubric in this file, or else in the one that was last named.
pub fn rubric(contests: &[Contest], named: Option<&Path>) -> Result<Rubric> {
    let path = recall(&contests[0], named, "rubric", |places| places.rubric)?;
    let path =
        path.ok_or_else(|| bad_input!("give --rubric FILE: a rubric, or a tournament file that has one"))?;
    Rubric::read(&path, game_of(contests)?)
}

/// The same for the roster, if there is one.
pub fn roster(contests: &[Contest], named: Option<&Path>) -> Result<Option<Roster>> {
    recall(&contests[0], named, "roster", |places| places.roster)?.as_deref().map(read_roster).transpose()
}

/// The virtual environment of the tournament in this store: the one that is named, or else the last that
/// was. Without it bots would crash, through no fault of theirs.
pub fn venv(store: &Store, folder: &Path, named: Option<&Path>) -> Result<Option<PathBuf>> {
    let Some(place) =
        store.latest_record::<Places>()?.and_then(|places| places.venv).filter(|_| named.is_none())
    else {
        return Ok(named.map(Path::to_owned));
    };
    let lost =
        || anyhow!("the bots' virtual environment is no longer at {}: name it with --venv", place.whole);
    place.find(folder).ok_or_else(lost).map(Some)
}

impl Place {
    fn find(&self, folder: &Path) -> Option<PathBuf> {
        [folder.join(&self.from_folder), PathBuf::from(&self.whole)]
            .iter()
            .find_map(|path| tiltyard_sandbox::os::real_path(path).ok())
    }
}

pub fn read_roster(path: &Path) -> Result<Roster> {
    let roster = Roster::read(&files::read(path, 16)?).map_err(|error| anyhow!("{error}"));
    roster.with_context(|| path.display().to_string())
}

fn recall(
    contest: &Contest,
    named: Option<&Path>,
    what: &str,
    which: fn(Places) -> Option<Place>,
) -> Result<Option<PathBuf>> {
    let Some(place) = contest.store.latest_record()?.and_then(which).filter(|_| named.is_none()) else {
        return Ok(named.map(Path::to_owned));
    };
    let found = place.find(&contest.folder);
    if found.is_none() {
        tell(format_args!(
            "warning: the {what} is no longer at {}: name it again with grade --{what}",
            place.whole
        ));
    }
    Ok(found)
}
