//! PacMan's territory: the tiles that he can get to before any ghost can.

use super::atlas::{Atlas, Spot};
use super::scene::{Scene, is_caught};

/// The acts for which the ghosts are held to their posts. After that, they may go anywhere.
pub const DEPTH: usize = 3;
/// What it is worth to him, in tiles, that a ghost is a step farther off. It draws in the ghosts
/// that do not yet border his territory.
const LAG: f32 = 0.3;

/// Measures territories. Its lists outlast a call only to save making them again.
pub struct Surveyor<'a> {
    atlas: &'a Atlas,
    scene: &'a Scene,
    /// The spots found so far, nearest first, each with the acts that it takes him to get there.
    found: Vec<(Spot, usize)>,
    is_found: Vec<bool>,
}

impl<'a> Surveyor<'a> {
    pub fn new(atlas: &'a Atlas, scene: &'a Scene) -> Self {
        Self { atlas, scene, found: Vec::new(), is_found: vec![false; atlas.tiles().len()] }
    }

    /// What his best reply is worth to him, if the ghosts head for these posts. It is below 0 if
    /// they are sure to catch him on the way, and lower the sooner.
    pub fn freedom(&mut self, posts: [Spot; 4]) -> f32 {
        let (mut ghosts, mut escapes) = (self.scene.ghosts, vec![self.scene.pacman]);
        for acts in 0..DEPTH {
            let before = ghosts;
            ghosts = self.scene.ghosts_after(self.atlas, acts, before, posts);
            let steps =
                escapes.iter().flat_map(|&from| self.atlas.options(from).iter().map(move |&to| [from, to]));
            escapes = steps.filter(|&step| !is_caught(step, before, ghosts)).map(|[_, to]| to).collect();
            escapes.sort_unstable();
            escapes.dedup();
            if escapes.is_empty() {
                return acts as f32 - DEPTH as f32;
            }
        }
        escapes.into_iter().map(|pacman| self.territory(pacman, ghosts)).fold(0.0, f32::max)
    }

    /// Its worth with everyone on these spots after [`DEPTH`] acts. A tile with a dot counts twice.
    fn territory(&mut self, pacman: Spot, ghosts: [Spot; 4]) -> f32 {
        let distances = ghosts.map(|ghost| self.atlas.distances(ghost));
        self.found.push((pacman, DEPTH));
        self.is_found[usize::from(pacman)] = true;
        let mut index = 0;
        while let Some(&(spot, acts)) = self.found.get(index) {
            let reach = self.scene.ghost_steps(acts + 1) - self.scene.ghost_steps(DEPTH);
            for &next in self.atlas.neighbours(spot) {
                let at = usize::from(next);
                if !self.is_found[at] && distances.iter().all(|from_ghost| from_ghost[at] > reach) {
                    self.is_found[at] = true;
                    self.found.push((next, acts + 1));
                }
            }
            index += 1;
        }
        let mut tiles = 0;
        for (spot, _) in self.found.drain(..) {
            self.is_found[usize::from(spot)] = false;
            tiles += 1 + u16::from(self.scene.has_dot(spot));
        }
        let lag: f32 = distances.iter().map(|from_ghost| f32::from(from_ghost[usize::from(pacman)])).sum();
        f32::from(tiles) + LAG * lag
    }
}
