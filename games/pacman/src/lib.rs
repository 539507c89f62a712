//! PacMan against a team of four ghosts. `README.md` is the manual.

mod action;
mod board;
mod champion;
mod coach;
mod course;
mod encoding;
mod game;
mod ghost;
mod maze;
mod maze_file;
mod options;
mod probe;
mod state;
mod stock;
mod view;

pub use action::Action;
pub use board::Board;
pub use game::Pacman;
pub use ghost::Ghost;
pub use options::Options;
pub use state::{Actor, State};
pub use view::{Frame, Setup, Sighting, View};

use tiltyard_core::Seat;

const ROLES: [&str; 2] = ["pacman", "ghosts"];
const PACMAN: Seat = 0;
const GHOSTS: Seat = 1;

const LIVES: u32 = 3;
const ACTS: u32 = 1000;
/// The ghosts rest on each act whose number is a multiple of this.
const REST_EVERY: u32 = 4;
