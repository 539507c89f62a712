//! The evaluation: material, corrected by a small neural network. It is all in whole numbers, so
//! every machine plays alike. `examples/fit` makes the weights.

use std::sync::LazyLock;

use crate::square::squares;
use crate::{Color, Position};

const PAWN: i32 = 100;
const KING: i32 = 130;

static FITTED: LazyLock<Network> = LazyLock::new(|| {
    Network::from_bytes(include_bytes!("network.bin")).expect("examples/fit wrote a whole network")
});

/// One hidden layer. Each row holds a weight for every unit: a row for each kind of piece on each
/// square, then the biases, then the output's weights for each phase of the game.
#[derive(Clone)]
pub struct Network(pub [[i16; Self::UNITS]; Self::ROWS]);

impl Network {
    /// The width of the hidden layer.
    pub const UNITS: usize = 64;
    /// The row of the biases.
    pub const BIASES: usize = 4 * 32;
    /// All the rows.
    pub const ROWS: usize = Self::BIASES + 1 + 4;
    /// The sum at which a unit is fully on. Its square still fits 16 bits.
    pub const ON: i16 = 180;
    /// The output weight with which a unit that is fully on adds a hundredth of a pawn.
    pub const POINT: i16 = 4;
    /// No weight is larger, so that no sum overflows, even on a full board.
    pub const MOST: i16 = 990;

    /// The network that the champion plays with.
    pub fn fitted() -> &'static Self {
        &FITTED
    }

    /// Reads the rows as little-endian numbers, if there are just enough.
    pub fn from_bytes(bytes: &[u8]) -> Option<Self> {
        let weight = |index: usize| i16::from_le_bytes([bytes[2 * index], bytes[2 * index + 1]]);
        let row = |row| std::array::from_fn(|unit| weight(row * Self::UNITS + unit));
        (bytes.len() == size_of::<Self>()).then(|| Self(std::array::from_fn(row)))
    }

    /// The rows of a position's pieces, as the side to move sees them from its own end.
    #[inline]
    pub fn inputs(position: &Position) -> impl Iterator<Item = usize> {
        let Position { own, rival, kings, mover } = *position;
        let turn = if mover == Color::Blue { 0 } else { 31 };
        squares(own | rival).map(move |square| {
            let kind = 2 * (rival >> square.0 & 1) + (kings >> square.0 & 1);
            32 * kind as usize + (usize::from(square.0 / 2) ^ turn)
        })
    }

    /// The row of output weights for a position's phase.
    #[inline]
    pub fn output(position: &Position) -> usize {
        let pieces = (position.own | position.rival).count_ones() as usize;
        Self::BIASES + 1 + (pieces.saturating_sub(5) / 4).min(3)
    }

    /// The mover's lead in material, in hundredths of a pawn.
    #[inline]
    pub fn material(position: &Position) -> i32 {
        let lead = |among: u64| {
            (position.own & among).count_ones() as i32 - (position.rival & among).count_ones() as i32
        };
        PAWN * lead(!0) + (KING - PAWN) * lead(position.kings)
    }

    /// How good the position is for the side to move, in hundredths of a pawn.
    pub(super) fn evaluate(&self, position: &Position) -> i32 {
        let mut sums = self.0[Self::BIASES];
        for input in Self::inputs(position) {
            let weights = &self.0[input];
            for unit in 0..Self::UNITS {
                sums[unit] = sums[unit].wrapping_add(weights[unit]);
            }
        }
        let (weights, mut total) = (&self.0[Self::output(position)], 0i32);
        for unit in 0..Self::UNITS {
            let level = sums[unit].clamp(0, Self::ON);
            total = total.wrapping_add(i32::from(level.wrapping_mul(level)) * i32::from(weights[unit]));
        }
        Self::material(position) + total / (i32::from(Self::ON * Self::ON) * i32::from(Self::POINT))
    }
}
