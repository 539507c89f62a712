//! Ways in which a simple rival may play, and how well each explains what this one has done.

use crate::Action;
use crate::solver::{CHOICES, Round};
use crate::species::{SPECIES, Species};
use crate::stock::{counter, strongest};

/// How often a rival with a habit is expected to do something else.
const SLIPS: f64 = 0.05;

/// A habit that is believed less than this is not worth a search.
const FAINT: f64 = 0.05;

#[derive(Clone, Copy)]
pub enum Habit {
    Rule(fn(legal: &[Action], own: &Species, rival: &Species) -> Action),
    /// Any legal action. It stands for every rival that no rule explains.
    Whim,
}

const HABITS: [Habit; 6] = [
    Habit::Rule(strongest),
    Habit::Rule(counter),
    Habit::Rule(wary),
    Habit::Rule(thrifty),
    Habit::Rule(|legal, _, _| legal[0]),
    Habit::Whim,
];

/// Changes only to get away from what it is weak to.
fn wary(legal: &[Action], own: &Species, rival: &Species) -> Action {
    if own.weak_to == rival.element { counter(legal, own, rival) } else { strongest(legal, own, rival) }
}

/// Keeps `move-3` for a target that is weak to it.
fn thrifty(legal: &[Action], own: &Species, rival: &Species) -> Action {
    if rival.weak_to == own.element { strongest(legal, own, rival) } else { legal[0] }
}

impl Habit {
    /// How often it plays each of the rival's actions.
    pub fn mix(self, round: &Round) -> [f64; CHOICES] {
        let [own, rival] = &round.battle.teams;
        let chosen = match (self, own.active.zip(rival.active)) {
            (Self::Rule(rule), Some((target, active))) => {
                Some(rule(&rival.legal().collect::<Vec<_>>(), &SPECIES[active], &SPECIES[target]))
            }
            _ => None,
        };
        let mut mix = [0.0; CHOICES];
        for (share, &action) in mix.iter_mut().zip(&round.rival) {
            *share = chosen.map_or(1.0 / round.rival.len() as f64, |chosen| f64::from(action == chosen));
        }
        mix
    }
}

/// The chance that the rival has each habit.
pub struct Beliefs([f64; HABITS.len()]);

impl Beliefs {
    pub fn new() -> Self {
        Self([1.0 / HABITS.len() as f64; HABITS.len()])
    }

    /// Applies Bayes' rule to what the rival did in a round.
    pub fn observe(&mut self, round: &Round, action: Action) {
        let Some(column) = round.rival.iter().position(|&legal| legal == action) else { return };
        for (belief, habit) in self.0.iter_mut().zip(HABITS) {
            *belief *= (1.0 - SLIPS) * habit.mix(round)[column] + SLIPS / round.rival.len() as f64;
        }
        let total: f64 = self.0.iter().sum();
        self.0 = self.0.map(|belief| belief / total);
    }

    pub fn likely(&self) -> impl Iterator<Item = (Habit, f64)> {
        HABITS.into_iter().zip(self.0).filter(|&(_, belief)| belief >= FAINT)
    }
}
