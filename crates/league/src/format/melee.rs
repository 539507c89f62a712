//! Everyone in one world, over many seeds; or in heats, if a world has too few seats.
//!
//! Each entrant has one result in each world. When one comes late or changes, its worlds are played
//! again with it, and give the others nothing but a result against it.

use std::cmp::Ordering;
use std::collections::{HashMap, HashSet};

use serde::{Deserialize, Serialize};
use tiltyard_core::ForfeitKind;

use crate::matchmaker::{Identity, Matchmaker};
use crate::{Key, Lineup, Results, SeatResult};

/// The heats that were played before the plan last changed. Their keys need the bots that have left.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PastWorlds {
    cast: Vec<Identity>,
    /// Each one's world, and places in `cast` by seat.
    heats: Vec<(u32, Vec<usize>)>,
}

/// One match of a melee.
pub struct World {
    number: u32,
    lineup: Lineup,
    /// By seat: whether this is that entrant's own result in this world.
    is_own: Vec<bool>,
    /// By seat, unless the plan already holds the heat.
    newly_seated: Option<Vec<Identity>>,
}

/// A stored match of a melee.
#[derive(Clone, Debug)]
pub struct Heat {
    /// Its world, from 1.
    pub world: u32,
    /// Where it is stored.
    pub key: Key,
    /// The entrants in it, the best first.
    pub placings: Vec<Placing>,
}

/// One entrant's part in a [`Heat`].
#[derive(Clone, Copy, Debug)]
pub struct Placing {
    /// An index into [`Plan::entrants`](crate::Plan::entrants).
    pub entrant: usize,
    /// Its seat.
    pub seat: usize,
    /// From 1. Equals share a place.
    pub place: u32,
    /// The game's own score.
    pub score: f64,
    /// How it forfeited, if it did.
    pub forfeit: Option<ForfeitKind>,
    /// False if it had already played this world, and is here for a late entrant to be measured against.
    pub is_own: bool,
}

impl Heat {
    /// One entrant's 1, 0.5 or 0 against each rival that it had not yet met in this world.
    pub fn scores(&self, own: &Placing) -> impl Iterator<Item = (usize, f32)> {
        let is_new = |other: &&Placing| other.entrant != own.entrant && (own.is_own || other.is_own);
        let score = |other: &Placing| (other.place.cmp(&own.place) as i8 + 1) as f32 / 2.0;
        self.placings.iter().filter(is_new).map(move |other| (other.entrant, score(other)))
    }
}

impl World {
    pub fn lineup(&self) -> Lineup {
        self.lineup.clone()
    }

    pub fn heat(&self, results: &Results) -> Option<Heat> {
        let result = self.lineup.result(results)?;
        let seated = self.lineup.seats.iter().enumerate().filter_map(|(seat, &one)| Some((seat, one?)));
        let mut seated: Vec<(usize, usize)> = seated.collect();
        seated.sort_by(|a, b| compare(&result[b.0], &result[a.0]));
        let mut placings = Vec::new();
        for equals in seated.chunk_by(|a, b| compare(&result[a.0], &result[b.0]).is_eq()) {
            let place = placings.len() as u32 + 1;
            placings.extend(equals.iter().map(|&(seat, entrant)| {
                let SeatResult { score, forfeit, .. } = result[seat];
                Placing { entrant, seat, place, score, forfeit, is_own: self.is_own[seat] }
            }));
        }
        Some(Heat { world: self.number + 1, key: self.lineup.key, placings })
    }
}

fn compare(a: &SeatResult, b: &SeatResult) -> Ordering {
    // Numbers that came through JSON are never NaN.
    (a.score, &a.tiebreaks).partial_cmp(&(b.score, &b.tiebreaks)).unwrap_or(Ordering::Equal)
}

impl PastWorlds {
    /// These, and then those that followed them and are stored.
    pub(super) fn after(&self, worlds: &[World], results: &Results) -> Self {
        let mut past = self.clone();
        let mut places: HashMap<&Identity, usize> = self.cast.iter().zip(0..).collect();
        for world in worlds.iter().filter(|world| world.lineup.result(results).is_some()) {
            let Some(bots) = &world.newly_seated else { continue };
            let seats = bots.iter().map(|bot| {
                *places.entry(bot).or_insert_with(|| {
                    past.cast.push(bot.clone());
                    past.cast.len() - 1
                })
            });
            past.heats.push((world.number, seats.collect()));
        }
        past
    }

    pub(super) fn is_sound(&self) -> bool {
        self.heats.iter().all(|(_, seats)| {
            seats.iter().all(|&place| place < self.cast.len())
                && seats.iter().collect::<HashSet<_>>().len() == seats.len()
        })
    }
}

pub fn worlds(most_seats: usize, past: &PastWorlds, maker: &Matchmaker, results: &Results) -> Vec<World> {
    let plan = maker.plan;
    let present: HashMap<&Identity, usize> = maker.identities.iter().zip(0..).collect();
    let lineup = |number: u32, bots: &[&Identity]| {
        let counter = number.to_le_bytes();
        let names = bots.iter().map(|bot| bot.name.as_bytes());
        let seed = plan.seed.derive(&[b"world", &counter[..]].into_iter().chain(names).collect::<Vec<_>>());
        let seats = bots.iter().map(|bot| present.get(bot).copied()).collect();
        Lineup { seats, seed, key: maker.key(seed, bots.iter().copied()) }
    };
    let mut past_heats: HashMap<u32, Vec<Vec<&Identity>>> = HashMap::new();
    for (number, seats) in &past.heats {
        past_heats.entry(*number).or_default().push(seats.iter().map(|&place| &past.cast[place]).collect());
    }

    let (precedence, mut worlds) = (plan.precedence(), Vec::new());
    for number in 0..plan.games {
        let mut has_played = vec![false; plan.entrants.len()];
        let mut hold = |lineup: Lineup, newly_seated| {
            let mut is_first = |entrant: usize| !std::mem::replace(&mut has_played[entrant], true);
            let is_own: Vec<bool> = lineup.seats.iter().map(|seat| seat.is_some_and(&mut is_first)).collect();
            if is_own.contains(&true) {
                worlds.push(World { number, lineup, is_own, newly_seated });
            }
        };
        let old = past_heats.get(&number).into_iter().flatten().map(|bots| lineup(number, bots));
        old.filter(|lineup| lineup.result(results).is_some()).for_each(|lineup| hold(lineup, None));
        for bots in deal(number, most_seats, &precedence, maker).into_iter().filter(|bots| bots.len() > 1) {
            hold(lineup(number, &bots), Some(bots.into_iter().cloned().collect()));
        }
    }
    worlds
}

/// The heats of one world: the fewest that hold everyone, of sizes within one, and drawn anew each time.
/// From world to world everyone moves up a seat.
fn deal<'a>(
    world: u32,
    most_seats: usize,
    precedence: &[usize],
    maker: &'a Matchmaker,
) -> Vec<Vec<&'a Identity>> {
    let bot = |place: usize| &maker.identities[precedence[place]];
    let mut drawn: Vec<usize> = (0..precedence.len()).collect();
    drawn.sort_by_cached_key(|&place| maker.plan.lot("heat", &[&world.to_string(), &bot(place).name]));
    let heats = drawn.len().div_ceil(most_seats);
    let heat = |first: usize| {
        let mut places: Vec<usize> = drawn.iter().copied().skip(first).step_by(heats).collect();
        places.sort_unstable();
        let turn = world as usize % places.len();
        places.rotate_left(turn);
        places.into_iter().map(bot).collect()
    };
    (0..heats).map(heat).collect()
}
