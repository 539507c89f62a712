//! Where the herd has looked, so that it spreads out and searches fresh ground.

use crate::Direction;

/// x and y, of a cell or of the way from one to another.
pub type Cell = [i32; 2];

/// The way to each of a critter's neighbours, clockwise from the north.
pub const AROUND: [Cell; 8] = [[0, -1], [1, -1], [1, 0], [1, 1], [0, 1], [-1, 1], [-1, 0], [-1, -1]];
/// The step of each [`Direction`].
pub const STEPS: [Cell; 5] = [[0, -1], [0, 1], [1, 0], [-1, 0], [0, 0]];

/// How many moves ahead a line of march is judged.
const SIGHT: u32 = 4;
/// What a look is worth for each move that it lies ahead.
const FADE: f32 = 0.5;
/// The rounds after which a cell that was seen is half unknown again.
const STALE: f32 = 20.0;
/// How much more is met by going north or west, against the march of mice and young elephants.
const HEADWIND: f32 = 1.3;

pub struct Chart {
    size: Cell,
    /// Row by row: the round in which each cell was last seen, or 0.
    seen: Vec<u32>,
}

impl Chart {
    pub fn new(width: u32, height: u32) -> Self {
        Self { size: [width as i32, height as i32], seen: vec![0; (width * height) as usize] }
    }

    /// The cell that one step leads to, in a world that wraps.
    #[inline]
    fn beside(&self, cell: Cell, step: Cell) -> Cell {
        let wrap = |at: i32, length: i32| {
            if at < 0 {
                length - 1
            } else if at == length {
                0
            } else {
                at
            }
        };
        [wrap(cell[0] + step[0], self.size[0]), wrap(cell[1] + step[1], self.size[1])]
    }

    #[inline]
    fn index(&self, cell: Cell, step: Cell) -> usize {
        let [x, y] = self.beside(cell, step);
        (y * self.size[0] + x) as usize
    }

    /// Notes that a cell and those round it have been seen.
    pub fn mark(&mut self, here: Cell, round: u32) {
        for step in AROUND.into_iter().chain([[0, 0]]) {
            let index = self.index(here, step);
            self.seen[index] = round;
        }
    }

    /// How many unknown cells a critter would see by marching straight on, with the nearest counting most.
    pub fn prospect(&self, here: Cell, to: Direction, round: u32) -> f32 {
        let step @ [dx, dy] = STEPS[to as usize];
        let unknown = |seen: u32| if seen == 0 { 1.0 } else { 1.0 - STALE / (STALE + (round - seen) as f32) };
        let mut weight = if matches!(to, Direction::North | Direction::West) { HEADWIND } else { 1.0 };
        let (mut front, mut sum) = (self.beside(here, step), 0.0);
        for _ in 0..SIGHT {
            front = self.beside(front, step);
            for side in [[0, 0], [dy, dx], [-dy, -dx]] {
                sum += weight * unknown(self.seen[self.index(front, side)]);
            }
            weight *= FADE;
        }
        sum
    }
}
