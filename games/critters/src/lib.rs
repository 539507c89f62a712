//! Critters: species roam a grid, and fight when they meet. `README.md` is the manual.

mod action;
mod champion;
mod coach;
mod course;
mod exercises;
mod frame;
mod game;
mod look;
mod options;
mod stock;
mod view;
mod world;

pub use action::{Action, Attack, Direction, Verb};
pub use frame::Frame;
pub use game::Critters;
pub use options::Options;
pub use view::{Setup, View};
