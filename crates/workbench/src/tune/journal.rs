//! The matches that a search has played, so that it can be stopped at any moment and go on.
//!
//! A search is a pure function of its seed and its results, so resuming is just running it again:
//! nothing of the optimiser's state is stored.

use std::collections::{HashMap, HashSet};
use std::fs::{self, File};
use std::io::{Read, Write};
use std::path::Path;
use std::sync::{Mutex, MutexGuard, PoisonError};

use anyhow::{Context, Result, bail};

use crate::ring::Score;

const HEADING: &str = "{\"format\":\"tiltyard-tune\",\"version\":";
const VERSION: &str = "1}";

/// A file with a line for each match: a hash of all that it depends on, and its score.
pub struct Journal(Mutex<Pages>);

struct Pages {
    file: File,
    scores: HashMap<String, Score>,
    /// The keys that were added by this run.
    new: HashSet<String>,
    is_resumed: bool,
}

impl Journal {
    /// Opens the file, or begins it.
    pub fn open(path: &Path) -> Result<Self> {
        let open = || {
            fs::create_dir_all(path.parent().unwrap_or(path))?;
            let (mut file, mut bytes) =
                (File::options().read(true).append(true).create(true).open(path)?, Vec::new());
            file.read_to_end(&mut bytes)?;
            let text = tiltyard_core::text::decode(&bytes);
            match text.lines().next().map(|line| line.strip_prefix(HEADING)) {
                None => file.write_all(format!("{HEADING}{VERSION}\n").as_bytes())?,
                // A line that was cut short must not spoil the next.
                Some(Some(VERSION)) if !text.ends_with('\n') => file.write_all(b"\n")?,
                Some(Some(VERSION)) => {}
                Some(Some(_)) => bail!("it is from a newer tiltyard"),
                Some(None) => bail!("it holds something else, and is left as it is"),
            }
            let scores = text.lines().filter_map(|line| serde_json::from_str(line).ok()).collect();
            Ok(Self(Mutex::new(Pages { file, scores, new: HashSet::new(), is_resumed: false })))
        };
        open().with_context(|| {
            format!("cannot keep the matches in {} (--out names another folder)", path.display())
        })
    }

    /// How many matches have been added since it was opened.
    pub fn played(&self) -> usize {
        self.pages().new.len()
    }

    /// Whether a match of an earlier run has been used.
    pub fn is_resumed(&self) -> bool {
        self.pages().is_resumed
    }

    /// The score of the match with this key, which is played unless it has been.
    pub(crate) fn score(&self, key: String, play: impl FnOnce() -> Result<Score>) -> Result<Score> {
        let mut pages = self.pages();
        if let Some(score) = pages.scores.get(&key).cloned() {
            pages.is_resumed |= !pages.new.contains(&key);
            return Ok(score);
        }
        drop(pages);
        let score = play()?;
        let line = serde_json::to_string(&(&key, &score))? + "\n";
        let mut pages = self.pages();
        // Two candidates can be the same bot. Both must get the score that a later run will read.
        if !pages.scores.contains_key(&key) {
            pages.file.write_all(line.as_bytes()).context("cannot add to the journal of matches")?;
            pages.new.insert(key.clone());
        }
        Ok(pages.scores.entry(key).or_insert(score).clone())
    }

    fn pages(&self) -> MutexGuard<'_, Pages> {
        self.0.lock().unwrap_or_else(PoisonError::into_inner)
    }
}
