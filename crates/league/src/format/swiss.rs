//! The Swiss system: each round pairs those with like records, and no two meet twice if that can be helped.
//!
//! In an odd field the bye is one more place, after the entrants, and to meet it is to rest.

use std::collections::HashSet;

use super::Round;
use super::ledger::Ledger;
use super::matching::pair_off;
use super::rounds::{Spent, System};
use crate::Plan;
use crate::card::circle;

type Pairs = Vec<[usize; 2]>;

pub struct Swiss {
    rounds: u32,
    /// One way to play all the remaining rounds without a rematch, where that is in doubt.
    reserve: Vec<Pairs>,
}

impl Swiss {
    pub fn new(rounds: u32) -> Self {
        Self { rounds, reserve: Vec::new() }
    }

    /// Keeps to these pairs if the later rounds can then do without rematches, and otherwise to the reserve.
    fn look_ahead(&mut self, pairs: Pairs, spent: Spent, order: &[usize], field: &Field) -> Pairs {
        if spent.rounds == 0 {
            self.reserve = circle(order.len())
                .map(|round| round.map(|pair| pair.map(|at| order[at])).collect())
                .collect();
        }
        let (mut taken, mut last) = (HashSet::new(), pairs.clone());
        let later = (spent.rounds + 1..self.rounds).map(|_| {
            taken.extend(last.iter().flat_map(|&[a, b]| [[a, b], [b, a]]));
            last = pair_off(order, |a, b| field.is_fresh(a, b) && !taken.contains(&[a, b]));
            (2 * last.len() == order.len()).then(|| last.clone())
        });
        if let Some(later) = later.collect() {
            self.reserve = later;
            return pairs;
        }
        self.reserve.pop().filter(|safe| safe.iter().all(|&[a, b]| field.is_fresh(a, b))).unwrap_or(pairs)
    }
}

impl System for Swiss {
    fn room(&self, spent: Spent, _plan: &Plan) -> usize {
        if spent.rounds < self.rounds { usize::MAX } else { 0 }
    }

    fn to_come(&self, spent: Spent, plan: &Plan) -> usize {
        self.rounds.saturating_sub(spent.rounds) as usize * (plan.entrants.len() / 2)
    }

    fn turns_due(&self, spent: Spent) -> u32 {
        spent.rounds
    }

    fn pair(&mut self, spent: Spent, ledger: &mut Ledger) -> Round {
        let field = Field::new(ledger);
        let (order, bye) = (field.order(), field.bye);
        let mut pairs = pair_off(&order, |a, b| field.is_fresh(a, b) && !field.would_unbalance(a, b));
        if 2 * pairs.len() < order.len() {
            pairs = pair_off(&order, |a, b| field.is_fresh(a, b));
        }
        // While each has yet to meet half the field, a round without a rematch exists (Dirac's theorem).
        if 2 * self.rounds as usize > order.len() {
            pairs = self.look_ahead(pairs, spent, &order, &field);
        }
        if let [first, rester, ..] = order[..]
            && first == bye
            && !pairs.as_flattened().contains(&bye)
        {
            pairs.retain(|pair| !pair.contains(&rester));
            pairs.push([bye, rester]);
        }
        let paired: HashSet<usize> = pairs.iter().flatten().copied().collect();
        let stranded: Vec<usize> =
            order.into_iter().filter(|one| *one != bye && !paired.contains(one)).collect();
        pairs.extend(pair_off(&stranded, |a, b| ledger.plan.can_meet(a, b)));

        let mut round = Round::default();
        for [a, b] in pairs {
            match a.max(b) == bye {
                true => round.bye = Some(ledger.rest(a.min(b))),
                false => round.pairings.extend(ledger.pair([a, b])),
            }
        }
        round
    }
}

/// The entrants and the bye, before a round.
struct Field<'a, 'plan> {
    ledger: &'a Ledger<'a, 'plan>,
    bye: usize,
    fewest_byes: u32,
}

impl<'a, 'plan> Field<'a, 'plan> {
    fn new(ledger: &'a Ledger<'a, 'plan>) -> Self {
        let fewest_byes = ledger.accounts.iter().map(|account| account.byes).min().unwrap_or(0);
        Self { ledger, bye: ledger.accounts.len(), fewest_byes }
    }

    /// The best record first; but before them all, any bye and the lowest of those that may have it.
    fn order(&self) -> Vec<usize> {
        let shares: Vec<f64> = self.ledger.accounts.iter().map(|account| account.share()).collect();
        let mut order = self.ledger.precedence.clone();
        order.sort_by(|&a, &b| shares[b].total_cmp(&shares[a]));
        let rester = order.iter().rposition(|&entrant| self.is_fresh(entrant, self.bye));
        if let Some(place) = rester.filter(|_| order.len() % 2 == 1) {
            order[..=place].rotate_right(1);
            order.insert(0, self.bye);
        }
        order
    }

    fn is_fresh(&self, a: usize, b: usize) -> bool {
        let account = &self.ledger.accounts[a.min(b)];
        match a.max(b) {
            bye if bye == self.bye => account.byes == self.fewest_byes,
            rival => account.times_met(rival) == 0 && self.ledger.plan.can_meet(a, b),
        }
    }

    fn would_unbalance(&self, a: usize, b: usize) -> bool {
        a.max(b) != self.bye && self.ledger.would_unbalance(a, b)
    }
}
