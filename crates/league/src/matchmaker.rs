//! One match: its seats, its seed, and the key under which it is stored.

use serde::{Deserialize, Serialize};
use tiltyard_core::Seed;

use crate::{Plan, Results, SeatResult};

/// A hash of all that a match depends on: conditions, seed, and each seat's bot by name and content.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash)]
pub struct Key(pub(crate) [u8; 16]);

impl From<Key> for u128 {
    fn from(key: Key) -> Self {
        Self::from_be_bytes(key.0)
    }
}

impl From<u128> for Key {
    fn from(number: u128) -> Self {
        Self(number.to_be_bytes())
    }
}

/// A match between two entrants.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Match {
    /// Indices into [`Plan::entrants`], by seat.
    pub seats: [usize; 2],
    /// Matches of a pairing with the same value have the same seed, and swapped seats.
    pub opening: u32,
    pub seed: Seed,
    pub key: Key,
}

/// A match between any number of entrants.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Lineup {
    /// Indices into [`Plan::entrants`], by seat. Only a stored match can have a seat whose bot has
    /// since left or changed.
    pub seats: Vec<Option<usize>>,
    /// The match seed.
    pub seed: Seed,
    /// Where its result is stored.
    pub key: Key,
}

impl Lineup {
    /// The entrants in it, in the order of their seats.
    pub fn entrants(&self) -> impl Iterator<Item = usize> {
        self.seats.iter().flatten().copied()
    }

    /// An entrant's seat, if it has one.
    pub fn seat_of(&self, entrant: usize) -> Option<usize> {
        self.seats.iter().position(|&seated| seated == Some(entrant))
    }

    /// How each seat did, if the match is stored.
    pub fn result<'a>(&self, results: &'a Results) -> Option<&'a [SeatResult]> {
        results.get(&self.key).map(|stored| &*stored.seats).filter(|seats| seats.len() == self.seats.len())
    }
}

impl From<Match> for Lineup {
    fn from(Match { seats, seed, key, .. }: Match) -> Self {
        Self { seats: seats.map(Some).into(), seed, key }
    }
}

/// All that a key takes from one seat's bot.
#[derive(Clone, Debug, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Identity {
    pub name: String,
    content: String,
    redone: u32,
}

/// Makes the matches of one plan.
pub struct Matchmaker<'a> {
    pub plan: &'a Plan,
    /// By entrant.
    pub identities: Vec<Identity>,
    conditions: blake3::Hash,
}

impl<'a> Matchmaker<'a> {
    pub fn new(plan: &'a Plan) -> Self {
        let identities = plan.entrants.iter().map(|entrant| Identity {
            name: entrant.name.clone(),
            content: entrant.content.clone(),
            redone: plan.redone.get(&entrant.name).map_or(0, |&times| times),
        });
        let conditions = serde_json::to_vec(&plan.conditions).expect("conditions are plain data");
        Self { plan, identities: identities.collect(), conditions: blake3::hash(&conditions) }
    }

    /// A pairing's match of this number, from 0, between two that can meet. It depends on them alone, so
    /// one who joins changes no one else's. The `opener` has the first seat in the even ones.
    pub fn make(&self, [a, b]: [usize; 2], opener: Option<usize>, number: u32) -> Match {
        let [a, b] = if self.identities[a].name <= self.identities[b].name { [a, b] } else { [b, a] };
        let [one, other] = [a, b].map(|index| &self.plan.entrants[index]);
        let fixed_seat = one.role.as_ref().map(|role| role.seat);
        let fixed_seat = fixed_seat.or(other.role.as_ref().map(|role| 1 - role.seat));
        let opening = if fixed_seat.is_some() { number } else { number / 2 };
        let seed = self.plan.seed.derive(&[
            b"match",
            one.name.as_bytes(),
            other.name.as_bytes(),
            &opening.to_le_bytes(),
        ]);
        // Who opens matters when a pairing has an odd number of matches. If nobody is chosen, the seed tosses.
        let toss = || usize::from(seed.derive(&[b"toss"]).bytes()[0] & 1);
        let alternate =
            || opener.map_or_else(toss, |opener| usize::from(opener == b)) ^ (number as usize & 1);
        let seats = if fixed_seat.unwrap_or_else(alternate) == 0 { [a, b] } else { [b, a] };
        Match { seats, opening, seed, key: self.key(seed, seats.map(|entrant| &self.identities[entrant])) }
    }

    pub fn key<'b>(&self, seed: Seed, seats: impl IntoIterator<Item = &'b Identity>) -> Key {
        let mut hasher = blake3::Hasher::new_keyed(seed.bytes());
        hasher.update(b"key").update(self.conditions.as_bytes());
        for Identity { name, content, redone } in seats {
            let figures = [name.len() as u32, content.len() as u32, *redone].map(u32::to_le_bytes);
            hasher.update(figures.as_flattened()).update(name.as_bytes()).update(content.as_bytes());
        }
        Key(*hasher.finalize().as_bytes().first_chunk().expect("a hash has 32 bytes"))
    }
}
