//! A rocket and a boss shoot at each other. `README.md` is the manual.

mod action;
mod champion;
mod coach;
mod course;
mod encoding;
mod game;
mod options;
mod picture;
mod probe;
mod ship;
mod stock;
mod view;

pub use action::Action;
pub use game::Boss;
pub use options::{Mode, Options};
pub use ship::{Bullet, Ship, Spec};
pub use view::{Frame, Setup, View};

use tiltyard_core::Seat;

const ROLES: [&str; 2] = ["rocket", "boss"];
const ROCKET: Seat = 0;
const BOSS: Seat = 1;

const WIDTH: i32 = 400;
const HEIGHT: i32 = 600;
const ACTS: u32 = 2000;
