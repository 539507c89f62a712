//! Numbering all the positions that have the same pieces.

use std::sync::LazyLock;

use crate::square::{DARK, squares};
use crate::{Color, Position};

/// The most pieces of one colour and kind.
const MOST_ALIKE: usize = 3;

/// For each size, every set of that many squares, in the order of [`rank`].
static SETS: LazyLock<[Vec<u64>; MOST_ALIKE + 1]> = LazyLock::new(|| {
    let mut sets = [vec![0], Vec::new(), Vec::new(), Vec::new()];
    for size in 1..=MOST_ALIKE {
        for top in squares(DARK).map(|square| square.bit()) {
            let below = sets[size - 1].iter().take_while(|&&rest| rest < top);
            let grown: Vec<u64> = below.map(|rest| rest | top).collect();
            sets[size].extend(grown);
        }
    }
    sets
});

/// 32 choose 0, 1, 2 and 3.
const SET_COUNTS: [u32; MOST_ALIKE + 1] = [1, 32, 496, 4960];

/// A set's place among those of its size, by the combinatorial number system.
#[inline]
fn rank(set: u64, size: usize) -> u32 {
    let (second, lowest) = (set & set.wrapping_sub(1), |set: u64| set.trailing_zeros() / 2);
    let pairs = |n: u32| n * (n - 1) / 2;
    let triples = |n: u32| n * (n - 1) * (n - 2) / 6;
    match size {
        0 => 0,
        1 => lowest(set),
        2 => lowest(set) + pairs(lowest(second)),
        _ => lowest(set) + pairs(lowest(second)) + triples(set.ilog2() / 2),
    }
}

/// Blue's pawns and kings, then gold's.
#[inline]
pub fn groups(position: &Position) -> [u64; 4] {
    let (blue, gold) = (position.pieces(Color::Blue), position.pieces(Color::Gold));
    [blue & !position.kings, blue & position.kings, gold & !position.kings, gold & position.kings]
}

/// Whether a pawn stands on its crowning row, as only a FEN can make it.
#[inline]
pub fn has_uncrowned_pawn([blue_pawns, _, gold_pawns, _]: [u64; 4]) -> bool {
    blue_pawns >> 56 != 0 || gold_pawns & 0xFF != 0
}

/// How many pieces are in each of the [`groups`]: no more than three.
#[derive(Clone, Copy)]
pub struct Material(pub [usize; 4]);

impl Material {
    /// How many different [`id`](Self::id)s there are.
    pub const IDS: usize = (MOST_ALIKE + 1).pow(4);

    pub fn id(self) -> usize {
        self.0.iter().fold(0, |id, size| id * (MOST_ALIKE + 1) + size)
    }

    /// How many numbers its positions are spread over.
    pub fn span(self) -> u32 {
        2 * self.0.iter().map(|&size| SET_COUNTS[size]).product::<u32>()
    }

    #[inline]
    pub fn number(self, position: &Position) -> usize {
        let (groups, mut number) = (groups(position), position.mover.seat() as u32);
        for (group, size) in groups.into_iter().zip(self.0) {
            number = number * SET_COUNTS[size] + rank(group, size);
        }
        number as usize
    }

    /// The position with this number, unless two pieces would share a square or a pawn lack its crown.
    #[inline]
    pub fn position(self, mut number: u32) -> Option<Position> {
        let (sets, mut groups) = (&*SETS, [0; 4]);
        for group in (0..4).rev().filter(|&group| self.0[group] > 0) {
            let size = self.0[group];
            groups[group] = sets[size][(number % SET_COUNTS[size]) as usize];
            number /= SET_COUNTS[size];
        }
        let [blue_pawns, blue_kings, gold_pawns, gold_kings] = groups;
        let (blue, gold) = (blue_pawns | blue_kings, gold_pawns | gold_kings);
        let shared = blue & gold | blue_pawns & blue_kings | gold_pawns & gold_kings;
        (shared == 0 && !has_uncrowned_pawn(groups))
            .then(|| Position::new(blue, gold, blue_kings | gold_kings, Color::of(number as usize)))
    }
}
