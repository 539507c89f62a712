//! How a match ended.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};

use crate::Seat;

/// The result of a match.
#[derive(Clone, Debug, PartialEq)]
pub struct Outcome {
    /// One for each seat.
    pub scores: Vec<Score>,
    /// Why it ended, as a clause: "gold has no pieces left".
    pub reason: String,
}

/// One seat's part in an [`Outcome`].
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Score {
    /// More is better. Where a match is simply won or lost: 1, 0.5 or 0.
    pub score: f64,
    /// What decides between equal scores, in order; more is better.
    #[serde(default, skip_serializing_if = "Vec::is_empty")]
    pub tiebreaks: Vec<f64>,
    /// Further figures to show, by name.
    #[serde(default, skip_serializing_if = "BTreeMap::is_empty")]
    pub stats: BTreeMap<String, i64>,
}

impl From<f64> for Score {
    fn from(score: f64) -> Self {
        Self { score, ..Self::default() }
    }
}

impl Outcome {
    /// An outcome with these scores.
    pub fn new(scores: impl IntoIterator<Item = impl Into<Score>>, reason: impl Into<String>) -> Self {
        Self { scores: scores.into_iter().map(Into::into).collect(), reason: reason.into() }
    }

    /// One of two seats has won.
    pub fn win(winner: Seat, reason: impl Into<String>) -> Self {
        Self::new([0, 1].map(|seat| f64::from(seat == winner)), reason)
    }

    /// Neither of two seats has won.
    pub fn draw(reason: impl Into<String>) -> Self {
        Self::new([0.5, 0.5], reason)
    }
}
