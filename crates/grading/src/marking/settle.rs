//! Playing more of just those games that leave a threshold in doubt.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use tiltyard_league::{Plan, Record};

use super::evidence::{Evidence, Pair, pair};
use super::finding::Finding;

/// The pairings that have more matches than the tournament gave them, by name, with how many in all.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct FurtherGames(Vec<([String; 2], u32)>);

impl Record for FurtherGames {
    const KIND: &'static str = "further-games";
}

impl FurtherGames {
    /// Those between a plan's entrants.
    pub fn within(&self, plan: &Plan) -> Vec<(Pair, u32)> {
        let place = |name: &String| plan.entrants.binary_search_by(|entrant| entrant.name.cmp(name)).ok();
        self.0.iter().filter_map(|([a, b], matches)| Some((pair(place(a)?, place(b)?), *matches))).collect()
    }

    /// Doubles the games behind each open finding, as far as `bound` further matches for each allow.
    pub fn extend<'a>(&mut self, evidence: &Evidence, open: impl Iterator<Item = &'a Finding>, bound: u32) {
        let plan = evidence.plan;
        let mut all: BTreeMap<[String; 2], u32> = std::mem::take(&mut self.0).into_iter().collect();
        for finding in open {
            let mut pairs = finding.pairs.clone();
            pairs.sort_unstable();
            pairs.dedup();
            let played = |&[a, b]: &Pair| evidence.tally(a, b).map_or(0, |tally| tally.matches);
            let Some(fewest) = pairs.iter().map(played).min() else { continue };
            // An even number keeps the seats balanced.
            let next = (2 * fewest).max(2).min(plan.games.min(fewest) + bound / pairs.len() as u32) & !1;
            for pair in pairs.iter().filter(|pair| next > played(pair)) {
                let matches = all.entry(pair.map(|entrant| plan.entrants[entrant].name.clone())).or_default();
                *matches = next.max(*matches);
            }
        }
        self.0 = all.into_iter().collect();
    }
}
