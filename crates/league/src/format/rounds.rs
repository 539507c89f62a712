//! Tournaments whose every round is paired from the results of those before it.

use std::collections::{BTreeMap, HashMap, HashSet};

use serde::{Deserialize, Serialize};

use super::ledger::Ledger;
use super::{Course, Later, Round};
use crate::card::Card;
use crate::{Plan, Results};

/// A way of pairing rounds.
pub trait System {
    /// Notes whatever it goes by besides its own rounds.
    fn prepare(&self, _ledger: &mut Ledger) {}

    /// The most pairings that the next round may have.
    fn room(&self, spent: Spent, plan: &Plan) -> usize;

    /// About how many pairings the rounds still to come have.
    fn to_come(&self, spent: Spent, plan: &Plan) -> usize {
        self.room(spent, plan)
    }

    /// The turns that every entrant should have had by now.
    fn turns_due(&self, _spent: Spent) -> u32 {
        0
    }

    /// Books the next round.
    fn pair(&mut self, spent: Spent, ledger: &mut Ledger) -> Round;
}

/// The rounds so far and their pairings, with those of bots that have left, and without catching up.
#[derive(Clone, Copy, Default)]
pub struct Spent {
    pub rounds: u32,
    pub pairings: usize,
}

/// The rounds that were played before the plan last changed. They keep the names of bots that have left.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct PastRounds {
    rounds: Vec<PastRound>,
    /// The pairings that each late entrant is to make up.
    owed: BTreeMap<String, u32>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct PastRound {
    catch_up: bool,
    pairs: Vec<[String; 2]>,
    bye: Option<String>,
}

impl PastRounds {
    /// These, and then those that followed them and were begun.
    pub(super) fn after(&self, rounds: &[Round]) -> Self {
        let new = rounds.iter().filter(|round| !round.is_past && round.is_begun()).map(|round| PastRound {
            catch_up: round.catch_up,
            pairs: round.pairings.iter().map(|pairing| pairing.names.clone()).collect(),
            bye: round.bye.clone(),
        });
        Self { rounds: self.rounds.iter().cloned().chain(new).collect(), owed: self.owed.clone() }
    }

    /// Owes each entrant that has just come as many pairings as the others have had on average.
    pub(super) fn owing_newcomers(mut self, earlier: &Plan, plan: &Plan) -> Self {
        let regular = self.rounds.iter().filter(|round| !round.catch_up);
        let turns: Vec<&String> = regular.flat_map(|round| round.pairs.as_flattened()).collect();
        let paired: HashSet<&String> = turns.iter().copied().collect();
        let mean = turns.len().div_ceil(paired.len().max(1)) as u32;
        for name in plan.entrants.iter().map(|entrant| &entrant.name) {
            if mean > 0 && !paired.contains(name) && earlier.find(name).is_none() {
                self.owed.entry(name.clone()).or_insert(mean);
            }
        }
        self
    }
}

pub fn unfold(mut system: impl System, past: &PastRounds, card: &mut Card, results: &Results) -> Course {
    let ledger = &mut Ledger::new(card, results);
    let (plan, mut spent, mut rounds) = (ledger.plan, Spent::default(), Vec::new());
    system.prepare(ledger);
    let present: HashMap<&String, usize> =
        plan.entrants.iter().map(|entrant| &entrant.name).zip(0..).collect();
    for round in &past.rounds {
        let room = if round.catch_up { usize::MAX } else { system.room(spent, plan) };
        if room > 0 {
            rounds.push(repeat(round, room, &present, ledger));
        }
        if room > 0 && !round.catch_up {
            spent.add(round.pairs.len().min(room));
        }
    }

    let missed = |ledger: &Ledger, due: u32| -> Vec<u32> {
        let due = |name| past.owed.get(name).map_or(due, |&owed| owed.max(due));
        let accounts = plan.entrants.iter().zip(&ledger.accounts);
        accounts.map(|(entrant, account)| due(&entrant.name).saturating_sub(account.turns)).collect()
    };
    while ledger.is_complete {
        let mut round = catch_up(&missed(ledger, system.turns_due(spent)), ledger);
        if round.pairings.is_empty() && system.room(spent, plan) > 0 {
            round = system.pair(spent, ledger);
            spent.add(round.pairings.len());
        }
        if round.pairings.is_empty() {
            return Course { rounds, ..Course::default() };
        }
        rounds.push(round);
    }
    let missed: usize = missed(ledger, system.turns_due(spent)).into_iter().map(|turns| turns as usize).sum();
    let matches = (system.to_come(spent, plan) + missed) * plan.games as usize;
    Course { rounds, later: Later { about: matches, at_most: matches }, ..Course::default() }
}

impl Spent {
    fn add(&mut self, pairings: usize) {
        *self = Self { rounds: self.rounds + 1, pairings: self.pairings + pairings };
    }
}

/// Books a past round again. One whose rival has left has still had its turn, and plays no other.
fn repeat(past: &PastRound, room: usize, present: &HashMap<&String, usize>, ledger: &mut Ledger) -> Round {
    let mut round = Round { catch_up: past.catch_up, is_past: true, ..Round::default() };
    for pair in past.pairs.iter().take(room) {
        match pair.each_ref().map(|name| present.get(name).copied()) {
            [Some(a), Some(b)] => round.pairings.extend(ledger.seat([a, b])),
            sides => sides.into_iter().flatten().for_each(|entrant| ledger.accounts[entrant].turns += 1),
        }
    }
    round.bye = past.bye.as_ref().and_then(|name| present.get(name)).map(|&entrant| ledger.rest(entrant));
    round
}

/// Gives each entrant that has missed turns one of them, against a rival of about its strength.
fn catch_up(missed: &[u32], ledger: &mut Ledger) -> Round {
    let mut round = Round { catch_up: true, ..Round::default() };
    let mut behind: Vec<usize> = ledger.precedence.iter().copied().filter(|&one| missed[one] > 0).collect();
    if !behind.is_empty() {
        ledger.estimate();
    }
    while let Some(entrant) = behind.pop() {
        let cost = |&rival: &usize| {
            let [own, other] = [entrant, rival].map(|one| &ledger.accounts[one]);
            // Two that are both behind make up a turn each in one pairing.
            let is_waiting = missed[rival] > 0 && behind.contains(&rival);
            // The bits of numbers that are not negative are in the same order as the numbers.
            let gap = (own.strength - other.strength).abs().to_bits();
            (own.times_met(rival), !is_waiting, ledger.would_unbalance(entrant, rival), gap)
        };
        let rivals = ledger.precedence.iter().copied().filter(|&rival| ledger.plan.can_meet(entrant, rival));
        if let Some(rival) = rivals.min_by_key(cost) {
            behind.retain(|&other| other != rival);
            round.pairings.extend(ledger.pair([entrant, rival]));
        }
    }
    round
}
