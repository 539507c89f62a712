//! Which role each foe seems to have, from the way that it has been walking.

use std::array;

use tiltyard_core::Seat;

use super::instinct::Instinct;
use super::plan::Role;
use crate::{State, TEAM};

/// The share of the evidence that is left after each look.
const MEMORY: f32 = 0.9;

/// For each foe and each lasting role, how far the foe has lately strayed from it.
#[derive(Default)]
pub struct Reading([[f32; Role::LASTING.len()]; TEAM]);

impl Reading {
    /// Takes a look at the side in this seat.
    pub fn watch(&mut self, instinct: &Instinct, state: &State, seat: Seat) {
        let (scene, team) = (instinct.scene(state, seat), &state.teams[seat]);
        for (sprite, strayings) in self.0.iter_mut().enumerate() {
            let at = team.at.get(sprite);
            let heading = at.heading(team.destinations.get(sprite));
            for (straying, role) in strayings.iter_mut().zip(Role::LASTING) {
                *straying = MEMORY * *straying + heading.distance(at.heading(scene.steer(sprite, role)));
            }
        }
    }

    /// The role that fits each foe best.
    pub fn roles(&self) -> [Role; TEAM] {
        array::from_fn(|sprite| {
            let fits = Role::LASTING.into_iter().zip(self.0[sprite]);
            fits.min_by(|a, b| a.1.total_cmp(&b.1)).map_or(Role::Raid, |(role, _)| role)
        })
    }
}
