//! Simulated round robins whose truth is known: whatever the style of play, a game's expected score is
//! logistic in the difference of Elo plus the first seat's advantage.

#![allow(dead_code, reason = "each test and benchmark uses its own part")]

use rand_chacha::ChaCha8Rng;
use rand_chacha::rand_core::{Rng, SeedableRng};
use tiltyard_ratings::Game;

pub const FIRST_SEAT_ELO: f64 = 60.0;

/// How the games of a league depart from independent wins and losses.
#[derive(Clone, Copy, Debug, Default)]
pub struct Style {
    /// The share of even games that are drawn.
    pub draws: f64,
    /// The share of openings that give both their games the same luck by seat, so the pair tends to split.
    pub lopsided: f64,
    /// The share of openings that give both their games the same luck by bot, so one tends to win both.
    pub partial: f64,
    /// How many more times deterministic bots play each game, under other seeds.
    pub repeats: u32,
}

pub struct Simulator(ChaCha8Rng);

impl Simulator {
    pub fn new(seed: u64) -> Self {
        Self(ChaCha8Rng::seed_from_u64(seed))
    }

    /// Strengths in Elo, drawn from a normal distribution and then centred.
    pub fn field(&mut self, entrants: usize, spread: f64) -> Vec<f64> {
        let elos: Vec<f64> = (0..entrants).map(|_| spread * self.normal()).collect();
        let mean = elos.iter().sum::<f64>() / entrants as f64;
        elos.iter().map(|elo| elo - mean).collect()
    }

    /// Every pairing plays `openings` different openings, each from both seats.
    pub fn round_robin(&mut self, elos: &[f64], openings: u32, style: Style) -> Vec<Game> {
        let mut games = Vec::new();
        for a in 0..elos.len() as u32 {
            for b in 0..a {
                for opening in 0..openings {
                    for ((first, second), luck) in [(a, b), (b, a)].into_iter().zip(self.pair_luck(style)) {
                        let score = score(elos[first as usize] - elos[second as usize], luck, style.draws);
                        games.extend((0..=style.repeats).map(|repeat| Game {
                            first,
                            second,
                            score,
                            seated: true,
                            opening: opening + repeat * openings,
                            fingerprint: opening.into(),
                        }));
                    }
                }
            }
        }
        games
    }

    pub fn shuffle(&mut self, games: &mut [Game]) {
        for last in 1..games.len() {
            games.swap(last, self.0.next_u32() as usize % (last + 1));
        }
    }

    /// The first seat's luck in the two games of an opening. Each is uniform, which keeps the truth exact.
    fn pair_luck(&mut self, style: Style) -> [f64; 2] {
        let luck = self.uniform();
        match self.uniform() {
            kind if kind < style.lopsided => [luck, luck],
            kind if kind < style.lopsided + style.partial => [luck, 1.0 - luck],
            _ => [luck, self.uniform()],
        }
    }

    fn uniform(&mut self) -> f64 {
        (f64::from(self.0.next_u32()) + 0.5) / 2f64.powi(32)
    }

    fn normal(&mut self) -> f64 {
        (-2.0 * self.uniform().ln()).sqrt() * (std::f64::consts::TAU * self.uniform()).cos()
    }
}

/// What the first seat scores on average, when it is `gap` Elo stronger.
pub fn expected_score(gap: f64) -> f64 {
    1.0 / (1.0 + 10f64.powf(-(gap + FIRST_SEAT_ELO) / 400.0))
}

/// The first seat's score. Draws take equally from wins and losses, so they leave its mean alone.
fn score(gap: f64, luck: f64, draws: f64) -> f32 {
    let expected = expected_score(gap);
    if (luck - expected).abs() < draws * expected.min(1.0 - expected) {
        0.5
    } else {
        f32::from(luck < expected)
    }
}
