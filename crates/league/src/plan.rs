//! A tournament as it is stored: all that its schedule and standings depend on.

use std::collections::{BTreeMap, BTreeSet};

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tiltyard_core::{Info, Seat, Seating, Seed};
use tiltyard_referee::Limits;

use crate::{Format, Key, Results, Schedule};

/// What one run of the `tournament` command asked for. The latest decides the standings.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Plan {
    /// How each match is played.
    pub conditions: Conditions,
    /// The source of every match's seed.
    pub seed: Seed,
    /// Who meets whom.
    pub format: Format,
    /// The matches in each pairing; in a melee, the worlds.
    pub games: u32,
    /// Names in the order of an earlier tournament's ranks, the best first.
    pub seeding: Vec<String>,
    /// Pairs of entrants that have at least so many matches, whatever the format. Those count as any
    /// do, but change no bracket and no pairing.
    #[serde(skip)]
    pub extra: Vec<([usize; 2], u32)>,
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
    /// The most that [`games`](Self::games) may be.
    pub const MOST_GAMES: u32 = 100_000;

    /// A round robin of two matches a pairing, with nobody in it.
    pub fn new(game: &Info, conditions: Conditions, seed: Seed) -> Self {
        Self { unequal_roles: matches!(game.seating, Seating::Roles(_)), ..Self::empty(conditions, seed) }
    }

    /// The same, for any game whose seats have the same task.
    pub fn empty(conditions: Conditions, seed: Seed) -> Self {
        Self {
            conditions,
            seed,
            format: Format::RoundRobin,
            games: 2,
            seeding: Vec::new(),
            extra: Vec::new(),
            unequal_roles: false,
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
        Schedule::new(self, &Results::new()).lineups().next().is_some()
    }

    /// Every stored match of an entrant that counts, with its seat. To ask of many, keep a [`Schedule`].
    pub fn matches_of(&self, results: &Results, entrant: usize) -> Vec<(Key, usize)> {
        Schedule::new(self, results).matches_of(results, entrant)
    }

    /// The index of the entrant with this name.
    pub fn find(&self, name: &str) -> Option<usize> {
        self.entrants.iter().position(|entrant| entrant.name == name)
    }

    /// Whether the entrant is one of the baselines.
    pub fn is_baseline(&self, entrant: usize) -> bool {
        self.baselines.contains(&self.entrants[entrant].name)
    }

    /// A number drawn for these names from the secret seed, whoever else takes part.
    pub fn lot(&self, purpose: &str, names: &[&str]) -> [u8; 32] {
        let parts: Vec<&[u8]> = ["lot", purpose].iter().chain(names).map(|part| part.as_bytes()).collect();
        *self.seed.derive(&parts).bytes()
    }

    /// Every entrant: the seeded ones in their order, and then the rest by lot.
    pub(crate) fn precedence(&self) -> Vec<usize> {
        let mut order: Vec<usize> = (0..self.entrants.len()).collect();
        order.sort_by_cached_key(|&entrant| {
            let name = &self.entrants[entrant].name;
            (self.seed_of(name).unwrap_or(usize::MAX), self.lot("draw", &[name]))
        });
        order
    }

    /// A name's place in the seeding, from 1.
    pub(crate) fn seed_of(&self, name: &str) -> Option<usize> {
        self.seeding.iter().position(|seeded| seeded == name).map(|place| place + 1)
    }

    /// Whether two entrants can. Two that play only the same role cannot.
    pub fn can_meet(&self, a: usize, b: usize) -> bool {
        let [one, other] = [a, b].map(|entrant| self.entrants[entrant].role.as_ref().map(|role| role.seat));
        a != b && (one.is_none() || one != other)
    }

    /// The matches that make one win, draw or loss.
    pub(crate) fn legs(&self) -> u32 {
        1 + u32::from(self.unequal_roles)
    }

    /// Whether it could have come from a command, and not from a damaged store.
    pub(crate) fn is_sound(&self) -> bool {
        let has_seats = self.entrants.iter().flat_map(|entrant| &entrant.role).all(|role| role.seat < 2);
        let has_games =
            (1..=Self::MOST_GAMES).contains(&self.games) && self.games.is_multiple_of(self.legs());
        has_seats && has_games && self.format.is_sound()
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
    /// The round reached in a knock-out.
    Round,
}

#[cfg(test)]
pub(crate) mod tests {
    use tiltyard_core::Clock;

    use super::*;

    pub fn plan(entrants: usize, games: u32) -> Plan {
        let limits =
            Limits { clock: Clock { turn_ms: 1, bank_ms: 1 }, start_ms: 1, sleep_ms: 1, memory_mb: 1 };
        let entrant = |index| Entrant {
            name: format!("bot-{index:02}"),
            origin: "".into(),
            content: "c".into(),
            role: None,
        };
        let conditions =
            Conditions { game: "game".into(), rules: 1, options: ().into(), limits, sandboxed: true };
        let entrants = (0..entrants).map(entrant).collect();
        Plan { games, entrants, ..Plan::empty(conditions, Seed::from(1)) }
    }
}
