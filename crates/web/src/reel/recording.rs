//! A stored match, ready to be watched.

use std::io;
use std::sync::OnceLock;

use serde_json::json;
use tiltyard_core::{AnyGame, BadInput, Inquiry, Replay, Review, Seat, bad_input, rerun};

use super::Reel;
use crate::page::{self, Document, Home};
use crate::source::{number, pack};
use crate::{Failure, Kind, Source};

/// The frames of a replay.
pub struct Recording {
    game: &'static dyn AnyGame,
    reel: Reel,
    withheld: bool,
    replay: Replay,
    /// The seats that the coach reviews.
    pupils: Vec<Seat>,
    /// Made when first wanted, as that may take a search.
    reviews: OnceLock<Vec<Review>>,
}

impl Recording {
    /// Plays the replay through, and refuses one that does not verify. Notes, logs and drawings are
    /// kept only `with_private`.
    pub fn new(game: &'static dyn AnyGame, mut replay: Replay, with_private: bool) -> Result<Self, BadInput> {
        let mut talk =
            replay.seats.iter().map(|seat| seat.notes.len() + seat.log.len() + seat.drawings.len());
        let withheld = !with_private && talk.any(|count| count > 0);
        if !with_private {
            replay.withhold_private();
        }
        let (seats, mut reel, mut step) = (replay.seats.iter().collect::<Vec<_>>(), None, 0);
        let played = rerun(game, &replay, |table| {
            let reel = reel.get_or_insert_with(|| Reel::new(game.info(), table, &seats, replay.clock));
            reel.see(table, step, &seats);
            step += 1;
        });
        played
            .and_then(|table| replay.verify_ending(&*table))
            .map_err(|error| bad_input!("the replay does not verify: {error}"))?;
        let mut reel = reel.expect("a match that starts is watched");
        reel.end(&replay);
        let pupils = replay.contenders().collect();
        Ok(Self { game, reel, withheld, replay, pupils, reviews: OnceLock::new() })
    }

    /// The same with the coach for these seats alone.
    pub fn coaching(self, pupils: &[Seat]) -> Self {
        Self { pupils: pupils.to_vec(), reviews: OnceLock::new(), ..self }
    }

    /// What the coach says.
    pub fn reviews(&self) -> &[Review] {
        let review = || self.game.review(&self.replay, Inquiry::of(self.pupils.iter().copied()));
        // The replay has verified, but a game in Python may fail at any time.
        self.reviews.get_or_init(|| review().unwrap_or_default())
    }

    /// A page that needs no other file.
    pub fn to_html(&self) -> io::Result<String> {
        page::html(self, Home::Page(&self.documents("0", &[])))
    }

    /// `series` is the matches that the page offers beside this one.
    pub(crate) fn outline(&self, series: &[String]) -> Vec<u8> {
        let series = Some(series).filter(|series| series.len() > 1);
        pack(&self.reel.outline(json!({
            "take": 0, "live": false, "person": null, "withheld": self.withheld, "series": series,
            "coached": !self.pupils.is_empty(),
        })))
    }

    /// A chunk by its number, or the reviews.
    pub(crate) fn part(&self, part: &str) -> Result<Vec<u8>, Failure> {
        if part == "coach" { Ok(pack(&self.reviews())) } else { self.reel.chunk(number(part)?) }
    }

    pub(crate) fn documents(&self, id: &str, series: &[String]) -> Vec<Document> {
        let chunks =
            self.reel.chunks().enumerate().map(|(number, chunk)| (format!("match/{id}/{number}"), chunk));
        let reviews = (!self.pupils.is_empty()).then(|| (format!("match/{id}/coach"), pack(&self.reviews())));
        [(format!("match/{id}"), self.outline(series))].into_iter().chain(chunks).chain(reviews).collect()
    }
}

impl Source for Recording {
    fn game(&self) -> &dyn AnyGame {
        self.game
    }

    fn kind(&self) -> Kind {
        Kind::Match
    }

    fn document(&self, path: &[&str]) -> Result<Vec<u8>, Failure> {
        match path {
            ["match", "0"] => Ok(self.outline(&[])),
            ["match", "0", part] => self.part(part),
            _ => Err(Failure::Missing),
        }
    }
}
