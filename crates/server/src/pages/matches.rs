//! The pages of `view`: the ladder's, and a match as one of its players may see it.

use std::collections::VecDeque;
use std::sync::{Arc, Mutex, TryLockError};

use tiltyard_core::{Replay, Seat};
use tiltyard_web::{Recording, Source, served_page, withhold_errors};

use crate::error::{Error, Result};
use crate::http::{Reply, Visit, Who};
use crate::lock;

const RECORDINGS_KEPT: usize = 8;

/// A match, and whose view of it it is.
type Screening = (i64, Who);

/// The matches that were last looked at.
#[derive(Default)]
pub struct Screenings {
    recordings: Mutex<VecDeque<(Screening, Arc<Recording>)>>,
    /// A review may take seconds of search, so one is made at a time.
    coach: Mutex<()>,
}

pub fn ladder(visit: &Visit) -> Result<Reply> {
    Ok(Reply::Viewer(served_page(&visit.app.ladder.site)?))
}

pub fn ladder_document(visit: &Visit) -> Result<Reply> {
    document(visit, &visit.app.ladder.site)
}

pub fn viewer(visit: &Visit) -> Result<Reply> {
    Ok(Reply::Viewer(served_page(&*recording(visit)?)?))
}

pub fn viewer_document(visit: &Visit) -> Result<Reply> {
    let is_review = visit.part::<String>("path")?.ends_with("coach");
    let coach = is_review.then(|| visit.app.screenings.coach.try_lock());
    if let Some(Err(TryLockError::WouldBlock)) = coach {
        return Err(Error::too_many("The coach is with someone else: try again in a moment."));
    }
    document(visit, &*recording(visit)?)
}

pub fn download(visit: &Visit) -> Result<Reply> {
    Ok(Reply::Download(
        format!("match-{}.replay", visit.part::<i64>("match")?),
        replay(visit)?.0.encode().into(),
    ))
}

/// The source's document at the route's `{*path}`.
pub fn document(visit: &Visit, source: &dyn Source) -> Result<Reply> {
    Ok(Reply::Document(source.document(&visit.part::<String>("path")?.split('/').collect::<Vec<_>>())?))
}

fn recording(visit: &Visit) -> Result<Arc<Recording>> {
    let (wanted, recordings) = ((visit.part("match")?, visit.who), &visit.app.screenings.recordings);
    // It may have been erased since.
    visit.app.records.read(|book| book.accounts_in(wanted.0))?.first().ok_or(Error::Missing)?;
    if let Some((_, kept)) = lock(recordings).iter().find(|(kept, _)| *kept == wanted) {
        return Ok(Arc::clone(kept));
    }
    let (replay, own) = replay(visit)?;
    let recording = Arc::new(Recording::new(visit.app.setup.game, replay, true)?.coaching(&own));
    let mut recordings = lock(recordings);
    recordings.truncate(RECORDINGS_KEPT - 1);
    recordings.push_front((wanted, Arc::clone(&recording)));
    Ok(recording)
}

/// The match without what is private to others, and the seats that are the visitor's.
fn replay(visit: &Visit) -> Result<(Replay, Vec<Seat>)> {
    let id = visit.part("match")?;
    visit.app.records.read(|book| {
        let (term, mut replay, mut own) = (book.term()?, book.replay(id)?, Vec::new());
        for (seat, (record, account)) in replay.seats.iter_mut().zip(book.accounts_in(id)?).enumerate() {
            if visit.who == Who::Instructor || account.map(Who::Student) == Some(visit.who) {
                own.push(seat);
            } else {
                record.withhold_private();
                withhold_errors(record);
                record.alias.take_if(|_| !term.shows_names);
            }
            if let Some(account) = account {
                book.account(account)?.shown(&term).clone_into(&mut record.name);
            }
        }
        replay.host.take_if(|_| visit.who != Who::Instructor);
        Ok((replay, own))
    })
}
