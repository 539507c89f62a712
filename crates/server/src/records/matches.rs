//! The matches of the ladder and of challenges.

use std::collections::{HashMap, HashSet};

use tiltyard_core::Replay;
use tiltyard_league::{Finished, Key, Results, SeatResult, Stored};

use super::{Account, AccountId, Book, from_json};
use crate::error::Result;
use crate::time::now;

/// A hash of a bot's name and content, and of the ladder's terms. Matches count while both their badges are worn.
pub type Badge = i64;
/// Two badges, the lower first.
pub type Pair = [Badge; 2];

/// Who had a seat.
#[derive(Clone)]
pub struct Sitter {
    /// The instructor's bots have none.
    pub account: Option<AccountId>,
    pub version: u32,
    /// An account's alias, or such a bot's name.
    pub name: String,
}

impl Sitter {
    pub fn of(account: &Account, version: u32) -> Self {
        Self { account: Some(account.id), version, name: account.alias.clone() }
    }

    /// A baseline or a stock bot.
    pub fn of_house(name: &str) -> Self {
        Self { account: None, version: 0, name: name.to_owned() }
    }
}

pub struct NewMatch {
    pub sitters: [Sitter; 2],
    pub finished: Finished,
}

/// A match from one account's side.
pub struct Appearance {
    pub id: i64,
    pub at: i64,
    pub is_challenge: bool,
    pub seat: usize,
    pub version: u32,
    /// What classmates know the rival by.
    pub rival: String,
    pub results: [SeatResult; 2],
}

/// The ladder's matches between the badges in a JSON list. The `+` keeps SQLite from seeking every pair.
const AMONG: &str = "FROM matches WHERE low IN (SELECT value FROM json_each(?1)) \
                     AND +high IN (SELECT value FROM json_each(?1))";

impl Book<'_> {
    /// Adds matches of the ladder's `pair`, or of a challenge. None is added if an account in them has been erased.
    pub fn add_matches(
        self,
        matches: &[NewMatch],
        pair: Option<Pair>,
        challenger: Option<AccountId>,
    ) -> Result<()> {
        for account in matches.iter().flat_map(|one| &one.sitters).filter_map(|sitter| sitter.account) {
            if !self.value::<bool>("SELECT count(*) FROM accounts WHERE id = ?", [account])? {
                return Ok(());
            }
        }
        let [low, high] = pair.map_or([None; 2], |pair| pair.map(Some));
        for NewMatch { sitters, finished: Finished { key, stored, replay, .. } } in matches {
            let (results, fingerprint) = (serde_json::to_string(&stored.seats)?, stored.fingerprint as i64);
            let id: i64 = self.value(
                "INSERT INTO matches VALUES (NULL, ?, ?, ?, ?, ?, ?, ?) RETURNING id",
                (now(), bytes_of(*key), low, high, challenger, fingerprint, results),
            )?;
            for (seat, Sitter { account, version, name }) in (0..).zip(sitters) {
                self.run("INSERT INTO seats VALUES (?, ?, ?, ?, ?)", (id, seat, account, version, name))?;
            }
            self.run("INSERT INTO replays VALUES (?, ?)", (id, replay))?;
        }
        Ok(())
    }

    /// How many matches each pair has had, of those that have met.
    pub fn meetings(self, badges: &[Badge]) -> Result<HashMap<Pair, u32>> {
        let query = format!("SELECT low, high, count(*) {AMONG} GROUP BY low, high");
        self.all(&query, [serde_json::to_string(badges)?], |row| {
            Ok(([row.get(0)?, row.get(1)?], row.get(2)?))
        })
    }

    pub fn results(self, badges: &[Badge]) -> Result<Results> {
        self.all(
            &format!("SELECT key, fingerprint, results {AMONG}"),
            [serde_json::to_string(badges)?],
            |row| {
                let seats = Box::new(from_json::<[SeatResult; 2]>(row, "results")?);
                let stored = Stored { fingerprint: row.get::<_, i64>(1)? as u64, seats };
                Ok((Key::from(u128::from_be_bytes(row.get(0)?)), stored))
            },
        )
    }

    pub fn match_id(self, key: Key) -> Result<i64> {
        self.value("SELECT id FROM matches WHERE key = ?", [bytes_of(key)])
    }

    pub fn replay(self, id: i64) -> Result<Replay> {
        Ok(Replay::decode(&self.value::<Vec<u8>>("SELECT replay FROM replays WHERE match = ?", [id])?)?)
    }

    /// The accounts in a match, by seat. It is empty if there is no such match.
    pub fn accounts_in(self, id: i64) -> Result<Vec<Option<AccountId>>> {
        self.all("SELECT account FROM seats WHERE match = ? ORDER BY seat", [id], |row| row.get(0))
    }

    /// An account's matches, the latest first.
    pub fn appearances(self, account: AccountId, shows_names: bool, most: u32) -> Result<Vec<Appearance>> {
        let query = "SELECT matches.id, at, challenger IS NOT NULL, own.seat, own.version, results, \
                         iif(?, ifnull(accounts.name, rival.name), rival.name) \
                     FROM seats AS own JOIN matches ON matches.id = own.match \
                     JOIN seats AS rival ON rival.match = own.match AND rival.seat != own.seat \
                     LEFT JOIN accounts ON accounts.id = rival.account \
                     WHERE own.account = ? ORDER BY own.match DESC LIMIT ?";
        self.all(query, (shows_names, account, most), |row| {
            Ok(Appearance {
                id: row.get(0)?,
                at: row.get(1)?,
                is_challenge: row.get(2)?,
                seat: row.get::<_, bool>(3)?.into(),
                version: row.get(4)?,
                results: from_json(row, "results")?,
                rival: row.get(6)?,
            })
        })
    }

    /// Forgets old challenges, and some old pairs whose matches no longer count. A pair goes whole, since its
    /// matches are numbered from 0.
    pub fn prune(self, worn: &HashSet<Badge>, before: i64) -> Result<()> {
        self.run("DELETE FROM matches WHERE challenger IS NOT NULL AND at < ?", [before])?;
        let query =
            "SELECT low, high FROM matches WHERE low IS NOT NULL GROUP BY low, high HAVING max(at) < ?";
        let old: Vec<Pair> = self.all(query, [before], |row| Ok([row.get(0)?, row.get(1)?]))?;
        // Uploads wait while this writes.
        let mut spent =
            old.into_iter().filter(|pair| !pair.iter().all(|badge| worn.contains(badge))).take(2000);
        spent.try_for_each(|pair| self.run("DELETE FROM matches WHERE low = ? AND high = ?", pair).map(drop))
    }
}

fn bytes_of(key: Key) -> [u8; 16] {
    u128::from(key).to_be_bytes()
}
