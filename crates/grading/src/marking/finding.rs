//! What one of a rubric's tests makes of one submission.

use serde::{Deserialize, Serialize};

use super::evidence::Pair;
use crate::rubric::Test;

/// One test's verdict on one submission.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Finding {
    pub worth: Worth,
    pub reason: String,
    /// Whether other games could well have gone the other way.
    pub is_open: bool,
    /// The pairings of which more games could settle it.
    #[serde(skip)]
    pub pairs: Vec<Pair>,
}

/// Of several bots, a submission counts the greatest.
#[derive(Clone, Copy, Debug, PartialEq, PartialOrd, Serialize, Deserialize)]
#[serde(rename_all = "snake_case")]
pub enum Worth {
    /// The rule says nothing of this submission.
    Silent,
    Marks(f64),
    /// The rule applies, and what it needs is missing.
    Unknown,
}

impl Finding {
    pub fn new(worth: Worth, reason: impl Into<String>) -> Self {
        Self { worth, reason: reason.into(), is_open: false, pairs: Vec::new() }
    }

    pub fn all_or_nothing(test: &Test, passes: bool, reason: String) -> Self {
        Self::new(Worth::Marks(if passes { test.marks } else { 0.0 }), reason)
    }

    pub fn in_doubt(self, doubt: Option<Vec<Pair>>) -> Self {
        Self { is_open: doubt.is_some(), pairs: doubt.unwrap_or_default(), ..self }
    }
}
