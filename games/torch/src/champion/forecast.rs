//! Playing plans out on a fork, and judging where they lead. A sprite's full energy is worth 100.

use tiltyard_core::Seat;

use super::instinct::{BEAT, Instinct};
use super::plan::{Aim, Plans};
use crate::bomb::{RANGE, SPEED};
use crate::orders::Direct;
use crate::state::FLAG_DAMAGE;
use crate::team::CRAWL;
use crate::{HOME, State, TEAM};

/// The ticks that the longest throw takes.
const FLIGHT: u32 = (RANGE / SPEED) as u32 + 1;
/// More than all else put together, at the default parameters.
const VICTORY: f32 = 3000.0;

/// A moment of the match, and what the other side is expected to do from there.
pub struct Forecast<'a> {
    pub instinct: &'a Instinct,
    pub now: &'a State,
    pub seat: Seat,
    pub foes: Plans,
}

impl Forecast<'_> {
    /// The fork after both sides have followed their plans for some ticks, and then held their fire
    /// for a bomb's flight. So every throw that has been paid for has also landed.
    pub fn play(&self, own: &Plans, ticks: u32) -> State {
        let Instinct { params, terrain, .. } = self.instinct;
        let mut sides = [(self.seat, *own, params.nerve), (1 - self.seat, self.foes, params.fear)];
        let mut fork = self.now.clone();
        for tick in (0..ticks + FLIGHT).step_by(BEAT as usize) {
            for (seat, plans, nerve) in &mut sides {
                if tick >= ticks {
                    plans.iter_mut().for_each(|plan| plan.aim = Aim::Hold);
                }
                self.instinct.scene(&fork, *seat).commands(plans, *nerve).give(&mut Direct(&mut fork, *seat));
            }
            for _ in 0..BEAT {
                fork.end_step(terrain);
                if fork.is_over() {
                    return fork;
                }
            }
        }
        fork
    }

    /// How far ahead this side is on a fork. Of its own sprites, only the travel of the `hurried` counts.
    pub fn judge(&self, fork: &State, hurried: [bool; TEAM]) -> f32 {
        // An early end counts for more, so that it hastens a win and puts off a loss.
        let end = VICTORY - (fork.step - self.now.step) as f32;
        let worth = |seat: Seat, hurried: [bool; TEAM]| {
            let sprites: f32 =
                (0..TEAM).map(|sprite| self.sprite_worth(fork, seat, sprite, hurried[sprite])).sum();
            let flag = fork.flags[seat] / FLAG_DAMAGE * self.instinct.params.hit;
            sprites + flag - if fork.fallen()[seat] { end } else { 0.0 }
        };
        worth(self.seat, hurried) - worth(1 - self.seat, [true; TEAM])
    }

    fn sprite_worth(&self, fork: &State, seat: Seat, sprite: usize, is_hurried: bool) -> f32 {
        let Instinct { params, outward, .. } = self.instinct;
        let (at, energy) = (fork.teams[seat].at.get(sprite), fork.teams[seat].energy.as_array()[sprite]);
        let travel = |from| if is_hurried { outward.ticks(from) } else { 0.0 };
        let (strength, delay) = if energy >= 0.0 {
            (params.life + 100.0 * energy, travel(at))
        } else {
            (0.0, at.distance(HOME) / CRAWL + travel(HOME))
        };
        strength - delay * params.haste / 100.0
    }
}
