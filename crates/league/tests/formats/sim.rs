//! Tournaments on simulated results, whose truth is known.

#![allow(dead_code, reason = "the tests and the benchmark each use their own part")]

use std::f64::consts::{LN_10, TAU};

use tiltyard_core::{Clock, Rng, Seed};
use tiltyard_league::{
    Conditions, Entrant, Format, Lineup, Plan, Results, Row, Schedule, Scoring, SeatResult, Standings, Stored,
};
use tiltyard_referee::Limits;

const FIRST_SEAT_ELO: f64 = 30.0;

pub fn knockout() -> Format {
    Format::Knockout { past: Default::default() }
}

pub fn swiss(rounds: usize) -> Format {
    Format::Swiss { rounds: rounds as u32, past: Default::default() }
}

pub fn melee(seats: usize) -> Format {
    Format::Melee { seats, past: Default::default() }
}

pub fn adaptive(budget: usize) -> Format {
    Format::Adaptive { budget: budget as u32, past: Default::default() }
}

/// A bot's content is its true strength in Elo.
pub fn bot(name: &str, elo: f64) -> Entrant {
    Entrant { name: name.into(), origin: name.into(), content: format!("{elo:.3}"), role: None }
}

pub fn elo(entrant: &Entrant) -> f64 {
    entrant.content.parse().unwrap()
}

/// A plan and its store.
#[derive(Clone)]
pub struct Class {
    pub plan: Plan,
    pub results: Results,
    /// Bots whose luck is this close, in Elo, draw.
    pub draw_margin: f64,
}

impl Class {
    /// Strengths are normal with this spread in Elo, and have a mean of 0.
    pub fn new(format: Format, entrants: usize, games: u32, spread: f64, seed: u64) -> Self {
        let mut rng = Rng::new(Seed::from(seed));
        let mut normal = |_| (-2.0 * (1.0 - rng.unit()).ln()).sqrt() * (TAU * rng.unit()).cos();
        let draws: Vec<f64> = (0..entrants).map(&mut normal).collect();
        let mean = draws.iter().sum::<f64>() / entrants as f64;
        let entrant = |(index, draw): (usize, &f64)| bot(&format!("bot-{index:03}"), spread * (draw - mean));
        let limits =
            Limits { clock: Clock { turn_ms: 1, bank_ms: 1 }, start_ms: 1, sleep_ms: 1, memory_mb: 1 };
        let conditions =
            Conditions { game: "game".into(), rules: 1, options: ().into(), limits, sandboxed: true };
        let plan = Plan {
            games,
            scoring: Scoring { rank_by: format.rank_by(), draw: 0.5 },
            format,
            entrants: draws.iter().enumerate().map(entrant).collect(),
            ..Plan::empty(conditions, Seed::from(seed))
        };
        Self { plan, results: Results::new(), draw_margin: 0.0 }
    }

    /// A class with some draws, and its own seed for each size.
    pub fn of(format: Format, entrants: usize, games: u32) -> Self {
        Self { draw_margin: 60.0, ..Self::new(format, entrants, games, 200.0, entrants as u64) }
    }

    /// Makes baselines of the first entrants.
    pub fn with_baselines(mut self, count: usize) -> Self {
        self.plan.baselines = self.plan.entrants[..count].iter().map(|bot| bot.name.clone()).collect();
        self
    }

    pub fn lineups(&self) -> Vec<Lineup> {
        Schedule::new(&self.plan, &self.results).lineups().collect()
    }

    pub fn pending(&self) -> Vec<Lineup> {
        self.lineups().into_iter().filter(|game| game.result(&self.results).is_none()).collect()
    }

    /// Each bot's luck has Gumbel's distribution, so that who beats whom is logistic in their gap.
    pub fn play(&mut self, game: &Lineup) {
        let fingerprint = u128::from(game.key) as u64;
        let mut rng = Rng::new(Seed::from(fingerprint));
        let luck = |entrant| elo(&self.plan.entrants[entrant]) - 400.0 / LN_10 * (-rng.unit().ln()).ln();
        let mut scores: Vec<f64> = game.entrants().map(luck).collect();
        assert_eq!(scores.len(), game.seats.len(), "a match is due with a bot that has left");
        if let [first, second] = scores[..] {
            let lead = first + FIRST_SEAT_ELO - second;
            let score = if lead.abs() < self.draw_margin { 0.5 } else { f64::from(lead > 0.0) };
            scores = vec![score, 1.0 - score];
        }
        let seats = scores.into_iter().map(|score| SeatResult { score, ..SeatResult::default() }).collect();
        assert!(self.results.insert(game.key, Stored { fingerprint, seats }).is_none(), "played twice");
    }

