//! What a plan of steps is worth, if the rival keeps its habit and fires whenever it can.
//!
//! Time is counted in acts from now: a ship's path holds its x after 0, 1, 2... more acts.

use std::ops::Range;

use tiltyard_core::Seat;

use super::K;
use super::habit::Reading;
use crate::{ACTS, Ship, Spec, View, WIDTH};

/// A ship as a source of bullets.
pub struct Gun<'a> {
    pub ship: &'a Ship,
    pub spec: Spec,
    /// When a bullet that it fires now will be level with its target.
    pub flight: Range<usize>,
    /// The x of each bullet in the air, and when it will be level with the target.
    bullets: Vec<(i32, Range<usize>)>,
}

impl<'a> Gun<'a> {
    pub fn new(view: &'a View, specs: &[Spec; 2], seat: Seat) -> Self {
        let (ship, spec, target) = (view.ship(seat), specs[seat], specs[1 - seat]);
        let level = |y: i32| {
            let (gap, speed) = ((target.y - y) * spec.bullet_dy.signum(), spec.bullet_dy.abs());
            let first_beyond = |distance: i32| (distance.max(0) / speed + 1) as usize;
            first_beyond(gap - target.hit_y - 1)..first_beyond(gap + target.hit_y)
        };
        let bullets = ship.bullets.iter().map(|bullet| (bullet.x, level(bullet.y))).collect();
        Self { ship, spec, flight: level(spec.bullet_y), bullets }
    }

    /// The first act, from `act` on, in which it can fire. `refilled` is when its tank is next full.
    fn ready(&self, act: usize, refilled: usize) -> usize {
        act.max(refilled.saturating_sub((self.spec.max_tank - self.spec.shot_cost) as usize))
    }

    /// The first act in which its tank is full, if it does not fire.
    fn refilled(&self) -> usize {
        self.spec.max_tank.saturating_sub(self.ship.tank + 1) as usize
    }

    /// The same, after a shot in this act.
    fn refilled_after(&self, act: usize, refilled: usize) -> usize {
        refilled.max(act) + self.spec.shot_cost as usize
    }

    fn landing(&self, fired: usize) -> Range<usize> {
        fired + self.flight.start..fired + self.flight.end
    }
}

/// A ship on its path, as a target. Show it the bullets in the order that they were fired.
struct Target<'a> {
    path: &'a [i32],
    spec: &'a Spec,
    /// When its shield is next down.
    exposed: usize,
}

impl<'a> Target<'a> {
    fn new(gun: &'a Gun, path: &'a [i32]) -> Self {
        Self { path, spec: &gun.spec, exposed: gun.ship.shield as usize + 1 }
    }

    /// When this bullet damages it, if it does.
    #[inline]
    fn struck(&mut self, x: i32, level: Range<usize>) -> Option<usize> {
        let passing = self.path.get(level.start..level.end.min(self.path.len()))?;
        let act = level.start + passing.iter().position(|at| (at - x).abs() <= self.spec.hit_x)?;
        (act >= self.exposed).then(|| {
            self.exposed = act + self.spec.shield_acts as usize;
            act
        })
    }
}

pub struct Verdict {
    /// The damage done less the damage taken, each as a share of full health.
    pub worth: f32,
    /// When the first shot that should hit is fired.
    pub first_shot: Option<usize>,
}

pub struct Outlook<'a> {
    own: Gun<'a>,
    rival: Gun<'a>,
    reading: Reading,
    accuracy: f32,
    /// What an event counts for in each act. It ends with the plan, or with the match.
    weights: Vec<f32>,
    own_path: Vec<i32>,
    rival_path: Vec<i32>,
}

impl<'a> Outlook<'a> {
    pub fn new(own: Gun<'a>, rival: Gun<'a>, reading: Reading, accuracy: f32, act: u32, steps: usize) -> Self {
        let length = 1 + steps.min((ACTS + 1 - act) as usize);
        let weights = std::iter::successors(Some(1.0), |weight| Some(weight * K[0])).take(length).collect();
        let [own_path, rival_path] = [&own, &rival].map(|gun| vec![gun.ship.x; length]);
        Self { own, rival, reading, accuracy, weights, own_path, rival_path }
    }

    pub fn judge(&mut self, steps: &[i32]) -> Verdict {
        let Reading { habit, mut own, mut rival } = self.reading;
        for act in 1..self.weights.len() {
            (own, rival) = (own.after(steps[act - 1]), habit.next(&self.rival, rival, own));
            (self.own_path[act], self.rival_path[act]) = (own.x, rival.x);
        }
        let (done, first_shot) = self.damage_done();
        let off_centre = (own.x - WIDTH / 2).abs() as f32 / WIDTH as f32;
        let worth = done / self.rival.spec.max_health as f32
            - self.damage_taken() / self.own.spec.max_health as f32
            - K[2] * off_centre;
        Verdict { worth, first_shot }
    }

    fn damage_taken(&self) -> f32 {
        let (gun, mut target) = (&self.rival, Target::new(&self.own, &self.own_path));
        let mut harm = |x, level| target.struck(x, level).map_or(0.0, |act| self.weights[act]);
        let mut damage: f32 = gun.bullets.iter().map(|(x, level)| harm(*x, level.clone())).sum();
        let mut refilled = gun.refilled();
        let mut act = gun.ready(0, refilled);
        while act + gun.flight.start < self.weights.len() {
            damage += K[1] * harm(self.rival_path[act], gun.landing(act));
            refilled = gun.refilled_after(act, refilled);
            act = gun.ready(act + 1, refilled);
        }
        damage
    }

    /// Shots need no search: with both paths known, it fires just when the shot will hit.
    fn damage_done(&self) -> (f32, Option<usize>) {
        let (gun, mut target) = (&self.own, Target::new(&self.rival, &self.rival_path));
        let (mut damage, mut health) = (0.0, self.rival.ship.health as f32);
        let mut hits = |x: i32, level| {
            let Some(act) = target.struck(x, level) else { return false };
            let off = (self.rival_path[act] - x).abs() as f32 / self.rival.spec.hit_x as f32;
            let chance = health.min(self.accuracy * (1.0 - K[6] * 0.5 * (1.0 - self.accuracy) * off));
            health -= chance;
            damage += chance * self.weights[act];
            true
        };
        for (x, level) in &gun.bullets {
            hits(*x, level.clone());
        }
        let (mut refilled, mut first_shot) = (gun.refilled(), None);
        let mut act = gun.ready(0, refilled);
        while act + gun.flight.start < self.weights.len() {
            if hits(self.own_path[act], gun.landing(act)) {
                first_shot.get_or_insert(act);
                refilled = gun.refilled_after(act, refilled);
            }
            act = gun.ready(act + 1, refilled);
        }
        (damage, first_shot)
    }
}
