//! Spending a budget of matches where the ranking is least sure.
//!
//! An entrant is out of order with about as many others as lie within the error of its strength. Each
//! pairing goes to the entrant for whom a game cuts that number most, against the rival with whom it
//! teaches most: one of about the same strength, also in doubt, and not met before.

use super::Round;
use super::ledger::{Account, Ledger};
use super::rounds::{Spent, System};
use crate::Plan;
use crate::schedule::baseline_pairs;

/// A round is at least one part in this many of all before it, so that a large budget needs few.
const GROWTH: usize = 16;
/// Everyone is taken to have this share of the usual crowd around it besides its own. The best bots
/// have few neighbours, but their order decides the prizes.
const LEAST_CROWD: f64 = 0.25;

/// A rematch says less of the field than a new rival does, and between bots without chance may say nothing.
const REMATCH_WORTH: f64 = 0.4;

/// The budget, in matches.
pub struct Adaptive(pub u32);

impl System for Adaptive {
    fn prepare(&self, ledger: &mut Ledger) {
        baseline_pairs(ledger.plan).for_each(|pair| _ = ledger.meet(pair));
    }

    fn room(&self, spent: Spent, plan: &Plan) -> usize {
        ((self.0 / plan.games) as usize).saturating_sub(spent.pairings)
    }

    fn pair(&mut self, spent: Spent, ledger: &mut Ledger) -> Round {
        ledger.estimate();
        let (plan, mut doubts, mut round) = (ledger.plan, Doubt::of_all(ledger), Round::default());
        // The size ignores the budget, so that a larger one begins with the matches of a smaller.
        let size = doubts.len().div_ceil(2).max(spent.pairings / GROWTH).min(self.room(spent, plan));
        while round.pairings.len() < size {
            let urgency =
                |doubt: &Doubt| (ledger.accounts[doubt.entrant].turns == 0, doubt.need * doubt.best_lesson);
            let Some(own) = best(0..doubts.len(), |place| urgency(&doubts[place])) else { break };
            let entrant = doubts[own].entrant;
            let worth = |place: usize| {
                let (rival, account) = (&doubts[place], &ledger.accounts[entrant]);
                let novelty = if account.times_met(rival.entrant) == 0 { 1.0 } else { REMATCH_WORTH };
                let gain = lesson(doubts[own].odds, rival.odds) * (doubts[own].need + rival.need) * novelty;
                (urgency(rival).0, !ledger.would_unbalance(entrant, rival.entrant), gain)
            };
            let rivals = (0..doubts.len()).filter(|&place| plan.can_meet(entrant, doubts[place].entrant));
            let Some(other) = best(rivals, worth) else { break };
            let Some(pairing) = ledger.pair([entrant, doubts[other].entrant]) else { break };
            let information =
                lesson(doubts[own].odds, doubts[other].odds) * f64::from(plan.games / plan.legs());
            [own, other].into_iter().for_each(|place| doubts[place].learn(information));
            round.pairings.push(pairing);
        }
        round
    }
}

/// How unsure one entrant's place is, counting the games that it has been given in this round.
struct Doubt {
    entrant: usize,
    odds: f64,
    information: f64,
    /// How thickly others lie around it.
    crowd: f64,
    /// How fast further information would cut `crowd` times its error.
    need: f64,
    /// The information in a game against its nearest rival.
    best_lesson: f64,
}

impl Doubt {
    /// In order of precedence, which settles ties.
    fn of_all(ledger: &Ledger) -> Vec<Self> {
        let accounts = &ledger.accounts;
        let doubt = |&entrant: &usize| {
            let Account { strength, information, .. } = accounts[entrant];
            let (mut crowd, mut nearest) = (0.0, f64::INFINITY);
            for other in accounts[..entrant].iter().chain(&accounts[entrant + 1..]) {
                let (gap, variance) =
                    (strength - other.strength, 1.0 / information + 1.0 / other.information);
                // A bell of about the normal's width, in plain arithmetic.
                let slope = 1.0 + gap * gap / (4.0 * variance);
                crowd += 1.0 / (slope * slope * variance.sqrt());
                nearest = nearest.min(gap.abs());
            }
            let best_lesson = lesson(libm::exp(-nearest), 1.0);
            Self { entrant, odds: libm::exp(strength), information, crowd, need: 0.0, best_lesson }
        };
        let mut doubts: Vec<Self> = ledger.precedence.iter().map(doubt).collect();
        let least = LEAST_CROWD * doubts.iter().map(|doubt| doubt.crowd).sum::<f64>() / doubts.len() as f64;
        for doubt in &mut doubts {
            doubt.crowd += least;
            doubt.learn(0.0);
        }
        doubts
    }

    fn learn(&mut self, information: f64) {
        self.information += information;
        self.need = self.crowd / (self.information * self.information.sqrt());
    }
}

/// The information in one game between two with these odds: a quarter if they are level.
fn lesson(a: f64, b: f64) -> f64 {
    a * b / ((a + b) * (a + b))
}

/// The first of the places with the greatest worth.
fn best<W: PartialOrd>(places: impl Iterator<Item = usize>, worth: impl Fn(usize) -> W) -> Option<usize> {
    let valued = places.map(|place| (place, worth(place)));
    valued.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|(place, _)| place)
}
