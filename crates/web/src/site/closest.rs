//! The games for the projector: the closest between the best bots.

use std::cmp::Reverse;
use std::collections::HashSet;

use tiltyard_core::{Replay, rerun};
use tiltyard_league::{Heat, Key, Leg};

use super::Site;
use super::edition::Edition;
use crate::Failure;

/// Only these places of each table are shown playing, and never its lower half.
const TOP: usize = 6;
/// How many of their matches are played through to judge them.
const CANDIDATES: usize = 40;
const SHOWN: usize = 3;

impl Site {
    /// The closest last, and no two between the same bots.
    pub(super) fn closest(&self, edition: &Edition) -> Result<Vec<Key>, Failure> {
        if !edition.standings.heats.is_empty() {
            return Ok(closest_heats(&edition.standings.heats));
        }
        let role = |&entrant: &usize| &edition.plan.entrants[entrant].role;
        let tables = edition.order.chunk_by(|a, b| role(a) == role(b));
        let top: Vec<usize> = tables
            .flat_map(|table| table.iter().take(table.len().div_ceil(2).clamp(2, TOP)))
            .copied()
            .filter(|&entrant| edition.bots[entrant].row.rank > 0)
            .collect();
        let mut pairings: Vec<Vec<&Leg>> = Vec::new();
        for (place, &entrant) in top.iter().enumerate() {
            pairings.extend(top[..place].iter().map(|&rival| {
                let legs = edition
                    .meetings(entrant)
                    .filter(|meeting| meeting.rival == rival)
                    .flat_map(|meeting| meeting.legs);
                legs.filter(|leg| leg.forfeits == [None; 2]).collect()
            }));
        }
        let in_turn =
            (0..CANDIDATES).flat_map(|round| pairings.iter().filter_map(move |legs| legs.get(round)));
        let mut judged = Vec::new();
        for &leg in in_turn.take(CANDIDATES) {
            judged.push((self.suspense(&self.replay(edition, leg.key)?)?, leg));
        }
        judged.sort_by_key(|(suspense, _)| Reverse(*suspense));
        let mut pairs = HashSet::new();
        judged.retain(|(_, Leg { seats: [a, b], .. })| pairs.insert([a.min(b), a.max(b)]));
        Ok(judged.into_iter().take(SHOWN).map(|(_, leg)| leg.key).rev().collect())
    }

    /// Whether somebody won, and how late in the match, in thousandths, the loser was last level or
    /// ahead. For a draw, it is how often the lead changed.
    fn suspense(&self, replay: &Replay) -> Result<(bool, usize), Failure> {
        let mut gaps = Vec::new();
        rerun(self.game, replay, |table| {
            if let Some([first, second, ..]) = table.standings().as_deref() {
                gaps.push(first - second);
            }
        })?;
        let [winner] = replay.leaders()[..] else {
            gaps.retain(|&gap| gap != 0.0);
            return Ok((false, gaps.windows(2).filter(|pair| pair[0] * pair[1] < 0.0).count()));
        };
        let last_doubt = gaps.iter().rposition(|&gap| if winner == 0 { gap <= 0.0 } else { gap >= 0.0 });
        Ok((true, last_doubt.map_or(0, |frame| 1000 * frame / gaps.len())))
    }
}

/// Those with the least between the first two, the closest last.
fn closest_heats(heats: &[Heat]) -> Vec<Key> {
    let margin = |heat: &Heat| Some((heat.placings[0].score - heat.placings.get(1)?.score, heat.key));
    let mut margins: Vec<(f64, Key)> = heats.iter().filter_map(margin).collect();
    margins.sort_by(|a, b| a.0.total_cmp(&b.0));
    margins.into_iter().take(SHOWN).map(|(_, key)| key).rev().collect()
}
