//! What a bot answers.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tiltyard_ai::Move;

/// A move for each actor that you steer. A step into a wall is allowed, and means "stay".
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(
    untagged,
    expecting = r#"a move is "N", "W", "S", "E" or "stay", and ghosts answer with a list of them"#
)]
pub enum Action {
    /// PacMan's move.
    One(Move),
    /// The ghosts' moves, in the order of `steers` in the setup.
    Each(Vec<Move>),
}

impl Action {
    /// The moves, whichever way they were written.
    pub fn moves(&self) -> &[Move] {
        match self {
            Self::One(one) => std::slice::from_ref(one),
            Self::Each(each) => each,
        }
    }
}

/// `"N"` equals `["N"]`, so a bot that steers one actor may write either.
impl PartialEq for Action {
    fn eq(&self, other: &Self) -> bool {
        self.moves() == other.moves()
    }
}

/// One move of an answer. A faulty answer has none, and means staying.
pub fn nth(moves: &[Move], index: usize) -> Move {
    moves.get(index).copied().unwrap_or(Move::Stay)
}
