//! The pairs of games so far, and what they prove.

use tiltyard_core::Info;
use tiltyard_ratings::{Difference, SequentialTest, Verdict};

use crate::gaps::Gaps;
use crate::ring::Score;

/// After so many pairs that are all the same, no other is expected.
const REPEATS: usize = 30;
/// An opponent from which both bots take more than this share of the points, or leave it, cannot tell them apart.
const NEARLY_ALL: f64 = 0.9;

/// A sequential test, which gives no verdict on games that cannot bear one.
///
/// Pairs on different seeds are independent draws even where they go alike, so all count. Leaving
/// repeats out would flatter a bot that always loses in the same way.
#[derive(Clone, Debug)]
pub struct Tally {
    test: SequentialTest,
    /// The first pair's fingerprints and the test after it, for as long as no other pair has differed.
    only: Option<([u64; 2], SequentialTest)>,
    /// In a game that is ranked by score.
    gaps: Option<Gaps>,
    total: f64,
    /// Each bot's points, where both play the same opponents.
    points: Option<[f64; 2]>,
    /// The games played, counted or not.
    pub games: usize,
    /// The pairs in which the first bot did better, as well, and worse.
    pub pairs: [usize; 3],
    /// The games that an opponent of both forfeited.
    pub walkovers: usize,
}

/// Why games give no verdict, however many are played.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Obstacle {
    /// Both bots forfeit every one.
    Forfeits,
    /// One pair is played over and over.
    Repeats,
    /// Both bots nearly always beat their opponent.
    WeakOpponent,
    /// Both nearly always lose to it.
    StrongOpponent,
}

impl Tally {
    /// The difference, in Elo, that is looked for unless another is wanted.
    pub const MARGIN: u32 = 50;

    /// Nothing yet.
    pub fn new(game: &Info, margin: u32) -> Self {
        let test = SequentialTest::new(margin.into());
        let gaps = game.ranked_by_score.then(|| Gaps::new(test.clone()));
        Self { test, only: None, gaps, total: 0.0, points: None, games: 0, pairs: [0; 3], walkovers: 0 }
    }

    /// Takes the first bot's share of two games against the second.
    pub(crate) fn add_duel(&mut self, share: f64, scores: &[Score; 2]) {
        let finished = |bot| scores.iter().any(|score| score.finished(bot));
        self.add(share, scores, [0, 1].map(finished));
    }

    /// Takes its share of one game each against the same opponent.
    pub(crate) fn add_trial(&mut self, share: f64, scores: &[Score; 2]) {
        let points = self.points.unwrap_or_default();
        self.points = Some([0, 1].map(|bot| points[bot] + scores[bot].points));
        self.walkovers += scores.iter().filter(|score| !score.finished(1)).count();
        self.add(share, scores, scores.each_ref().map(|score| score.finished(0)));
    }

    fn add(&mut self, share: f64, scores: &[Score; 2], finished: [bool; 2]) {
        self.games += 2;
        if finished == [false; 2] {
            return;
        }
        match &mut self.gaps {
            Some(gaps) => gaps.add(scores[0].points - scores[1].points, &mut self.test),
            None => self.test.add(share),
        }
        let fingerprints = scores.each_ref().map(|score| score.fingerprint);
        // A bot that never gets to the end of a game is weaker, in however few ways it fails.
        let only =
            if self.counted() == 0 { Some((fingerprints, self.test.clone())) } else { self.only.take() };
        self.only = only.filter(|(only, _)| *only == fingerprints && finished == [true; 2]);
        self.pairs[(1 - share.total_cmp(&0.5) as isize) as usize] += 1;
        self.total += share;
    }

    /// What is known.
    pub fn verdict(&self) -> Verdict {
        if self.only.is_some() || self.obstacle().is_some() {
            Verdict::Undecided
        } else {
            self.test.verdict()
        }
    }

    /// Why more games would give no verdict, if that has become clear.
    pub fn obstacle(&self) -> Option<Obstacle> {
        let are_shares =
            |means: &[f64; 2]| self.gaps.is_none() && means.iter().all(|it| (0.0..=1.0).contains(it));
        match self.mean_points().filter(are_shares).filter(|_| self.test.verdict() == Verdict::Equal) {
            Some(means) if means.iter().all(|&mean| mean > NEARLY_ALL) => Some(Obstacle::WeakOpponent),
            Some(means) if means.iter().all(|&mean| mean < 1.0 - NEARLY_ALL) => {
                Some(Obstacle::StrongOpponent)
            }
            _ if self.counted() == 0 && self.games >= REPEATS => Some(Obstacle::Forfeits),
            _ => (self.only.is_some() && self.counted() >= REPEATS).then_some(Obstacle::Repeats),
        }
    }

    /// Whether more games would tell nothing.
    pub fn is_over(&self) -> bool {
        self.verdict() != Verdict::Undecided || self.obstacle().is_some()
    }

    /// The first bot's lead. One pair that is repeated is the evidence of one.
    pub fn difference(&self) -> Difference {
        self.only.as_ref().map_or(&self.test, |(_, first)| first).difference()
    }

    /// What so many Elo points are in mean score, if the game is ranked by that.
    pub fn as_gap(&self, elo: f64) -> Option<f64> {
        self.gaps.as_ref().map(|gaps| gaps.of_elo(elo))
    }

    /// The first bot's mean share of the pairs that count.
    pub fn score(&self) -> f64 {
        if self.counted() == 0 { 0.5 } else { self.total / self.counted() as f64 }
    }

    /// Each bot's mean points, if both played the same opponents.
    pub fn mean_points(&self) -> Option<[f64; 2]> {
        self.points.map(|points| points.map(|total| 2.0 * total / self.games as f64))
    }

    /// How many pairs count: all but those that both bots forfeited throughout.
    pub fn counted(&self) -> usize {
        self.pairs.iter().sum()
    }
}
