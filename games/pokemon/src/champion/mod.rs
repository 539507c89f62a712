//! `stock:champion`: of all the mixes that are as safe as the equilibrium, the one that does best
//! against the habits that the rival has shown in this battle.

mod habits;
mod lookahead;

use tiltyard_ai::matrix::{TIE, draw};
use tiltyard_core::{Bot, Kind, Setting, Settings, Turn};

use self::habits::Beliefs;
use crate::solver::{CHOICES, Round};
use crate::{Action, Pokemon};

const NODES: u64 = 300;

pub const PARAMS: &[Setting] = &[Setting {
    name: "nodes",
    kind: Kind::Integer(0, 1_000_000),
    help: "how many later turns it may examine for each choice (300)",
}];

pub struct Champion {
    nodes: u64,
    beliefs: Beliefs,
    last_round: Option<Round>,
}

impl Champion {
    pub fn new(params: &Settings) -> Self {
        let nodes = params.integer("nodes").map_or(NODES, |nodes| nodes as u64);
        Self { nodes, beliefs: Beliefs::new(), last_round: None }
    }

    fn mix(&self, round: &Round) -> [f64; CHOICES] {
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
        for (habit, belief) in self.beliefs.likely() {
            let against_habit = lookahead::gains(round, rows, habit, (belief * self.nodes as f64) as u64);
            gains.iter_mut().zip(against_habit).for_each(|(gain, part)| *gain += belief * part);
        }
        matrix.safe_mix(&equilibrium, &gains)
    }
}

impl Bot<Pokemon> for Champion {
    fn act(&mut self, turn: Turn<'_, Pokemon>) -> Action {
        if let (Some(round), Some(action)) = (&self.last_round, turn.view.rival.last) {
            self.beliefs.observe(round, action);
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
                champion.beliefs.observe(&round, answer);
                battle.play([round.own[draw(&mix, &mut rng)], answer], rng.below(2), |_| {});
            }
        }
        assert!(departures > 20, "it left the plain equilibrium only {departures} times");
    }
}
