//! A bomb, from its throw to the end of its blast.

use serde::{Deserialize, Serialize};

use crate::trio::{Lanes, all};
use crate::{Point, TEAM, Trio};

/// The longest throw.
pub const RANGE: f32 = 200.0;
pub const BLAST_RADIUS: f32 = 48.0;
/// Two for each sprite: it throws every 40 ticks, and a flight takes 58 at most. Each delay in a
/// [`sweep`] moves a bomb to an earlier slot, so delays add fewer than this many more.
pub const MOST_FLYING: usize = 2 * 2 * TEAM;
/// How far a bomb flies, or a blast spreads, in a tick.
pub const SPEED: f32 = 3.5;

/// A bomb, in blue's frame. In JSON it is `[origin x, origin y, target x, target y, length, flown]`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "[f32; 6]", into = "[f32; 6]")]
pub struct Bomb {
    origin: Point,
    pub target: Point,
    pub length: f32,
    pub flown: f32,
}

impl Bomb {
    /// A throw that is aimed too far falls short, along the same line.
    pub fn thrown(origin: Point, aim: Point) -> Self {
        let distance = aim.distance(origin);
        let target = if distance <= RANGE {
            aim
        } else if distance.is_finite() {
            let way = (aim - origin) * RANGE;
            Point::new(way.x / distance, way.y / distance) + origin
        } else {
            // Dividing by infinity gives this too, until the way overflows as well and it gives NaN.
            origin
        };
        Self { origin, target, length: target.distance(origin), flown: 0.0 }
    }

    /// Flies for a tick. True if it lands.
    #[inline]
    pub fn fly(&mut self) -> bool {
        self.flown += SPEED;
        self.flown > self.length
    }

    /// Spreads for a tick, having landed. True if the blast is over.
    #[inline]
    pub fn spread(&mut self) -> bool {
        self.flown += SPEED;
        self.flown >= self.length + BLAST_RADIUS
    }

    pub fn hits(&self, points: Trio) -> Lanes {
        points.squared_distances(self.target).simd_lt(all(BLAST_RADIUS * BLAST_RADIUS))
    }

    #[inline]
    pub fn is_sound(&self) -> bool {
        <[f32; 6]>::from(*self).iter().all(|number| number.is_finite())
    }
}

/// Visits the bombs, and removes those for which `is_done` holds.
///
/// The last bomb takes over a removed one's slot and so misses its visit, which delays it by a
/// tick. That is the course's rule, and it decides games.
#[inline]
pub fn sweep(bombs: &mut Vec<Bomb>, mut is_done: impl FnMut(&mut Bomb) -> bool) {
    let mut slot = 0;
    while let Some(bomb) = bombs.get_mut(slot) {
        if is_done(bomb) {
            bombs.swap_remove(slot);
        }
        slot += 1;
    }
}

impl From<[f32; 6]> for Bomb {
    fn from([x, y, target_x, target_y, length, flown]: [f32; 6]) -> Self {
        Self { origin: Point::new(x, y), target: Point::new(target_x, target_y), length, flown }
    }
}

impl From<Bomb> for [f32; 6] {
    fn from(Bomb { origin, target, length, flown }: Bomb) -> Self {
        [origin.x, origin.y, target.x, target.y, length, flown]
    }
}
