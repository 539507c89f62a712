//! Who may have a match that was lost on time played again.

use std::sync::atomic::{AtomicU32, Ordering::Relaxed};

use tiltyard_core::ForfeitKind;

use crate::{Lineup, Results, Schedule};

/// A bot that has lost this many second tries on time is simply slow.
const MOST_CONFIRMED: u32 = 3;
/// Without this, a bot could run out its clock whenever it was losing, and have another go.
const MOST_IN_ALL: u32 = 10;

/// For each entrant, the second tries that it has had, and how many of them it also lost on time.
pub struct SecondTries(Vec<[AtomicU32; 2]>);

impl SecondTries {
    pub fn new(schedule: &Schedule, stored: &Results) -> Self {
        let tries = Self(schedule.plan.entrants.iter().map(|_| Default::default()).collect());
        for game in schedule.lineups() {
            let seats = game.seats.iter().zip(game.result(stored).unwrap_or_default());
            for (entrant, seat) in seats.filter(|(_, seat)| seat.retried) {
                entrant.inspect(|&entrant| tries.note(entrant, seat.forfeit == Some(ForfeitKind::Timeout)));
            }
        }
        tries
    }

    /// Whether a match in which these seats were late is to be played again.
    pub fn is_due(&self, game: &Lineup, late: &[bool]) -> bool {
        game.entrants().zip(late).any(|(entrant, &late)| {
            let [in_all, confirmed] = &self.0[entrant];
            late && in_all.load(Relaxed) < MOST_IN_ALL && confirmed.load(Relaxed) < MOST_CONFIRMED
        })
    }

    /// Counts a second try against an entrant that was late in the first.
    pub fn note(&self, entrant: usize, late_again: bool) {
        let [in_all, confirmed] = &self.0[entrant];
        in_all.fetch_add(1, Relaxed);
        confirmed.fetch_add(late_again.into(), Relaxed);
    }
}

#[cfg(test)]
mod tests {
    use super::*;
    use crate::plan::tests::plan;

    #[test]
    fn second_tries_end_after_three_confirmed_or_ten_in_all() {
        for (late_again, expected) in [(true, 3), (false, 10)] {
            let (plan, results) = (plan(2, 1), Results::new());
            let schedule = Schedule::new(&plan, &results);
            let (tries, game) = (SecondTries::new(&schedule, &results), schedule.lineups().next().unwrap());
            let another = || {
                tries.is_due(&game, &[true, false]).then(|| tries.note(game.seats[0].unwrap(), late_again))
            };
            assert_eq!(std::iter::from_fn(another).take(99).count(), expected);
            assert!(tries.is_due(&game, &[false, true]) && !tries.is_due(&game, &[false, false]));
        }
    }
}
