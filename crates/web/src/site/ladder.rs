//! A site whose results come from a class server, and not from a tournament's folder.

use std::collections::BTreeMap;

use serde::Serialize;
use tiltyard_core::Replay;
use tiltyard_league::{Key, Plan, Results};

use crate::Failure;

/// A ladder at one moment.
pub struct Ladder {
    /// Differs from that of every earlier one.
    pub edition: i64,
    /// Its entrants go by made-up names, and its `extra` has the pairs that have met.
    pub plan: Plan,
    /// The results of those pairs.
    pub results: Results,
    /// The names to show in place of the made-up ones, if any are.
    pub own_names: Option<BTreeMap<String, String>>,
}

/// What a ladder's pages look up only when someone asks.
pub trait Archive: Send + Sync {
    /// A match, if it is still kept.
    fn replay(&self, key: Key) -> Result<Option<Replay>, Failure>;

    /// An entrant's ratings, the earliest first.
    fn history(&self, entrant: &str) -> Result<Vec<Rung>, Failure>;
}

/// A rating at one moment.
#[derive(Serialize)]
pub struct Rung {
    /// In seconds since 1970.
    pub at: i64,
    /// The version of the bot, from 1.
    pub version: u32,
    /// The lower end of the interval, the rating, and the upper end.
    pub elo: [f64; 3],
}
