//! What bots and spectators are shown.

pub(crate) mod show;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tiltyard_core::Seat;

use crate::{ACTS, HEIGHT, Mode, ROCKET, ROLES, Ship, Spec, WIDTH};

/// What never changes during a match.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Setup {
    /// Your ship: "rocket" or "boss". It is also your key in the setup and the view.
    pub role: String,
    /// Whether the boss has limits.
    pub mode: Mode,
    /// The world's width in pixels. x runs from 0, on the left, to one less.
    pub width: i32,
    /// The world's height in pixels. y runs from 0, at the top, to one less.
    pub height: i32,
    /// The most acts that the match lasts.
    pub acts: u32,
    /// The ship at the bottom.
    pub rocket: Spec,
    /// The ship at the top.
    pub boss: Spec,
}

impl Setup {
    pub(crate) fn new(seat: Seat, mode: Mode) -> Self {
        let [rocket, boss] = *Spec::both(mode);
        Self { role: ROLES[seat].to_owned(), mode, width: WIDTH, height: HEIGHT, acts: ACTS, rocket, boss }
    }
}

/// All that changes. Both seats see the same.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct View {
    /// The number of the act that you are choosing for, from 1.
    pub act: u32,
    /// The ship at the bottom.
    pub rocket: Ship,
    /// The ship at the top.
    pub boss: Ship,
}

impl View {
    pub(crate) fn ship(&self, seat: Seat) -> &Ship {
        if seat == ROCKET { &self.rocket } else { &self.boss }
    }

    pub(crate) fn rival(&self, seat: Seat) -> &Ship {
        self.ship(1 - seat)
    }
}

/// What spectators see.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Frame {
    /// The acts played so far.
    act: u32,
    width: i32,
    height: i32,
    rocket: Sprite,
    boss: Sprite,
}

/// A ship, with the fixed facts that drawing it needs.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
struct Sprite {
    #[serde(flatten)]
    ship: Ship,
    y: i32,
    max_health: u32,
    max_tank: u32,
    hit_x: i32,
    hit_y: i32,
}

impl Frame {
    pub(crate) fn new(view: &View, mode: Mode) -> Self {
        let [rocket, boss] = [0, 1].map(|seat| {
            let Spec { y, max_health, max_tank, hit_x, hit_y, .. } = Spec::both(mode)[seat];
            Sprite { ship: view.ship(seat).clone(), y, max_health, max_tank, hit_x, hit_y }
        });
        Self { act: view.act - 1, width: WIDTH, height: HEIGHT, rocket, boss }
    }
}
