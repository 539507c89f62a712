//! The random generator of games and stock bots.

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng as _, SeedableRng};

use crate::Seed;

/// A stream that never changes between releases, since replays depend on it.
///
/// The bits are ChaCha8's, so that a bot cannot work out future chance from past chance. The ways
/// of drawing from them are ours, because `rand` reserves the right to change its own.
#[derive(Clone, Debug)]
pub struct Rng(ChaCha8Rng);

impl Rng {
    /// The stream of this seed.
    pub fn new(seed: Seed) -> Self {
        Self(ChaCha8Rng::from_seed(*seed.bytes()))
    }

    /// Uniform in `0..bound`, for a bound from 1 to 2^32 - 1 (Lemire's method).
    #[inline]
    pub fn below(&mut self, bound: usize) -> usize {
        let bound = bound as u32;
        loop {
            let wide = u64::from(self.0.next_u32()) * u64::from(bound);
            let low = wide as u32;
            if low >= bound || low >= bound.wrapping_neg() % bound {
                return (wide >> 32) as usize;
            }
        }
    }

    /// A fair coin.
    #[inline]
    pub fn coin(&mut self) -> bool {
        self.below(2) == 1
    }

    /// Uniform in `[0, 1)`.
    #[inline]
    pub fn unit(&mut self) -> f64 {
        (self.0.next_u64() >> 11) as f64 / (1u64 << 53) as f64
    }

    /// One of the items, of which there must be at least one.
    #[inline]
    pub fn pick<'a, T>(&mut self, items: &'a [T]) -> &'a T {
        &items[self.below(items.len())]
    }

    /// Puts the items in a uniformly random order.
    pub fn shuffle<T>(&mut self, items: &mut [T]) {
        for last in (1..items.len()).rev() {
            items.swap(last, self.below(last + 1));
        }
    }

    /// A seed for another stream.
    pub fn seed(&mut self) -> Seed {
        Seed::from(self.0.next_u64())
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn the_bits_are_chacha8() {
        // The published key stream for an all-zero key begins 3e 00 ef 2f 89 5f 40 d6.
        assert_eq!(Rng::new(Seed::from(0)).seed(), Seed::from(0xd640_5f89_2fef_003e));
    }

    #[test]
    fn every_order_is_about_as_likely() {
        let mut rng = Rng::new(Seed::from(1));
        let mut counts = std::collections::BTreeMap::new();
        for _ in 0..6000 {
            let mut items = [0, 1, 2];
            rng.shuffle(&mut items);
            *counts.entry(items).or_insert(0) += 1;
        }
        assert_eq!(counts.len(), 6);
        assert!(counts.values().all(|count| (900..1100).contains(count)), "{counts:?}");
    }
}
