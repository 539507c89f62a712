//! Quickest ways over open ground whose speed varies.
//!
//! This is Dijkstra's algorithm, spreading backwards from the goals. Its strides include a knight's,
//! so on even ground a way is under 3% longer than the straight line, where four steps lose up to 41%.

use std::cmp::Reverse;
use std::collections::BinaryHeap;

use crate::Tile;

/// Each of these is also taken backwards.
const STRIDES: [[isize; 2]; 8] = [[1, 0], [2, 1], [1, 1], [1, 2], [0, 1], [-1, 2], [-1, 1], [-2, 1]];

/// How to go on from a tile's centre.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Leg {
    /// The time to the end of the way, and that goal's toll. It is infinite if there is no goal.
    pub time: f32,
    /// The tile to walk straight to: the same one, where the way ends.
    pub next: Tile,
}

/// The quickest way from each tile to the best of some goals.
#[derive(Clone, Debug)]
pub struct Travel {
    width: usize,
    legs: Vec<Leg>,
}

impl Travel {
    /// `crossing` is the time to walk a tile's width. `toll` makes a tile a goal, and is the time that
    /// ending there counts as, so that a good goal may be worth a longer walk. Neither may be negative.
    pub fn new(
        width: usize,
        height: usize,
        crossing: impl Fn(Tile) -> f32,
        toll: impl Fn(Tile) -> Option<f32>,
    ) -> Self {
        let tile = |index: usize| Tile { x: index % width, y: index / width };
        let tiles = (0..width * height).map(tile);
        let crossings: Vec<f32> = tiles.clone().map(crossing).collect();
        let mut legs: Vec<Leg> =
            tiles.map(|next| Leg { time: toll(next).unwrap_or(f32::INFINITY), next }).collect();
        // Floats that are not negative are in the same order as their bits.
        let entry = |time: f32, index: usize| Reverse((time.to_bits(), index));
        let goals = legs.iter().enumerate().filter(|(_, leg)| leg.time.is_finite());
        let mut frontier: BinaryHeap<_> = goals.map(|(index, leg)| entry(leg.time, index)).collect();
        let strides = [STRIDES, STRIDES.map(|[x, y]| [-x, -y])].concat();
        while let Some(Reverse((bits, here))) = frontier.pop() {
            let (time, next) = (legs[here].time, tile(here));
            if bits != time.to_bits() {
                continue;
            }
            for &[across, down] in &strides {
                let (x, y) = (next.x.wrapping_add_signed(across), next.y.wrapping_add_signed(down));
                if x >= width || y >= height {
                    continue;
                }
                // A stride has a quarter of its length in each of four tiles, of which a short one's repeat.
                let (from, half) = (y * width + x, down / 2 * width as isize + across / 2);
                let between =
                    crossings[here.wrapping_add_signed(half)] + crossings[from.wrapping_add_signed(-half)];
                let length = ((across * across + down * down) as f32).sqrt();
                let time = time + length * (crossings[here] + between + crossings[from]) / 4.0;
                if time < legs[from].time {
                    legs[from] = Leg { time, next };
                    frontier.push(entry(time, from));
                }
            }
        }
        Self { width, legs }
    }

    /// The way on from a tile, which must be on the ground.
    #[inline]
    pub fn leg(&self, from: Tile) -> Leg {
        self.legs[from.y * self.width + from.x]
    }
}
