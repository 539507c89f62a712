//! The ways in which a game ends.

use tiltyard_core::Outcome;

use crate::Color;
use crate::options::Verdict;

#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Ending {
    /// This side has no pieces.
    Eliminated(Color),
    /// This side has pieces, but none can move.
    Blocked(Color),
    /// This side was asked and gave no move.
    Passed(Color),
    Repetition,
    NoProgress,
    TurnLimit,
    /// A recorded game stops, and the board does not explain its result.
    Recorded(Option<Verdict>),
}

impl Ending {
    pub fn verdict(self) -> Option<Verdict> {
        match self {
            Self::Eliminated(loser) | Self::Blocked(loser) | Self::Passed(loser) => {
                Some(if loser == Color::Gold { Verdict::BlueWon } else { Verdict::GoldWon })
            }
            Self::Repetition | Self::NoProgress | Self::TurnLimit => Some(Verdict::Drawn),
            Self::Recorded(verdict) => verdict,
        }
    }

    pub fn outcome(self) -> Outcome {
        let scores = match self.verdict() {
            Some(Verdict::BlueWon) => [1.0, 0.0],
            Some(Verdict::GoldWon) => [0.0, 1.0],
            Some(Verdict::Drawn) => [0.5, 0.5],
            Some(Verdict::BothLost) | None => [0.0, 0.0],
        };
        Outcome::new(scores, self.reason())
    }

    fn reason(self) -> String {
        match self {
            Self::Eliminated(loser) => format!("{loser} has no pieces left"),
            Self::Blocked(loser) => format!("{loser} has no legal move"),
            Self::Passed(loser) => format!("{loser} made no move"),
            Self::Repetition => "the same position came up three times".into(),
            Self::NoProgress => "each side made 40 moves with no capture and no pawn move".into(),
            Self::TurnLimit => "the limit of 700 turns was reached".into(),
            Self::Recorded(Some(_)) => "the record says so".into(),
            Self::Recorded(None) => "the record stops without a result".into(),
        }
    }
}
