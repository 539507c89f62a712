//! A game that is written in Python, in a confined process of its own.
//!
//! [`gather`] reads its files, and [`Guest`] makes an `AnyGame` of them. The files are part of its
//! options, and so go wherever those do: into replays, match keys and workers' jobs. Each match has a
//! fresh process, which runs `tiltyard.game._host` of the Python kit, and is trusted no more than a bot.

mod check;
mod description;
mod failure;
mod game;
mod gather;
mod process;
mod table;

pub use check::Checkup;
pub use failure::{Failure, Rule};
pub use game::Guest;
pub use gather::{entry_of, gather};
pub use process::Runner;

/// A game to start from, with a bot and a tournament file: each file's name and text.
pub const TEMPLATE: &[(&str, &str)] =
    tiltyard_core::web_files!("template": "game.py", "bot.py", "tournament.toml");
