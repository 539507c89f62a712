//! The store's tables, and a match as a row of them.

use std::collections::HashMap;

use rusqlite::types::FromSql;
use rusqlite::{Connection, Result, Row, params};
use tiltyard_core::ForfeitKind;
use tiltyard_referee::Played;

use crate::Key;

/// Columns come in pairs, by seat. Replays are apart, so that standings need not read past them.
pub const SCHEMA: &str = "
CREATE TABLE plans (id INTEGER PRIMARY KEY, plan TEXT NOT NULL) STRICT;
CREATE TABLE matches (
    id INTEGER PRIMARY KEY,
    key BLOB NOT NULL UNIQUE,
    fingerprint INTEGER NOT NULL,
    tiebreaks TEXT,
    first TEXT NOT NULL, second TEXT NOT NULL,
    first_score REAL NOT NULL, second_score REAL NOT NULL,
    first_forfeit TEXT, second_forfeit TEXT,
    first_faults INTEGER NOT NULL, second_faults INTEGER NOT NULL,
    first_skipped INTEGER NOT NULL, second_skipped INTEGER NOT NULL,
    first_retried INTEGER NOT NULL, second_retried INTEGER NOT NULL
) STRICT;
CREATE TABLE replays (id INTEGER PRIMARY KEY REFERENCES matches, replay BLOB NOT NULL) STRICT;
";

/// Every stored result, by key.
pub type Results = HashMap<Key, Stored>;

/// As much of a match as the standings need. Each pair is by seat.
#[derive(Clone, Debug, Default)]
pub struct Stored {
    pub(crate) fingerprint: u64,
    pub(crate) tiebreaks: Option<Box<[Vec<f64>; 2]>>,
    pub(crate) scores: [f64; 2],
    pub(crate) forfeits: [Option<ForfeitKind>; 2],
    pub(crate) faults: [u32; 2],
    pub(crate) skipped: [u32; 2],
    /// Whose loss on time had it played again.
    pub(crate) second_try_for: [bool; 2],
}

impl From<Key> for u128 {
    fn from(key: Key) -> Self {
        Self::from_be_bytes(key.0)
    }
}

/// A match on its way to the store.
pub struct Finished {
    key: Key,
    names: [String; 2],
    stored: Stored,
    replay: Vec<u8>,
}

impl Finished {
    pub fn new(key: Key, Played { replay, fingerprint }: &Played, second_try_for: [bool; 2]) -> Self {
        let seats = [&replay.seats[0], &replay.seats[1]];
        let tiebreaks = seats.map(|seat| seat.result.tiebreaks.clone());
        let stored = Stored {
            fingerprint: *fingerprint,
            tiebreaks: tiebreaks.iter().any(|list| !list.is_empty()).then(|| Box::new(tiebreaks)),
            scores: seats.map(|seat| seat.result.score),
            forfeits: seats.map(|seat| seat.forfeit.as_ref().map(|forfeit| forfeit.kind)),
            faults: seats.map(|seat| seat.fault_count),
            skipped: seats.map(|seat| seat.skipped.len() as u32),
            second_try_for,
        };
        Self { key, names: seats.map(|seat| seat.name.clone()), stored, replay: replay.encode() }
    }

    pub fn insert(&self, connection: &Connection) -> Result<()> {
        let Self { key, names, stored, replay } = self;
        let Stored { scores, faults, skipped, second_try_for, .. } = stored;
        let tiebreaks = stored.tiebreaks.as_ref().and_then(|lists| serde_json::to_string(lists).ok());
        let forfeits = stored.forfeits.map(|kind| kind.map(ForfeitKind::name));
        #[rustfmt::skip]
        let values = params![
            key.0, stored.fingerprint as i64, tiebreaks,
            names[0], names[1],
            scores[0], scores[1],
            forfeits[0], forfeits[1],
            faults[0], faults[1],
            skipped[0], skipped[1],
            second_try_for[0], second_try_for[1],
        ];
        let insert = "INSERT INTO matches VALUES (NULL, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?, ?)";
        let id = connection.prepare_cached(insert)?.insert(values)?;
        connection.prepare_cached("INSERT INTO replays VALUES (?, ?)")?.execute(params![id, replay]).map(drop)
    }
}

pub fn read_all(connection: &Connection) -> Result<Results> {
    fn pair<T: FromSql>(row: &Row, first: usize) -> Result<[T; 2]> {
        Ok([row.get(first)?, row.get(first + 1)?])
    }
    let kind =
        |name: Option<String>| ForfeitKind::ALL.into_iter().find(|kind| Some(kind.name()) == name.as_deref());
    let read = |row: &Row| {
        let stored = Stored {
            fingerprint: row.get::<_, i64>(2)? as u64,
            tiebreaks: row.get::<_, Option<String>>(3)?.and_then(|json| serde_json::from_str(&json).ok()),
            scores: pair(row, 6)?,
            forfeits: pair(row, 8)?.map(kind),
            faults: pair(row, 10)?,
            skipped: pair(row, 12)?,
            second_try_for: pair(row, 14)?,
        };
        Ok((Key(row.get(1)?), stored))
    };
    // Growing step by step would hold half as much again.
    let count: u32 = connection.query_row("SELECT count(*) FROM matches", [], |row| row.get(0))?;
    let mut results = Results::with_capacity(count as usize);
    for result in connection.prepare("SELECT * FROM matches")?.query_map([], read)? {
        results.extend([result?]);
    }
    Ok(results)
}
