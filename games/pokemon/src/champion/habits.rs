//! Ways in which a simple rival may play.

use crate::Action;
use crate::solver::{CHOICES, Round};
use crate::species::{SPECIES, Species};
use crate::stock::{counter, strongest};

/// How often a rival with a habit is expected to do something else.
const SLIPS: f64 = 0.05;

#[derive(Clone, Copy)]
pub enum Habit {
    /// A rule, and the same in words.
    Rule(fn(legal: &[Action], own: &Species, rival: &Species) -> Action, &'static str),
    /// Any legal action. It stands for every rival that no rule explains.
    Whim,
}

/// Each with the belief in it before the battle. The course's handout suggests the first two.
pub const HABITS: [(Habit, f64); 6] = [
    (Habit::Rule(strongest, "attack as hard as possible"), 0.3),
    (Habit::Rule(counter, "change to what the rival is weak to, or else attack as hard as possible"), 0.3),
    (Habit::Rule(wary, "attack as hard as possible, and change only when weak to the rival"), 0.1),
    (Habit::Rule(thrifty, "attack hardest when the rival is weak to it, and else use the first move"), 0.1),
    (Habit::Rule(|legal, _, _| legal[0], "use the first move"), 0.1),
    (Habit::Whim, 0.1),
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
            (Self::Rule(rule, _), Some((target, active))) => {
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

    /// Whether this is the one action that it plays.
    pub fn foretells(self, round: &Round, action: Action) -> bool {
        round.rival.iter().zip(self.mix(round)).any(|(&legal, share)| legal == action && share == 1.0)
    }

    /// The chance that a rival with this habit plays this action.
    pub fn likelihood(self, round: &Round, action: Action) -> f64 {
        let column = round.rival.iter().position(|&legal| legal == action);
        (1.0 - SLIPS) * column.map_or(0.0, |column| self.mix(round)[column])
            + SLIPS / round.rival.len() as f64
    }
}
