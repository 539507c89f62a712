//! Who may have a match that was lost on time played again.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use tiltyard_core::ForfeitKind;

use crate::{Match, Plan, Results};

/// A bot that has lost this many second tries on time is simply slow.
const MOST_CONFIRMED: u32 = 3;
/// Without this, a bot could run out its clock whenever it was losing, and have another go.
const MOST_IN_ALL: u32 = 10;

/// For each entrant, the second tries that it has had, and how many of them it also lost on time.
pub struct SecondTries(Vec<[AtomicU32; 2]>);

impl SecondTries {
    pub fn new(plan: &Plan, stored: &Results) -> Self {
        let tries = Self(plan.entrants.iter().map(|_| Default::default()).collect());
        for game in plan.schedule() {
            if let Some(result) = stored.get(&game.key) {
                let late_again = result.forfeits.map(|kind| kind == Some(ForfeitKind::Timeout));
                tries.note(&game, result.second_try_for, late_again);
            }
        }
        tries
    }

    /// Whether a match in which these seats were late is to be played again.
    pub fn is_due(&self, game: &Match, late: [bool; 2]) -> bool {
        (0..2).any(|seat| {
            let [in_all, confirmed] = &self.0[game.seats[seat]];
            late[seat] && in_all.load(Relaxed) < MOST_IN_ALL && confirmed.load(Relaxed) < MOST_CONFIRMED
        })
    }

    /// Counts a second try against the seats that were late in the first.
    pub fn note(&self, game: &Match, late: [bool; 2], late_again: [bool; 2]) {
        for seat in (0..2).filter(|&seat| late[seat]) {
            let [in_all, confirmed] = &self.0[game.seats[seat]];
            in_all.fetch_add(1, Relaxed);
            confirmed.fetch_add(late_again[seat].into(), Relaxed);
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::schedule::tests::plan;

    #[test]
    fn second_tries_end_after_three_confirmed_or_ten_in_all() {
        for (late_again, expected) in [(true, 3), (false, 10)] {
            let plan = plan(2, 1);
            let (tries, game) = (SecondTries::new(&plan, &Results::new()), plan.schedule().next().unwrap());
            let another = || {
                tries
                    .is_due(&game, [true, false])
                    .then(|| tries.note(&game, [true, false], [late_again, false]))
            };
            assert_eq!(std::iter::from_fn(another).take(99).count(), expected);
            assert!(tries.is_due(&game, [false, true]) && !tries.is_due(&game, [false, false]));
        }
    }
}
