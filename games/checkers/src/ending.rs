//! The ways in which a game ends.

use serde::{Deserialize, Serialize};
use tiltyard_core::Outcome;

use crate::Color;

/// A game's result, without its cause.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Verdict {
    BlueWon,
    GoldWon,
    Drawn,
    BothLost,
}

impl Verdict {
    pub fn of(outcome: &Outcome) -> Self {
        let earned = || outcome.scores.iter().map(|seat| seat.score);
        let mut verdicts = [Self::BlueWon, Self::GoldWon, Self::Drawn].into_iter();
        verdicts.find(|verdict| earned().eq(verdict.scores())).unwrap_or(Self::BothLost)
    }

    fn scores(self) -> [f64; 2] {
        match self {
            Self::BlueWon => [1.0, 0.0],
            Self::GoldWon => [0.0, 1.0],
            Self::Drawn => [0.5, 0.5],
            Self::BothLost => [0.0, 0.0],
        }
    }

    pub fn pdn(self) -> &'static str {
        match self {
            Self::BlueWon => "1-0",
            Self::GoldWon => "0-1",
            Self::Drawn => "1/2-1/2",
            Self::BothLost => "0-0",
        }
    }
}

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
        Outcome::new(self.verdict().map_or([0.0; 2], Verdict::scores), self.reason())
    }

    fn reason(self) -> String {
        match self {
            Self::Eliminated(loser) => format!("{loser} has no pieces left"),
            Self::Blocked(loser) => format!("{loser} has no legal move"),
            Self::Passed(loser) => format!("{loser} made no move"),
            Self::Repetition => "the same position came up three times".into(),
            Self::NoProgress => "each side made 40 moves with no capture and no pawn move".into(),
            Self::TurnLimit => "the limit of 700 turns was reached".into(),
            Self::Recorded(Some(verdict)) => format!("the recorded result is {}", verdict.pdn()),
            Self::Recorded(None) => "the record stops without a result".into(),
        }
    }
}
