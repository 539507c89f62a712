//! What programs ask for: `submit`, and whatever watches the server.

use serde::{Deserialize, Serialize};

use super::handing_in;
use crate::error::Result;
use crate::http::{Reply, Visit};
use crate::records::State;

/// Whose token it is.
#[derive(Serialize, Deserialize)]
pub struct Identity {
    /// The student's or the team's.
    pub name: String,
    /// The contest's game.
    pub game: String,
    /// The most that an upload may hold.
    pub upload_mb: u32,
}

/// A version that has been handed in.
#[derive(Serialize, Deserialize)]
pub struct Handed {
    /// Its number, from 1.
    pub version: u32,
    /// What has become of it.
    pub state: State,
    /// What the build and the check found.
    pub report: String,
    /// The version that counts, if any does.
    pub active: Option<u32>,
}

pub fn identity(visit: &Visit) -> Result<Reply> {
    let (name, setup) =
        (visit.app.records.read(|book| book.account(visit.student()?))?.name, &visit.app.setup);
    Reply::json(&Identity {
        name,
        game: setup.game.info().name.to_owned(),
        upload_mb: setup.settings.upload_mb,
    })
}

pub fn hand_in(visit: &Visit) -> Result<Reply> {
    describe(visit, handing_in::store(visit)?)
}

pub fn version(visit: &Visit) -> Result<Reply> {
    describe(visit, visit.part("number")?)
}

fn describe(visit: &Visit, version: u32) -> Result<Reply> {
    let account = visit.student()?;
    visit.app.records.read(|book| {
        let (verdict, active) = (book.version(account, version)?.verdict, book.account(account)?.active);
        Reply::json(&Handed { version, state: verdict.state, report: verdict.report, active })
    })
}

pub fn health(visit: &Visit) -> Result<Reply> {
    visit.app.records.read(|book| book.term())?;
    Ok(Reply::Text("text/plain", "ok\n".to_owned()))
}

pub fn metrics(Visit { app, .. }: &Visit) -> Result<Reply> {
    let count = |state| app.records.read(|book| book.count_versions(state)).map(u64::from);
    let gauges = [
        ("uploads_queued", "Uploads that are yet to be checked.", count(State::Queued)?),
        ("uploads_waiting", "Uploads that the host could not check.", count(State::Waiting)?),
        ("ladder_students", "Students and teams on the ladder.", app.ladder.size() as u64),
        ("match_places", "Matches that can be played at once.", app.setup.venue.places() as u64),
    ];
    Ok(Reply::Text("text/plain; version=0.0.4", app.metrics.expose(&gauges)))
}
