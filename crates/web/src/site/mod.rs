//! A tournament's pages: served while it runs, or written out as a static site.

mod closest;
mod course;
mod dossier;
mod edition;
mod export;
mod names;

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use tiltyard_core::{AnyGame, ForfeitKind, Replay, bad_input};
use tiltyard_league::{Key, Scoring, Store};

use self::edition::{Edition, Shelf};
pub use self::export::Exported;
use crate::source::{lock, number, pack};
use crate::{Failure, Kind, Recording, Source};

const RECORDINGS_KEPT: usize = 4;
/// A running tournament's standings take at most one part in this many of the time.
const RESTRAINT: u32 = 10;

/// What a site gives away. By default that is nothing but results.
#[derive(Clone, Copy, Debug, Default)]
pub struct Disclosure {
    /// The entrants' own names.
    pub names: bool,
    /// Compilers' and bots' errors in full. They quote students' code and name their files.
    pub errors: bool,
    /// Notes, logs and drawings.
    pub private: bool,
}

/// A tournament's pages.
pub struct Site {
    game: &'static dyn AnyGame,
    store: Mutex<Store>,
    disclosure: Disclosure,
    /// In place of the tournament's own.
    scoring: Option<Scoring>,
    edition: Mutex<Arc<Edition>>,
    /// When the store may next be read anew.
    rests_until: Mutex<Instant>,
    /// The matches that were last looked at.
    recordings: Mutex<VecDeque<(Key, Arc<Recording>)>>,
}

impl Site {
    /// The pages of the store's tournament, which is of this game.
    pub fn new(
        game: &'static dyn AnyGame,
        store: Store,
        disclosure: Disclosure,
        scoring: Option<Scoring>,
    ) -> Result<Self, Failure> {
        let store = Mutex::new(store);
        let edition = Mutex::new(Arc::new(Edition::read(&store, disclosure, scoring)?));
        let (rests_until, recordings) = (Mutex::new(Instant::now()), Mutex::default());
        Ok(Self { game, store, disclosure, scoring, edition, rests_until, recordings })
    }

    fn edition(&self) -> Arc<Edition> {
        Arc::clone(&lock(&self.edition))
    }

    /// Catches up with the store if it is time to. Other requests meanwhile get the old edition.
    fn refresh(&self) -> Result<(), Failure> {
        let (Ok(mut rests_until), start) = (self.rests_until.try_lock(), Instant::now()) else {
            return Ok(());
        };
        if start < *rests_until || lock(&self.store).edition()? == self.edition().number {
            return Ok(());
        }
        let edition = Edition::read(&self.store, self.disclosure, self.scoring)?;
        if edition.plan.conditions.game != self.game.info().name {
            return Err(bad_input!("This folder now holds another game. Run the command again.").into());
        }
        *lock(&self.edition) = Arc::new(edition);
        *rests_until = start + RESTRAINT * start.elapsed();
        Ok(())
    }

    /// A match with its names and errors as the site may show them.
    fn replay(&self, edition: &Edition, key: Key) -> Result<Replay, Failure> {
        let mut replay = lock(&self.store).replay(key)?.ok_or(Failure::Missing)?;
        // By name, since a melee's world may hold bots that have left.
        for seat in replay.seats.iter_mut().filter(|seat| !seat.bystander) {
            seat.name = edition.names.shown(&seat.name);
            seat.alias.take_if(|_| !self.disclosure.names);
        }
        for seat in replay.seats.iter_mut().filter(|_| !self.disclosure.errors) {
            seat.faults
                .iter_mut()
                .for_each(|fault| fault.text = "It broke a rule, or threw an exception.".to_owned());
            seat.forfeit.iter_mut().for_each(|lost| {
                lost.message = match lost.kind {
                    ForfeitKind::Crash => "It threw an exception, or stopped without answering.",
                    // These are all the referee's own words.
                    ForfeitKind::Timeout => return,
                    ForfeitKind::Memory => "It used more memory, threads or scratch space than is allowed.",
                    ForfeitKind::Illegal => "Its action broke the rules.",
                    ForfeitKind::Protocol => "Its output was not an answer.",
                }
                .to_owned();
            });
        }
        Ok(replay)
    }

    fn record(&self, edition: &Edition, key: Key) -> Result<Recording, Failure> {
        Ok(Recording::new(self.game, self.replay(edition, key)?, self.disclosure.private)?)
    }

    fn recording(&self, edition: &Edition, key: Key) -> Result<Arc<Recording>, Failure> {
        if let Some((_, kept)) = lock(&self.recordings).iter().find(|(kept, _)| *kept == key) {
            return Ok(Arc::clone(kept));
        }
        let recording = Arc::new(self.record(edition, key)?);
        let mut recordings = lock(&self.recordings);
        recordings.truncate(RECORDINGS_KEPT - 1);
        recordings.push_front((key, Arc::clone(&recording)));
        Ok(recording)
    }
}

impl Source for Site {
    fn game(&self) -> &dyn AnyGame {
        self.game
    }

    fn kind(&self) -> Kind {
        Kind::Tournament
    }

    fn document(&self, path: &[&str]) -> Result<Vec<u8>, Failure> {
        let (edition, shelf) = (&*self.edition(), &Shelf::Served);
        Ok(match path {
            ["edition"] => self.refresh().map(|()| pack(&self.edition().number))?,
            ["overview"] => pack(&edition.overview(shelf)),
            ["closest"] => pack(&shelf.ids(&self.closest(edition)?)),
            ["bracket"] => pack(&edition.bracket(shelf)?),
            ["stage", stage] => pack(&edition.stage(number(stage)?, shelf)?),
            ["bot", id] => pack(&self.dossier(edition, edition.bot(id)?, shelf)?),
            ["cross", tile] => {
                let (down, across) = tile.split_once('-').ok_or(Failure::Missing)?;
                pack(&edition.tile(number(down)?, number(across)?, shelf)?)
            }
            ["match", id] => {
                let key = edition.key(id)?;
                self.recording(edition, key)?.outline(&shelf.ids(&edition.series(key)))
            }
            ["match", id, part] => self.recording(edition, edition.key(id)?)?.part(part)?,
            _ => return Err(Failure::Missing),
        })
    }
}
