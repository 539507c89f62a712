//! How often each safe action would win against one habit, if every later choice were safe too.

use std::collections::HashMap;

use tiltyard_ai::matrix::{TIE, mean};

use super::habits::Habit;
use crate::Battle;
use crate::solver::{self, CHOICES, Round};

/// A rule leaves the rival one choice a turn, so the search can go to the end of the battle.
pub struct Lookahead {
    habit: Habit,
    /// The battles that have been searched to the end, in this turn or an earlier one.
    finished: HashMap<u64, f64>,
    /// How many more turns it may solve. What the solver's cache holds makes no difference to this.
    nodes: u64,
}

impl Lookahead {
    pub fn new(habit: Habit) -> Self {
        Self { habit, finished: HashMap::new(), nodes: 0 }
    }

    /// The chance of winning with each of these rows. Where the nodes do not reach, it takes the rival
    /// to be perfect, as it does after this round for a rival that follows no rule.
    pub fn search(&mut self, round: &Round, rows: [bool; CHOICES], nodes: u64) -> [f64; CHOICES] {
        self.nodes = if let Habit::Whim = self.habit { 0 } else { nodes };
        self.gains(round, rows)
    }

    fn gains(&mut self, round: &Round, rows: [bool; CHOICES]) -> [f64; CHOICES] {
        let (expected, mut gains) = (self.habit.mix(round), [0.0; CHOICES]);
        for row in (0..CHOICES).filter(|&row| rows[row]) {
            gains[row] = mean(&expected, |column| match round.after([round.own[row], round.rival[column]]) {
                (next, None) => self.worth(next),
                (heads, Some(tails)) => (self.worth(heads) + self.worth(tails)) / 2.0,
            });
        }
        gains
    }

    fn worth(&mut self, battle: Battle) -> f64 {
        let key = solver::key(&battle);
        if let Some(&worth) = self.finished.get(&key) {
            return worth;
        }
        let value = solver::value(&battle, None);
        if battle.loser().is_some() || value > 1.0 - TIE || self.nodes == 0 {
            return value;
        }
        self.nodes -= 1;

        let round = Round::new(battle);
        let mut matrix = round.matrix();
        let equilibrium = matrix.solve();
        let gains = self.gains(&round, matrix.best_rows(&equilibrium));
        let worth = mean(&matrix.safe_mix(&equilibrium, &gains), |row| gains[row]);
        if self.nodes > 0 {
            self.finished.insert(key, worth);
        }
        worth
    }
}
