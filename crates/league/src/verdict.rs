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
    let seats = legs.iter().flat_map(|(leg, stored)| leg.seats.iter().zip(&stored.seats));
    weigh(seats.map(|(&seated, seat)| {
        let finished = f64::from(legs.len() == 1 || seat.forfeit.is_none());
        (seated == entrant, [finished, seat.score].into_iter().chain(seat.tiebreaks.iter().copied()))
    }))
}

/// Adds up lists of figures, each marked as one's own or the rival's. The first sums that differ decide.
pub fn weigh(lists: impl IntoIterator<Item = (bool, impl IntoIterator<Item = f64>)>) -> Ordering {
    let mut leads = Vec::new();
    for (is_own, figures) in lists {
        for (index, figure) in figures.into_iter().enumerate() {
            leads.resize(leads.len().max(index + 1), 0.0);
            leads[index] += if is_own { figure } else { -figure };
        }
    }
    let first_lead = leads.into_iter().find(|lead: &f64| lead.abs() > 1e-9);
    first_lead.map_or(Ordering::Equal, |lead| lead.total_cmp(&0.0))
}
