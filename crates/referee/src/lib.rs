//! Building bots and playing one match.
//!
//! What a user names is an [`Entry`]. A [`Workshop`] builds it into a [`Bot`], and a [`Fixture`]
//! plays bots against each other and gives a replay. A [`Bout`] is the same a step at a time.

mod bot;
mod build;
mod entry;
mod play;

pub use bot::{Bot, Unfit};
pub use build::{Language, Workshop};
pub use entry::{Entry, tidy_name};
pub use play::{Bout, Fixture, Limits, Played, Unplayed};
