//! Spending a budget of matches where the ranking is least sure.
//!
//! An entrant is out of order with about as many others as lie within the error of its strength. Each
//! pairing goes to the entrant for whom a game cuts that number most, against the rival with whom it
//! teaches most: one of about the same strength, also in doubt, and not met before.

use super::Round;
use super::ledger::Ledger;
use super::rounds::{Spent, System};
use crate::Plan;
use crate::schedule::baseline_pairs;

/// A round is at least one part in this many of all before it, so that a large budget needs few.
const GROWTH: usize = 16;
/// Everyone is taken to have this share of the usual crowd around it besides its own. The best bots
/// have few neighbours, but their order decides the prizes.
const LEAST_CROWD: f64 = 0.25;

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
            let urgency = |doubt: &Doubt| (ledger.accounts[doubt.entrant].turns == 0, doubt.need);
            let Some(own) = best(0..doubts.len(), |place| urgency(&doubts[place])) else { break };
            let entrant = doubts[own].entrant;
            let worth = |place: usize| {
                let (rival, account) = (&doubts[place], &ledger.accounts[entrant]);
                // Bots without chance may only repeat their games.
                let novelty = 1.0 / f64::from(1 + account.times_met(rival.entrant));
                let lesson = doubts[own].evenness(rival) * (doubts[own].need + rival.need) * novelty;
                (urgency(rival).0, !ledger.would_unbalance(entrant, rival.entrant), lesson)
            };
            let rivals = (0..doubts.len()).filter(|&place| plan.can_meet(entrant, doubts[place].entrant));
            let Some(other) = best(rivals, worth) else { break };
            let Some(pairing) = ledger.pair([entrant, doubts[other].entrant]) else { break };
            let information = doubts[own].evenness(&doubts[other]) * f64::from(plan.games / plan.legs());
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
}

impl Doubt {
    /// In order of precedence, which settles ties.
    fn of_all(ledger: &Ledger) -> Vec<Self> {
        let accounts = &ledger.accounts;
        let crowd = |entrant: usize| -> f64 {
            let others = (0..accounts.len()).filter(|&other| other != entrant);
            let nearness = others.map(|other| {
                let [own, other] = [entrant, other].map(|one| &accounts[one]);
                let (gap, variance) =
                    (own.strength - other.strength, 1.0 / own.information + 1.0 / other.information);
                // A bell of about the normal's width, in plain arithmetic.
                let slope = 1.0 + gap * gap / (4.0 * variance);
                1.0 / (slope * slope * variance.sqrt())
            });
            nearness.sum()
        };
        let crowds: Vec<f64> = (0..accounts.len()).map(crowd).collect();
        let least = LEAST_CROWD * crowds.iter().sum::<f64>() / crowds.len() as f64;
        let doubt = |&entrant: &usize| {
            let (account, crowd) = (&accounts[entrant], crowds[entrant] + least);
            let mut doubt =
                Self { entrant, odds: libm::exp(account.strength), information: 0.0, crowd, need: 0.0 };
            doubt.learn(account.information);
            doubt
        };
        ledger.precedence.iter().map(doubt).collect()
    }

    fn learn(&mut self, information: f64) {
        self.information += information;
        self.need = self.crowd / (self.information * self.information.sqrt());
    }

    /// The information in one game between the two: a quarter if they are level.
    fn evenness(&self, other: &Self) -> f64 {
        self.odds * other.odds / ((self.odds + other.odds) * (self.odds + other.odds))
    }
}

/// The first of the places with the greatest worth.
fn best<W: PartialOrd>(places: impl Iterator<Item = usize>, worth: impl Fn(usize) -> W) -> Option<usize> {
    let valued = places.map(|place| (place, worth(place)));
    valued.reduce(|best, next| if next.1 > best.1 { next } else { best }).map(|(place, _)| place)
}
