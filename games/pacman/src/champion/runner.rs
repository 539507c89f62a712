//! The champion as PacMan: a beam search for the path with the most dots and the least risk.

use tiltyard_ai::planning::beam;
use tiltyard_core::{Bot, Turn};

use super::atlas::Atlas;
use super::path::{DEPTH, Path, Stakes};
use super::scene::Scene;
use crate::{Action, Pacman, Setup};

/// What a life is worth, in dots.
const LIFE: f32 = 20.0;
/// How much of that is left after each act without a dot. Lives score nothing, so in the end he
/// dares anything rather than wait for ghosts that stand guard.
const PATIENCE: f32 = 0.98;
/// What it is worth to end a step nearer to a dot. It leads him to dots beyond the search's depth.
const PULL: f32 = 0.001;

pub struct Runner {
    atlas: Atlas,
    nodes: usize,
    /// The dots and lives that the last view had.
    progress: [u32; 2],
    life: f32,
}

impl Runner {
    pub fn new(setup: &Setup, nodes: usize) -> Self {
        Self { atlas: Atlas::new(setup.maze().grid), nodes, progress: [0; 2], life: LIFE }
    }
}

impl Bot<Pacman> for Runner {
    fn act(&mut self, Turn { view, rng, .. }: Turn<'_, Pacman>) -> Action {
        let progress = [view.dots, view.lives];
        self.life = if progress == self.progress { self.life * PATIENCE } else { LIFE };
        self.progress = progress;

        let (atlas, scene) = (&self.atlas, &Scene::new(&self.atlas, view));
        let to_dots = atlas.grid.distances(view.board.dots());
        // The fraction of a step breaks ties.
        let pull = |&tile| -PULL * (to_dots.of(tile).unwrap_or(0) as f32 + rng.unit() as f32);
        let stakes =
            Stakes { atlas, scene, life: self.life, pulls: atlas.tiles().iter().map(pull).collect() };
        let start = Path::start(scene, view.dots);
        let best = beam(start, DEPTH, self.nodes / DEPTH, |path, grown| path.grow(&stakes, grown));
        Action::One(atlas.step(scene.pacman, best.first_spot()))
    }
}
