//! The rocket and the boss, which follow the same rules with different numbers.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Action, HEIGHT, Mode, WIDTH};

/// What never changes about a ship. Lengths are in pixels.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Spec {
    /// How far down the world it flies.
    pub y: i32,
    /// Its longest step in one act.
    pub max_step: i32,
    /// The health that it starts with.
    pub max_health: u32,
    /// What its tank holds when full, as it is at the start.
    pub max_tank: u32,
    /// What a shot takes from its tank.
    pub shot_cost: u32,
    /// The y at which its bullets start.
    pub bullet_y: i32,
    /// What each act adds to its bullets' y.
    pub bullet_dy: i32,
    /// It is hit by a bullet that is this near in x, or nearer, and also within `hit_y`.
    pub hit_x: i32,
    /// It is hit by a bullet that is this near in y, or nearer, and also within `hit_x`.
    pub hit_y: i32,
    /// For how many acts after it is damaged it cannot be damaged again, counting that act.
    pub shield_acts: u32,
}

/// A tank that holds one shot is how the rocket comes to fire at most once in 10 acts.
const ROCKET: Spec = Spec {
    y: 550,
    max_step: 4,
    max_health: 5,
    max_tank: 10,
    shot_cost: 10,
    bullet_y: 530,
    bullet_dy: -10,
    hit_x: 15,
    hit_y: 15,
    shield_acts: 30,
};

const BOSS: Spec = Spec {
    y: 50,
    max_step: 2,
    max_health: 20,
    max_tank: 100,
    shot_cost: 20,
    bullet_y: 90,
    bullet_dy: 5,
    hit_x: 30,
    hit_y: 20,
    shield_acts: 0,
};

impl Spec {
    /// Both ships, by seat.
    pub(crate) fn both(mode: Mode) -> &'static [Self; 2] {
        match mode {
            Mode::League => &[ROCKET, BOSS],
            Mode::Free => &[ROCKET, Self { max_step: WIDTH, shot_cost: 0, ..BOSS }],
        }
    }

    /// Whether the bullet hits such a ship at this x.
    pub(crate) fn is_hit(&self, x: i32, bullet: Bullet) -> bool {
        (bullet.y - self.y).abs() <= self.hit_y && (bullet.x - x).abs() <= self.hit_x
    }

    /// As much of a step as such a ship can take.
    pub(crate) fn step(&self, dx: i32) -> i32 {
        dx.clamp(-self.max_step, self.max_step)
    }
}

/// The nearest x that is in the world.
pub fn in_world(x: i32) -> i32 {
    x.clamp(0, WIDTH - 1)
}

/// A shot in flight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Bullet {
    /// Pixels from the left. It never changes.
    pub x: i32,
    /// Pixels from the top.
    pub y: i32,
}

/// A ship as it is now.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Ship {
    /// Pixels from the left, 0 to 399.
    pub x: i32,
    /// The hits that it can still take. The match ends at 0.
    pub health: u32,
    /// What is in its tank. Each act adds 1, before any shot is paid for.
    pub tank: u32,
    /// The acts that must pass before it can fire: 0 means that it can in this one.
    pub cooldown: u32,
    /// The acts that must pass before it can be damaged: 0 means that it can be in this one.
    pub shield: u32,
    /// The bullets that it has fired, oldest first.
    pub bullets: Vec<Bullet>,
}

impl Ship {
    pub(crate) fn new(spec: &Spec, x: i32) -> Self {
        Self { x, health: spec.max_health, tank: spec.max_tank, cooldown: 0, shield: 0, bullets: Vec::new() }
    }

    /// Refills, fires, moves, and lets its bullets fly.
    pub(crate) fn act(&mut self, spec: &Spec, action: Action) {
        self.tank = spec.max_tank.min(self.tank + 1);
        if action.fire && self.tank >= spec.shot_cost {
            self.tank -= spec.shot_cost;
            self.bullets.push(Bullet { x: self.x, y: spec.bullet_y });
        }
        self.cooldown = spec.shot_cost.saturating_sub(self.tank + 1);
        self.x = in_world(self.x + spec.step(action.dx));
        for bullet in &mut self.bullets {
            bullet.y += spec.bullet_dy;
        }
    }

    /// Takes the hits from its rival's bullets, and removes those that are spent.
    pub(crate) fn suffer(&mut self, spec: &Spec, bullets: &mut Vec<Bullet>) {
        bullets.retain(|&bullet| {
            let hits = spec.is_hit(self.x, bullet);
            if hits && self.shield == 0 {
                self.health = self.health.saturating_sub(1);
                self.shield = spec.shield_acts;
            }
            !hits && (0..HEIGHT).contains(&bullet.y)
        });
        self.shield = self.shield.saturating_sub(1);
    }

    /// Whether its numbers are within the rules, as a snapshot's may not be.
    pub(crate) fn fits(&self, spec: &Spec) -> bool {
        let is_in_world = |bullet: &Bullet| bullet.x == in_world(bullet.x) && (0..HEIGHT).contains(&bullet.y);
        self.x == in_world(self.x)
            && self.health <= spec.max_health
            && self.tank <= spec.max_tank
            && self.shield <= spec.shield_acts
            && self.bullets.iter().all(is_in_world)
    }
}
