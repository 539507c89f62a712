//! Students and teams.

use rusqlite::Row;
use tiltyard_lms::Student;

use super::{Book, FinalState, Term, from_json};
use crate::error::Result;
use crate::token::Token;

pub type AccountId = i64;

#[derive(Clone)]
pub struct Account {
    pub id: AccountId,
    pub name: String,
    /// The made-up name under which it plays, whatever the pages show.
    pub alias: String,
    pub students: Vec<Student>,
    pub has_link: bool,
    /// The version that counts.
    pub active: Option<u32>,
    /// The version that did when the ladder was last frozen.
    frozen: Option<u32>,
    pub extension: Option<i64>,
    /// Why, if it is.
    pub disqualified: Option<String>,
}

impl Account {
    fn read(row: &Row) -> rusqlite::Result<Self> {
        Ok(Self {
            id: row.get("id")?,
            name: row.get("name")?,
            alias: row.get("alias")?,
            students: from_json(row, "students")?,
            has_link: row.get::<_, Option<[u8; 32]>>("token")?.is_some(),
            active: row.get("active")?,
            frozen: row.get("frozen")?,
            extension: row.get("extension")?,
            disqualified: row.get("disqualified")?,
        })
    }

    /// An extension never brings it forward.
    pub fn deadline(&self, term: &Term) -> Option<i64> {
        term.deadline.map(|deadline| deadline.max(self.extension.unwrap_or(deadline)))
    }

    /// Its version on the ladder.
    pub fn ranked(&self, term: &Term) -> Option<u32> {
        if term.is_frozen { self.frozen } else { self.active }.filter(|_| self.disqualified.is_none())
    }

    /// What classmates know it by.
    pub fn shown(&self, term: &Term) -> &str {
        if term.shows_names { &self.name } else { &self.alias }
    }
}

impl Book<'_> {
    pub fn account(self, id: AccountId) -> Result<Account> {
        self.one("SELECT * FROM accounts WHERE id = ?", [id], Account::read)
    }

    /// In order of name.
    pub fn accounts(self) -> Result<Vec<Account>> {
        self.all("SELECT * FROM accounts ORDER BY name COLLATE NOCASE", [], Account::read)
    }

    pub fn holder_of(self, token: &Token) -> Result<Option<AccountId>> {
        self.value("SELECT (SELECT id FROM accounts WHERE token = ?)", [token.hash()])
    }

    pub fn account_by_alias(self, alias: &str) -> Result<Account> {
        self.one("SELECT * FROM accounts WHERE alias = ?", [alias], Account::read)
    }

    /// What classmates know those with an active version by, in order.
    pub fn rivals(self, term: &Term, of: AccountId) -> Result<Vec<(String, String)>> {
        let query = "SELECT alias, iif(?, name, alias) AS shown FROM accounts \
                     WHERE active IS NOT NULL AND disqualified IS NULL AND id != ? ORDER BY shown";
        self.all(query, (term.shows_names, of), |row| row.try_into())
    }

    pub fn add_account(self, name: &str, alias: &str, students: &[Student]) -> Result<AccountId> {
        let insert = "INSERT INTO accounts (name, alias, students) VALUES (?, ?, ?) RETURNING id";
        self.value(insert, (name, alias, serde_json::to_string(students)?))
    }

    pub fn set_students(self, id: AccountId, name: &str, students: &[Student]) -> Result<()> {
        let values = (name, serde_json::to_string(students)?, id);
        self.run("UPDATE accounts SET name = ?, students = ? WHERE id = ?", values).map(drop)
    }

    /// Ends the token that it had.
    pub fn set_token(self, id: AccountId, token: Option<&Token>) -> Result<()> {
        self.run("UPDATE accounts SET token = ? WHERE id = ?", (token.map(Token::hash), id)).map(drop)
    }

    pub fn set_extension(self, id: AccountId, until: Option<i64>) -> Result<()> {
        self.run("UPDATE accounts SET extension = ? WHERE id = ?", (until, id)).map(drop)
    }

    pub fn set_disqualified(self, id: AccountId, why: Option<&str>) -> Result<()> {
        self.run("UPDATE accounts SET disqualified = ? WHERE id = ?", (why, id)).map(drop)
    }

    pub fn remove_account(self, id: AccountId) -> Result<()> {
        self.run("DELETE FROM matches WHERE id IN (SELECT match FROM seats WHERE account = ?)", [id])?;
        self.run("DELETE FROM accounts WHERE id = ?", [id]).map(drop)
    }

    /// The instructor's files and the final name every student, so they go too.
    pub fn erase_account(self, id: AccountId) -> Result<()> {
        self.remove_account(id)?;
        self.run("DELETE FROM papers", [])?;
        self.change_term(|term| (term.unswept, term.final_state) = (term.unswept + 1, FinalState::NotRun))
    }
}
