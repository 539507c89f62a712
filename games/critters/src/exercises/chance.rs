//! Whether a count can be put down to chance.

use std::fmt::{self, Display, Formatter};

/// The most that one test can raise a false alarm. No exercise makes more than 25 such tests.
const FALSE_ALARM: f64 = 1e-9;

/// How often something happened.
#[derive(Clone, Copy)]
pub struct Share {
    hits: usize,
    tries: usize,
}

impl Share {
    pub fn of(outcomes: impl Iterator<Item = bool>) -> Self {
        outcomes.fold(Self { hits: 0, tries: 0 }, |Self { hits, tries }, hit| Self {
            hits: hits + usize::from(hit),
            tries: tries + 1,
        })
    }

    /// Whether it is too far from one time in `odds`. This is Chernoff's bound on each tail, which
    /// unlike the normal approximation holds however few the tries and however far the tail.
    pub fn is_far_from_one_in(self, odds: usize) -> bool {
        let (chance, tries) = (1.0 / odds as f64, self.tries as f64);
        let surprise = |seen: usize, chance: f64| match seen as f64 {
            0.0 => 0.0,
            seen => seen * (seen / (tries * chance)).ln(),
        };
        surprise(self.hits, chance) + surprise(self.tries - self.hits, 1.0 - chance)
            > (2.0 / FALSE_ALARM).ln()
    }
}

impl Display for Share {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        write!(f, "{} times in {}", self.hits, self.tries)
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_exact_chance_of_an_alarm_is_within_the_bound_and_not_far_below() {
        for (tries, odds) in [(200, 4), (500, 15), (200, 2), (1500, 4)] {
            let chance = 1.0 / odds as f64;
            let (mut log_mass, mut alarms) = (tries as f64 * (1.0 - chance).ln(), 0.0);
            for hits in 0..=tries {
                if (Share { hits, tries }).is_far_from_one_in(odds) {
                    alarms += log_mass.exp();
                }
                log_mass += ((tries - hits) as f64 / (hits + 1) as f64 * chance / (1.0 - chance)).ln();
            }
            assert!((FALSE_ALARM / 100.0..FALSE_ALARM).contains(&alarms), "{tries} tries: {alarms}");
        }
    }
}
