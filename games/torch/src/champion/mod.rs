//! `stock:champion`. Each sprite follows a plan by instinct, and two searches on forks choose the plans:
//! [`tactics`] gives the roles, and [`skirmish`] adds detours and throws.

mod forecast;
mod instinct;
mod params;
mod plan;
mod reading;
mod route;
mod skirmish;
mod tactics;
#[cfg(test)]
mod tests;

use std::array;

use tiltyard_core::{Game, Rng, Seat, Settings, Turn};

use self::forecast::Forecast;
use self::instinct::{BEAT, FAR, Instinct};
pub use self::params::PARAMS;
use self::params::Params;
use self::plan::{Plan, Plans, Role};
use self::reading::Reading;
use crate::agent::Orders;
use crate::team::Team;
use crate::{State, TEAM, Terrain, Torch};

/// The steps from one short look ahead to the next.
const SKIRMISH_STEPS: u32 = 2 * BEAT;
/// And from one long look to the next.
const TACTICS_STEPS: u32 = 10 * SKIRMISH_STEPS;
/// A foe whose destination is nearer than this is taken to be passing a waypoint.
const WAYPOINT: f32 = 30.0;

pub struct Champion {
    instinct: Instinct,
    reading: Reading,
    plans: Plans,
}

impl Champion {
    pub fn new(settings: &Settings, terrain: &Terrain) -> Self {
        let instinct = Instinct::new(Params::new(settings), terrain);
        Self { instinct, reading: Reading::default(), plans: [Role::Raid.into(); TEAM] }
    }

    pub fn act(&mut self, orders: &mut impl Orders, turn: &mut Turn<'_, Torch>) {
        if !turn.view.step.is_multiple_of(BEAT) {
            return;
        }
        let Some(now) = turn.fork().and_then(|fork| fork.snapshot(turn.seat)) else { return };
        if now.step.is_multiple_of(SKIRMISH_STEPS) {
            self.think(&now, turn.seat, turn.rng);
        }
        self.instinct.scene(&now, turn.seat).commands(&self.plans, self.instinct.params.nerve).give(orders);
    }

    fn think(&mut self, now: &State, seat: Seat, rng: &mut Rng) {
        self.reading.watch(&self.instinct, now, 1 - seat);
        let against =
            |foes: [Role; TEAM]| Forecast { instinct: &self.instinct, now, seat, foes: foes.map(Plan::from) };
        if now.step.is_multiple_of(TACTICS_STEPS) {
            let roles =
                tactics::choose_roles(&against(self.reading.roles()), self.plans.map(|plan| plan.role));
            self.plans.iter_mut().zip(roles).for_each(|(plan, role)| plan.role = role);
        }
        self.plans = skirmish::improve(&against(walking_on(&now.teams[1 - seat])), self.plans, rng);
    }
}

/// For a short while, the best guess is that each foe keeps going as it is.
fn walking_on(team: &Team) -> [Role; TEAM] {
    array::from_fn(|sprite| {
        let (at, to) = (team.at.get(sprite), team.destinations.get(sprite));
        Role::Walk(if at.distance(to) < WAYPOINT { at + at.heading(to) * FAR } else { to })
    })
}
