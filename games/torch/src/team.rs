//! One side's three sprites: how they walk, rest, throw and break.

use std::array;

use serde::{Deserialize, Serialize};

use crate::bomb::BLAST_RADIUS;
use crate::field::EPSILON;
use crate::trio::{Lanes, all, lanes, only};
use crate::{HOME, Point, TEAM, Terrain, Trio};

pub const THROW_COST: f32 = 0.1;
/// The ticks between one sprite's throws.
pub const COOLDOWN: f32 = 40.0;
const RECHARGE: f32 = 0.0005;
const REST_BONUS: f32 = 0.002;
const BOMB_DAMAGE: f32 = 0.3;
/// The share of its speed that a broken sprite keeps.
pub const CRAWL: f32 = 0.3;

/// A side's sprites, in its own frame. One whose energy is below 0 is broken.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "[Row; TEAM]", into = "[Row; TEAM]")]
pub struct Team {
    pub at: Trio,
    pub destinations: Trio,
    pub energy: Lanes,
    /// Whole numbers of ticks.
    cooldown: Lanes,
}

/// A sprite in JSON: x, y, energy, destination x, destination y, cooldown.
pub type Row = (f32, f32, f32, f32, f32, u8);

/// The floats in a packed team.
pub const PACKED_TEAM: usize = 6 * 4;

impl Team {
    /// Four lanes each of x, y, energy, destination x, destination y and cooldown.
    #[inline]
    pub fn packed(self) -> [f32; PACKED_TEAM] {
        let Self { at, destinations: to, energy, cooldown } = self;
        let parts = [at.x, at.y, energy, to.x, to.y, cooldown].map(Lanes::to_array);
        parts.as_flattened().try_into().expect("six parts of four")
    }

    #[inline]
    pub fn unpacked(floats: &[f32; PACKED_TEAM]) -> Self {
        let [x, y, energy, to_x, to_y, cooldown] =
            array::from_fn(|part| Lanes::new(floats.as_chunks().0[part]));
        Self { at: Trio { x, y }, destinations: Trio { x: to_x, y: to_y }, energy, cooldown }
    }

    pub fn starting() -> Self {
        let at = Trio::from([100.0, 300.0, 500.0].map(|y| Point::new(100.0, y)));
        Self { at, destinations: at, energy: all(1.0), cooldown: all(0.0) }
    }

    #[inline]
    pub fn send(&mut self, sprite: usize, aim: Point) {
        if self.energy.as_array()[sprite] >= 0.0 {
            let destination = beside_teammates(&self.destinations, sprite, aim);
            self.destinations = self.destinations.except(only(sprite), destination);
        }
    }

    /// Which sprites are able to throw.
    #[inline]
    pub fn ready(&self) -> Lanes {
        self.energy.simd_ge(all(THROW_COST)) & self.cooldown.simd_eq(all(0.0))
    }

    /// Pays for a throw. False if the sprite cannot throw now.
    pub fn wind_up(&mut self, sprite: usize) -> bool {
        let thrower = only(sprite) & self.ready();
        self.energy = thrower.select(self.energy - THROW_COST, self.energy);
        self.cooldown = thrower.select(all(COOLDOWN), self.cooldown);
        thrower.any()
    }

    pub fn take_hits(&mut self, in_blast: Lanes) {
        let hit = in_blast & !self.broken();
        self.energy = hit.select(self.energy - BOMB_DAMAGE, self.energy);
        self.destinations = self.destinations.except(hit & self.broken(), HOME);
    }

    #[inline]
    pub fn tick(&mut self, terrain: &Terrain) {
        let (mut speed, broken) = (terrain.speeds_under(self.at), self.broken());
        self.gain(!broken, RECHARGE);
        if broken.any() {
            speed = broken.select(speed * CRAWL, speed);
            let is_home = self.at.squared_distances(HOME).simd_lt(all(BLAST_RADIUS * BLAST_RADIUS));
            self.energy = (broken & is_home).select(all(0.0), self.energy);
        }
        let distance = self.destinations.squared_distances(self.at).sqrt();
        self.gain(
            distance.simd_lt(all(EPSILON)) & !self.broken() & self.cooldown.simd_eq(all(0.0)),
            REST_BONUS,
        );
        self.at = (self.at + (self.destinations - self.at) * (speed / speed.fast_max(distance))).on_field();
        self.cooldown = (self.cooldown - 1.0).fast_max(all(0.0));
    }

    #[inline]
    fn broken(&self) -> Lanes {
        self.energy.simd_lt(all(0.0))
    }

    #[inline]
    fn gain(&mut self, chosen: Lanes, energy: f32) {
        self.energy = (self.energy + (chosen & all(energy))).fast_min(all(1.0));
    }

    #[inline]
    pub fn is_sound(&self) -> bool {
        self.at == self.at.on_field()
            && self.destinations.is_finite()
            && self.energy.abs().simd_le(all(1.0)).all()
    }
}

/// The destination that a sprite gets when it is sent to `aim`: aside from where its teammates are bound.
#[inline]
pub fn beside_teammates(destinations: &Trio, sprite: usize, mut aim: Point) -> Point {
    for teammate in [usize::from(sprite == 0), 2 - usize::from(sprite == 2)] {
        if aim.squared_distance(destinations.get(teammate)) < 10.0 * 10.0 {
            aim = shifted(aim);
        }
    }
    aim
}

/// Out of line, so that the usual command need not wait for the distances.
#[cold]
#[inline(never)]
fn shifted(aim: Point) -> Point {
    aim + Point::new(15.0, 10.0)
}

impl From<[Row; TEAM]> for Team {
    fn from(rows: [Row; TEAM]) -> Self {
        Self {
            at: rows.map(|(x, y, ..)| Point::new(x, y)).into(),
            destinations: rows.map(|(.., x, y, _)| Point::new(x, y)).into(),
            energy: lanes(rows.map(|(_, _, energy, ..)| energy)),
            cooldown: lanes(rows.map(|(.., cooldown)| cooldown.into())),
        }
    }
}

impl From<Team> for [Row; TEAM] {
    fn from(team: Team) -> Self {
        array::from_fn(|sprite| {
            let (at, to) = (team.at.get(sprite), team.destinations.get(sprite));
            (at.x, at.y, team.energy.as_array()[sprite], to.x, to.y, team.cooldown.as_array()[sprite] as u8)
        })
    }
}
