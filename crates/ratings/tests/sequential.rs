//! The sequential test's errors and cost, on simulated pairs whose truth is known.
//! With `--nocapture` it prints the manual's table; `RUNS=40000` makes that more exact.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use tiltyard_ratings::{SequentialTest, Verdict};

const MARGIN: f64 = 50.0;

/// The share of games that are drawn, and of openings that the same seat wins both times.
#[derive(Clone, Copy, Debug)]
struct Style {
    draws: f64,
    lopsided: f64,
}

/// Shares of the runs, and their mean length in pairs.
#[derive(Debug, Default)]
struct Runs {
    different: f64,
    stronger: f64,
    covered: f64,
    pairs: f64,
}

fn expected(elo: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-elo / 400.0))
}

impl Style {
    /// The chance of each of a pair's five scores.
    fn chances(self, elo: f64) -> [f64; 5] {
        let mean = 0.5 + (expected(elo) - 0.5) / (1.0 - self.lopsided);
        let game = [1.0 - mean - self.draws / 2.0, self.draws, mean - self.draws / 2.0];
        let mut pair = [0.0, 0.0, self.lopsided, 0.0, 0.0];
        (0..9).for_each(|both| {
            pair[both / 3 + both % 3] += game[both / 3] * game[both % 3] * (1.0 - self.lopsided)
        });
        pair
    }

    /// The pairs of a two-sided test of fixed length with these errors.
    fn fixed_test(self, false_alarms: f64, misses: f64) -> f64 {
        let deviation = |elo| {
            let squares = (0..)
                .zip(self.chances(elo))
                .map(|(at, chance)| chance * (f64::from(at) / 4.0 - expected(elo)).powi(2));
            squares.sum::<f64>().sqrt()
        };
        let spread = quantile(false_alarms / 2.0) * deviation(0.0) + quantile(misses) * deviation(MARGIN);
        (spread / (expected(MARGIN) - 0.5)).powi(2)
    }

    fn simulate(self, elo: f64, runs: u32) -> Runs {
        let (chances, mut rng, mut all) = (self.chances(elo), ChaCha8Rng::seed_from_u64(1), Runs::default());
        let each = 1.0 / f64::from(runs);
        for _ in 0..runs {
            let mut test = SequentialTest::new(MARGIN);
            while test.verdict() == Verdict::Undecided {
                let mut lot = f64::from(rng.next_u32()) / 2f64.powi(32);
                let quarters = chances.iter().take_while(|&chance| {
                    lot -= chance;
                    lot >= 0.0
                });
                test.add(quarters.count() as f64 / 4.0);
                all.pairs += each;
            }
            let found = test.difference();
            all.different += each * f64::from(test.verdict() != Verdict::Equal);
            all.stronger += each * f64::from(test.verdict() == Verdict::Stronger);
            all.covered += each * f64::from((found.low..=found.high).contains(&elo));
        }
        all
    }

    /// Insists on the errors. Returns the cost at 0, 50 and 100 Elo, as shares of a fixed test with the same ones.
    fn measure(self) -> [f64; 3] {
        let runs = std::env::var("RUNS").map_or(3000, |runs| runs.parse().unwrap());
        let all @ [level, ahead, far] =
            &[(0.0, runs), (MARGIN, runs), (100.0, runs / 3)].map(|(elo, runs)| self.simulate(elo, runs));
        let fixed = self.fixed_test(level.different, 1.0 - ahead.stronger);
        let costs = all.each_ref().map(|runs| runs.pairs / fixed);
        println!(
            "{self:?}: {all:.3?}\n  costs {costs:.3?} of {fixed:.0} pairs; at 5% each {:.0}",
            self.fixed_test(0.05, 0.05)
        );
        assert!(level.different <= 0.05 && ahead.stronger >= 0.95 && far.stronger > 0.998, "{all:?}");
        assert!(all.iter().all(|runs| runs.covered > 0.92), "{all:?}");
        costs
    }
}

/// The normal deviate that is passed this often (Abramowitz and Stegun, 26.2.23).
fn quantile(tail: f64) -> f64 {
    let t = (-2.0 * tail.ln()).sqrt();
    t - (2.515517 + t * (0.802853 + t * 0.010328)) / (1.0 + t * (1.432788 + t * (0.189269 + t * 0.001308)))
}

#[track_caller]
fn assert_cheap([level, ahead, far]: [f64; 3]) {
    assert!(level <= 0.70 && ahead <= 0.60 && far <= 0.25, "{level} {ahead} {far}");
}

#[test]
fn without_draws() {
    assert_cheap(Style { draws: 0.0, lopsided: 0.0 }.measure());
}

#[test]
fn with_many_draws() {
    assert_cheap(Style { draws: 0.5, lopsided: 0.0 }.measure());
}

#[test]
fn with_openings_that_decide_half_the_pairs() {
    assert_cheap(Style { draws: 0.1, lopsided: 0.5 }.measure());
}

#[test]
fn a_rout_and_a_run_of_draws_end_soon_with_finite_intervals() {
    for (share, verdict, pairs) in
        [(1.0, Verdict::Stronger, 12), (0.0, Verdict::Weaker, 12), (0.5, Verdict::Equal, 22)]
    {
        let mut test = SequentialTest::new(MARGIN);
        let add = || (test.verdict() == Verdict::Undecided).then(|| test.add(share));
        assert_eq!(std::iter::from_fn(add).count(), pairs);
        let found = test.difference();
        assert_eq!(test.verdict(), verdict);
        assert!(
            -2000.0 < found.low && found.low < found.elo && found.elo < found.high && found.high < 2000.0
        );
        assert_eq!((found.low..found.high).contains(&0.0), verdict == Verdict::Equal);
    }
}
