//! The games that count, in an order of their own, so that every sum over them rounds the same way.

use crate::{Finisher, Game};

/// A game as the entrant with the lower index saw it.
#[derive(Clone)]
pub(crate) struct Outcome {
    /// The two entrants, the lower index first.
    pub entrants: (u32, u32),
    pub score: f32,
    /// 1 with the first seat's advantage, -1 against it, 0 if nobody had it.
    pub seat: i8,
    moved_first: bool,
    opening: u32,
    fingerprint: u64,
}

impl Outcome {
    fn new(game: Game) -> Self {
        let Game { first, second, score, seated, opening, fingerprint } = game;
        let moved_first = first < second;
        let (entrants, score, seat) = if moved_first {
            ((first, second), score, i8::from(seated))
        } else {
            ((second, first), 1.0 - score, -i8::from(seated))
        };
        Self { entrants, score, seat, moved_first, opening, fingerprint }
    }

    /// What a heat says of two of its finishers, as the first saw it.
    pub fn in_heat(a: &Finisher, b: &Finisher) -> Self {
        let (entrants, score) = ((a.entrant, b.entrant), f32::from(b.place.cmp(&a.place) as i8 + 1) / 2.0);
        Self { entrants, score, seat: 0, moved_first: true, opening: 0, fingerprint: 0 }
    }

    /// What identical games have in common, beside their entrants.
    fn identity(&self) -> (bool, u32, u64) {
        (self.moved_first, self.score.to_bits(), self.fingerprint)
    }
}

pub(crate) struct Evidence {
    /// As many games as are distinct, sorted by pairing and then by opening.
    games: Vec<Outcome>,
    pub heats: Vec<Vec<Finisher>>,
}

impl Evidence {
    pub fn new(games: Vec<Game>, heats: Vec<Vec<Finisher>>) -> Self {
        let mut outcomes: Vec<_> = games.into_iter().map(Outcome::new).collect();
        outcomes.sort_unstable_by_key(|game| (game.entrants, game.identity(), game.opening, game.seat));
        let seatings = outcomes.chunk_by(|a, b| (a.entrants, a.moved_first) == (b.entrants, b.moved_first));
        let mut games = Vec::with_capacity(outcomes.len());
        games.extend(seatings.flat_map(thinned).cloned());
        for pairing in games.chunk_by_mut(|a, b| a.entrants == b.entrants) {
            pairing.sort_by_key(|game| game.opening);
        }
        Self { games, heats }
    }

    pub fn len(&self) -> usize {
        self.games.len()
    }

    /// Each group of games that two entrants played from one opening. Groups are independent of each
    /// other; the games within one are not.
    pub fn groups(&self) -> impl Iterator<Item = &[Outcome]> {
        self.games.chunk_by(|a, b| (a.entrants, a.opening) == (b.entrants, b.opening))
    }
}

/// As many of one seating's sorted games as are distinct, in the proportions in which they occurred.
/// One of each would flatter a bot that always loses in the same way, as by an early crash.
fn thinned(games: &[Outcome]) -> impl Iterator<Item = &Outcome> {
    let copies = || games.chunk_by(|a, b| a.identity() == b.identity());
    let (distinct, mut seen) = (copies().count(), 0);
    let due = move |seen: usize| (2 * seen * distinct + games.len()) / (2 * games.len());
    // The copies with the lowest openings survive, so the two halves of a repeated pair stay a pair.
    copies().flat_map(move |same| {
        seen += same.len();
        &same[..due(seen) - due(seen - same.len())]
    })
}
