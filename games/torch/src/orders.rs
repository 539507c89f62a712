//! How stock bots give commands. They leave out those that would change nothing, to keep replays small.

use tiltyard_core::{Bot, Turn};

use crate::bomb::RANGE;
use crate::sprite::{COOLDOWN, THROW_COST, beside_teammates};
use crate::{Action, Command, Point, Sighting, TEAM, Torch, Verb};

/// A stock bot that plays by a plan.
pub struct Captain<Plan> {
    plan: Plan,
    /// The step at which each sprite may throw again. Views do not show cooldowns, so it keeps count.
    ready_at: [u32; TEAM],
}

pub fn captain(plan: impl Fn(&mut Orders, &mut Turn<'_, Torch>) + Send + 'static) -> Box<dyn Bot<Torch>> {
    Box::new(Captain { plan, ready_at: [0; TEAM] })
}

impl<Plan: Fn(&mut Orders, &mut Turn<'_, Torch>) + Send> Bot<Torch> for Captain<Plan> {
    fn act(&mut self, mut turn: Turn<'_, Torch>) -> Action {
        let mut orders = Orders {
            own: turn.view.own,
            destinations: turn.view.destinations,
            step: turn.view.step,
            ready_at: self.ready_at,
            action: Action::default(),
        };
        (self.plan)(&mut orders, &mut turn);
        self.ready_at = orders.ready_at;
        orders.action
    }
}

/// One turn's commands so far, and the team as they will leave it.
pub struct Orders {
    pub own: [Sighting; TEAM],
    destinations: [Point; TEAM],
    step: u32,
    ready_at: [u32; TEAM],
    pub action: Action,
}

impl Orders {
    #[inline]
    pub fn send(&mut self, sprite: usize, aim: Point) {
        let destination = beside_teammates(self.destinations, sprite, aim);
        if destination != self.destinations[sprite] && !self.own[sprite].is_broken() {
            self.destinations[sprite] = destination;
            self.give(Verb::Move, sprite, aim);
        }
    }

    /// Throws at the point if it is in range.
    #[inline]
    pub fn shell(&mut self, sprite: usize, aim: Point) {
        let Sighting { at, energy } = self.own[sprite];
        if self.step >= self.ready_at[sprite]
            && energy >= THROW_COST
            && at.squared_distance(aim) <= RANGE * RANGE
        {
            self.own[sprite].energy -= THROW_COST;
            self.ready_at[sprite] = self.step + COOLDOWN;
            self.give(Verb::Throw, sprite, aim);
        }
    }

    #[inline]
    fn give(&mut self, verb: Verb, sprite: usize, aim: Point) {
        if let Some(command) = Command::new(verb, sprite, aim) {
            self.action.push(command);
        }
    }
}
