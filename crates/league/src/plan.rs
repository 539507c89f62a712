//! A tournament as it is stored: all that its schedule and standings depend on.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tiltyard_core::{Info, Seat, Seating, Seed};
use tiltyard_referee::Limits;

/// What one run of the `tournament` command asked for. The latest decides the standings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// How each match is played.
    pub conditions: Conditions,
    /// The source of every match's seed.
    pub seed: Seed,
    /// The matches in each pairing.
    pub games: u32,
    /// Whether the seats have different roles, so that a result takes a match in each.
    pub unequal_roles: bool,
    /// How results become ranks.
    pub scoring: Scoring,
    /// Those who play, in order of name.
    pub entrants: Vec<Entrant>,
    /// The names of those among them that the organiser entered, for the rest to be measured against.
    pub baselines: BTreeSet<String>,
    /// How often each name's results have been set aside, to be played anew.
    pub redone: BTreeMap<String, u32>,
    /// Those who do not, through their own fault.
    pub excluded: Vec<Absentee>,
    /// Those who do not yet, through the host's.
    pub waiting: Vec<Absentee>,
}

impl Plan {
    /// A round robin of two matches a pairing, with nobody in it.
    pub fn new(game: &Info, conditions: Conditions, seed: Seed) -> Self {
        Self {
            conditions,
            seed,
            games: 2,
            unequal_roles: matches!(game.seating, Seating::Roles(_)),
            scoring: Scoring::default(),
            entrants: Vec::new(),
            baselines: BTreeSet::new(),
            redone: BTreeMap::new(),
            excluded: Vec::new(),
            waiting: Vec::new(),
        }
    }

    /// Whether there is anything to play at all.
    pub fn has_matches(&self) -> bool {
        self.schedule().next().is_some()
    }
}

/// What a match depends on besides its bots, seats and seed. Results stored under other conditions
/// are kept, and do not count.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Conditions {
    /// The game's name.
    pub game: String,
    /// The version of its rules.
    pub rules: u32,
    /// Its options.
    pub options: Value,
    /// The bots' limits.
    pub limits: Limits,
    /// Whether the bots are confined.
    pub sandboxed: bool,
}

/// A bot in a tournament.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Entrant {
    /// Its name, which no other has.
    pub name: String,
    /// Its file's name, or the stock bot.
    pub origin: String,
    /// A hash of what it is made of.
    pub content: String,
    /// The only role that it plays, if it does not play both.
    pub role: Option<Role>,
}

impl Entrant {
    /// Whether it is built in. A file may be named like a stock bot, but its content is a hash.
    pub fn is_stock(&self) -> bool {
        self.content.starts_with("stock:")
    }
}

/// One of a game's unequal roles.
#[derive(Clone, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
pub struct Role {
    /// Its seat.
    pub seat: Seat,
    /// Its name.
    pub name: String,
}

/// An entry that does not play.
#[derive(Clone, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Absentee {
    /// Its name.
    pub name: String,
    /// Why not.
    pub reason: String,
}

/// How results become ranks.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
pub struct Scoring {
    /// The points for a draw; a win is 1.
    pub draw: f64,
    /// What decides the order.
    pub rank_by: RankBy,
}

impl Default for Scoring {
    fn default() -> Self {
        Self { draw: 0.5, rank_by: RankBy::Points }
    }
}

/// What decides the order of the standings.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum RankBy {
    /// Points, then rating.
    Points,
    /// Rating, then points.
    Rating,
    /// The mean of the game's own score, then points.
    Score,
}
