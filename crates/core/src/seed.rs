//! The source of all chance in a match.

use std::{fmt, io, str::FromStr};

use serde::{Deserialize, Serialize};

use crate::{BadInput, Seat, bad_input};

/// A 256-bit number. Users type small ones; secret ones are too long to guess.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Seed([u8; 32]);

impl Seed {
    /// A fresh secret from the operating system.
    pub fn secret() -> io::Result<Self> {
        let mut bytes = [0; 32];
        getrandom::fill(&mut bytes).map_err(|error| io::Error::other(error.to_string()))?;
        Ok(Self(bytes))
    }

    /// The seed that is `count` greater.
    pub fn plus(mut self, count: u64) -> Self {
        let low = self.low().wrapping_add(count);
        self.0[24..].copy_from_slice(&low.to_be_bytes());
        self
    }

    /// A seed for one purpose. It reveals neither this seed nor any other derived from it.
    pub fn derive(self, purpose: &[&[u8]]) -> Self {
        let mut hasher = blake3::Hasher::new_keyed(&self.0);
        for part in purpose {
            hasher.update(&(part.len() as u32).to_le_bytes()).update(part);
        }
        Self(hasher.finalize().into())
    }

    /// The seed that a seat's bot is given: below 2^53, so that every JSON reader holds it exactly.
    pub fn for_bot(self, seat: Seat) -> u64 {
        self.derive(&[b"bot", &(seat as u32).to_le_bytes()]).low() >> 11
    }

    /// The number's bytes, most significant first.
    pub fn bytes(&self) -> &[u8; 32] {
        &self.0
    }

    fn low(self) -> u64 {
        self.0[24..].iter().fold(0, |low, &byte| low << 8 | u64::from(byte))
    }
}

impl From<u64> for Seed {
    fn from(number: u64) -> Self {
        Self([0; 32]).plus(number)
    }
}

impl fmt::Display for Seed {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        if self.0[..24] == [0; 24] {
            write!(f, "{}", self.low())
        } else {
            f.write_str(&blake3::Hash::from(self.0).to_hex())
        }
    }
}

impl FromStr for Seed {
    type Err = BadInput;

    fn from_str(text: &str) -> Result<Self, BadInput> {
        let text = text.trim();
        if let Ok(long) = blake3::Hash::from_hex(text) {
            return Ok(Self(long.into()));
        }
        text.parse::<u64>()
            .map(Self::from)
            .map_err(|_| bad_input!("a seed is a whole number from 0 to {}, or 64 hex digits", u64::MAX))
    }
}

impl From<Seed> for String {
    fn from(seed: Seed) -> String {
        seed.to_string()
    }
}

impl TryFrom<String> for Seed {
    type Error = BadInput;

    fn try_from(text: String) -> Result<Self, BadInput> {
        text.parse()
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn seeds_read_back_as_they_are_shown() {
        for seed in [Seed::from(0), Seed::from(u64::MAX), Seed::secret().unwrap()] {
            assert_eq!(seed.to_string().parse(), Ok(seed));
        }
        assert_eq!(Seed::from(5).plus(2).to_string(), "7");
        assert!("-1".parse::<Seed>().is_err());
    }

    #[test]
    fn purposes_do_not_run_together() {
        let seed = Seed::from(1);
        assert_ne!(seed.derive(&[b"ab", b"c"]), seed.derive(&[b"a", b"bc"]));
    }

    #[test]
    fn bots_get_different_seeds_that_fit_a_double() {
        let seeds: Vec<u64> = (0..200).map(|seat| Seed::from(1).for_bot(seat)).collect();
        assert!(seeds.iter().all(|&seed| seed < 1 << 53));
        assert_eq!(seeds.iter().collect::<std::collections::HashSet<_>>().len(), 200);
    }
}
