//! A path that PacMan may take, and what it is worth in dots.
//!
//! It fears the ghosts in two ways. It plays them out as hunters, which shows a pincer long before
//! it closes. And it shuns any tile that a ghost could reach in time by whatever route, the more so
//! the sooner, since there is then less time to see the ghost coming and turn back.

use tiltyard_ai::planning::Shoot;

use super::atlas::{Atlas, Spot};
use super::scene::{Scene, is_caught};

/// The acts that a path looks ahead.
pub const DEPTH: usize = 24;

/// What a dot is worth in each act to come.
const DOT: [f32; DEPTH] = fading(1.0, 0.93);
/// The chance of capture, in each act to come, on meeting a hunter.
const HUNTED: [f32; DEPTH] = fading(1.0, 0.95);
/// The same, on first stepping within any ghost's reach.
const EXPOSED: [f32; DEPTH] = fading(0.8, 0.8);

const fn fading(first: f32, ratio: f32) -> [f32; DEPTH] {
    let (mut series, mut act) = ([first; DEPTH], 1);
    while act < DEPTH {
        series[act] = series[act - 1] * ratio;
        act += 1;
    }
    series
}

/// What all the paths of one search share.
pub struct Stakes<'a> {
    pub atlas: &'a Atlas,
    pub scene: &'a Scene,
    /// What a capture costs.
    pub life: f32,
    /// What it is worth to end on each spot.
    pub pulls: Vec<f32>,
}

#[derive(Clone, Copy)]
pub struct Path {
    /// Where he is after each act, from none to `acts`.
    spots: [Spot; DEPTH + 1],
    acts: usize,
    hunters: [Spot; 4],
    dots_left: u32,
    /// Whether a ghost could have met him anywhere on it.
    is_exposed: bool,
    /// The chance that he gets this far.
    survival: f32,
    gain: f32,
    /// The pull of the spot that it ends on.
    pull: f32,
}

impl Path {
    pub fn start(scene: &Scene, dots_left: u32) -> Self {
        let (spots, hunters) = ([scene.pacman; DEPTH + 1], scene.ghosts);
        Self { spots, acts: 0, hunters, dots_left, is_exposed: false, survival: 1.0, gain: 0.0, pull: 0.0 }
    }

    pub fn first_spot(&self) -> Spot {
        self.spots[1]
    }

    /// Appends the paths that are an act longer, or this one if it has ended the match.
    pub fn grow(&self, Stakes { atlas, scene, life, pulls }: &Stakes, grown: &mut Vec<Self>) {
        if self.dots_left == 0 {
            return grown.push(*self);
        }
        let (acts, from) = (self.acts, self.spots[self.acts]);
        let hunters = scene.ghosts_after(atlas, acts, self.hunters, [from; 4]);
        for &to in atlas.options(from) {
            let mut next = Self { acts: acts + 1, hunters, pull: pulls[usize::from(to)], ..*self };
            next.spots[next.acts] = to;
            let is_in_reach =
                |&ghost| atlas.distances(ghost)[usize::from(to)] <= scene.ghost_steps(next.acts);
            next.is_exposed = self.is_exposed || scene.ghosts.iter().any(is_in_reach);
            let risk = if is_caught([from, to], self.hunters, hunters) {
                HUNTED[acts]
            } else if next.is_exposed && !self.is_exposed {
                EXPOSED[acts]
            } else {
                0.0
            };
            next.gain -= self.survival * risk * life;
            next.survival *= 1.0 - risk;
            if scene.has_dot(to) && !self.spots[..=acts].contains(&to) {
                next.gain += next.survival * DOT[acts];
                next.dots_left -= 1;
            }
            grown.push(next);
        }
    }
}

impl Shoot for Path {
    fn place(&self) -> usize {
        self.spots[self.acts].into()
    }

    fn worth(&self) -> f32 {
        self.gain + self.pull
    }
}
