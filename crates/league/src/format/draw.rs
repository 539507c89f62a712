//! Who has which place in a knock-out.

use serde::{Deserialize, Serialize};

use super::{Bracket, Decider, Tie};
use crate::Plan;

/// The places of a bracket. With none, it is yet to be drawn.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Draw {
    /// From the top: each two make a tie of the first round. A bot keeps its place when it leaves.
    pub(super) places: Vec<Option<String>>,
    /// Those who came too late for a place, in the order of their coming.
    pub(super) late: Vec<String>,
    /// The ties that were won by bots that have since left.
    defeats: Vec<Defeat>,
}

#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
struct Defeat {
    winner: String,
    loser: String,
    /// What the loser was made of, if it was still there. With other content it has not lost.
    content: Option<String>,
}

impl Draw {
    /// This draw with every contender of the plan in it.
    pub(super) fn completed(&self, plan: &Plan) -> Self {
        let mut draw = self.clone();
        if draw.places.is_empty() {
            let seeds: Vec<&String> = contenders(plan).collect();
            let order = standard_order(seeds.len().next_power_of_two().max(2));
            draw.places = order.into_iter().map(|seed| seeds.get(seed).map(|&name| name.clone())).collect();
        }
        draw.late.extend(draw.newcomers(plan));
        draw
    }

    /// The draw for `plan`, when this one has led to `bracket` under the `earlier` plan.
    pub(super) fn after(&self, bracket: &Bracket, earlier: &Plan, plan: &Plan) -> Self {
        if self.places.is_empty() && bracket.ties().all(|tie| tie.matches.is_empty()) {
            return Self::default();
        }
        let mut draw = self.completed(earlier);
        draw.defeats.retain(|defeat| contender(plan, &defeat.winner).is_none());
        let has_left = |name| contender(earlier, name).is_some() && contender(plan, name).is_none();
        // One who has left cannot be champion, so no final stands.
        for tie in bracket.ties().filter(|tie| tie.round < bracket.rounds.len() as u32) {
            if let Some((winner, loser)) = tie.winner().filter(|&name| has_left(name)).zip(tie.loser()) {
                let content = earlier.find(loser).map(|entrant| earlier.entrants[entrant].content.clone());
                draw.defeats.push(Defeat { winner: winner.into(), loser: loser.into(), content });
            }
        }

        // The best seeds are the last to lose their byes.
        let order = standard_order(draw.places.len());
        let is_open = |&place: &usize| draw.places[place].is_none() && is_unused_bye(bracket, place / 2);
        let mut open: Vec<usize> = (0..order.len()).filter(is_open).collect();
        open.sort_by_key(|&place| order[place]);
        let mut newcomers = draw.newcomers(plan).into_iter();
        open.into_iter().zip(&mut newcomers).for_each(|(place, name)| draw.places[place] = Some(name));
        draw.late.extend(newcomers);
        draw
    }

    /// Whether `winner`, which has left, knocked out `loser` as it now is.
    pub(super) fn had_beaten(&self, plan: &Plan, winner: &str, loser: &str) -> bool {
        self.defeats.iter().filter(|defeat| defeat.winner == winner && defeat.loser == loser).any(|defeat| {
            let now = plan.find(loser).map(|entrant| &plan.entrants[entrant].content);
            now.zip(defeat.content.as_ref()).is_none_or(|(now, then)| now == then)
        })
    }

    pub(super) fn is_sound(&self) -> bool {
        self.places.is_empty() || self.places.len() >= 2 && self.places.len().is_power_of_two()
    }

    fn newcomers(&self, plan: &Plan) -> Vec<String> {
        let is_new = |name: &&String| self.places.iter().flatten().chain(&self.late).all(|old| old != *name);
        contenders(plan).filter(is_new).cloned().collect()
    }
}

/// The entrant with this name, if it may be in a bracket. Two bots of one role could not meet there.
pub fn contender(plan: &Plan, name: &str) -> Option<usize> {
    plan.find(name).filter(|&entrant| !plan.is_baseline(entrant) && plan.entrants[entrant].role.is_none())
}

fn contenders(plan: &Plan) -> impl Iterator<Item = &String> {
    let names = plan.precedence().into_iter().map(|entrant| &plan.entrants[entrant].name);
    names.filter(|name| contender(plan, name).is_some())
}

/// Whether this tie of the first round is a bye whose holder has yet to begin its next.
fn is_unused_bye(bracket: &Bracket, tie: usize) -> bool {
    let is_untouched = |next: &Tie| next.decided_by.is_none() && next.matches.is_empty();
    bracket.rounds[0][tie].decided_by == Some(Decider::Bye)
        && bracket.rounds.get(1).is_some_and(|ties| is_untouched(&ties[tie / 2]))
}

/// The seed, from 0, in each place: the best meets the worst, and the best two can meet only in the final.
fn standard_order(places: usize) -> Vec<usize> {
    let mut order = vec![0];
    while order.len() < places {
        order = order.iter().flat_map(|&seed| [seed, 2 * order.len() - 1 - seed]).collect();
    }
    order
}
