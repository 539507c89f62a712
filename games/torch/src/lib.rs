//! Torch the Flag: two teams of three throw bombs at each other's flag. `README.md` is the manual.
//!
//! The rules match the course's engine to the bit, so every `f32` formula keeps its order of
//! operations: regrouping one, or fusing a multiply and an add, changes how games end.

mod action;
mod agent;
mod bomb;
mod champion;
mod coach;
mod course;
mod encoding;
mod field;
mod game;
mod landscape;
mod orders;
mod packed;
mod picture;
mod state;
mod stock;
mod team;
mod terrain;
mod terrain_file;
mod trio;
mod view;

pub use action::{Action, Command, Verb};
pub use agent::Agent;
pub use field::{GOAL, HOME, Point};
pub use game::{Options, Torch};
pub use packed::Packed;
pub use state::State;
pub use terrain::Terrain;
pub use trio::Trio;
pub use view::{Frame, Setup, Sighting, Squad, View};

use tiltyard_core::Seat;

const SIDES: [&str; 2] = ["blue", "red"];
const BLUE: Seat = 0;
const RED: Seat = 1;

/// The sprites of one side.
const TEAM: usize = 3;
/// The most ticks in a match. One more step follows, which has commands but no tick.
const TICKS: u32 = 18_000;
