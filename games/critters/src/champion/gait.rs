//! How a rival's critters walk, and so which step cuts one off.

use tiltyard_core::Rng;

use super::chart::{Cell, STEPS};
use crate::Direction::{Center, East, North, South, West};
use crate::stock::COMPASS;

/// How many ways of walking on are tried for a critter. An Elephant has 15.
const GUESSES: u32 = 15;
/// The most moves that a chase may take.
const HORIZON: i32 = 5;
/// What a catch is worth for each move that it lies ahead.
const HASTE: f32 = 0.75;

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Gait {
    Still,
    /// A Mouse's.
    Zigzag,
    /// An Elephant's.
    Square,
    /// Straight legs of this many moves, each in any direction.
    Roam(u32),
}

impl Gait {
    /// For each of a hunter's [`STEPS`], the chance of catching a critter at `way`, discounted by the wait.
    ///
    /// All critters move once a round, so the round tells how far through its gait this one is.
    pub fn catches(self, way: Cell, round: u32, rng: &mut Rng) -> [f32; 5] {
        let mut sums = [0.0; 5];
        for guess in 0..GUESSES {
            let dice = rng.below(1 << 30) as u32;
            let step = |moves| self.step(moves, guess, dice);
            let next = plus(way, step(round - 1));
            for (sum, first) in sums.iter_mut().zip(STEPS) {
                let chase = |start| chase(first, start, (round..).map(step));
                let if_yet_to_move = if next == first { 1.0 } else { chase(next) };
                // It is as likely as not to have had this round's move.
                *sum += (chase(way) + if_yet_to_move) / 2.0;
            }
        }
        sums.map(|sum| sum / GUESSES as f32)
    }

    /// The step that follows this many moves, on one guess at all that is hidden.
    fn step(self, moves: u32, guess: u32, dice: u32) -> Cell {
        let direction = match self {
            Self::Still => Center,
            Self::Zigzag => [East, South][moves as usize % 2],
            Self::Square => [South, West, North, East][(moves / (guess + 1) % 4) as usize],
            Self::Roam(leg) => COMPASS[(dice >> (moves / leg % 15 * 2)) as usize % 4],
        };
        STEPS[direction as usize]
    }
}

/// The discounted chance that a hunter reaches a critter which takes these steps, from the end of a round.
fn chase(hunter: Cell, mut prey: Cell, steps: impl Iterator<Item = Cell>) -> f32 {
    let (mut value, mut at_large) = (0.0, 1.0);
    for (moves, step) in (1..=HORIZON).zip(steps) {
        let in_reach = |[x, y]: Cell| f32::from((x - hunter[0]).abs() + (y - hunter[1]).abs() <= moves);
        // A coin decides which of the two moves first in a round.
        let caught = (in_reach(prey) + in_reach(plus(prey, step))) / 2.0;
        at_large *= HASTE;
        value += at_large * caught;
        at_large *= 1.0 - caught;
        prey = plus(prey, step);
    }
    value
}

fn plus([x, y]: Cell, [dx, dy]: Cell) -> Cell {
    [x + dx, y + dy]
}
