//! Where matches are played.

use std::borrow::Borrow;
use std::sync::{Condvar, Mutex, MutexGuard, PoisonError};

use tiltyard_referee::{Fixture, Played, Unplayed};
use tiltyard_sandbox::Sandbox;

/// A place that plays matches. It knows no plan, so any number of runs may share it, in turn or at once.
pub trait Venue: Sync {
    /// How many matches it can play at once, which is one or more. That may change at any time.
    fn places(&self) -> usize;

    /// How many calls of [`play`](Self::play) keep those places busy.
    fn appetite(&self) -> usize {
        self.places()
    }

    /// Waits for a place, and plays one match there.
    fn play(&self, fixture: &Fixture, company: Company) -> Result<Played, Unplayed>;
}

/// What else a machine may play during a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Company {
    /// Other matches.
    Shared,
    /// Nothing.
    Alone,
}

/// This machine, through a [`Sandbox`] that is owned, borrowed or in an `Arc`.
pub struct Local<S> {
    sandbox: S,
    gate: Gate,
}

impl<S> Local<S> {
    /// It plays at most `jobs` matches at once, however many are asked of it.
    pub fn new(sandbox: S, jobs: usize) -> Self {
        Self { sandbox, gate: Gate::new(jobs.max(1)) }
    }
}

impl<S: Borrow<Sandbox> + Sync> Venue for Local<S> {
    fn places(&self) -> usize {
        self.gate.places
    }

    fn play(&self, fixture: &Fixture, company: Company) -> Result<Played, Unplayed> {
        let _pass = self.gate.enter(if company == Company::Alone { self.gate.places } else { 1 });
        fixture.play(self.sandbox.borrow())
    }
}

/// Hands out places in the order of asking, so that neither a match that needs them all nor a second run starves.
struct Gate {
    places: usize,
    counts: Mutex<Counts>,
    freed: Condvar,
}

/// Places since the start.
#[derive(Default)]
struct Counts {
    asked: u64,
    returned: u64,
}

struct Pass<'a>(&'a Gate, usize);

impl Gate {
    fn new(places: usize) -> Self {
        Self { places, counts: Mutex::default(), freed: Condvar::new() }
    }

    fn enter(&self, places: usize) -> Pass<'_> {
        let mut counts = self.counts();
        counts.asked += places as u64;
        let last = counts.asked;
        drop(self.freed.wait_while(counts, |counts| last > counts.returned + self.places as u64));
        Pass(self, places)
    }

    fn counts(&self) -> MutexGuard<'_, Counts> {
        self.counts.lock().unwrap_or_else(PoisonError::into_inner)
    }
}

impl Drop for Pass<'_> {
    fn drop(&mut self) {
        self.0.counts().returned += self.1 as u64;
        self.0.freed.notify_all();
    }
}

#[cfg(test)]
mod tests {
    use std::sync::atomic::{AtomicUsize, Ordering::SeqCst};
    use std::thread;

    use super::Gate;

    #[test]
    fn no_more_places_are_taken_than_there_are() {
        let (gate, taken) = (&Gate::new(3), &AtomicUsize::new(0));
        thread::scope(|scope| {
            for places in [1, 1, 1, 1, 1, 3, 3] {
                scope.spawn(move || {
                    for _ in 0..50 {
                        let _pass = gate.enter(places);
                        assert!(taken.fetch_add(places, SeqCst) + places <= 3);
                        thread::yield_now();
                        taken.fetch_sub(places, SeqCst);
                    }
                });
            }
        });
    }
}
