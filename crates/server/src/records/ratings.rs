//! Ratings over time.

use tiltyard_league::Row;
use tiltyard_web::Rung;

use super::{AccountId, Book};
use crate::error::Result;
use crate::time::now;

/// A version keeps one rating for each stretch of this many seconds.
const STRETCH: i64 = 600;
const MOST_SHOWN: usize = 300;

impl Book<'_> {
    pub fn note_rating(self, account: AccountId, version: u32, row: &Row) -> Result<()> {
        self.run(
            "REPLACE INTO ratings SELECT id, ?, ?, ?, ?, ?, ? FROM accounts WHERE id = ?",
            (now() / STRETCH, version, now(), row.low, row.rating, row.high, account),
        )
        .map(drop)
    }

    /// The earliest first, thinned evenly if there are many.
    pub fn history(self, alias: &str) -> Result<Vec<Rung>> {
        let query = "SELECT at, version, low, rating, high FROM ratings JOIN accounts ON id = account \
                     WHERE alias = ? ORDER BY at DESC, version DESC";
        let all: Vec<Rung> = self.all(query, [alias], |row| {
            let (at, version, low, rating, high) = row.try_into()?;
            Ok(Rung { at, version, elo: [low, rating, high] })
        })?;
        let step = all.len().div_ceil(MOST_SHOWN).max(1);
        Ok(all.into_iter().step_by(step).rev().collect())
    }
}
