//! The champion as PacMan: a beam search for the path with the most dots and the least risk.
//!
//! It fears the ghosts in two ways. It plays them out as hunters, which shows a pincer long before
//! it closes. And it shuns any tile that a ghost could reach in time by whatever route, the more so
//! the sooner, since there is then less time to see the ghost coming and turn back.

use tiltyard_ai::planning::{Shoot, beam};
use tiltyard_core::{Bot, Turn};

use super::P;
use super::atlas::{Atlas, Spot};
use super::scene::{Scene, is_caught};
use crate::{Action, Pacman, Setup};

const DEPTH: usize = 24;

#[derive(Clone, Copy)]
struct Path {
    /// Where he is after each act, from none to `acts`.
    spots: [Spot; DEPTH + 1],
    acts: usize,
    hunters: [Spot; 4],
    dots_left: u32,
    /// Whether a ghost could have met him anywhere on it.
    is_exposed: bool,
    /// The chance that he gets this far.
    survival: f32,
    /// In dots.
    gain: f32,
    /// The gain, with a pull towards the dots beyond.
    worth: f32,
}

impl Shoot for Path {
    fn place(&self) -> usize {
        self.spots[self.acts].into()
    }

    fn worth(&self) -> f32 {
        self.worth
    }
}

pub struct Runner {
    atlas: Atlas,
    nodes: usize,
    dots: u32,
    /// The acts since he last ate.
    hunger: u32,
}

impl Runner {
    pub fn new(setup: &Setup, nodes: usize) -> Self {
        Self { atlas: Atlas::new(setup.maze().grid), nodes, dots: 0, hunger: 0 }
    }
}

impl Bot<Pacman> for Runner {
    fn act(&mut self, Turn { view, rng, .. }: Turn<'_, Pacman>) -> Action {
        self.hunger = if view.dots == self.dots { self.hunger + 1 } else { 0 };
        self.dots = view.dots;
        let (atlas, scene) = (&self.atlas, Scene::new(&self.atlas, view));
        let to_dots = atlas.grid.distances(view.board.dots());
        let pulls: Vec<f32> = atlas.tiles().iter().map(|&tile| -0.001 * (to_dots.of(tile).unwrap_or(0) as f32 + rng.unit() as f32)).collect();
        let powers = |base: f32| std::iter::successors(Some(1.0), |power| Some(power * base)).take(DEPTH).collect::<Vec<f32>>();
        let (soon, fear, hunted) = (powers(P[0]), powers(P[2]), powers(P[4]));
        let life = P[1] / (1.0 + self.hunger as f32 / P[5]);
        let reaches = scene.ghosts.map(|ghost| atlas.distances(ghost));
        let root = Path { spots: [scene.pacman; DEPTH + 1], acts: 0, hunters: scene.ghosts, dots_left: view.dots, is_exposed: false, survival: 1.0, gain: 0.0, worth: 0.0 };
        let best = beam(root, DEPTH, self.nodes / DEPTH, |path, grown| {
            if path.dots_left == 0 {
                return grown.push(*path);
            }
            let (acts, from) = (path.acts, path.spots[path.acts]);
            let hunters = if scene.ghosts_rest(acts) { path.hunters } else { path.hunters.map(|ghost| atlas.towards(ghost, from)) };
            for &to in atlas.options(from) {
                let mut next = Path { acts: acts + 1, hunters, ..*path };
                next.spots[next.acts] = to;
                next.is_exposed = path.is_exposed || reaches.iter().any(|reach| reach[usize::from(to)] <= scene.ghost_steps(next.acts));
                let risk = if is_caught([from, to], path.hunters, hunters) { hunted[acts] } else if next.is_exposed && !path.is_exposed { P[3] * fear[acts] } else { 0.0 };
                next.gain -= path.survival * risk * life;
                next.survival *= 1.0 - risk;
                if scene.has_dot(to) && !path.spots[..=acts].contains(&to) {
                    next.gain += next.survival * soon[acts];
                    next.dots_left -= 1;
                }
                next.worth = next.gain + pulls[usize::from(to)];
                grown.push(next);
            }
        });
        Action::One(atlas.step(scene.pacman, best.spots[1]))
    }
}
