//! PacMan's territory: the tiles that he can get to before any ghost can.

use super::G;
use super::atlas::{Atlas, Spot};
use super::scene::Scene;

/// Measures territories. It keeps its lists between calls, only to save making them again.
pub struct Surveyor<'a> {
    atlas: &'a Atlas,
    scene: &'a Scene,
    /// The tiles found so far, nearest first, each with the acts from now at which he gets there.
    found: Vec<(Spot, usize)>,
    is_found: Vec<bool>,
}

impl<'a> Surveyor<'a> {
    pub fn new(atlas: &'a Atlas, scene: &'a Scene) -> Self {
        Self { atlas, scene, found: Vec::new(), is_found: vec![false; atlas.tiles().len()] }
    }

    /// What his territory is worth to him, with everyone on these spots after so many acts.
    pub fn freedom(&mut self, pacman: Spot, ghosts: [Spot; 4], acts: usize) -> f32 {
        let [a, b, c, d] = ghosts.map(|ghost| self.atlas.distances(ghost));
        let steps_taken = self.scene.ghost_steps(acts);
        self.found.push((pacman, acts));
        self.is_found[usize::from(pacman)] = true;
        let mut index = 0;
        while let Some(&(spot, arrival)) = self.found.get(index) {
            let reach = self.scene.ghost_steps(arrival + 1) - steps_taken;
            for &next in self.atlas.neighbours(spot) {
                let at = usize::from(next);
                if !self.is_found[at] && a[at].min(b[at]).min(c[at]).min(d[at]) > reach {
                    self.is_found[at] = true;
                    self.found.push((next, arrival + 1));
                }
            }
            index += 1;
        }
        let mut worth = 0.0;
        let dot = G[1];
        for (spot, _) in self.found.drain(..) {
            self.is_found[usize::from(spot)] = false;
            worth += 1.0 + if self.scene.has_dot(spot) { dot } else { 0.0 };
        }
        let lag: f32 = [a, b, c, d].iter().map(|distances| f32::from(distances[usize::from(pacman)])).sum();
        worth + G[2] * lag
    }
}
