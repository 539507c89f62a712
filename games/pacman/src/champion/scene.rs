//! A view in the atlas's terms, and the rules that both searches need.

use super::atlas::{Atlas, Spot};
use crate::board::DOT;
use crate::{REST_EVERY, View};

pub struct Scene {
    pub pacman: Spot,
    pub ghosts: [Spot; 4],
    /// By spot.
    dots: Vec<bool>,
    act: u32,
}

impl Scene {
    pub fn new(atlas: &Atlas, view: &View) -> Self {
        Self {
            pacman: atlas.spot(view.pacman.actor.tile),
            ghosts: view.ghosts.map(|ghost| atlas.spot(ghost.actor.tile)),
            dots: atlas.tiles().iter().map(|&tile| view.board.mark(tile) == DOT).collect(),
            act: view.act,
        }
    }

    #[inline]
    pub fn has_dot(&self, spot: Spot) -> bool {
        self.dots[usize::from(spot)]
    }

    /// How many steps a ghost can take in so many acts from now.
    #[inline]
    pub fn ghost_steps(&self, acts: usize) -> u16 {
        let rests = ((self.act - 1) % REST_EVERY + acts as u32) / REST_EVERY;
        (acts as u32 - rests) as u16
    }

    /// Where ghosts with these goals go in the act that follows so many more.
    #[inline]
    pub fn ghosts_after(&self, atlas: &Atlas, acts: usize, ghosts: [Spot; 4], goals: [Spot; 4]) -> [Spot; 4] {
        if self.ghost_steps(acts + 1) == self.ghost_steps(acts) {
            return ghosts;
        }
        std::array::from_fn(|ghost| atlas.towards(ghosts[ghost], goals[ghost]))
    }
}

/// Whether PacMan is caught, given where he and the ghosts are before and after an act.
#[inline]
pub fn is_caught([from, to]: [Spot; 2], before: [Spot; 4], after: [Spot; 4]) -> bool {
    (0..4).any(|ghost| after[ghost] == to || (before[ghost] == to && after[ghost] == from))
}
