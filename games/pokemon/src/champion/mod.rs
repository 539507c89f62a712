//! `stock:champion`: of all the mixes that are as safe as the equilibrium, the one that does best
//! against the habits that the rival has shown in this battle.

pub mod habits;
mod lookahead;

use tiltyard_ai::matrix::{TIE, draw};
use tiltyard_core::{Bot, Kind, Setting, Settings, Turn};

use self::habits::{HABITS, Habit};
use self::lookahead::Lookahead;
use crate::solver::{CHOICES, Round};
use crate::{Action, Pokemon};

const NODES: u64 = 500;

/// A habit that is believed less than this is not worth a search.
const FAINT: f64 = 0.15;

pub const PARAMS: &[Setting] = &[Setting {
    name: "nodes",
    kind: Kind::Integer(0, 1_000_000),
    help: "how many later turns it may examine for each choice (500)",
}];

pub struct Champion {
    nodes: u64,
    guesses: [Guess; HABITS.len()],
    last_round: Option<Round>,
}

struct Guess {
    habit: Habit,
    /// The chance that the rival has it.
    belief: f64,
    lookahead: Lookahead,
}

impl Champion {
    pub fn new(params: &Settings) -> Self {
        let nodes = params.integer("nodes").map_or(NODES, |nodes| nodes as u64);
        let guesses = HABITS.map(|(habit, belief)| Guess { habit, belief, lookahead: Lookahead::new(habit) });
        Self { nodes, guesses, last_round: None }
    }

    /// Applies Bayes' rule to what the rival did in a round.
    fn observe(&mut self, round: &Round, action: Action) {
        self.guesses.iter_mut().for_each(|guess| guess.belief *= guess.habit.likelihood(round, action));
        let total: f64 = self.guesses.iter().map(|guess| guess.belief).sum();
        self.guesses.iter_mut().for_each(|guess| guess.belief /= total);
    }

    fn mix(&mut self, round: &Round) -> [f64; CHOICES] {
        let mut matrix = round.matrix();
        let equilibrium = matrix.solve();
        // No habit says anything of the first pick, and a sure win cannot be bettered.
        if round.battle.round == 0 || equilibrium.value > 1.0 - TIE {
            return equilibrium.rows;
        }
        let rows = matrix.best_rows(&equilibrium);
        if rows.iter().filter(|&&is_best| is_best).count() == 1 {
            return equilibrium.rows;
        }
        let mut gains = [0.0; CHOICES];
        for Guess { belief, lookahead, .. } in self.guesses.iter_mut().filter(|guess| guess.belief >= FAINT) {
            let against_habit = lookahead.search(round, rows, (*belief * self.nodes as f64) as u64);
            gains.iter_mut().zip(against_habit).for_each(|(gain, part)| *gain += *belief * part);
        }
        matrix.safe_mix(&equilibrium, &gains)
    }
}

impl Bot<Pokemon> for Champion {
    fn act(&mut self, turn: Turn<'_, Pokemon>) -> Action {
        if let (Some(round), Some(action)) = (self.last_round.take(), turn.view.rival.last) {
            self.observe(&round, action);
        }
        let round = Round::of(turn.view);
        let action = round.own[draw(&self.mix(&round), turn.rng)];
        self.last_round = Some(round);
        action
    }
}

#[cfg(test)]
mod tests {
    use tiltyard_ai::matrix::mean;
    use tiltyard_core::Rng;

    use super::*;
    use crate::{Battle, Options};

    #[test]
    fn no_answer_holds_its_mix_below_the_value_whatever_it_believes() {
        let (mut rng, mut departures) = (Rng::new(1.into()), 0);
        for _ in 0..100 {
            let mut champion = Champion::new(&Settings::default());
            let mut battle = Battle::new(Options { changes: 1, ..Options::default() });
            while battle.loser().is_none() {
                let round = Round::new(battle);
                let (mix, equilibrium) = (champion.mix(&round), round.matrix().solve());
                for &answer in &round.rival {
                    let chance = mean(&mix, |row| round.payoff([round.own[row], answer], None));
                    assert!(chance > equilibrium.value - 1e-9, "{mix:?} against {answer:?} in {battle:?}");
                }
                departures += u32::from(mix.iter().zip(equilibrium.rows).any(|(a, b)| (a - b).abs() > 0.01));
                let answer = if rng.coin() { round.rival[0] } else { *rng.pick(&round.rival) };
                champion.observe(&round, answer);
                battle.play([round.own[draw(&mix, &mut rng)], answer], rng.below(2), |_| {});
            }
        }
        assert!(departures > 20, "it left the plain equilibrium only {departures} times");
    }
}
