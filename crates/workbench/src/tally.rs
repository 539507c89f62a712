//! The pairs of games so far, and what they prove.

use std::collections::HashSet;

use tiltyard_ratings::{Difference, SequentialTest, Verdict};

/// After so many repeats in a row, nothing new is expected: as many as there are different pairs, within these.
const REPEATS: (usize, usize) = (10, 50);

/// A sequential test in which a pair that is repeated move for move counts once.
#[derive(Clone, Debug)]
pub struct Tally {
    test: SequentialTest,
    seen: HashSet<[u64; 2]>,
    /// The pairs since the last that counted.
    stale: usize,
    total: f64,
    /// The games played, counted or not.
    pub games: usize,
    /// The pairs that count in which the first bot did better, as well, and worse.
    pub pairs: [usize; 3],
}

impl Tally {
    /// The difference, in Elo, that is looked for unless another is wanted.
    pub const MARGIN: u32 = 50;

    /// Nothing yet.
    pub fn new(margin: u32) -> Self {
        let test = SequentialTest::new(margin.into());
        Self { test, seen: HashSet::new(), stale: 0, total: 0.0, games: 0, pairs: [0; 3] }
    }

    /// Takes the first bot's share of a pair, and says whether that counts. It has none if both bots
    /// forfeited throughout.
    pub(crate) fn add(&mut self, share: Option<f64>, fingerprints: [u64; 2]) -> bool {
        self.games += 2;
        self.stale += 1;
        let Some(share) = share.filter(|_| self.seen.insert(fingerprints)) else { return false };
        self.test.add(share);
        self.pairs[(1 - share.total_cmp(&0.5) as isize) as usize] += 1;
        (self.total, self.stale) = (self.total + share, 0);
        true
    }

    /// What is known.
    pub fn verdict(&self) -> Verdict {
        self.test.verdict()
    }

    /// The first bot's lead.
    pub fn difference(&self) -> Difference {
        self.test.difference()
    }

    /// The first bot's mean share of the pairs that count.
    pub fn score(&self) -> f64 {
        if self.seen.is_empty() { 0.5 } else { self.total / self.seen.len() as f64 }
    }

    /// How many pairs count.
    pub fn counted(&self) -> usize {
        self.seen.len()
    }

    /// Whether the bots have only been repeating themselves of late.
    pub fn is_exhausted(&self) -> bool {
        self.stale >= self.seen.len().clamp(REPEATS.0, REPEATS.1)
    }

    /// Whether more games would tell nothing.
    pub fn is_over(&self) -> bool {
        self.verdict() != Verdict::Undecided || self.is_exhausted()
    }
}
