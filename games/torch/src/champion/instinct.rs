//! How a plan becomes commands, with no thought: steering, dodging and aiming.

use std::array;

use tiltyard_core::Seat;

use super::params::Params;
use super::plan::{Aim, Plan, Plans, Role};
use super::route::Route;
use crate::agent::Orders;
use crate::bomb::{BLAST_RADIUS, RANGE, SPEED};
use crate::team::THROW_COST;
use crate::trio::chosen;
use crate::{GOAL, HOME, Point, State, TEAM, Terrain};

/// The ticks from one set of commands to the next.
pub const BEAT: u32 = 4;
/// A throw that falls short still hits what is this far away.
pub const REACH: f32 = RANGE + BLAST_RADIUS - 0.5;
/// A sprite keeps this far from a bomb's target, so that a beat's walk cannot take it into the blast.
const BERTH: f32 = BLAST_RADIUS + 14.0;
/// How far off a sprite is sent that is only to go some way. It must not arrive within a beat.
pub const FAR: f32 = 300.0;
/// A guard stays this near its flag, until a foe comes.
const PATROL: f32 = 150.0;
/// It goes after a foe that is this near both the flag and itself.
const ALARM: f32 = 320.0;

/// What does not change during a match.
pub struct Instinct {
    pub params: Params,
    pub terrain: Terrain,
    pub outward: Route,
    homeward: Route,
}

/// The field in one side's frame.
pub struct Scene<'a> {
    instinct: &'a Instinct,
    state: &'a State,
    seat: Seat,
    own: [Point; TEAM],
    foes: [Point; TEAM],
}

/// One beat's commands for a side.
pub struct Commands {
    destinations: [Point; TEAM],
    aims: [Option<Point>; TEAM],
}

impl Instinct {
    pub fn new(params: Params, terrain: &Terrain) -> Self {
        let outward = Route::new(terrain, GOAL, REACH, params.footing);
        let homeward = Route::new(terrain, HOME, PATROL, params.footing);
        Self { params, terrain: terrain.clone(), outward, homeward }
    }

    pub fn scene<'a>(&'a self, state: &'a State, seat: Seat) -> Scene<'a> {
        let (own, foes) = (state.teams[seat].at.into(), state.teams[1 - seat].at.flipped().into());
        Scene { instinct: self, state, seat, own, foes }
    }
}

impl Scene<'_> {
    /// `nerve` is how far a foe may be able to walk during a bomb's flight, and still be thrown at.
    pub fn commands(&self, plans: &Plans, nerve: f32) -> Commands {
        let mut aims = [None; TEAM];
        for sprite in chosen(self.state.teams[self.seat].ready()) {
            aims[sprite] = self.aim(self.own[sprite], plans[sprite].aim, nerve);
        }
        Commands { destinations: array::from_fn(|sprite| self.destination(sprite, &plans[sprite])), aims }
    }

    fn destination(&self, sprite: usize, plan: &Plan) -> Point {
        match plan.detour {
            Some(detour) if self.state.step < detour.until => detour.to,
            _ => self.dodge(self.own[sprite]).unwrap_or_else(|| self.steer(sprite, plan.role)),
        }
    }

    /// Where a role sends a sprite that is in no danger.
    pub fn steer(&self, sprite: usize, role: Role) -> Point {
        let Instinct { params, outward, homeward, .. } = self.instinct;
        let at = self.own[sprite];
        let is_spent = self.state.teams[self.seat].energy.as_array()[sprite] < THROW_COST;
        let close_in = |foe: Point| (!is_spent && at.distance(foe) > params.spacing).then_some(foe);
        let towards = match role {
            Role::Raid if is_spent && at.distance(GOAL) < REACH => None,
            Role::Raid => outward.waypoint(at),
            Role::Hunt => self.nearest_foe(at).and_then(|foe| close_in(self.foes[foe])),
            Role::Guard => match self.nearest_foe(HOME).map(|foe| self.foes[foe]) {
                Some(foe) if foe.distance(HOME).max(foe.distance(at)) < ALARM => close_in(foe),
                _ => homeward.waypoint(at),
            },
            Role::Rest => None,
            Role::Walk(to) => return to,
        };
        towards.map_or(at, |point| at + at.heading(point) * FAR)
    }

    /// Away from all the bombs that will land near, and most from the nearest.
    fn dodge(&self, at: Point) -> Option<Point> {
        let mut away = None;
        for bomb in self.state.flying.iter().chain(&self.state.pending) {
            let target = bomb.target.flipped_for(self.seat);
            if target.squared_distance(at) < BERTH * BERTH {
                // The nudge gives a way out to a sprite that is right under the bomb.
                let push = target.heading(at - Point::new(0.01, 0.0)) * (BERTH - target.distance(at));
                away = Some(away.unwrap_or(at) + push);
            }
        }
        away.map(|away| at + at.heading(away) * FAR)
    }

    fn aim(&self, at: Point, aim: Aim, nerve: f32) -> Option<Point> {
        match aim {
            Aim::Usual => self.sure_throw(at, nerve).or((at.distance(GOAL) < REACH).then_some(GOAL)),
            Aim::Hold => None,
            Aim::Beside { foe, offset } => Some(self.foes[foe] + offset),
        }
    }

    /// A throw ahead of the nearest foe, if it can hardly get away and nothing of this side's is in the blast.
    fn sure_throw(&self, at: Point, nerve: f32) -> Option<Point> {
        let foe = self.nearest_foe(at)?;
        let (place, bound_for) =
            (self.foes[foe], self.state.teams[1 - self.seat].destinations.get(foe).flipped());
        let distance = Some(at.distance(place)).filter(|&distance| distance < REACH)?;
        let walk = self.instinct.terrain.speed(place) * distance.min(RANGE) / SPEED;
        let shortfall = (distance - RANGE).max(0.0);
        let lead = walk.min(place.distance(bound_for)) * self.instinct.params.lead / 100.0;
        let aim = place + place.heading(bound_for) * lead;
        let is_clear = self.own.iter().chain(&[HOME]).all(|own| own.distance(aim) > BLAST_RADIUS);
        (walk + shortfall < nerve && is_clear).then_some(aim)
    }

    /// The nearest foe that is whole.
    pub fn nearest_foe(&self, to: Point) -> Option<usize> {
        let energy = self.state.teams[1 - self.seat].energy.to_array();
        let remoteness = |&foe: &usize| self.foes[foe].squared_distance(to).to_bits();
        (0..TEAM).filter(|&foe| energy[foe] >= 0.0).min_by_key(remoteness)
    }

    /// The nearest whole foe, if the two could soon trade bombs.
    pub fn opponent(&self, sprite: usize) -> Option<usize> {
        let at = self.own[sprite];
        self.nearest_foe(at).filter(|&foe| at.distance(self.foes[foe]) < REACH + 60.0)
    }

    /// Whether a sprite is whole, and near a foe or a bomb's target.
    pub fn is_engaged(&self, sprite: usize) -> bool {
        let mut targets = self.state.flying.iter().map(|bomb| bomb.target.flipped_for(self.seat));
        self.state.teams[self.seat].energy.as_array()[sprite] >= 0.0
            && (self.opponent(sprite).is_some()
                || targets.any(|target| target.distance(self.own[sprite]) < 2.0 * BERTH))
    }
}

impl Commands {
    pub fn give(&self, orders: &mut impl Orders) {
        for sprite in 0..TEAM {
            orders.send(sprite, self.destinations[sprite]);
            if let Some(aim) = self.aims[sprite] {
                orders.throw(sprite, aim);
            }
        }
    }
}
