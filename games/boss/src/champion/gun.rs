//! A ship as a source of bullets. Time is counted in acts from now.

use std::ops::Range;

use tiltyard_core::Seat;

use crate::{Ship, Spec, View};

/// A bullet, in the air or yet to be fired.
#[derive(Clone)]
pub struct Shot {
    pub x: i32,
    /// After how many acts it is level with its target.
    pub level: Range<usize>,
}

pub struct Gun<'a> {
    pub ship: &'a Ship,
    pub spec: Spec,
    /// When a bullet that it fires now will be level with its target.
    pub flight: Range<usize>,
    /// Its bullets, oldest first.
    pub in_air: Vec<Shot>,
}

impl<'a> Gun<'a> {
    pub fn new(view: &'a View, specs: &[Spec; 2], seat: Seat) -> Self {
        let (ship, spec, target) = (view.ship(seat), specs[seat], specs[1 - seat]);
        let level = |y: i32| {
            let (gap, speed) = ((target.y - y) * spec.bullet_dy.signum(), spec.bullet_dy.abs());
            let first_beyond = |distance: i32| (distance.max(0) / speed + 1) as usize;
            first_beyond(gap - target.hit_y - 1)..first_beyond(gap + target.hit_y)
        };
        let shots = ship.bullets.iter().map(|bullet| Shot { x: bullet.x, level: level(bullet.y) });
        let in_air = shots.filter(|shot| !shot.level.is_empty()).collect();
        Self { ship, spec, flight: level(spec.bullet_y), in_air }
    }

    /// Offers `fires` each shot that the ship can afford along this path, with its act, as long as
    /// the shot lands within the path. The tank pays for those that it accepts.
    #[inline]
    pub fn offer(&self, path: &[i32], mut fires: impl FnMut(usize, Shot) -> bool) {
        let Spec { max_tank, shot_cost, .. } = self.spec;
        let mut full_at = max_tank.saturating_sub(self.ship.tank + 1) as usize;
        let mut act = self.ship.cooldown as usize;
        while act + self.flight.start < path.len() {
            if fires(act, Shot { x: path[act], level: act + self.flight.start..act + self.flight.end }) {
                full_at = full_at.max(act) + shot_cost as usize;
            }
            act = (act + 1).max(full_at.saturating_sub((max_tank - shot_cost) as usize));
        }
    }

    /// Lists all its shots, if it fires whenever it can along this path.
    pub fn barrage(&self, path: &[i32], shots: &mut Vec<Shot>) {
        shots.clone_from(&self.in_air);
        self.offer(path, |_, shot| {
            shots.push(shot);
            true
        });
    }
}
