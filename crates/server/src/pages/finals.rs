//! The instructor's side of the final: starting it, its pages and its files.

use std::fs::{self, File};
use std::path::PathBuf;

use tiltyard_core::text::{decode, printable};
use tiltyard_web::{Site, served_page};

use super::desk::order;
use crate::app::App;
use crate::error::{Error, Result};
use crate::http::{Reply, Visit};
use crate::records::FinalState;
use crate::work::finals::{FOLDER, GRADEBOOK, GRADES, LOG, ZIP};

const CONTEST: &str = "contest.zip";
const FILES: [(&str, &str); 3] = [
    (GRADES, "Grades, with their reasons"),
    (GRADEBOOK, "Your gradebook, filled in"),
    (CONTEST, "The whole contest"),
];

/// What the desk shows of it.
pub struct Final {
    pub state: FinalState,
    pub has_rubric: bool,
    pub printed: String,
    /// Each a name, and what it is.
    pub files: Vec<(&'static str, &'static str)>,
    pub sections: Vec<String>,
}

impl Final {
    pub fn of(app: &App, state: FinalState) -> Self {
        let log =
            if state == FinalState::NotRun { None } else { fs::read(app.data.join(FOLDER).join(LOG)).ok() };
        let printed = printable(&decode(&log.unwrap_or_default())).into_owned();
        let (mut files, mut sections) = (Vec::new(), Vec::new());
        if state == FinalState::Done {
            files.extend(FILES.into_iter().filter(|(name, _)| path_of(app, name).is_file()));
            // The desk must open even if the final's folder has been removed by hand.
            sections.extend(
                app.finals.sites(app).iter().flat_map(|sites| sites.iter().map(|(name, _)| name.clone())),
            );
        }
        Self { state, has_rubric: app.setup.grade.is_some(), printed, files, sections }
    }
}

pub fn start(visit: &Visit) -> Result<Reply> {
    order(visit, "started the final", |book| {
        book.change_term(|term| (term.final_state, term.final_started) = (FinalState::Running, visit.at))
    })
}

pub fn download(visit: &Visit) -> Result<Reply> {
    insist_done(visit)?;
    let wanted: String = visit.part("name")?;
    let (name, _) = FILES.into_iter().find(|(name, _)| *name == wanted).ok_or(Error::Missing)?;
    Ok(Reply::file(name, File::open(path_of(visit.app, name)).map_err(|_| Error::Missing)?))
}

pub fn pages(visit: &Visit) -> Result<Reply> {
    with_site(visit, |site| Ok(Reply::Viewer(served_page(site)?)))
}

pub fn document(visit: &Visit) -> Result<Reply> {
    with_site(visit, |site| super::matches::document(visit, site))
}

fn with_site(visit: &Visit, answer: impl FnOnce(&Site) -> Result<Reply>) -> Result<Reply> {
    insist_done(visit)?;
    answer(&visit.app.finals.sites(visit.app)?.get(visit.part::<usize>("section")?).ok_or(Error::Missing)?.1)
}

fn insist_done(visit: &Visit) -> Result<()> {
    match visit.app.records.read(|book| book.term())?.final_state {
        FinalState::Done => Ok(()),
        _ => Err(Error::not_now("The final has not been played to its end.")),
    }
}

fn path_of(app: &App, name: &str) -> PathBuf {
    if name == CONTEST { app.data.join(ZIP) } else { app.data.join(FOLDER).join(name) }
}
