//! How often each safe action would win against one habit, if every later choice were safe too.

use std::collections::HashMap;

use tiltyard_ai::matrix::{TIE, mean};

use super::habits::Habit;
use crate::Battle;
use crate::solver::{self, CHOICES, Round};

/// The chance of winning with each of these rows. It looks one round ahead, and then deeper for as
/// long as the nodes last. Beyond that, it takes the rival to be perfect.
pub fn gains(round: &Round, rows: [bool; CHOICES], habit: Habit, nodes: u64) -> [f64; CHOICES] {
    let mut search = Lookahead { habit, nodes, seen: HashMap::new(), was_cut: false, ran_out: false };
    let mut gains = search.gains(round, rows, 0);
    for depth in 1.. {
        if !std::mem::take(&mut search.was_cut) {
            break;
        }
        search.seen.clear();
        let deeper = search.gains(round, rows, depth);
        if search.ran_out {
            break;
        }
        gains = deeper;
    }
    gains
}

struct Lookahead {
    habit: Habit,
    /// How many more turns it may solve. What the solver's cache holds makes no difference to this.
    nodes: u64,
    /// By battle and depth.
    seen: HashMap<(u64, u32), f64>,
    /// Whether some line reached the depth undecided.
    was_cut: bool,
    ran_out: bool,
}

impl Lookahead {
    fn gains(&mut self, round: &Round, rows: [bool; CHOICES], depth: u32) -> [f64; CHOICES] {
        let (expected, mut gains) = (self.habit.mix(round), [0.0; CHOICES]);
        for row in (0..CHOICES).filter(|&row| rows[row]) {
            gains[row] = mean(&expected, |column| match round.after([round.own[row], round.rival[column]]) {
                (next, None) => self.worth(next, depth),
                (heads, Some(tails)) => (self.worth(heads, depth) + self.worth(tails, depth)) / 2.0,
            });
        }
        gains
    }

    fn worth(&mut self, battle: Battle, depth: u32) -> f64 {
        if self.ran_out {
            return 0.0;
        }
        let value = solver::value(&battle, None);
        if battle.loser().is_some() || value > 1.0 - TIE {
            return value;
        }
        if depth == 0 {
            self.was_cut = true;
            return value;
        }
        let key = (solver::key(&battle), depth);
        if let Some(&worth) = self.seen.get(&key) {
            return worth;
        }
        if self.nodes == 0 {
            self.ran_out = true;
            return 0.0;
        }
        self.nodes -= 1;

        let round = Round::new(battle);
        let mut matrix = round.matrix();
        let equilibrium = matrix.solve();
        let gains = self.gains(&round, matrix.best_rows(&equilibrium), depth - 1);
        let worth = mean(&matrix.safe_mix(&equilibrium, &gains), |row| gains[row]);
        self.seen.insert(key, worth);
        worth
    }
}