    /// Plays all that is left, and returns how much that was.
    pub fn finish(&mut self) -> usize {
        let before = self.results.len();
        while let pending @ [_, ..] = &self.pending()[..] {
            pending.iter().for_each(|game| self.play(game));
        }
        self.results.len() - before
    }

    pub fn finished(mut self) -> Self {
        self.finish();
        self
    }

    /// Runs the next command: its plan follows the last, and goes through the store.
    pub fn change(&mut self, edit: impl FnOnce(&mut Plan)) {
        let mut plan = self.plan.clone();
        edit(&mut plan);
        plan.entrants.sort_by(|a, b| a.name.cmp(&b.name));
        plan.follow(&self.plan, &self.results);
        self.plan = serde_json::from_str(&serde_json::to_string(&plan).unwrap()).unwrap();
    }

    pub fn enter(&mut self, entrant: Entrant) {
        self.change(|plan| plan.entrants.push(entrant));
    }

    pub fn remove(&mut self, name: &str) -> Entrant {
        let index = self.plan.find(name).unwrap();
        let entrant = self.plan.entrants[index].clone();
        self.change(|plan| drop(plan.entrants.remove(index)));
        entrant
    }

    pub fn standings(&self) -> Standings {
        Standings::new(&self.plan, &self.results)
    }

    /// The percentage of intervals that hold the truth.
    pub fn coverage(&self, rows: &[Row]) -> f64 {
        let holds = |row: &&Row| (row.low..=row.high).contains(&elo(&self.plan.entrants[row.entrant]));
        100.0 * rows.iter().filter(holds).count() as f64 / rows.len() as f64
    }

    /// Kendall's tau between the table and the truth.
    pub fn tau(&self, rows: &[Row]) -> f64 {
        let elos: Vec<f64> = rows.iter().map(|row| elo(&self.plan.entrants[row.entrant])).collect();
        let pairs = (0..elos.len()).flat_map(|below| (0..below).map(move |above| (above, below)));
        let signs: Vec<f64> = pairs.map(|(above, below)| (elos[above] - elos[below]).signum()).collect();
        signs.iter().sum::<f64>() / signs.len() as f64
    }

    /// The same class with this many matches instead, in rounds that each pair everyone at random.
    pub fn at_random(&self, matches: usize) -> Self {
        let (mut rng, games) = (Rng::new(self.plan.seed), self.plan.games);
        let mut order: Vec<usize> = (0..self.plan.entrants.len()).collect();
        let rounds = std::iter::repeat_with(|| {
            rng.shuffle(&mut order);
            order.chunks_exact(2).map(|two| [two[0].min(two[1]), two[0].max(two[1])]).collect::<Vec<_>>()
        });
        let mut extra = std::collections::BTreeMap::new();
        rounds
            .flatten()
            .take(matches / games as usize)
            .for_each(|pair| *extra.entry(pair).or_default() += games);
        // A gauntlet without baselines has nothing but its extras.
        let plan = Plan { format: Format::Gauntlet, extra: extra.into_iter().collect(), ..self.plan.clone() };
        Self { plan, results: Results::new(), ..*self }
    }
}

/// Means over simulated classes of 300 at 40 games a bot.
pub struct Trial {
    pub tau: f64,
    pub coverage: f64,
    /// The tau of random pairings, at each multiple of the matches.
    pub random_taus: Vec<f64>,
}

impl Trial {
    pub fn new(spread: f64, games: u32, classes: u64, multiples: &[f64]) -> Self {
        const BUDGET: usize = 300 * 40 / 2;
        let mut trial = Self { tau: 0.0, coverage: 0.0, random_taus: vec![0.0; multiples.len()] };
        for seed in 0..classes {
            let mut class = Class::new(adaptive(BUDGET), 300, games, spread, seed);
            assert_eq!(class.finish(), BUDGET);
            let rows = class.standings().rows;
            trial.tau += class.tau(&rows) / classes as f64;
            trial.coverage += class.coverage(&rows) / classes as f64;
            for (tau, multiple) in trial.random_taus.iter_mut().zip(multiples) {
                let matches = (BUDGET as f64 * multiple).round() as usize;
                let mut random = class.at_random(matches);
                assert_eq!(random.finish(), matches);
                *tau += random.tau(&random.standings().rows) / classes as f64;
            }
        }
        trial
    }
}
