//! The champion as ghosts: it looks for the four posts that leave PacMan the least territory.
//!
//! A ghost that follows another takes no tile from him, so the team spreads over his ways out.

use tiltyard_ai::planning::climb;
use tiltyard_core::{Bot, Rng, Turn};

use super::G;
use super::atlas::{Atlas, Spot};
use super::scene::{Scene, is_caught};
use super::territory::Surveyor;
use crate::{Action, Pacman, Setup};

pub struct Team {
    atlas: Atlas,
    steers: Vec<usize>,
    nodes: usize,
    /// The plan: where each ghost is heading.
    posts: [Spot; 4],
}

impl Team {
    pub fn new(setup: &Setup, nodes: usize) -> Self {
        let atlas = Atlas::new(setup.maze().grid);
        let posts = setup.ghost_starts.map(|tile| atlas.spot(tile));
        Self { atlas, steers: setup.steers.clone(), nodes, posts }
    }
}

/// The end of a random walk that turns back only at a dead end.
fn wander(atlas: &Atlas, from: Spot, steps: usize, rng: &mut Rng) -> Spot {
    let (mut before, mut here) = (from, from);
    for _ in 0..steps {
        let ways = atlas.neighbours(here);
        let mut way = rng.below(ways.len());
        if ways[way] == before && ways.len() > 1 {
            way = (way + 1 + rng.below(ways.len() - 1)) % ways.len();
        }
        (before, here) = (here, ways[way]);
    }
    here
}

impl Bot<Pacman> for Team {
    fn act(&mut self, Turn { view, rng, .. }: Turn<'_, Pacman>) -> Action {
        let (atlas, scene) = (&self.atlas, Scene::new(&self.atlas, view));
        let depth = G[0] as usize;
        for (ghost, sighting) in view.ghosts.iter().enumerate().filter(|(ghost, _)| !self.steers.contains(ghost)) {
            let ahead = (0..depth).fold(sighting.actor.tile, |tile, _| atlas.grid.after(tile, sighting.actor.heading));
            self.posts[ghost] = atlas.spot(ahead);
        }
        let mut surveyor = Surveyor::new(atlas, &scene);
        let (mut escapes, mut next) = (Vec::new(), Vec::<Spot>::new());
        let vary = |posts: &mut [Spot; 4]| {
            for _ in 0..1 + rng.below(2) {
                let ghost = *rng.pick(&self.steers);
                let steps = rng.below(depth + G[5] as usize);
                posts[ghost] = wander(atlas, scene.ghosts[ghost], steps, rng);
            }
        };
        let worth = |posts: &[Spot; 4]| {
            let mut ghosts = scene.ghosts;
            escapes.clear();
            escapes.push(scene.pacman);
            let mut first = 0.0;
            for acts in 0..depth {
                let before = ghosts;
                if !scene.ghosts_rest(acts) {
                    ghosts = std::array::from_fn(|ghost| atlas.towards(before[ghost], posts[ghost]));
                }
                for from in escapes.drain(..) {
                    for &to in atlas.options(from) {
                        if !next.contains(&to) && !is_caught([from, to], before, ghosts) {
                            next.push(to);
                        }
                    }
                }
                std::mem::swap(&mut escapes, &mut next);
                if escapes.is_empty() {
                    return 1000.0 - acts as f32;
                }
                if acts == 0 && G[6] > 0.0 && depth > 1 {
                    first = escapes.iter().map(|&spot| surveyor.freedom(spot, ghosts, 1)).fold(0.0, f32::max);
                }
            }
            let (mut most, mut sum) = (0.0f32, 0.0);
            for &spot in &escapes {
                let freedom = surveyor.freedom(spot, ghosts, depth);
                most = most.max(freedom);
                sum += freedom;
            }
            -(G[3] * most + G[4] * sum / escapes.len() as f32 + G[6] * first)
        };
        climb(&mut self.posts, self.nodes / 8, vary, worth);
        let step = |&ghost: &usize| atlas.step(scene.ghosts[ghost], atlas.towards(scene.ghosts[ghost], self.posts[ghost]));
        Action::Each(self.steers.iter().map(step).collect())
    }
}
