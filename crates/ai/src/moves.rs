//! The moves of an actor on a grid.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};

/// A step of one tile, or none.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
pub enum Move {
    /// Up: y falls.
    N,
    /// Left: x falls.
    W,
    /// Down: y rises.
    S,
    /// Right: x rises.
    E,
    /// No step.
    #[serde(rename = "stay")]
    Stay,
}

impl Move {
    /// The four steps, anticlockwise. Ties between them go to the first.
    pub const STEPS: [Self; 4] = [Self::N, Self::W, Self::S, Self::E];
    /// The steps, then staying.
    pub const ALL: [Self; 5] = [Self::N, Self::W, Self::S, Self::E, Self::Stay];

    /// The move after a quarter turn to the left.
    #[inline]
    pub fn left(self) -> Self {
        if self == Self::Stay { self } else { Self::STEPS[(self as usize + 1) % 4] }
    }

    /// The move that undoes this one.
    #[inline]
    pub fn back(self) -> Self {
        self.left().left()
    }
}

/// A set of moves. Its JSON is a list.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Hash)]
pub struct Moves(u8);

impl Moves {
    /// These moves and one more.
    #[inline]
    pub fn with(self, one: Move) -> Self {
        Self(self.0 | 1 << one as u8)
    }

    /// Whether the move is one of these.
    #[inline]
    pub fn contains(self, one: Move) -> bool {
        self.with(one) == self
    }

    /// The moves, in the order of [`Move::ALL`].
    #[inline]
    pub fn iter(self) -> impl Iterator<Item = Move> + Clone {
        Move::ALL.into_iter().filter(move |&one| self.contains(one))
    }
}

impl FromIterator<Move> for Moves {
    #[inline]
    fn from_iter<I: IntoIterator<Item = Move>>(moves: I) -> Self {
        moves.into_iter().fold(Self::default(), Self::with)
    }
}

impl Serialize for Moves {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.iter())
    }
}
