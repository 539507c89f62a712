//! The distinct games, in an order of their own, so that every sum over them rounds the same way.

use crate::Game;

/// A game as the entrant with the lower index saw it.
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

    /// What identical games have in common, beside their entrants.
    fn identity(&self) -> (bool, u64, u32) {
        (self.moved_first, self.fingerprint, self.score.to_bits())
    }
}

/// Distinct games, sorted by pairing and then by opening.
pub(crate) struct Evidence(Vec<Outcome>);

impl Evidence {
    pub fn new(games: Vec<Game>) -> Self {
        let mut outcomes: Vec<_> = games.into_iter().map(Outcome::new).collect();
        // The copy with the lowest opening survives, so the two halves of a repeated pair stay a pair.
        outcomes.sort_unstable_by_key(|game| (game.entrants, game.identity(), game.opening, game.seat));
        outcomes.dedup_by_key(|game| (game.entrants, game.identity()));
        for pairing in outcomes.chunk_by_mut(|a, b| a.entrants == b.entrants) {
            pairing.sort_by_key(|game| game.opening);
        }
        Self(outcomes)
    }

    pub fn len(&self) -> usize {
        self.0.len()
    }

    /// Each group of games that two entrants played from one opening. Groups are independent of each
    /// other; the games within one are not.
    pub fn groups(&self) -> impl Iterator<Item = &[Outcome]> {
        self.0.chunk_by(|a, b| (a.entrants, a.opening) == (b.entrants, b.opening))
    }
}
