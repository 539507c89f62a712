//! The ways in which a game can let a match down.

use std::fmt::Display;

use serde::{Deserialize, Serialize};

/// Why a game's process is of no more use. No bot is to blame.
#[derive(Clone, Debug, Serialize, Deserialize, thiserror::Error)]
#[error("{text}")]
pub struct Failure {
    /// What the game should have done.
    pub rule: Rule,
    /// What it did, with its file and line where those are known.
    pub text: String,
}

/// What every game must keep to.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "see Rule::words")]
pub enum Rule {
    Runs,
    Output,
    Ends,
    Pure,
    Legal,
    Chance,
    Stock,
    Forks,
    Host,
}

impl Rule {
    /// Those that are the game's to keep.
    pub const OF_A_GAME: [Self; 8] = [
        Self::Runs,
        Self::Output,
        Self::Ends,
        Self::Pure,
        Self::Legal,
        Self::Chance,
        Self::Stock,
        Self::Forks,
    ];

    /// The rule, in a line.
    pub fn words(self) -> &'static str {
        match self {
            Self::Runs => "It raises no exception",
            Self::Output => "Each method returns what it should",
            Self::Ends => "Every match ends",
            Self::Pure => "Only `start` and `apply` change the state",
            Self::Legal => "Every legal action can be applied, and no other does harm",
            Self::Chance => "The same seed and actions give the same match",
            Self::Stock => "Stock bots play legal actions",
            Self::Forks => "A fork gives back the view that it was made from",
            Self::Host => "This machine can run it",
        }
    }

    pub(crate) fn broken(self, text: impl Display) -> Failure {
        Failure { rule: self, text: text.to_string() }
    }
}
