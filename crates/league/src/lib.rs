//! Tournaments: schedule, store and standings.
//!
//! [`enrol`] builds the entries into a [`Field`]. A [`Plan`] says all that a tournament's matches
//! depend on, its [`Format`] among that. The [`Schedule`] and the [`Standings`] are pure functions of a
//! plan and the stored results, and a [`Run`] plays the scheduled matches that the [`Store`] lacks,
//! at a [`Venue`].

mod card;
mod enrol;
mod estimate;
mod format;
mod matchmaker;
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
mod tally;
mod venue;
mod verdict;

pub use enrol::{Field, enrol};
pub use estimate::Estimate;
pub use format::{Bracket, Decider, Format, Heat, Pairing, Placing, PlayIn, Round, Tie};
pub use matchmaker::{Key, Lineup};
pub use naming::give_unique_names;
pub use papers::Record;
pub use parallel::{in_order, in_order_while};
pub use plan::{Absentee, Conditions, Entrant, Plan, RankBy, Role, Scoring};
pub use rows::{Finished, Results, SeatResult, Stored};
pub use run::{Report, Run, UnplayedMatch};
pub use schedule::Schedule;
pub use standings::{Duel, Leg, Row, Standings};
pub use store::{Store, StoreError};
pub use venue::{Company, Local, Venue};
pub use verdict::weigh;
