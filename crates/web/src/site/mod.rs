//! A tournament's pages: served while it runs, or written out as a static site.

mod closest;
mod course;
mod dossier;
mod edition;
mod export;
mod ladder;
mod names;

use std::collections::VecDeque;
use std::sync::{Arc, Mutex};
use std::time::Instant;

use tiltyard_core::{AnyGame, ForfeitKind, Replay, SeatRecord, bad_input};
use tiltyard_league::{Key, Row, Scoring, Store};

use self::edition::{Edition, Shelf};
pub use self::export::Exported;
pub use self::ladder::{Archive, Ladder, Rung};
pub use self::names::made_up_name;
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
    origin: Origin,
    edition: Mutex<Arc<Edition>>,
    /// The matches that were last looked at.
    recordings: Mutex<VecDeque<(Key, Arc<Recording>)>>,
}

enum Origin {
    Folder {
        store: Mutex<Store>,
        /// In place of the tournament's own.
        scoring: Option<Scoring>,
        /// When the store may next be read anew.
        rests_until: Mutex<Instant>,
    },
    Ladder(Box<dyn Archive>),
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
        let edition = Edition::read(&store, disclosure, scoring)?;
        Ok(Self::of(
            game,
            Origin::Folder { store, scoring, rests_until: Mutex::new(Instant::now()) },
            edition,
        ))
    }

    /// The pages of a ladder. They change only when they are given another to [`show`](Self::show).
    pub fn of_ladder(game: &'static dyn AnyGame, archive: Box<dyn Archive>, ladder: Ladder) -> Self {
        Self::of(game, Origin::Ladder(archive), Edition::of_ladder(ladder))
    }

    /// Moves on to a later state of the ladder. `first` gets each entrant's id in addresses and its row, while
    /// the pages are still the old ones.
    pub fn show(&self, ladder: Ladder, first: impl FnOnce(Vec<(String, Row)>)) {
        let edition = Edition::of_ladder(ladder);
        first(edition.bots.iter().map(|bot| (bot.id.clone(), bot.row.clone())).collect());
        if edition.names.made_up != self.edition().names.made_up {
            lock(&self.recordings).clear();
        }
        let _earlier = std::mem::replace(&mut *lock(&self.edition), Arc::new(edition));
    }

    fn of(game: &'static dyn AnyGame, origin: Origin, edition: Edition) -> Self {
        Self { game, origin, edition: Mutex::new(Arc::new(edition)), recordings: Mutex::default() }
    }

    fn edition(&self) -> Arc<Edition> {
        Arc::clone(&lock(&self.edition))
    }

    /// Catches up with the store if it is time to. Other requests meanwhile get the old edition.
    fn refresh(&self) -> Result<(), Failure> {
        let Origin::Folder { store, scoring, rests_until } = &self.origin else { return Ok(()) };
        let (Ok(mut rests_until), start) = (rests_until.try_lock(), Instant::now()) else {
            return Ok(());
        };
        if start < *rests_until || lock(store).edition()? == self.edition().number {
            return Ok(());
        }
        let edition = Edition::read(store, self.edition().disclosure, *scoring)?;
        if edition.plan.conditions.game != self.game.info().name {
            return Err(bad_input!("This folder now holds another game. Run the command again.").into());
        }
        *lock(&self.edition) = Arc::new(edition);
        *rests_until = start + RESTRAINT * start.elapsed();
        Ok(())
    }

    /// A match with its names and errors as the site may show them.
    fn replay(&self, edition: &Edition, key: Key) -> Result<Replay, Failure> {
        let replay = match &self.origin {
            Origin::Folder { store, .. } => lock(store).replay(key)?,
            Origin::Ladder(archive) => archive.replay(key)?,
        };
        let mut replay = replay.ok_or(Failure::Missing)?;
        // By name, since a melee's world may hold bots that have left.
        for seat in replay.seats.iter_mut().filter(|seat| !seat.bystander) {
            seat.name = edition.names.shown(&seat.name);
            seat.alias.take_if(|_| !edition.disclosure.names);
        }
        replay.seats.iter_mut().filter(|_| !edition.disclosure.errors).for_each(withhold_errors);
        Ok(replay)
    }

    fn history(&self, entrant: &str) -> Result<Vec<Rung>, Failure> {
        if let Origin::Ladder(archive) = &self.origin { archive.history(entrant) } else { Ok(Vec::new()) }
    }

    fn record(&self, edition: &Edition, key: Key) -> Result<Recording, Failure> {
        let recording = Recording::new(self.game, self.replay(edition, key)?, edition.disclosure.private)?;
        // A coach's search is too dear to offer a whole class for every match.
        Ok(if matches!(self.origin, Origin::Ladder(_)) { recording.coaching(&[]) } else { recording })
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

    /// A document that is not part of a match.
    fn summary(&self, edition: &Edition, path: &[&str]) -> Result<Vec<u8>, Failure> {
        let shelf = &Shelf::Served;
        Ok(match path {
            ["overview"] => pack(&edition.overview(shelf)),
            ["closest"] => pack(&shelf.ids(&self.closest(edition)?)),
            ["bracket"] => pack(&edition.bracket(shelf)?),
            ["stage", stage] => pack(&edition.stage(number(stage)?, shelf)?),
            ["bot", id] => pack(&self.dossier(edition, edition.bot(id)?, shelf)?),
            ["cross", tile] => {
                let (down, across) = tile.split_once('-').ok_or(Failure::Missing)?;
                pack(&edition.tile(number(down)?, number(across)?, shelf)?)
            }
            _ => return Err(Failure::Missing),
        })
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
        match path {
            ["edition"] => self.refresh().map(|()| pack(&self.edition().number)),
            ["match", id] => {
                let key = edition.key(id)?;
                Ok(self.recording(edition, key)?.outline(&shelf.ids(&edition.series(key))))
            }
            ["match", id, part] => self.recording(edition, edition.key(id)?)?.part(part),
            _ => edition.kept(path, || self.summary(edition, path)),
        }
    }
}

/// Tells a seat's faults and forfeit by their kinds alone.
pub fn withhold_errors(seat: &mut SeatRecord) {
    for fault in &mut seat.faults {
        "It broke a rule, or threw an exception.".clone_into(&mut fault.text);
    }
    let Some(lost) = &mut seat.forfeit else { return };
    lost.message = match lost.kind {
        ForfeitKind::Crash => "It threw an exception, or stopped without answering.",
        // These are all the referee's own words.
        ForfeitKind::Timeout => return,
        ForfeitKind::Memory => "It used more memory, threads or scratch space than is allowed.",
        ForfeitKind::Illegal => "Its action broke the rules.",
        ForfeitKind::Protocol => "Its output was not an answer.",
    }
    .to_owned();
}
