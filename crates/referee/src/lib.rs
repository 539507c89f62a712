//! Building bots and playing one match.
//!
//! What a user names is an [`Entry`]. A [`Workshop`] builds it into a [`Bot`], and a [`Fixture`]
//! plays bots against each other and gives a replay. A [`Bout`] is the same a step at a time.

mod bot;
mod build;
mod entry;
pub mod fuzzing;
mod play;

pub use bot::{Bot, Unfit};
pub use build::{Doubt, DoubtKind, Language, Parcel, Workshop};
pub use entry::choices::{Choice, choices};
pub use entry::manifest::describe_toml_error;
pub use entry::params::{Range, Tunable, with_values};
pub use entry::{Entry, tidy_name};
pub use play::rehearsal::{Console, Difference, Rehearsal, Rehearsed, Reply};
pub use play::{Blame, Bout, Exam, Fixture, Limits, Played, Unplayed, balances_ms};
