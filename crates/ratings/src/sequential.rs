//! Whether one bot is stronger than another, decided as soon as the games allow.
//!
//! Two generalised sequential probability ratio tests run side by side, as Sobel and Wald proposed:
//! "level" against "ahead by the margin", and "level" against "behind by it". Their unit is a pair
//! of games on one seed, with five possible scores, so draws and lopsided openings need no model.

use crate::{ELO, Z_95};

/// Bounds on the log-likelihood ratio, set by simulation for errors of a little under 5% each way.
/// The lower one rises as evidence gathers, as Anderson proposed, so that no test runs on for ever.
const FOUND: f64 = 3.72;
const RULED_OUT: f64 = -4.4;
const RISE: f64 = 0.175;

/// The tests above cannot end in under 28 pairs, however one-sided. So a gambler stakes this much
/// on each pair, and a fortune of `ROUT` ends the test: by Ville's inequality, level bots give
/// one at most once in that many tests.
const STAKE: f64 = 1.6;
const ROUT: f64 = 1000.0;

/// How the first bot stands to the second.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Verdict {
    /// It is ahead.
    Stronger,
    /// It is behind.
    Weaker,
    /// Neither is ahead by the margin.
    Equal,
    /// More games are needed.
    Undecided,
}

/// An Elo difference, and its 95% interval.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Difference {
    /// The best estimate.
    pub elo: f64,
    /// The interval's lower end.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
}

/// The test, and the pairs so far.
#[derive(Clone, Debug)]
pub struct SequentialTest {
    /// The pairs in which the first bot took 0, 1, 2, 3 and 4 quarters of the points.
    pairs: [f64; 5],
    /// Its mean score if it is ahead by the margin, and if it is behind.
    alternatives: [f64; 2],
    /// Whether each of those is still possible.
    open: [bool; 2],
    verdict: Verdict,
}

impl SequentialTest {
    /// A test that finds a difference of this many Elo points.
    pub fn new(margin: f64) -> Self {
        let alternatives = [margin, -margin].map(|elo| 1.0 / (1.0 + (-elo / ELO).exp()));
        Self { pairs: [0.0; 5], alternatives, open: [true; 2], verdict: Verdict::Undecided }
    }

    /// Takes the first bot's share of one pair's points, from 0 to 1. A verdict, once given, stands.
    pub fn add(&mut self, share: f64) {
        self.pairs[(share.clamp(0.0, 1.0) * 4.0).round() as usize] += 1.0;
        if self.verdict != Verdict::Undecided {
            return;
        }
        let level = misfit(&self.pairs, 0.5);
        let ratios = self.alternatives.map(|mean| level - misfit(&self.pairs, mean));
        // The likelihood's curvature: the square of the margin in standard errors.
        let evidence = -ratios[0] - ratios[1];
        for (side, (verdict, stake)) in
            [(Verdict::Stronger, STAKE), (Verdict::Weaker, -STAKE)].into_iter().enumerate()
        {
            if self.open[side] {
                if ratios[side] >= FOUND || log_fortune(&self.pairs, 0.5, stake) >= ROUT.ln() {
                    self.verdict = verdict;
                    return;
                }
                self.open[side] = ratios[side] > RULED_OUT + RISE * evidence;
            }
        }
        if self.open == [false; 2] {
            self.verdict = Verdict::Equal;
        }
    }

    /// What the pairs so far say.
    pub fn verdict(&self) -> Verdict {
        self.verdict
    }

    /// The first bot's lead, with the interval of its profile likelihood. Half a pair lost and half
    /// a pair won are added, so that a clean sweep has a finite one.
    pub fn difference(&self) -> Difference {
        let mut pairs = self.pairs;
        pairs[0] += 0.5;
        pairs[4] += 0.5;
        let mean =
            scores(&pairs).map(|(score, count)| score * count).sum::<f64>() / pairs.iter().sum::<f64>();
        let fits = |mean| 2.0 * misfit(&pairs, mean) < Z_95 * Z_95;
        let [elo, low, high] = [mean, bisect(mean, 0.0, 40, fits), bisect(mean, 1.0, 40, fits)]
            .map(|mean| ELO * (mean / (1.0 - mean)).ln());
        Difference { elo, low, high }
    }
}

/// Each score that has occurred, and how often.
fn scores(pairs: &[f64; 5]) -> impl Iterator<Item = (f64, f64)> {
    [0.0, 0.25, 0.5, 0.75, 1.0].into_iter().zip(*pairs).filter(|&(_, count)| count > 0.0)
}

/// What a steady bet on beating this mean would have made of 1.
fn log_fortune(pairs: &[f64; 5], mean: f64, stake: f64) -> f64 {
    scores(pairs).map(|(score, count)| count * (stake * (score - mean)).ln_1p()).sum()
}

/// The log-likelihood that is lost by insisting on this mean. By duality it is the fortune of the
/// best bet that cannot go broke, which also allows for scores that have not occurred yet.
fn misfit(pairs: &[f64; 5], mean: f64) -> f64 {
    let is_too_small = |stake: f64| {
        scores(pairs)
            .map(|(score, count)| count * (score - mean) / (1.0 + stake * (score - mean)))
            .sum::<f64>()
            > 0.0
    };
    let steps = if (0.1..0.9).contains(&mean) { 14 } else { 60 };
    log_fortune(pairs, mean, bisect(-1.0 / (1.0 - mean), 1.0 / mean, steps, is_too_small))
}

/// The point between two others at which something stops holding.
fn bisect(mut holds: f64, mut fails: f64, steps: u32, test: impl Fn(f64) -> bool) -> f64 {
    for _ in 0..steps {
        let middle = (holds + fails) / 2.0;
        *(if test(middle) { &mut holds } else { &mut fails }) = middle;
    }
    (holds + fails) / 2.0
}
