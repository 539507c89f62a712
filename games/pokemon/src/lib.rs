//! Pokémon Arena: three against three, with simultaneous choices. `README.md` is the manual.

mod account;
mod action;
mod battle;
mod champion;
mod coach;
mod course;
mod encoding;
mod game;
mod options;
pub mod solver;
mod species;
mod stock;
mod view;

pub use action::Action;
pub use battle::{Battle, Event, Member, Team};
pub use game::Pokemon;
pub use options::Options;
pub use view::{Frame, Setup, View};
