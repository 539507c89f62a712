//! All that changes during a match, and the order in which it does.

use std::array;

use serde::{Deserialize, Serialize};
use tiltyard_core::Seat;

use crate::bomb::{Bomb, sweep};
use crate::sprite::{Sprite, beside_teammates};
use crate::{BLUE, Command, GOAL, HOME, RED, TEAM, TICKS, Terrain, Verb};

const FLAG_DAMAGE: f32 = 0.05;

/// The whole state but the terrain. It is also the snapshot: a fork shows what views hide.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    /// The steps that have ended.
    pub(crate) step: u32,
    /// The seat that is asked next.
    pub(crate) asked: Seat,
    pub(crate) teams: [[Sprite; TEAM]; 2],
    pub(crate) flags: [f32; 2],
    /// Bombs thrown in this step.
    pending: Vec<Bomb>,
    pub(crate) flying: Vec<Bomb>,
    /// Bombs that have done their damage, and are only for show.
    pub(crate) blasts: Vec<Bomb>,
}

impl State {
    pub(crate) fn start() -> Self {
        Self {
            step: 0,
            asked: BLUE,
            teams: [array::from_fn(Sprite::starting); 2],
            flags: [1.0; 2],
            pending: Vec::new(),
            flying: Vec::new(),
            blasts: Vec::new(),
        }
    }

    /// Whether each side's flag has fallen.
    #[inline]
    pub(crate) fn fallen(&self) -> [bool; 2] {
        self.flags.map(|energy| energy < 0.0)
    }

    #[inline]
    pub(crate) fn is_over(&self) -> bool {
        self.step > TICKS || self.fallen() != [false; 2]
    }

    #[inline]
    pub(crate) fn command(&mut self, seat: Seat, command: Command) {
        let (team, number, aim) = (&mut self.teams[seat], command.sprite(), command.aim());
        match command.verb() {
            Verb::Move if !team[number].is_broken() => {
                team[number].destination = beside_teammates(team.map(|one| one.destination), number, aim);
            }
            Verb::Throw if team[number].wind_up() => {
                self.pending.push(Bomb::thrown(team[number].at.flipped_for(seat), aim.flipped_for(seat)));
            }
            _ => {}
        }
    }

    #[inline]
    pub(crate) fn end_step(&mut self, terrain: &Terrain) {
        self.asked = BLUE;
        self.step = self.step.saturating_add(1);
        if self.step <= TICKS {
            self.tick(terrain);
        }
    }

    pub(crate) fn tick(&mut self, terrain: &Terrain) {
        for sprite in self.teams.as_flattened_mut() {
            sprite.tick(terrain);
        }
        sweep(&mut self.blasts, Bomb::spread);
        if !self.pending.is_empty() {
            self.flying.append(&mut self.pending);
        }
        sweep(&mut self.flying, |bomb| {
            let lands = bomb.fly();
            if lands {
                explode(bomb, &mut self.teams, &mut self.flags);
                self.blasts.push(*bomb);
            }
            lands
        });
    }

    /// Whether the rules can go on from here. A snapshot comes back from a bot, and may hold anything.
    pub(crate) fn is_sound(&self) -> bool {
        self.asked <= RED
            && self.flags.iter().all(|energy| energy.is_finite())
            && self.teams.as_flattened().iter().all(Sprite::is_sound)
            && [&self.pending, &self.flying, &self.blasts]
                .iter()
                .all(|bombs| bombs.iter().all(Bomb::is_sound))
    }
}

/// A bomb spares nobody, whoever threw it.
#[cold]
fn explode(bomb: &Bomb, teams: &mut [[Sprite; TEAM]; 2], flags: &mut [f32; 2]) {
    for (seat, flag) in [(BLUE, HOME), (RED, GOAL)] {
        if bomb.hits(flag) {
            flags[seat] -= FLAG_DAMAGE;
        }
        teams[seat]
            .iter_mut()
            .filter(|sprite| bomb.hits(sprite.at.flipped_for(seat)))
            .for_each(Sprite::take_hit);
    }
}
