//! What holds for the whole class.

use serde::{Deserialize, Serialize};
use tiltyard_core::Seed;

use super::{Book, from_json};
use crate::error::Result;

#[derive(Serialize, Deserialize)]
pub struct Term {
    pub game: String,
    /// The source of all seeds and made-up names. Nothing that is derived from it reveals it.
    pub secret: Seed,
    /// The hash of the instructor's token.
    pub instructor: Option<[u8; 32]>,
    /// The last second that is in time.
    pub deadline: Option<i64>,
    pub is_frozen: bool,
    pub shows_names: bool,
    pub final_state: FinalState,
    /// When it was last asked for.
    pub final_started: i64,
    /// The erasures whose subjects may still be in the build cache, the final or the write-ahead log.
    pub unswept: u32,
}

#[derive(Clone, Copy, PartialEq, Serialize, Deserialize)]
#[serde(rename_all = "kebab-case")]
pub enum FinalState {
    NotRun,
    Running,
    Failed,
    Done,
}

/// A file of the instructor's.
#[derive(Clone, Copy)]
pub enum Paper {
    Roster,
    Teams,
}

impl Paper {
    pub fn name(self) -> &'static str {
        ["roster", "teams"][self as usize]
    }
}

impl Term {
    pub fn new(game: &str) -> Result<Self> {
        Ok(Self {
            game: game.to_owned(),
            secret: Seed::secret()?,
            instructor: None,
            deadline: None,
            is_frozen: false,
            shows_names: false,
            final_state: FinalState::NotRun,
            final_started: 0,
            unswept: 0,
        })
    }
}

impl Book<'_> {
    pub fn term(self) -> Result<Term> {
        self.one("SELECT term FROM term", [], |row| from_json(row, "term"))
    }

    pub(super) fn set_term(self, term: &Term) -> Result<()> {
        self.run("REPLACE INTO term (rowid, term) VALUES (1, ?)", [serde_json::to_string(term)?]).map(drop)
    }

    pub fn change_term(self, change: impl FnOnce(&mut Term)) -> Result<()> {
        let mut term = self.term()?;
        change(&mut term);
        self.set_term(&term)
    }

    pub fn set_frozen(self, is_frozen: bool) -> Result<()> {
        if is_frozen && !self.term()?.is_frozen {
            self.run("UPDATE accounts SET frozen = active", [])?;
        }
        self.change_term(|term| term.is_frozen = is_frozen)
    }

    pub fn paper(self, paper: Paper) -> Result<Option<Vec<u8>>> {
        self.value("SELECT (SELECT content FROM papers WHERE name = ?)", [paper.name()])
    }

    pub fn keep_paper(self, paper: Paper, content: &[u8]) -> Result<()> {
        self.run("REPLACE INTO papers VALUES (?, ?)", (paper.name(), content)).map(drop)
    }

    /// Leaves nothing but the instructor's token.
    pub fn erase_term(self) -> Result<()> {
        self.0.execute_batch(
            "DELETE FROM matches; DELETE FROM accounts; DELETE FROM deeds; DELETE FROM papers",
        )?;
        let Term { game, instructor, unswept, .. } = self.term()?;
        self.set_term(&Term { instructor, unswept: unswept + 1, ..Term::new(&game)? })
    }
}
