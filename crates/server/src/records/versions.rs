//! What students hand in, and what came of checking it.

use rusqlite::Row;
use serde::{Deserialize, Serialize};
use tiltyard_league::Role;

use super::{AccountId, Book, from_json};
use crate::error::Result;
use crate::time::{HOUR, now};

/// What has become of a version.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum State {
    /// It is yet to be checked.
    Queued,
    /// The host could not check it, and will try again.
    Waiting,
    /// It does not build.
    Broken,
    /// It builds, but forfeits.
    Forfeits,
    /// It is fit to play.
    Passed,
}

/// One file, as it came.
pub struct Upload {
    pub name: String,
    pub content: Vec<u8>,
}

pub struct Version {
    pub number: u32,
    pub at: i64,
    /// Of its files.
    pub names: Vec<String>,
    pub verdict: Verdict,
}

pub struct Verdict {
    pub state: State,
    /// What `check` found.
    pub report: String,
    /// The bot's hash, if it builds.
    pub content: Option<String>,
    pub role: Option<Role>,
}

impl Verdict {
    pub fn unbuilt(state: State, report: String) -> Self {
        Self { state, report, content: None, role: None }
    }
}

impl State {
    fn stored(self) -> String {
        serde_json::json!(self).to_string()
    }
}

impl Version {
    fn read(row: &Row) -> rusqlite::Result<Self> {
        let verdict = Verdict {
            state: from_json(row, "state")?,
            report: row.get("report")?,
            content: row.get("content")?,
            role: from_json(row, "role")?,
        };
        Ok(Self { number: row.get("number")?, at: row.get("at")?, names: from_json(row, "names")?, verdict })
    }
}

impl Book<'_> {
    /// Gives the new version's number.
    pub fn add_version(self, account: AccountId, at: i64, files: &[&Upload]) -> Result<u32> {
        let number = self.latest_version(account)? + 1;
        let names = serde_json::to_string(&files.iter().map(|file| &file.name).collect::<Vec<_>>())?;
        let bytes = files.iter().map(|file| file.content.len() as i64).sum::<i64>();
        self.run(
            "INSERT INTO versions (account, number, at, names, bytes, state) VALUES (?, ?, ?, ?, ?, ?)",
            (account, number, at, names, bytes, State::Queued.stored()),
        )?;
        for Upload { name, content } in files {
            self.run("INSERT INTO uploads VALUES (?, ?, ?, ?)", (account, number, name, content))?;
        }
        Ok(number)
    }

    /// 0 if there is none.
    pub fn latest_version(self, account: AccountId) -> Result<u32> {
        self.value("SELECT ifnull(max(number), 0) FROM versions WHERE account = ?", [account])
    }

    pub fn version(self, account: AccountId, number: u32) -> Result<Version> {
        self.one("SELECT * FROM versions WHERE account = ? AND number = ?", (account, number), Version::read)
    }

    /// The latest first.
    pub fn versions(self, account: AccountId, before: u32, most: u32) -> Result<Vec<Version>> {
        let query = "SELECT * FROM versions WHERE account = ? AND number < ? ORDER BY number DESC LIMIT ?";
        self.all(query, (account, before, most), Version::read)
    }

    pub fn uploads(self, account: AccountId, number: u32) -> Result<Vec<Upload>> {
        let query = "SELECT name, content FROM uploads WHERE account = ? AND number = ? ORDER BY name";
        self.all(query, (account, number), |row| Ok(Upload { name: row.get(0)?, content: row.get(1)? }))
    }

    /// An account's bytes in all, its versions of the last hour, and the time of the first of those.
    pub fn usage(self, account: AccountId) -> Result<(i64, u32, Option<i64>)> {
        let query = "SELECT ifnull(sum(bytes), 0), count(*) FILTER (WHERE at > ?2), min(at) FILTER (WHERE at > ?2) \
                     FROM versions WHERE account = ?1";
        self.one(query, (account, now() - HOUR), |row| row.try_into())
    }

    /// Each account's first version that is queued. Those who have lately handed in least come first.
    pub fn queue(self) -> Result<Vec<(AccountId, u32)>> {
        let query = "SELECT account, min(number) FROM versions AS queued WHERE state = ? GROUP BY account \
                     ORDER BY (SELECT count(*) FROM versions WHERE account = queued.account AND at > ?), min(at)";
        self.all(query, (State::Queued.stored(), now() - HOUR), |row| row.try_into())
    }

    pub fn count_versions(self, state: State) -> Result<u32> {
        self.value("SELECT count(*) FROM versions WHERE state = ?", [state.stored()])
    }

    /// The names of those who had handed in a version by then that is in this state.
    pub fn authors_of(self, state: State, by: i64) -> Result<Vec<String>> {
        let query =
            "SELECT DISTINCT name FROM versions JOIN accounts ON id = account WHERE state = ? AND at <= ?";
        self.all(query, (state.stored(), by), |row| row.get(0))
    }

    /// Gives how many there were.
    pub fn requeue_waiting(self) -> Result<usize> {
        self.run(
            "UPDATE versions SET state = ? WHERE state = ?",
            [State::Queued, State::Waiting].map(State::stored),
        )
    }

    /// A version that passes becomes the active one, unless a later one has, or its author has chosen since.
    pub fn judge(self, account: AccountId, number: u32, verdict: &Verdict) -> Result<()> {
        let Verdict { state, report, content, role } = verdict;
        self.run(
            "UPDATE versions SET state = ?, report = ?, content = ?, role = ? WHERE account = ? AND number = ?",
            (state.stored(), report, content, serde_json::to_string(role)?, account, number),
        )?;
        if *state == State::Passed {
            self.run(
                "UPDATE accounts SET active = ?2, decided = ?2 WHERE id = ?1 AND decided < ?2",
                (account, number),
            )?;
        }
        Ok(())
    }

    pub fn choose(self, account: AccountId, number: u32) -> Result<()> {
        let values = (number, self.latest_version(account)?, account);
        self.run("UPDATE accounts SET active = ?, decided = ? WHERE id = ?", values).map(drop)
    }
}
