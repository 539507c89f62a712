//! The store's tables, and a match as a row of them.

use std::collections::HashMap;

use rusqlite::types::{FromSql, FromSqlError, FromSqlResult, ValueRef};
use rusqlite::{Connection, Result, Row, params};
use serde::{Deserialize, Serialize};
use tiltyard_core::{ForfeitKind, SeatRecord};
use tiltyard_referee::Played;

use crate::Key;

/// `names` and `seats` are JSON lists, by seat, without the bystanders. Replays are apart, so that
/// standings need not read past them.
pub const SCHEMA: &str = "
CREATE TABLE plans (id INTEGER PRIMARY KEY, plan TEXT NOT NULL) STRICT;
CREATE TABLE matches (
    id INTEGER PRIMARY KEY,
    key BLOB NOT NULL UNIQUE,
    fingerprint INTEGER NOT NULL,
    names TEXT NOT NULL,
    seats TEXT NOT NULL
) STRICT;
CREATE TABLE replays (id INTEGER PRIMARY KEY REFERENCES matches, replay BLOB NOT NULL) STRICT;
";

/// Every stored result, by key.
pub type Results = HashMap<Key, Stored>;

/// As much of a match as the standings need.
#[derive(Clone, Debug)]
pub struct Stored {
    /// Equal for two matches that went alike.
    pub fingerprint: u64,
    /// The entrants' seats: two or more.
    pub seats: Box<[SeatResult]>,
}

/// How one seat did.
#[derive(Clone, Debug, Default, Serialize, Deserialize)]
#[serde(default)]
pub struct SeatResult {
    /// The game's own score.
    pub score: f64,
    /// What decides between equal scores.
    #[serde(skip_serializing_if = "is_default")]
    pub tiebreaks: Box<[f64]>,
    /// How it forfeited, if it did.
    #[serde(skip_serializing_if = "is_default")]
    pub forfeit: Option<ForfeitKind>,
    /// Its faults.
    #[serde(skip_serializing_if = "is_default")]
    pub faults: u32,
    /// The turns at which it was skipped.
    #[serde(skip_serializing_if = "is_default")]
    pub skipped: u32,
    /// Whether its loss on time had the match played again.
    #[serde(skip_serializing_if = "is_default")]
    pub retried: bool,
}

fn is_default<T: Default + PartialEq>(value: &T) -> bool {
    *value == T::default()
}

/// A match on its way to the store.
pub struct Finished {
    /// Where it goes.
    pub key: Key,
    /// Its result.
    pub stored: Stored,
    names: Vec<String>,
    /// The content of its replay file.
    pub replay: Vec<u8>,
}

impl Finished {
    /// `retried` has a place for each entrant's seat.
    pub fn new(key: Key, Played { replay, fingerprint, .. }: &Played, retried: &[bool]) -> Self {
        let result = |(seat, &retried): (&SeatRecord, &bool)| SeatResult {
            score: seat.result.score,
            tiebreaks: seat.result.tiebreaks[..].into(),
            forfeit: seat.forfeit.as_ref().map(|forfeit| forfeit.kind),
            faults: seat.fault_count,
            skipped: seat.skipped.len() as u32,
            retried,
        };
        let seats = replay.seats.iter().zip(retried).map(result).collect();
        let names = replay.seats.iter().take(retried.len()).map(|seat| seat.name.clone()).collect();
        Self { key, stored: Stored { fingerprint: *fingerprint, seats }, names, replay: replay.encode() }
    }

    pub(crate) fn insert(&self, connection: &Connection) -> Result<()> {
        let Self { key, stored, names, replay } = self;
        let [names, seats] = [serde_json::to_string(names), serde_json::to_string(&stored.seats)]
            .map(|json| json.expect("a result is plain data"));
        let values = params![key.0, stored.fingerprint as i64, names, seats];
        let id =
            connection.prepare_cached("INSERT INTO matches VALUES (NULL, ?, ?, ?, ?)")?.insert(values)?;
        connection.prepare_cached("INSERT INTO replays VALUES (?, ?)")?.execute(params![id, replay]).map(drop)
    }
}

/// The `seats` column.
struct Seats(Box<[SeatResult]>);

impl FromSql for Seats {
    fn column_result(value: ValueRef<'_>) -> FromSqlResult<Self> {
        let mut seats: Vec<SeatResult> =
            serde_json::from_str(value.as_str()?).map_err(FromSqlError::other)?;
        if seats.len() < 2 {
            return Err(FromSqlError::Other("a match lacks a seat".into()));
        }
        // A list that is cut down in place may keep the room that it grew into.
        Ok(Self(seats.drain(..).collect()))
    }
}

pub fn read_all(connection: &Connection) -> Result<Results> {
    let read = |row: &Row| {
        let Seats(seats) = row.get(2)?;
        Ok((Key(row.get(0)?), Stored { fingerprint: row.get::<_, i64>(1)? as u64, seats }))
    };
    // Growing step by step would hold half as much again.
    let count: u32 = connection.query_row("SELECT count(*) FROM matches", [], |row| row.get(0))?;
    let mut results = Results::with_capacity(count as usize);
    for result in connection.prepare("SELECT key, fingerprint, seats FROM matches")?.query_map([], read)? {
        results.extend([result?]);
    }
    Ok(results)
}
