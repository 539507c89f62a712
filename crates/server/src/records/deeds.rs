//! The log of who did what.

use super::{AccountId, Book};
use crate::error::Result;
use crate::time::now;

#[derive(Clone, Copy)]
pub enum Doer {
    /// With the account that it concerns, if any.
    Instructor(Option<AccountId>),
    Student(AccountId),
}

pub struct Deed {
    pub id: i64,
    pub at: i64,
    pub by_instructor: bool,
    pub account: Option<String>,
    pub what: String,
}

impl Book<'_> {
    /// `what` names no student, since only an account's own lines are erased with it.
    pub fn note(self, doer: Doer, what: &str) -> Result<()> {
        let (by_instructor, account) = match doer {
            Doer::Instructor(account) => (true, account),
            Doer::Student(account) => (false, Some(account)),
        };
        self.run("INSERT INTO deeds VALUES (NULL, ?, ?, ?, ?)", (now(), by_instructor, account, what))
            .map(drop)
    }

    /// The latest first.
    pub fn deeds(self, before: i64, most: u32) -> Result<Vec<Deed>> {
        let query = "SELECT deeds.id, at, by_instructor, name, what FROM deeds LEFT JOIN accounts ON accounts.id = account \
                     WHERE deeds.id < ? ORDER BY deeds.id DESC LIMIT ?";
        self.all(query, (before, most), |row| {
            let (id, at, by_instructor, account, what) = row.try_into()?;
            Ok(Deed { id, at, by_instructor, account, what })
        })
    }

    /// How much an account has done itself since then.
    pub fn deeds_since(self, account: AccountId, since: i64) -> Result<u32> {
        self.value(
            "SELECT count(*) FROM deeds WHERE account = ? AND at > ? AND NOT by_instructor",
            (account, since),
        )
    }
}
