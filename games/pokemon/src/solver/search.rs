//! The value of a position: that of the matrix game whose cells are the values of the next ones.
//!
//! No position recurs, so plain recursion with a cache ends. What makes it quick is that most
//! positions need no value, only a proof that they are above or below some bar.

use std::cmp::Ordering;
use std::collections::HashMap;
use std::hash::{BuildHasherDefault, Hasher};

use tiltyard_ai::matrix::{self, Matrix};

use super::CHOICES;
use super::position::{Choice, Position};
use super::tables::{TABLES, Tables};

/// A `HashMap` fills seven eighths of its slots before it doubles them.
const MOST_SLOTS: usize = 1 << 23;
pub const MOST_POSITIONS: usize = MOST_SLOTS / 8 * 7;

// At the peak, the last table and the one of half its size are both alive. A slot has a control byte.
const _: () = assert!(MOST_SLOTS / 2 * 3 * (size_of::<(u64, Known)>() + 1) <= 512_000_000);

/// Bounds that meet are still not `Exactly`: their last bit may differ from what solving gives, and
/// no answer may depend on what the cache holds.
#[derive(Clone, Copy)]
enum Known {
    Between(f64, f64),
    Exactly(f64),
}

pub struct Search {
    tables: &'static Tables,
    /// Of a position and its mirror image, only the one with the greater key is here.
    cache: HashMap<u64, Known, BuildHasherDefault<KeyHasher>>,
    capacity: usize,
}

impl Search {
    /// A search that forgets everything whenever it knows of this many positions.
    pub fn new(capacity: usize) -> Self {
        Self { tables: &TABLES, cache: HashMap::default(), capacity }
    }

    /// The first side's chance of winning. Given a bar, it may stop at a bound, as [`matrix::bound`] does.
    #[inline]
    pub fn value(&mut self, position: &Position, bar: Option<f64>) -> f64 {
        if position.has_lost(0) || position.has_lost(1) {
            return f64::from(position.has_lost(1));
        }
        let mirrored = position.mirrored();
        let (key, mirrored_key) = (position.key(), mirrored.key());
        match key.cmp(&mirrored_key) {
            Ordering::Greater => self.look_up(position, key, bar),
            Ordering::Equal => 0.5,
            Ordering::Less => 1.0 - self.look_up(&mirrored, mirrored_key, bar.map(|bar| 1.0 - bar)),
        }
    }

    fn look_up(&mut self, position: &Position, key: u64, bar: Option<f64>) -> f64 {
        let (least, most) = match self.cache.get(&key) {
            Some(&Known::Exactly(value)) => return value,
            Some(&Known::Between(least, most)) => (least, most),
            None => (0.0, 1.0),
        };
        match bar {
            Some(bar) if least > bar => return least,
            Some(bar) if most <= bar => return most,
            _ => {}
        }

        let (own, rival) = (position.choices(0, self.tables), position.choices(1, self.tables));
        let mut cell =
            |row: usize, column: usize, bar| self.cell(position, [own.list[row], rival.list[column]], bar);
        let bounded = bar.and_then(|bar| {
            let bound =
                matrix::bound(own.count, rival.count, bar, |row, column| cell(row, column, Some(bar)))?;
            Some((
                bound,
                if bound > bar { Known::Between(bound, most) } else { Known::Between(least, bound) },
            ))
        });
        let (answer, known) = bounded.unwrap_or_else(|| {
            let value = Matrix::<CHOICES, _>::new(own.count, rival.count, cell).solve().value;
            (value, Known::Exactly(value))
        });

        if self.cache.len() >= self.capacity {
            self.cache.clear();
        }
        self.cache.insert(key, known);
        answer
    }

    fn cell(&mut self, position: &Position, choices: [Choice; 2], bar: Option<f64>) -> f64 {
        match position.after(choices, self.tables) {
            (next, None) => self.value(&next, bar),
            (heads, Some(tails)) => over_coin([heads, tails], bar, |next, bar| self.value(next, bar)),
        }
    }
}

/// The mean value of both sides of a coin. The second has to clear only what the first leaves of the bar.
#[inline]
pub fn over_coin<T>(sides: [T; 2], bar: Option<f64>, mut value: impl FnMut(&T, Option<f64>) -> f64) -> f64 {
    let heads = value(&sides[0], None);
    (heads + value(&sides[1], bar.map(|bar| 2.0 * bar - heads))) / 2.0
}

/// One multiplication, since no rival chooses the keys.
#[derive(Default)]
struct KeyHasher(u64);

impl Hasher for KeyHasher {
    #[inline]
    fn write_u64(&mut self, key: u64) {
        let wide = u128::from(self.0 ^ key) * 0x9e37_79b9_7f4a_7c15;
        self.0 = wide as u64 ^ (wide >> 64) as u64;
    }

    fn write(&mut self, bytes: &[u8]) {
        bytes.iter().for_each(|&byte| self.write_u64(byte.into()));
    }

    #[inline]
    fn finish(&self) -> u64 {
        self.0
    }
}

#[cfg(test)]
mod tests {
    use tiltyard_core::Rng;

    use super::*;
    use crate::{Battle, Options};

    #[test]
    fn no_bit_of_a_value_depends_on_the_cache_which_keeps_to_its_capacity() {
        let (mut rng, mut positions) = (Rng::new(1.into()), Vec::new());
        for _ in 0..10 {
            let mut battle = Battle::new(Options { changes: 1, ..Options::default() });
            while battle.loser().is_none() {
                let actions = battle.teams.map(|team| *rng.pick(&team.legal().collect::<Vec<_>>()));
                battle.play(actions, rng.below(2), |_| {});
                positions.push(Position::of(&battle, &TABLES));
            }
        }
        let (mut roomy, mut cramped) = (Search::new(MOST_POSITIONS), Search::new(3000));
        for position in positions.iter().rev() {
            roomy.value(position, Some(rng.unit()));
        }
        for position in &positions {
            assert_eq!(roomy.value(position, None).to_bits(), cramped.value(position, None).to_bits());
            assert!(cramped.cache.len() <= 3000);
        }
        assert!(roomy.cache.len() > 3 * 3000, "{} positions never fill the cache", roomy.cache.len());
    }
}
