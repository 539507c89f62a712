//! What a plan of steps is worth, if the rival keeps its habit and fires whenever it can.
//!
//! A ship's path holds its x after 0, 1, 2... more acts.

use super::gun::{Gun, Shot};
use super::habit::Reading;
use crate::ship::in_world;
use crate::{ACTS, Spec};

/// How much a hit counts, against one an act sooner. Without haste, an attack is put off for ever.
const HASTE: f32 = 0.997;
/// The cost of keeping a pixel away from the rival. It leads the search to where hits can be found.
const DISTANCE: f32 = 0.000_05;

/// A ship on its path, as a target. Show it the shots in the order that they are fired.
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

    /// When this shot damages it, if it does.
    #[inline]
    fn struck(&mut self, Shot { x, level }: &Shot) -> Option<usize> {
        let Spec { hit_x, max_step, shield_acts, .. } = *self.spec;
        // Most shots are too far off to need a closer look.
        if (self.path.get(level.start)? - x).abs() > hit_x + max_step * level.len() as i32 {
            return None;
        }
        let passing = &self.path[level.start..level.end.min(self.path.len())];
        let act = level.start + passing.iter().position(|at| (at - x).abs() <= hit_x)?;
        (act >= self.exposed).then(|| {
            self.exposed = act + shield_acts as usize;
            act
        })
    }
}

pub struct Verdict {
    /// The damage done less the damage taken, each as a share of full health.
    pub worth: f32,
    /// In how many acts it next fires, if the plan has a shot at all.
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
    shots: Vec<Shot>,
}

impl<'a> Outlook<'a> {
    pub fn new(
        own: Gun<'a>,
        rival: Gun<'a>,
        reading: Reading,
        accuracy: f32,
        act: u32,
        steps: usize,
    ) -> Self {
        let length = 1 + steps.min((ACTS + 1 - act) as usize);
        let weights = std::iter::successors(Some(1.0), |weight| Some(weight * HASTE)).take(length).collect();
        let [own_path, rival_path] = [&own, &rival].map(|gun| vec![gun.ship.x; length]);
        Self { own, rival, reading, accuracy, weights, own_path, rival_path, shots: Vec::new() }
    }

    pub fn judge(&mut self, steps: &[i32]) -> Verdict {
        self.forecast(steps);
        let (done, first_shot) = self.damage_done();
        let worth = done / self.rival.spec.max_health as f32
            - self.damage_taken() / self.own.spec.max_health as f32
            - DISTANCE * self.mean_gap();
        Verdict { worth, first_shot }
    }

    /// Works out both paths, and the champion's shots as far as they do not depend on the rival's.
    fn forecast(&mut self, steps: &[i32]) {
        let Reading { habit, ships: [mut own, mut rival] } = self.reading;
        let mut x = own.x;
        for (at, step) in self.own_path[1..].iter_mut().zip(steps) {
            x = in_world(x + step);
            *at = x;
        }
        // No one shot hits a rival that dodges, but a barrage may corner it.
        if habit.dodges {
            self.own.barrage(&self.own_path, &mut self.shots);
        } else {
            self.shots.clone_from(&self.own.in_air);
        }
        let mut coming = &self.shots[..];
        for (acts, (at, &step)) in self.rival_path[1..].iter_mut().zip(steps).enumerate() {
            while let [first, rest @ ..] = coming
                && first.level.end <= acts + 1
            {
                coming = rest;
            }
            (own, rival) = (own.after(step), habit.next(&self.rival, [own, rival], coming, acts));
            *at = rival.x;
        }
    }

    fn damage_done(&self) -> (f32, Option<usize>) {
        let mut target = Target::new(&self.rival, &self.rival_path);
        let (mut damage, mut health) = (0.0, self.rival.ship.health as f32);
        let mut hits = |shot: &Shot| {
            let Some(act) = target.struck(shot) else { return false };
            let chance = health.min(self.accuracy);
            health -= chance;
            damage += chance * self.weights[act];
            true
        };
        for shot in &self.shots {
            hits(shot);
        }
        if self.reading.habit.dodges {
            return (damage, Some(self.own.ship.cooldown as usize));
        }
        // Shots need no search: with both paths known, it fires just when the shot will hit.
        let mut first_shot = None;
        self.own.offer(&self.own_path, |act, shot| {
            let fires = hits(&shot);
            first_shot = first_shot.or(fires.then_some(act));
            fires
        });
        (damage, first_shot)
    }

    fn damage_taken(&mut self) -> f32 {
        self.rival.barrage(&self.rival_path, &mut self.shots);
        let mut target = Target::new(&self.own, &self.own_path);
        self.shots.iter().filter_map(|shot| target.struck(shot)).map(|act| self.weights[act]).sum()
    }

    fn mean_gap(&self) -> f32 {
        let gaps = self.own_path.iter().zip(&self.rival_path).map(|(own, rival)| (own - rival).abs());
        gaps.sum::<i32>() as f32 / self.own_path.len() as f32
    }
}
