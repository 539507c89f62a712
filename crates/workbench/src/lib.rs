//! Checking, comparing and tuning a student's own bots.
//!
//! Each plays in a [`Ring`], under a tournament's terms. A [`Checkup`] says how one bot behaves there,
//! a [`Comparison`] whether one is stronger than another, and a [`Tuner`] which parameters are best.

mod checkup;
mod compare;
mod gaps;
mod ring;
mod tally;
mod trouble;
mod tune;

pub use checkup::{Checkup, Divergence, Row, Usage};
pub use compare::{Comparison, Matchup, Pair};
pub use ring::{Engagement, Leg, Ring, Trial, stock_bots};
pub use tally::{Obstacle, Tally};
pub use tiltyard_ratings::{Difference, Verdict};
pub use trouble::Trouble;
pub use tune::{Generation, Journal, Space, Tuner, Tuning};
