//! The two ways in which an agent's commands reach the game.

use tiltyard_core::Seat;

use crate::agent::Orders;
use crate::team::{COOLDOWN, THROW_COST, beside_teammates};
use crate::trio::{Lanes, all, only};
use crate::{Action, Command, Point, State, Trio, Verb, View};

/// Straight into the state, as in the course's engine.
pub struct Direct<'a>(pub &'a mut State, pub Seat);

impl Orders for Direct<'_> {
    #[inline(always)]
    fn send(&mut self, sprite: usize, aim: Point) {
        self.0.teams[self.1].send(sprite, aim);
    }

    #[inline]
    fn ready(&self) -> Lanes {
        self.0.teams[self.1].ready()
    }

    fn throw(&mut self, sprite: usize, aim: Point) {
        self.0.throw(self.1, sprite, aim);
    }
}

/// Into a stock bot's action. Commands that would change nothing are left out, to keep replays small.
pub struct Listed<'a> {
    view: &'a View,
    /// As the commands so far will leave them.
    destinations: Trio,
    /// The step at which each sprite may throw again. Views do not show cooldowns, so a bot keeps count.
    ready_at: &'a mut Lanes,
    pub action: Action,
}

impl<'a> Listed<'a> {
    #[inline]
    pub fn new(view: &'a View, ready_at: &'a mut Lanes) -> Self {
        Self { view, destinations: view.destinations, ready_at, action: Action::default() }
    }

    /// Takes back the moves that later ones replace, unless they push a teammate's destination aside.
    pub fn drop_replaced_moves(&mut self) {
        let given = self.action.commands();
        let (mut kept, mut destinations) = (Action::default(), self.view.destinations);
        for (place, &command) in given.iter().enumerate() {
            let sprite = command.sprite();
            if command.verb() == Verb::Move {
                if given[place + 1..]
                    .iter()
                    .any(|later| (later.verb(), later.sprite()) == (Verb::Move, sprite))
                {
                    continue;
                }
                let destination = beside_teammates(&destinations, sprite, command.aim());
                destinations = destinations.except(only(sprite), destination);
            }
            kept.push(command);
        }
        if destinations == self.destinations {
            self.action = kept;
        }
    }

    #[inline(always)]
    fn give(&mut self, verb: Verb, sprite: usize, aim: Point) {
        if let Some(command) = Command::new(verb, sprite, aim) {
            self.action.push(command);
        }
    }
}

impl Orders for Listed<'_> {
    #[inline(always)]
    fn send(&mut self, sprite: usize, aim: Point) {
        let destination = beside_teammates(&self.destinations, sprite, aim);
        if destination != self.destinations.get(sprite) && self.view.own.get(sprite).energy >= 0.0 {
            self.destinations = self.destinations.except(only(sprite), destination);
            self.give(Verb::Move, sprite, aim);
        }
    }

    #[inline]
    fn ready(&self) -> Lanes {
        self.ready_at.simd_le(all(self.view.step as f32)) & self.view.own.energy.simd_ge(all(THROW_COST))
    }

    fn throw(&mut self, sprite: usize, aim: Point) {
        *self.ready_at = only(sprite).select(all(self.view.step as f32 + COOLDOWN), *self.ready_at);
        self.give(Verb::Throw, sprite, aim);
    }
}
