//! One member of a team: how it walks, rests, throws and breaks.

use serde::{Deserialize, Serialize};

use crate::bomb::BLAST_RADIUS;
use crate::field::EPSILON;
use crate::{HOME, Point, TEAM, Terrain};

pub const THROW_COST: f32 = 0.1;
/// The ticks between one sprite's throws.
pub const COOLDOWN: u32 = 40;
const RECHARGE: f32 = 0.0005;
const REST_BONUS: f32 = 0.002;
const BOMB_DAMAGE: f32 = 0.3;
/// The share of its speed that a broken sprite keeps.
const CRAWL: f32 = 0.3;

/// A sprite, in its owner's frame.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "Row", into = "Row")]
pub struct Sprite {
    pub at: Point,
    pub destination: Point,
    pub energy: f32,
    cooldown: u32,
}

/// A sprite in JSON: x, y, energy, destination x, destination y, cooldown.
type Row = (f32, f32, f32, f32, f32, u32);

impl Sprite {
    pub fn starting(number: usize) -> Self {
        let at = Point::new(100.0, 100.0 + 200.0 * number as f32);
        Self { at, destination: at, energy: 1.0, cooldown: 0 }
    }

    #[inline]
    pub fn is_broken(&self) -> bool {
        self.energy < 0.0
    }

    /// Pays for a throw. False if it cannot throw now.
    #[inline]
    pub fn wind_up(&mut self) -> bool {
        let can_throw = self.energy >= THROW_COST && self.cooldown == 0;
        if can_throw {
            self.energy -= THROW_COST;
            self.cooldown = COOLDOWN;
        }
        can_throw
    }

    pub fn take_hit(&mut self) {
        if !self.is_broken() {
            self.energy -= BOMB_DAMAGE;
            if self.is_broken() {
                self.destination = HOME;
            }
        }
    }

    #[inline]
    pub fn tick(&mut self, terrain: &Terrain) {
        let mut speed = terrain.speed(self.at);
        if self.is_broken() {
            speed *= CRAWL;
            if self.at.squared_distance(HOME) < BLAST_RADIUS * BLAST_RADIUS {
                self.energy = 0.0;
            }
        } else {
            self.gain(RECHARGE);
        }
        let distance = self.destination.distance(self.at);
        if distance < EPSILON && !self.is_broken() && self.cooldown == 0 {
            self.gain(REST_BONUS);
        }
        let share = if distance > speed { speed / distance } else { 1.0 };
        self.at = (self.at + (self.destination - self.at) * share).on_field();
        self.cooldown = self.cooldown.saturating_sub(1);
    }

    #[inline]
    fn gain(&mut self, energy: f32) {
        self.energy = (self.energy + energy).clamp(f32::NEG_INFINITY, 1.0);
    }

    pub fn is_sound(&self) -> bool {
        self.at == self.at.on_field() && self.destination.is_finite() && self.energy.abs() <= 1.0
    }
}

/// The destination that a sprite gets when it is sent to `aim`: aside from where its teammates are bound.
#[inline]
pub fn beside_teammates(destinations: [Point; TEAM], number: usize, mut aim: Point) -> Point {
    for (teammate, taken) in destinations.into_iter().enumerate() {
        if teammate != number && aim.squared_distance(taken) < 100.0 {
            aim = aim + Point::new(15.0, 10.0);
        }
    }
    aim
}

impl From<Row> for Sprite {
    fn from((x, y, energy, to_x, to_y, cooldown): Row) -> Self {
        Self { at: Point::new(x, y), destination: Point::new(to_x, to_y), energy, cooldown }
    }
}

impl From<Sprite> for Row {
    fn from(Sprite { at, destination, energy, cooldown }: Sprite) -> Self {
        (at.x, at.y, energy, destination.x, destination.y, cooldown)
    }
}
