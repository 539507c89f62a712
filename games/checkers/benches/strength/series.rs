//! Ballot games in pairs, and what they add up to.

use std::collections::HashSet;
use std::fmt;

use tiltyard_checkers::{Checkers, Options};
use tiltyard_core::{AnyTable, Game, Next, Occasion, Seed, Settings, Table};
use tiltyard_gauge::{Bank, Share};

use crate::sparring::Engine;

pub enum Rival<'a> {
    Stock(&'a str),
    Engine(&'a mut Engine),
}

/// The first bot's results.
pub struct Series {
    /// Each opening's two games are side by side.
    scores: Vec<f64>,
    pub bank: Bank,
    /// The turns on which it had a choice.
    pub moves: u32,
}

impl Series {
    /// Plays different openings, each from both sides. Nothing was tuned on these seeds.
    pub fn play(rules: &str, bot: &str, mut rival: Rival, games: usize) -> Self {
        let settings =
            Settings::parse("checkers", Checkers::INFO.options, &[format!("rules={rules}")]).unwrap();
        let options = Checkers::options(&settings, Occasion::Tournament).unwrap();
        let opening = |seed| *Table::<Checkers>::new(&options, &["", ""], seed).unwrap().game().position();
        let mut series = Self { scores: Vec::new(), bank: Bank::new(Checkers::INFO.clock), moves: 0 };
        let mut seen = HashSet::new();
        let seeds = (0..).map(|count| Seed::from(count).derive(&[b"benchmark"]));
        for seed in seeds.filter(|&seed| seen.insert(opening(seed))).take(games / 2) {
            (0..2).for_each(|seat| series.play_game(&options, seed, seat, bot, &mut rival));
        }
        series
    }

    fn play_game(&mut self, options: &Options, seed: Seed, seat: usize, bot: &str, rival: &mut Rival) {
        let mut bots = [bot; 2];
        match rival {
            Rival::Stock(name) => bots[1 - seat] = name,
            Rival::Engine(engine) => engine.new_game(),
        }
        let mut table = Table::<Checkers>::of_stock(options, &bots, seed).unwrap();
        self.bank.refill();
        while let Next::Ask(seats) = table.next() {
            if seats.contains(seat) {
                let mut legal = Vec::new();
                table.game().legal(seat, &mut legal);
                self.moves += u32::from(legal.len() > 1);
                self.bank.consult(&mut table, seat);
                table.advance();
            } else if let Rival::Engine(engine) = rival {
                let route = engine.choose(table.game().position(), self.bank.used_ms / 1e3, self.moves);
                table.answer(1 - seat, &format!("\"{route}\"")).unwrap();
                table.advance();
            } else {
                table.play_step();
            }
        }
        self.scores.push(table.outcome().scores[seat].score);
    }

    pub fn count(&self, score: f64) -> usize {
        self.scores.iter().filter(|&&one| one == score).count()
    }

    pub fn score(&self) -> f64 {
        self.scores.iter().sum::<f64>() / self.scores.len() as f64
    }

    /// The score, as if from as many coin tosses as would vary as much as these pairs of games.
    pub fn share(&self) -> Share {
        let (mean, pairs) = (self.score(), self.scores.len() as f64 / 2.0);
        let squares: f64 = self.scores.chunks(2).map(|pair| ((pair[0] + pair[1]) / 2.0 - mean).powi(2)).sum();
        let tosses =
            if squares > 0.0 { mean * (1.0 - mean) * pairs * (pairs - 1.0) / squares } else { 2.0 * pairs };
        Share::new(mean, tosses)
    }
}

impl fmt::Display for Series {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [won, drawn, lost] = [1.0, 0.5, 0.0].map(|score| self.count(score));
        write!(f, "{won} won, {drawn} drawn, {lost} lost: {}", self.share())
    }
}
