//! Tournaments: schedule, store and standings.
//!
//! [`enrol`] builds the entries into a [`Field`]. A [`Plan`] says all that a tournament's matches
//! depend on, and its schedule follows from that. A [`Run`] plays the scheduled matches that the
//! [`Store`] lacks, and [`Standings`] are a pure function of a plan and the stored results.

mod enrol;
mod estimate;
mod naming;
mod papers;
mod parallel;
mod plan;
mod rows;
mod run;
mod schedule;
mod second_tries;
mod standings;
mod store;

pub use enrol::{Field, enrol};
pub use estimate::Estimate;
pub use naming::give_unique_names;
pub use papers::Record;
pub use parallel::in_order;
pub use plan::{Absentee, Conditions, Entrant, Plan, RankBy, Role, Scoring};
pub use rows::Results;
pub use run::{Report, Run, UnplayedMatch};
pub use schedule::{Key, Match};
pub use standings::{Duel, Leg, Row, Standings};
pub use store::{Store, StoreError};
