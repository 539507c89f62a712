//! What the rounds so far say of each entrant, for pairing the next.

use std::collections::BTreeMap;

use serde::Serialize;

use crate::card::Card;
use crate::{Key, Plan, Results};

/// The variance, in log-odds, of the prior on a strength: a spread of 300 Elo.
const PRIOR_VARIANCE: f64 = 3.0;
/// Each estimate starts from the last, so a few passes over the field are enough.
const PASSES: usize = 8;

/// One round of a Swiss or adaptive tournament.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Round {
    /// Whether it is only for those who have missed rounds, and their rivals.
    pub catch_up: bool,
    /// Its pairings, but for those of bots that have left.
    pub pairings: Vec<Pairing>,
    /// Who rests.
    pub bye: Option<String>,
    /// Whether the plan already holds it.
    #[serde(skip)]
    pub(super) is_past: bool,
}

/// Two entrants' games in a [`Round`]. Each pair is by side.
#[derive(Clone, Debug, Serialize)]
pub struct Pairing {
    /// Their names.
    pub names: [String; 2],
    /// Their wins, and half their draws.
    pub points: [f32; 2],
    /// Whether all its games are stored.
    pub finished: bool,
    /// Those that are.
    #[serde(skip)]
    pub matches: Vec<Key>,
    /// Whether those are games against a baseline, which are played in any case.
    #[serde(skip)]
    is_shared: bool,
}

impl Round {
    /// Whether pairing it anew would set any result aside, or call for new games where none were left.
    pub(super) fn is_begun(&self) -> bool {
        self.pairings.iter().any(|pairing| !pairing.matches.is_empty() && !pairing.is_shared)
            || self.pairings.iter().all(|pairing| pairing.finished)
    }
}

/// One entrant's rounds.
#[derive(Clone, Default)]
pub struct Account {
    /// Its pairings and byes.
    pub turns: u32,
    pub byes: u32,
    /// The pairings that it opened, less those that its rival did.
    pub openings: i32,
    /// Its strength in log-odds, as of the last [`Ledger::estimate`].
    pub strength: f64,
    /// One over that estimate's variance.
    pub information: f64,
    rivals: BTreeMap<usize, Meetings>,
}

#[derive(Clone, Copy, Default)]
struct Meetings {
    times: u32,
    opened_last: bool,
    won: f64,
    lost: f64,
}

impl Account {
    pub fn times_met(&self, rival: usize) -> u32 {
        self.rivals.get(&rival).map_or(0, |meetings| meetings.times)
    }

    /// Its share of the points in its games. A bye leaves that as it is.
    pub fn share(&self) -> f64 {
        let won: f64 = self.rivals.values().map(|meetings| meetings.won).sum();
        let lost: f64 = self.rivals.values().map(|meetings| meetings.lost).sum();
        if won + lost == 0.0 { 0.5 } else { won / (won + lost) }
    }
}

/// Books pairings, and notes their results as it does. Whatever pairs a round must read shares and
/// strengths before it books any of it, or the order in which matches end would change the pairings.
pub struct Ledger<'a, 'plan> {
    pub plan: &'plan Plan,
    /// By entrant.
    pub accounts: Vec<Account>,
    /// [`Plan::precedence`].
    pub precedence: Vec<usize>,
    /// Whether every match booked so far is stored.
    pub is_complete: bool,
    card: &'a mut Card<'plan>,
    results: &'a Results,
}

impl<'a, 'plan> Ledger<'a, 'plan> {
    pub fn new(card: &'a mut Card<'plan>, results: &'a Results) -> Self {
        let plan = card.maker.plan;
        let accounts = vec![Account::default(); plan.entrants.len()];
        Self { plan, accounts, precedence: plan.precedence(), is_complete: true, card, results }
    }

    /// Pairs two in a round. The one who has opened less often opens.
    pub fn pair(&mut self, [a, b]: [usize; 2]) -> Option<Pairing> {
        self.seat(if self.accounts[a].openings <= self.accounts[b].openings { [a, b] } else { [b, a] })
    }

    /// Pairs two in a round, the first to open.
    pub fn seat(&mut self, pair: [usize; 2]) -> Option<Pairing> {
        let (pairing, opener) = self.meet(pair)?;
        for entrant in pair {
            self.accounts[entrant].turns += 1;
            self.accounts[entrant].openings += if entrant == opener { 1 } else { -1 };
        }
        Some(pairing)
    }

    /// Books the next games of a pair, in a round or not. It also returns who has the first seat first.
    pub fn meet(&mut self, pair @ [a, b]: [usize; 2]) -> Option<(Pairing, usize)> {
        let first = self.accounts[a].times_met(b).saturating_mul(self.plan.games);
        let numbers = first..first.checked_add(self.plan.games)?;
        let series = self.card.book(pair, Some(a), numbers.end)?;
        let read = self.card.points(series, numbers, a, self.results);
        let opener = self.card.make(series, first).seats[0];
        for side in 0..2 {
            let meetings = self.accounts[pair[side]].rivals.entry(pair[1 - side]).or_default();
            meetings.times += 1;
            meetings.opened_last = pair[side] == opener;
            meetings.won += f64::from(read.points[side]);
            meetings.lost += f64::from(read.points[1 - side]);
        }
        self.is_complete &= read.is_complete;
        let names = pair.map(|entrant| self.plan.entrants[entrant].name.clone());
        let is_shared = first == 0 && self.plan.is_baseline(a) != self.plan.is_baseline(b);
        let pairing =
            Pairing { names, points: read.points, finished: read.is_complete, matches: read.keys, is_shared };
        Some((pairing, opener))
    }

    pub fn rest(&mut self, entrant: usize) -> String {
        self.accounts[entrant].turns += 1;
        self.accounts[entrant].byes += 1;
        self.plan.entrants[entrant].name.clone()
    }

    /// Whether pairing these two would leave one of them three first or second seats out of balance.
    pub fn would_unbalance(&self, a: usize, b: usize) -> bool {
        if self.plan.games.is_multiple_of(2) {
            return false;
        }
        let [own, other] = [a, b].map(|entrant| self.accounts[entrant].openings);
        // Two that have met go on alternating.
        let opens = self.accounts[a].rivals.get(&b).map_or(own <= other, |meetings| !meetings.opened_last);
        let [opener, second] = if opens { [own, other] } else { [other, own] };
        opener >= 2 || second <= -2
    }

    /// Brings strengths up to date, by Newton's method on one Bradley-Terry strength at a time.
    ///
    /// The table's own ratings would not do. They take cubic time, and their last bits differ between
    /// machines, where a different pairing would disown the stored matches. Hence also `libm`.
    pub fn estimate(&mut self) {
        let mut odds: Vec<f64> = self.accounts.iter().map(|account| libm::exp(account.strength)).collect();
        for _ in 0..PASSES {
            for (entrant, account) in self.accounts.iter_mut().enumerate() {
                let (mut slope, mut information) = (-account.strength / PRIOR_VARIANCE, 1.0 / PRIOR_VARIANCE);
                for (&rival, &Meetings { won, lost, .. }) in &account.rivals {
                    let expected = odds[entrant] / (odds[entrant] + odds[rival]);
                    slope += won - (won + lost) * expected;
                    information += (won + lost) * expected * (1.0 - expected);
                }
                account.strength += (slope / information).clamp(-1.0, 1.0);
                account.information = information;
                odds[entrant] = libm::exp(account.strength);
            }
        }
    }
}
