//! Which of two entrants did better in some matches.

use std::cmp::Ordering;

use crate::matchmaker::Match;
use crate::{Results, Stored};

/// The matches with their results, if all are stored.
pub fn played<'a>(matches: &[Match], results: &'a Results) -> Option<Vec<(Match, &'a Stored)>> {
    matches.iter().map(|&game| Some((game, results.get(&game.key)?))).collect()
}

/// An entrant's 1, 0.5 or 0 from one match, or from the two of a game with unequal roles. There is
/// none if both forfeited throughout.
pub fn score(entrant: usize, legs: &[(Match, &Stored)]) -> Option<f32> {
    let was_contested = legs.iter().flat_map(|(_, stored)| &stored.seats).any(|seat| seat.forfeit.is_none());
    was_contested.then(|| match compare(entrant, legs) {
        Ordering::Greater => 1.0,
        Ordering::Equal => 0.5,
        Ordering::Less => 0.0,
    })
}

/// An entrant against its rival, by the sums of the game's own scores and then of its tiebreaks.
/// Over several matches forfeits come first, or crashing in one's weaker role could pay.
pub fn compare(entrant: usize, legs: &[(Match, &Stored)]) -> Ordering {
    let mut leads = Vec::new();
    for (leg, stored) in legs {
        for (&seated, seat) in leg.seats.iter().zip(&stored.seats) {
            let sign = if seated == entrant { 1.0 } else { -1.0 };
            let finished = f64::from(legs.len() == 1 || seat.forfeit.is_none());
            for (index, value) in [&finished, &seat.score].into_iter().chain(&seat.tiebreaks).enumerate() {
                leads.resize(leads.len().max(index + 1), 0.0);
                leads[index] += sign * value;
            }
        }
    }
    let first_lead = leads.into_iter().find(|lead: &f64| lead.abs() > 1e-9);
    first_lead.map_or(Ordering::Equal, |lead| lead.total_cmp(&0.0))
}
