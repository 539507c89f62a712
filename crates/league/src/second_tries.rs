//! Who may have a match that was lost on time played again.

use std::sync::{Mutex, MutexGuard, PoisonError};

use tiltyard_core::ForfeitKind;

use crate::{Lineup, Results, Schedule};

/// A bot that has lost this many second tries on time is simply slow.
const MOST_CONFIRMED: u32 = 3;
/// Without this, a bot could run out its clock whenever it was losing, and have another go.
const MOST_IN_ALL: u32 = 10;

/// The second tries that each entrant has had.
pub struct SecondTries(Vec<Mutex<Tally>>);

#[derive(Clone, Default)]
struct Tally {
    in_all: u32,
    /// Those that it also lost on time.
    confirmed: u32,
}

/// A second try in progress: the seats that were late, with their entrants' tallies.
pub struct SecondTry<'a>(Vec<(usize, MutexGuard<'a, Tally>)>);

impl SecondTries {
    pub fn new(schedule: &Schedule, stored: &Results) -> Self {
        let mut tallies = vec![Tally::default(); schedule.plan.entrants.len()];
        let has_any = stored.values().flat_map(|game| &game.seats).any(|seat| seat.retried);
        for game in schedule.lineups().take_while(|_| has_any) {
            let seats = game.seats.iter().zip(game.result(stored).unwrap_or_default());
            for (entrant, seat) in seats.filter(|(_, seat)| seat.retried) {
                entrant.inspect(|&entrant| tallies[entrant].note(seat.forfeit == Some(ForfeitKind::Timeout)));
            }
        }
        Self(tallies.into_iter().map(Mutex::new).collect())
    }

    /// A second try of a match in which these seats were late, if one is due. It waits for any that
    /// those entrants are having, which may be their last.
    pub fn grant(&self, game: &Lineup, late: &[bool]) -> Option<SecondTry<'_>> {
        let mut seats: Vec<(usize, usize)> =
            game.entrants().enumerate().filter(|&(seat, _)| late[seat]).collect();
        // Locks that are taken in one order cannot deadlock.
        seats.sort_by_key(|&(_, entrant)| entrant);
        let lock = |entrant: usize| self.0[entrant].lock().unwrap_or_else(PoisonError::into_inner);
        let held: Vec<_> = seats.into_iter().map(|(seat, entrant)| (seat, lock(entrant))).collect();
        let is_due =
            held.iter().any(|(_, tally)| tally.in_all < MOST_IN_ALL && tally.confirmed < MOST_CONFIRMED);
        is_due.then_some(SecondTry(held))
    }
}

impl SecondTry<'_> {
    /// Counts it against those that were late in the first, given which seats were late in it.
    pub fn note(self, late: &[bool]) {
        self.0.into_iter().for_each(|(seat, mut tally)| tally.note(late[seat]));
    }
}

impl Tally {
    fn note(&mut self, late_again: bool) {
        self.in_all += 1;
        self.confirmed += u32::from(late_again);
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
            let another =
                || tries.grant(&game, &[true, false]).map(|second| second.note(&[late_again, false]));
            assert_eq!(std::iter::from_fn(another).take(99).count(), expected);
            assert!(
                tries.grant(&game, &[false, true]).is_some() && tries.grant(&game, &[false, false]).is_none()
            );
        }
    }
}
