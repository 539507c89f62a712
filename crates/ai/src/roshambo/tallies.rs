//! A belief about the counts of a rival that counters its commonest throw met, of which we see only our part.

use std::collections::BTreeMap;

use super::{EVEN, Spread, Throw, best, normalise};

#[derive(Clone, Debug)]
pub struct Tallies {
    /// The chance of each set of counts. Only their differences matter, so the least is always 0.
    belief: BTreeMap<[u8; 3], f64>,
    crowd: Spread,
    /// The chance of each throw from the rival at our next meeting.
    pub forecast: Spread,
}

impl Tallies {
    /// The chance that the rival's next meeting is with someone else.
    const UNSEEN: f64 = 0.45;
    /// The chance of a throw that the counts do not explain.
    const SLIP: f64 = 0.01;
    /// Sets of counts less likely than this are dropped.
    const FAINT: f64 = 1e-4;

    pub fn new(crowd: Spread) -> Self {
        let mut tallies = Self { belief: BTreeMap::new(), crowd, forecast: EVEN };
        tallies.drift(BTreeMap::from([([0; 3], 1.0)]));
        tallies
    }

    pub fn learn(&mut self, ours: Throw, theirs: Throw) {
        let weigh = |(&counts, chance)| (Self::add(counts, ours), chance * Self::reply(counts)[theirs]);
        let mut belief: BTreeMap<_, f64> = self.belief.iter().map(weigh).collect();
        let sum: f64 = belief.values().sum();
        belief.values_mut().for_each(|chance| *chance /= sum);
        self.drift(belief);
    }

    /// Allows for any number of meetings with others before our next.
    fn drift(&mut self, mut pending: BTreeMap<[u8; 3], f64>) {
        self.belief.clear();
        while !pending.is_empty() {
            for (counts, chance) in std::mem::take(&mut pending) {
                if chance >= Self::FAINT {
                    *self.belief.entry(counts).or_default() += chance * (1.0 - Self::UNSEEN);
                    for (throw, share) in self.crowd.into_iter().enumerate() {
                        *pending.entry(Self::add(counts, throw)).or_default() +=
                            chance * Self::UNSEEN * share;
                    }
                }
            }
        }
        let mass = |throw: Throw| -> f64 {
            self.belief.iter().map(|(&counts, chance)| chance * Self::reply(counts)[throw]).sum()
        };
        // The slip keeps this a distribution even if every set of counts has grown faint.
        self.forecast = std::array::from_fn(|throw| mass(throw) + Self::SLIP * Self::FAINT);
        normalise(&mut self.forecast);
    }

    fn add(mut counts: [u8; 3], throw: Throw) -> [u8; 3] {
        counts[throw] = counts[throw].saturating_add(1);
        let least = counts.into_iter().min().unwrap_or(0);
        counts.map(|count| count - least)
    }

    fn reply(counts: [u8; 3]) -> Spread {
        let mut reply = [Self::SLIP; 3];
        reply[(best(counts.map(f64::from)) + 1) % 3] = 1.0 - 2.0 * Self::SLIP;
        reply
    }
}
