//! One tie of a knock-out: the best of so many games, and what decides it if they are level.

use std::cmp::Ordering;

use serde::Serialize;

use super::Later;
use crate::card::Card;
use crate::{Key, Plan, Results, verdict};

/// The most pairs of games, each on a new seed, that a level tie goes on for.
const TIE_BREAK_PAIRS: u32 = 4;

/// Two places of a bracket. Each pair is by side.
#[derive(Clone, Debug, Default, Serialize)]
pub struct Tie {
    /// Its round, from 1.
    pub round: u32,
    /// None for a side that is empty, or not yet known.
    pub names: [Option<String>; 2],
    /// Their places in the seeding, from 1.
    pub seeds: [Option<usize>; 2],
    /// Their wins, and half their draws.
    pub points: [f32; 2],
    /// The side that goes on.
    #[serde(rename = "winner")]
    pub winning_side: Option<usize>,
    /// None while it is open.
    pub decided_by: Option<Decider>,
    /// The stored matches that count towards it.
    #[serde(skip)]
    pub matches: Vec<Key>,
}

/// What ended a [`Tie`].
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize)]
#[serde(rename_all = "kebab-case")]
pub enum Decider {
    /// A side is empty.
    Bye,
    /// The loser has left the tournament. If both have, nobody goes on.
    Walkover,
    /// It was played, and the winner has left since.
    Earlier,
    /// The games that every tie has.
    Games,
    /// Further games.
    TieBreak,
    /// The game's own figures, over all the games.
    Figures,
    /// A lot from the secret seed.
    Lot,
}

impl Decider {
    /// What to say beside a tie's score, if that does not speak for itself.
    pub fn remark(self) -> Option<&'static str> {
        match self {
            Self::Games => None,
            Self::Bye => Some("bye"),
            Self::Walkover => Some("walkover"),
            Self::Earlier => Some("before it left"),
            Self::TieBreak => Some("after a tie-break"),
            Self::Figures => Some("on the game's figures"),
            Self::Lot => Some("by lot"),
        }
    }
}

impl Tie {
    /// Who goes on.
    pub fn winner(&self) -> Option<&str> {
        self.names[self.winning_side?].as_deref()
    }

    /// Who goes out.
    pub fn loser(&self) -> Option<&str> {
        self.names[1 - self.winning_side?].as_deref()
    }

    pub(super) fn decide(&mut self, winning_side: Option<usize>, decider: Decider) {
        (self.winning_side, self.decided_by) = (winning_side, Some(decider));
    }

    /// Books every match between the two that is sure to be needed, and reads those that are stored.
    /// It returns how many it booked.
    pub(super) fn play(&mut self, pair: [usize; 2], card: &mut Card, results: &Results) -> u32 {
        let (plan, mut booked) = (card.maker.plan, 0);
        while let Some(more) = still_needed(plan, booked, self.points) {
            let Some(series) = card.book(pair, None, booked + more) else { return booked };
            let stretch = card.points(series, booked..booked + more, pair[0], results);
            self.points = [0, 1].map(|side| self.points[side] + stretch.points[side]);
            self.matches.extend(stretch.keys);
            booked += more;
            if !stretch.is_complete {
                return booked;
            }
        }
        let figures = || {
            let matches: Vec<_> = (0..booked).map(|number| card.maker.make(pair, None, number)).collect();
            verdict::compare(pair[0], &verdict::played(&matches, results).unwrap_or_default())
        };
        let lot = || {
            let [a, b] = pair.map(|entrant| &*plan.entrants[entrant].name);
            plan.lot("tie", &[a, b]).cmp(&plan.lot("tie", &[b, a]))
        };
        let (order, decider) = match self.points[0].total_cmp(&self.points[1]) {
            Ordering::Equal => match figures() {
                Ordering::Equal => (lot(), Decider::Lot),
                order => (order, Decider::Figures),
            },
            order if booked > plan.games => (order, Decider::TieBreak),
            order => (order, Decider::Games),
        };
        self.decide(Some(usize::from(order.is_lt())), decider);
        booked
    }
}

impl Later {
    /// Allows for an open tie that has this many matches booked.
    pub(super) fn add_tie(&mut self, plan: &Plan, booked: u32) {
        self.about += plan.games.saturating_sub(booked) as usize;
        self.at_most += longest(plan).saturating_sub(booked) as usize;
    }
}

fn longest(plan: &Plan) -> u32 {
    plan.games.next_multiple_of(2) + 2 * TIE_BREAK_PAIRS
}

/// The fewest further matches that could end a tie, unless the games have done all that they can.
fn still_needed(plan: &Plan, played: u32, points: [f32; 2]) -> Option<u32> {
    let lead = (points[0] - points[1]).abs() as u32;
    match plan.games.saturating_sub(played) / plan.legs() {
        // A tie-break ends only when both have had each seat equally often.
        0 => (lead == 0 && played < longest(plan)).then_some(2 - played % 2),
        left => left.checked_sub(lead).map(|slack| (slack / 2 + 1) * plan.legs()),
    }
}
