//! What can be set for a match.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tiltyard_core::{BadInput, Kind, Occasion, Setting, Settings, bad_input};

use crate::Position;
use crate::ending::Verdict;
use crate::square::BACK_ROWS;

pub const SETTINGS: &[Setting] = &[
    Setting {
        name: "rules",
        kind: Kind::Choice(&["standard", "ece141"]),
        help: "standard (the default) or the course's, where only the piece that moves must capture",
    },
    Setting {
        name: "opening",
        kind: Kind::Choice(&["start", "ballot"]),
        help: "start (a match's default) or three moves drawn from the seed (a tournament's default)",
    },
    Setting {
        name: "fen",
        kind: Kind::Text("FEN"),
        help: "the position to start from, as in B:W21-32:B1-12",
    },
];

/// The rule set.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Rules {
    /// A side that can capture must, and crowning ends the move.
    #[default]
    Standard,
    /// Only the piece that moves must capture, and a pawn crowned by a jump goes on as a king.
    Ece141,
}

impl Rules {
    pub(crate) fn named(name: &str) -> Option<Self> {
        match name.trim().to_ascii_lowercase().as_str() {
            "standard" => Some(Self::Standard),
            "ece141" => Some(Self::Ece141),
            _ => None,
        }
    }

    /// The squares from which a pawn that has just jumped goes on as a king.
    #[inline]
    pub(crate) fn crowning_in_mid_move(self) -> u64 {
        if self == Self::Ece141 { BACK_ROWS } else { 0 }
    }

    /// The count of plies at which the game is drawn.
    pub(crate) const fn draw_at(self) -> u32 {
        match self {
            Self::Standard => 80,
            Self::Ece141 => 700,
        }
    }
}

#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Opening {
    #[default]
    Start,
    Ballot,
}

/// The options of a match, as its replay stores them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    pub(crate) rules: Rules,
    pub(crate) opening: Opening,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) fen: Option<Position>,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) record: Option<Record>,
}

/// How a game read from PDN ends. People resign, agree draws and play on past ours, so such a game
/// lasts exactly as long as its record, and has the record's result.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Record {
    pub plies: u32,
    pub result: Option<Verdict>,
}

impl Options {
    pub(crate) fn from_settings(settings: &Settings, occasion: Occasion) -> Result<Self, BadInput> {
        let fen = settings.text("fen").map(str::parse).transpose()?;
        let opening = match settings.text("opening") {
            Some("ballot") => Opening::Ballot,
            None if occasion == Occasion::Tournament && fen.is_none() => Opening::Ballot,
            _ => Opening::Start,
        };
        let rules = settings.text("rules").and_then(Rules::named).unwrap_or_default();
        let options = Self { rules, opening, fen, record: None };
        options.check().map(|()| options)
    }

    pub(crate) fn check(&self) -> Result<(), BadInput> {
        if self.opening == Opening::Ballot && self.fen.is_some() {
            return Err(bad_input!("opening=ballot and fen both choose the first position: keep one"));
        }
        Ok(())
    }
}
