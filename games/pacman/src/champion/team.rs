//! The champion as ghosts: it climbs towards the four posts that leave PacMan the least territory.
//!
//! A ghost that follows another takes no tile from him, so the team spreads over his ways out.

use tiltyard_ai::planning::climb;
use tiltyard_core::{Bot, Turn};

use super::atlas::{Atlas, Spot};
use super::scene::Scene;
use super::territory::{DEPTH, Surveyor};
use crate::{Action, Actor, Pacman, Setup};

/// About how many positions it takes to judge one set of posts.
const NODES_A_TRY: usize = 8;

pub struct Team {
    atlas: Atlas,
    steers: Vec<usize>,
    tries: usize,
    /// The plan: where each ghost is heading.
    posts: [Spot; 4],
}

impl Team {
    pub fn new(setup: &Setup, nodes: usize) -> Self {
        let atlas = Atlas::new(setup.maze().grid);
        let posts = setup.ghost_starts.map(|tile| atlas.spot(tile));
        Self { atlas, steers: setup.steers.clone(), tries: nodes.div_ceil(NODES_A_TRY), posts }
    }
}

impl Bot<Pacman> for Team {
    fn act(&mut self, Turn { view, rng, .. }: Turn<'_, Pacman>) -> Action {
        let (atlas, scene) = (&self.atlas, Scene::new(&self.atlas, view));
        // A ghost that it does not steer is expected to go straight on.
        for ghost in (0..4).filter(|ghost| !self.steers.contains(ghost)) {
            let Actor { tile, heading } = view.ghosts[ghost].actor;
            self.posts[ghost] = atlas.spot((0..DEPTH).fold(tile, |tile, _| atlas.grid.after(tile, heading)));
        }
        // Two may move at once, so that one can take over from another.
        let vary = |posts: &mut [Spot; 4]| {
            for _ in 0..=rng.below(2) {
                let ghost = *rng.pick(&self.steers);
                posts[ghost] = atlas.wander(scene.ghosts[ghost], rng.below(2 * DEPTH), rng);
            }
        };
        let mut surveyor = Surveyor::new(atlas, &scene);
        climb(&mut self.posts, self.tries, vary, |&posts| -surveyor.freedom(posts));

        let step = |from, post| atlas.step(from, atlas.towards(from, post));
        Action::Each(self.steers.iter().map(|&ghost| step(scene.ghosts[ghost], self.posts[ghost])).collect())
    }
}
