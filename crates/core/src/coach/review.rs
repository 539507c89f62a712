//! What a coach says of one seat. Its JSON is what `coach --json` prints.

use serde::Serialize;

use crate::text::count;
use crate::{Inquiry, Replay, Seat, SeatRecord};

/// One seat's review.
#[derive(Clone, Debug, Serialize)]
pub struct Review {
    /// The seat.
    pub seat: Seat,
    /// The moments that cost most, the dearest first.
    pub moments: Vec<Moment>,
    /// What holds of the whole match.
    pub facts: Vec<Fact>,
}

/// A place in a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
pub struct When {
    /// The seat's own turn, from 0, as its log counts them.
    pub turn: u32,
    /// The frame, from 0, as the viewer counts them.
    pub frame: usize,
}

/// A point at which a seat lost ground.
#[derive(Clone, Debug, Serialize)]
pub struct Moment {
    /// Where it is, or where it begins.
    #[serde(flatten)]
    pub when: When,
    /// How much it cost, in a unit that is the same for all of one seat's moments.
    pub cost: f64,
    /// The action, where a single one was to blame.
    pub played: Option<String>,
    /// A better one, if any is known.
    pub better: Option<String>,
    /// All that, in a sentence or three.
    pub words: String,
}

/// A figure about the whole match.
#[derive(Clone, Debug, Serialize)]
pub struct Fact {
    /// Its key, in lower case with underscores.
    pub name: &'static str,
    /// What it is about, where a key comes more than once.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub of: Option<String>,
    /// The figure.
    pub value: f64,
    /// The same in a sentence.
    pub words: String,
}

impl Moment {
    /// One that blames no single action.
    pub fn new(when: When, cost: impl Into<f64>, words: String) -> Self {
        Self { when, cost: cost.into(), played: None, better: None, words }
    }
}

impl Review {
    /// Starts with what the referee saw, which is the same in every game.
    pub(super) fn of_record((seat, record): (Seat, &SeatRecord)) -> Self {
        let mut review = Self { seat, moments: Vec::new(), facts: Vec::new() };
        if let Some(lost) = &record.forfeit {
            let words = format!("Forfeited ({}): mend that first.", lost.kind.name());
            review.note("forfeits", 1, words);
        }
        if let [first, ..] = record.skipped[..] {
            let turns = count(record.skipped.len(), "turn", "turns");
            let words =
                format!("Lost {turns} to a debt of time, the first at turn {first}: think less at once.");
            review.note("skipped", record.skipped.len() as f64, words);
        }
        if record.fault_count > 0 {
            let faults = count(record.fault_count as usize, "fault", "faults");
            review.note("faults", record.fault_count, format!("Made {faults}, for which the rules acted."));
        }
        review
    }

    /// The reviews of a game that has no coach of its own.
    pub fn without_coach(replay: &Replay, inquiry: Inquiry) -> Vec<Self> {
        let reviews = replay.seats.iter().enumerate().map(Self::of_record);
        reviews.filter(|review| inquiry.seats.contains(review.seat)).collect()
    }

    /// Adds a fact.
    pub fn note(&mut self, name: &'static str, value: impl Into<f64>, words: String) {
        self.facts.push(Fact { name, of: None, value: value.into(), words });
    }

    /// Of equals, the earlier is kept.
    pub(super) fn keep_costliest(&mut self, most: usize) {
        self.moments.sort_by(|a, b| b.cost.total_cmp(&a.cost).then(a.when.frame.cmp(&b.when.frame)));
        self.moments.truncate(most);
    }
}
