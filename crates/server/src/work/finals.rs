//! The final. It is held and graded by the ordinary commands, so its folder is an ordinary tournament's.

use std::ffi::OsString;
use std::fs::{self, File};
use std::io::Write;
use std::path::Path;
use std::process::{Command, Stdio};
use std::sync::{Arc, Mutex};

use serde_json::json;
use tiltyard_grading::Sections;
use tiltyard_league::Store;
use tiltyard_lms::Roster;
use tiltyard_sandbox::os;
use tiltyard_web::{Disclosure, Site};

use super::Finalists;
use super::forge::{self, CACHE};
use crate::app::App;
use crate::error::{Error, Result};
use crate::monitor::log;
use crate::records::{FinalState, Paper, State, Term};
use crate::{archive, lock};

/// These two are in the data folder, and the rest within the first.
pub const FOLDER: &str = "final";
pub const ZIP: &str = "final.zip";
pub const LOG: &str = "log.txt";
pub const GRADES: &str = "grades.csv";
pub const GRADEBOOK: &str = "gradebook.csv";
const ROSTER: &str = "roster.csv";

/// Each section's name and pages. A final that is not divided has one.
type Sites = Arc<Vec<(String, Site)>>;

#[derive(Default)]
pub struct Finals {
    /// Held by whoever changes the folder.
    folder: Mutex<()>,
    sites: Mutex<Option<Sites>>,
}

impl Finals {
    /// It waits for the checks of what was handed in before.
    pub fn hold_if_due(&self, app: &App) -> Result<bool> {
        let _folder = lock(&self.folder);
        let is_due = app.records.read(|book| {
            let Term { final_state, final_started, unswept, .. } = book.term()?;
            let is_wanted = final_state == FinalState::Running && unswept == 0;
            Ok(is_wanted && book.authors_of(State::Queued, final_started)?.is_empty())
        })?;
        if !is_due {
            return Ok(false);
        }
        let held = hold(app);
        if app.is_stopping() {
            return Ok(false);
        }
        *lock(&self.sites) = None;
        let state = if matches!(held, Ok(true)) { FinalState::Done } else { FinalState::Failed };
        app.records.write(|book| book.change_term(|term| term.final_state = state))?;
        log("final", json!({ "state": state }));
        held.map(|_| true)
    }

    pub fn discard(&self, app: &App) -> Result<()> {
        let _folder = lock(&self.folder);
        *lock(&self.sites) = None;
        remove_file(&app.data.join(ZIP))?;
        Ok(forge::remove(&app.data.join(FOLDER))?)
    }

    /// The pages of a final that is done.
    pub fn sites(&self, app: &App) -> Result<Sites> {
        let mut sites = lock(&self.sites);
        if let Some(sites) = &*sites {
            return Ok(Arc::clone(sites));
        }
        let folder = app.data.join(FOLDER);
        let open = |name: &str, inner: &str| {
            let (store, _) = Store::open(&folder.join(inner)).map_err(Error::host)?;
            let disclosure = Disclosure { names: true, errors: true, private: false };
            Ok((name.to_owned(), Site::new(app.setup.game, store, disclosure, None)?))
        };
        let all = match Sections::read(&folder).map_err(Error::host)? {
            Some(all) => {
                all.sections.iter().map(|one| open(&one.name, &one.folder)).collect::<Result<_>>()?
            }
            None => vec![open("Standings and replays", "")?],
        };
        Ok(Arc::clone(sites.insert(Arc::new(all))))
    }
}

/// False if a command failed, which has then said why in the log.
fn hold(app: &App) -> Result<bool> {
    let (folder, scratch) = (app.data.join(FOLDER), app.setup.sandbox.scratch()?);
    os::create_folder(&folder, 0o700)?;
    let stale = [LOG, GRADES, GRADEBOOK, ROSTER].map(|name| folder.join(name));
    stale.iter().chain([&app.data.join(ZIP)]).try_for_each(|path| remove_file(path))?;
    let printed = File::options().append(true).create(true).open(folder.join(LOG))?;
    let run = |words: &[OsString], more: &[&str], input: &str, output: Stdio| -> Result<bool> {
        let mut command = Command::new(own_program()?);
        command.args(words).args(more).current_dir(&folder).env("TILTYARD_CACHE", app.data.join(CACHE));
        let mut child = command.stdin(Stdio::piped()).stdout(output).stderr(printed.try_clone()?).spawn()?;
        // The tournament ends when this pipe closes, and so with the server.
        let mut pipe = child.stdin.take();
        let _ = pipe.as_mut().map(|pipe| writeln!(pipe, "{input}"));
        Ok(child.wait()?.success())
    };

    let (roster, unchecked) = app
        .records
        .read(|book| Ok((book.paper(Paper::Roster)?, book.authors_of(State::Waiting, i64::MAX)?)))?;
    for name in unchecked {
        writeln!(
            &printed,
            "warning: {name} has a version that the server could not check, and so is not active"
        )?;
    }
    let mut flags = vec!["--from-server", "--out", "."];
    if let Some(roster) = &roster {
        fs::write(folder.join(ROSTER), roster)?;
        flags.extend(["--roster", ROSTER]);
    }
    let system = roster.and_then(|roster| Roster::read(&roster).ok()?.system());
    let class = serde_json::to_string(&Finalists::gather(app, system, scratch.path())?)?;
    if !run(&app.setup.tournament, &flags, &class, printed.try_clone()?.into())? {
        return Ok(false);
    }
    if let Some(grade) = &app.setup.grade {
        if !run(grade, &[".", "--to", "csv", "--out", GRADES], "", printed.try_clone()?.into())? {
            return Ok(false);
        }
        // The grades stand even if the roster has no place for them, as the log then says.
        if system.is_some() {
            run(grade, &[".", "--roster", ROSTER, "--out", GRADEBOOK], "", Stdio::null())?;
        }
    }
    archive::of_folder(&folder, "contest", os::create_file(&app.data.join(ZIP), 0o600)?)?;
    Ok(true)
}

/// On Linux it is this very program, even if an upgrade has replaced its file.
fn own_program() -> std::io::Result<std::path::PathBuf> {
    if cfg!(target_os = "linux") { Ok("/proc/self/exe".into()) } else { std::env::current_exe() }
}

fn remove_file(path: &Path) -> std::io::Result<()> {
    if path.exists() { fs::remove_file(path) } else { Ok(()) }
}
