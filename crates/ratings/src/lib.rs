//! Bradley-Terry ratings on the Elo scale, with 95% intervals that hold under draws, shared openings
//! and repeated games. `docs/ratings.md` explains the model.
//!
//! ```
//! use tiltyard_ratings::{Game, rate};
//!
//! // Entrant 0 beats entrant 1 from both seats of ten openings.
//! let games = (0..20).map(|n| Game {
//!     first: n % 2,
//!     second: 1 - n % 2,
//!     score: if n % 2 == 0 { 1.0 } else { 0.0 },
//!     seated: true,
//!     opening: n / 2,
//!     fingerprint: n.into(),
//! });
//! let ratings = rate(2, games.collect());
//! assert!(ratings.of(0).elo > ratings.of(1).elo);
//! assert!(ratings.tells_apart(0, 1));
//! ```

mod evidence;
mod fit;
mod matrix;
mod sequential;
mod surprise;

use evidence::Evidence;
use fit::Fit;
pub use sequential::{Difference, SequentialTest, Verdict};

/// Elo points in one unit of log-odds, the unit that the fit works in.
const ELO: f64 = 400.0 / std::f64::consts::LN_10;

/// Standard deviations from the middle of a 95% interval to either end.
pub const Z_95: f64 = 1.959_963_984_540_054;

/// The least standard deviation, in Elo, of an entrant that has not played.
const UNPLAYED_DEVIATION: f64 = 500.0;

/// One result between two entrants.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Game {
    /// The index of the entrant in the first seat.
    pub first: u32,
    /// The index of the other entrant.
    pub second: u32,
    /// The score of `first`: 1, 0.5 or 0.
    pub score: f32,
    /// Whether `first` had a first seat's advantage: false where a result already sums both seats.
    pub seated: bool,
    /// Games between the same two entrants with the same value share an opening or a seed.
    pub opening: u32,
    /// Games with the same `first`, `second`, `score` and fingerprint are identical: a repeat adds no certainty.
    pub fingerprint: u64,
}

/// One entrant's part in a heat: a match of many, in which it wins, draws or loses against each other.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Finisher {
    /// Its index.
    pub entrant: u32,
    /// Lower is better, and equal is a draw.
    pub place: u32,
    /// Whether it is there only for others to be measured against. Two such have no result.
    pub is_yardstick: bool,
}

/// An entrant's strength, in Elo above the mean of those who played.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Rating {
    /// The estimate.
    pub elo: f64,
    /// The lower end of the 95% interval.
    pub low: f64,
    /// The upper end of the 95% interval.
    pub high: f64,
}

/// The ratings of a whole field. Methods panic on an index outside it.
#[derive(Clone, Debug)]
pub struct Ratings {
    fit: Fit,
    played: Vec<bool>,
    distinct_games: usize,
}

/// Rates entrants `0..entrants`. Every figure is finite, and no bit of it depends on the order of `games`.
///
/// Memory grows with the square of `entrants`, and time with the cube.
///
/// # Panics
///
/// If a game does not name two different entrants of the field, or its score is not between 0 and 1.
pub fn rate(entrants: usize, games: Vec<Game>) -> Ratings {
    rate_with_heats(entrants, games, Vec::new())
}

/// The same as [`rate`], with heats beside the games.
///
/// # Panics
///
/// Also if a heat names an entrant that is not of the field.
pub fn rate_with_heats(entrants: usize, games: Vec<Game>, mut heats: Vec<Vec<Finisher>>) -> Ratings {
    let mut played = vec![false; entrants];
    heats.retain(|heat| heat.len() > 1);
    heats.iter().flatten().for_each(|finisher| played[finisher.entrant as usize] = true);
    for game in &games {
        assert!(game.first != game.second && (0.0..=1.0).contains(&game.score), "cannot rate {game:?}");
        played[game.first as usize] = true;
        played[game.second as usize] = true;
    }
    let evidence = Evidence::new(games, heats);
    let mut fit = Fit::new(entrants, &evidence);
    fit.centre(&played);
    Ratings { fit, played, distinct_games: evidence.len() }
}

impl Ratings {
    /// An entrant's rating. One that has not played gets 0 and a wide interval.
    pub fn of(&self, entrant: usize) -> Rating {
        let deviation = self.fit.variance(entrant).sqrt() * ELO;
        let (elo, deviation) = if self.played[entrant] {
            (self.fit.strength(entrant) * ELO, deviation)
        } else {
            (0.0, deviation.max(UNPLAYED_DEVIATION))
        };
        Rating { elo, low: elo - Z_95 * deviation, high: elo + Z_95 * deviation }
    }

    /// Whether the 95% interval of the difference between two entrants excludes 0.
    /// It never does for an entrant that has not played.
    pub fn tells_apart(&self, a: usize, b: usize) -> bool {
        let gap = self.fit.strength(a) - self.fit.strength(b);
        self.played[a] && self.played[b] && gap.abs() > Z_95 * self.fit.gap_variance(a, b).sqrt()
    }

    /// What the first seat is worth, in Elo: 0 if no game was seated.
    pub fn first_seat_elo(&self) -> f64 {
        self.fit.first_seat() * ELO
    }

    /// How many games are left when identical ones count once.
    pub fn distinct_games(&self) -> usize {
        self.distinct_games
    }
}
