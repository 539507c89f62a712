//! By how much one bot outscored another, put as the sequential test takes it.

use tiltyard_ratings::SequentialTest;

/// Where scores are gathered, a rare large gap may outweigh many small ones. So each counts by its size:
/// the widest so far is a whole point, and none at all is a half.
#[derive(Clone, Debug)]
pub(crate) struct Gaps {
    blank: SequentialTest,
    all: Vec<f64>,
    widest: f64,
    /// The test knows only quarters. What rounding took from one share goes to the next.
    carried: f64,
}

impl Gaps {
    /// None yet, for a test that begins as this one.
    pub fn new(blank: SequentialTest) -> Self {
        Self { blank, all: Vec::new(), widest: 0.0, carried: 0.0 }
    }

    /// Adds a gap to the test, which starts again if the scale has changed.
    pub fn add(&mut self, gap: f64, test: &mut SequentialTest) {
        let mut first_new = self.all.len();
        self.all.push(gap);
        if gap.abs() > self.widest {
            (*test, self.widest, self.carried, first_new) = (self.blank.clone(), gap.abs(), 0.0, 0);
        }
        for gap in &self.all[first_new..] {
            let share = 0.5 + gap / (2.0 * self.widest).max(f64::MIN_POSITIVE) + self.carried;
            let rounded = ((4.0 * share).round() / 4.0).clamp(0.0, 1.0);
            self.carried = share - rounded;
            test.add(rounded);
        }
    }

    /// The mean gap that the test would see as so many Elo points.
    pub fn of_elo(&self, elo: f64) -> f64 {
        self.widest * (2.0 / (1.0 + 10_f64.powf(-elo / 400.0)) - 1.0)
    }
}

#[cfg(test)]
mod tests {
    use tiltyard_core::Rng;
    use tiltyard_ratings::Verdict;

    use super::*;

    /// How often 200 tests end in each verdict, where a gap is `rare` one time in five, and otherwise 10.
    fn verdicts(rare: f64) -> [usize; 3] {
        let decide = |seed: u64| {
            let (mut rng, mut test) = (Rng::new(seed.into()), SequentialTest::new(50.0));
            let mut gaps = Gaps::new(test.clone());
            while test.verdict() == Verdict::Undecided {
                gaps.add(if rng.below(5) == 0 { rare } else { 10.0 }, &mut test);
            }
            test.verdict()
        };
        let all: Vec<Verdict> = (0..200).map(decide).collect();
        [Verdict::Stronger, Verdict::Equal, Verdict::Weaker]
            .map(|one| all.iter().filter(|it| **it == one).count())
    }

    #[test]
    fn a_rare_large_loss_outweighs_many_small_gains() {
        let [_, _, weaker] = verdicts(-1000.0);
        assert!(weaker >= 170, "{weaker}");
        let [_, equal, _] = verdicts(-40.0);
        assert!(equal >= 170, "{equal}");
    }
}
