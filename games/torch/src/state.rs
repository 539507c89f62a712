//! All that changes during a match, and the order in which it does.

use serde::{Deserialize, Serialize};
use tiltyard_core::Seat;

use crate::bomb::{Bomb, sweep};
use crate::team::Team;
use crate::{BLUE, Command, GOAL, HOME, Point, RED, TICKS, Terrain, Verb};

pub const FLAG_DAMAGE: f32 = 0.05;

/// The whole state but the terrain. It is also the snapshot: a fork shows what views hide.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct State {
    /// The steps that have ended.
    pub(crate) step: u32,
    /// The seat that is asked next.
    pub(crate) asked: Seat,
    pub(crate) teams: [Team; 2],
    pub(crate) flags: [f32; 2],
    /// Bombs thrown in this step.
    pub(crate) pending: Vec<Bomb>,
    pub(crate) flying: Vec<Bomb>,
    /// Bombs that have done their damage, and are only for show.
    pub(crate) blasts: Vec<Bomb>,
}

impl State {
    /// The start of a match.
    pub fn start() -> Self {
        Self {
            step: 0,
            asked: BLUE,
            teams: [Team::starting(); 2],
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
        match command.verb() {
            Verb::Move => self.teams[seat].send(command.sprite(), command.aim()),
            Verb::Throw => self.throw(seat, command.sprite(), command.aim()),
        }
    }

    pub(crate) fn throw(&mut self, seat: Seat, sprite: usize, aim: Point) {
        let team = &mut self.teams[seat];
        if team.wind_up(sprite) {
            self.pending.push(Bomb::thrown(team.at.get(sprite).flipped_for(seat), aim.flipped_for(seat)));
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
        self.tick_with(terrain, explode);
    }

    /// A tick in which `explode` stands for the function of that name, so that a caller can watch it.
    #[inline]
    pub(crate) fn tick_with(
        &mut self,
        terrain: &Terrain,
        mut explode: impl FnMut(&Bomb, &mut [Team; 2], &mut [f32; 2]),
    ) {
        self.teams.iter_mut().for_each(|team| team.tick(terrain));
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
            && self.teams.iter().all(Team::is_sound)
            && [&self.pending, &self.flying, &self.blasts]
                .iter()
                .all(|bombs| bombs.iter().all(Bomb::is_sound))
    }
}

/// A bomb spares nobody, whoever threw it.
#[cold]
pub(crate) fn explode(bomb: &Bomb, teams: &mut [Team; 2], flags: &mut [f32; 2]) {
    for (energy, flag) in flags.iter_mut().zip([HOME, GOAL]) {
        if bomb.hits(flag.into()).any() {
            *energy -= FLAG_DAMAGE;
        }
    }
    let [blue, red] = teams;
    blue.take_hits(bomb.hits(blue.at));
    red.take_hits(bomb.hits(red.at.flipped()));
}
