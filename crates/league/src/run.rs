//! Playing the matches that the store lacks.

use std::collections::HashSet;
use std::io;
use std::sync::atomic::{AtomicUsize, Ordering::Relaxed};
use std::sync::mpsc::{self, Receiver, RecvTimeoutError, SyncSender};
use std::sync::{Mutex, PoisonError};
use std::thread::{self, Scope};
use std::time::Duration;

use serde::Serialize;
use tiltyard_core::{AnyGame, BadInput, ForfeitKind, Seating};
use tiltyard_referee::{Bot, Fixture, Played};

use crate::estimate::Load;
use crate::rows::Finished;
use crate::second_tries::SecondTries;
use crate::{Company, Estimate, Key, Lineup, Plan, Results, Schedule, Store, StoreError, Venue};

/// The least time between commits. Matches that end within it share one flush of the disk.
const COMMIT_GAP: Duration = Duration::from_millis(25);
/// The most matches in one commit.
const BATCH: usize = 4096;

type Outcome = Result<Finished, UnplayedMatch>;

/// The part of a tournament that is yet to be played.
pub struct Run<'a> {
    game: &'a dyn AnyGame,
    plan: &'a Plan,
    bots: &'a [Bot],
    bystanders: Vec<Bot>,
    stored: Results,
    schedule: Schedule<'a>,
    /// The matches that the host has failed in this run.
    failed: HashSet<Key>,
    second_tries: SecondTries,
    /// Whether all was stored at the start. To find that out takes a look at every match, so it is done once.
    was_complete: bool,
}

/// What a run has done so far.
#[derive(Debug, Default)]
pub struct Report {
    /// The matches that it has played and stored.
    pub played: usize,
    /// The matches that the host failed.
    pub unplayed: Vec<UnplayedMatch>,
}

/// A match that the host failed at every try.
#[derive(Debug, Serialize)]
pub struct UnplayedMatch {
    /// Its entrants, by seat.
    pub names: Vec<String>,
    /// What went wrong.
    pub reason: String,
    #[serde(skip)]
    key: Key,
}

impl<'a> Run<'a> {
    /// The rest of a plan, given its entrants' bots in the same order, and what is stored.
    pub fn new(
        game: &'a dyn AnyGame,
        plan: &'a Plan,
        bots: &'a [Bot],
        stored: Results,
    ) -> Result<Self, BadInput> {
        let bystanders =
            game.info().bystanders().iter().map(|name| game.choose_stock(name, &[]).map(Bot::stock));
        let bystanders = bystanders.collect::<Result<_, _>>()?;
        let schedule = Schedule::new(plan, &stored);
        let second_tries = SecondTries::new(&schedule, &stored);
        let was_complete = schedule.lineups().all(|game| game.result(&stored).is_some());
        let failed = HashSet::new();
        let run = Self { game, plan, bots, bystanders, stored, schedule, failed, second_tries, was_complete };
        // Options that do not fit the seats fail every match alike, so they are refused now.
        if let Some(game) = run.first_pending().into_iter().max_by_key(|game| game.seats.len()) {
            run.with_fixture(&game, |fixture| fixture.set_table().map(drop))?;
        }
        Ok(run)
    }

    /// How many of its matches to play at once. `jobs` allows for the memory of two bots in each.
    pub fn jobs_that_fit(&self, jobs: usize) -> usize {
        let crowd =
            self.first_pending().iter().map(|game| self.processes(game)).max().filter(|&most| most > 2);
        let each = crowd.map(|crowd| (crowd as u64 * u64::from(self.plan.conditions.limits.memory_mb)) << 20);
        let room = each.and_then(|each| tiltyard_sandbox::available_memory()?.checked_div(each));
        room.map_or(jobs, |room| jobs.min(room.max(1) as usize))
    }

    /// What it may cost on this many threads.
    pub fn estimate(&self, jobs: usize) -> Estimate {
        let known = self.pending().fold(Load::default(), |load, game| Load {
            matches: load.matches + 1,
            seats: load.seats + game.seats.len(),
            processes: load.processes + self.processes(&game),
        });
        let programs = self.bots.iter().filter(|bot| !bot.is_stock()).count();
        let with = |later: usize| Load {
            matches: known.matches + later,
            seats: known.seats + 2 * later,
            processes: known.processes + (2 * later * programs).div_ceil(self.bots.len().max(1)),
        };
        let later = self.schedule.course.later;
        Estimate::new(
            self.game.info(),
            self.plan.conditions.limits,
            with(later.about),
            with(later.at_most),
            jobs,
        )
    }

    /// Plays the matches and stores each as it ends, then those that their results call for, and so on.
    ///
    /// `observe` is called several times a second, always between commits. It may end the process.
    pub fn play(
        mut self,
        venue: &dyn Venue,
        store: &Store,
        mut observe: impl FnMut(&Report),
    ) -> Result<Report, StoreError> {
        let mut report = Report::default();
        loop {
            // A round robin needs none of its own results, and may have millions.
            let (is_open, mut news) = (self.schedule.is_open(), Vec::new());
            self.play_pending(venue, |outcomes| {
                let mut batch = Vec::new();
                for outcome in outcomes {
                    match outcome {
                        Ok(finished) => batch.push(finished),
                        Err(unplayed) => report.unplayed.push(unplayed),
                    }
                }
                if !batch.is_empty() {
                    store.add(&batch)?;
                    report.played += batch.len();
                }
                news.extend(batch.into_iter().filter(|_| is_open).map(|game| (game.key, game.stored)));
                observe(&report);
                Ok(())
            })?;
            if news.is_empty() {
                return Ok(report);
            }
            self.stored.extend(news);
            self.failed = report.unplayed.iter().map(|game| game.key).collect();
            self.schedule = Schedule::new(self.plan, &self.stored);
        }
    }

    /// Plays the matches that are known now. `commit` gets those that have ended, if any, at short intervals.
    fn play_pending(
        &self,
        venue: &dyn Venue,
        commit: impl FnMut(Vec<Outcome>) -> Result<(), StoreError>,
    ) -> Result<(), StoreError> {
        let pending = Mutex::new(self.pending());
        let next = || pending.lock().unwrap_or_else(PoisonError::into_inner).next();
        let crew = Crew { run: self, venue, next: &next, size: AtomicUsize::new(1) };
        thread::scope(|scope| {
            let (sender, receiver) = mpsc::sync_channel(BATCH);
            crew.add_thread(scope, sender).expect("the system has room for one thread");
            in_batches(receiver).try_for_each(commit)
        })
    }

    fn pending(&self) -> impl Iterator<Item = Lineup> + Send {
        let is_pending =
            |game: &Lineup| game.result(&self.stored).is_none() && !self.failed.contains(&game.key);
        self.schedule.lineups().take_while(|_| !self.was_complete).filter(is_pending)
    }

    /// Enough of the pending matches to have the largest among them: a melee's, which come first, or any one.
    fn first_pending(&self) -> Vec<Lineup> {
        self.pending().take(self.schedule.course.worlds.len().max(1)).collect()
    }

    fn processes(&self, game: &Lineup) -> usize {
        game.entrants().filter(|&entrant| !self.bots[entrant].is_stock()).count()
    }

    /// Plays a match, and again alone if it was lost on time: neighbours can slow a bot's memory.
    fn decide(&self, venue: &dyn Venue, game: &Lineup) -> Outcome {
        let entrants = game.seats.len();
        let play = |company| match self.with_fixture(game, |fixture| venue.play(&fixture, company)) {
            Ok(mut played) => {
                played.replay.seats[entrants..].iter_mut().for_each(|seat| seat.bystander = true);
                Ok(played)
            }
            Err(error) => {
                let names = game.entrants().map(|entrant| self.bots[entrant].name.clone()).collect();
                Err(UnplayedMatch { names, reason: error.to_string(), key: game.key })
            }
        };
        let late = |played: &Played| -> Vec<bool> {
            let forfeits = played.replay.seats[..entrants].iter().map(|seat| seat.forfeit.as_ref());
            forfeits.map(|lost| lost.is_some_and(|lost| lost.kind == ForfeitKind::Timeout)).collect()
        };
        let first = play(Company::Shared)?;
        let was_late = late(&first);
        let Some(second_try) = self.second_tries.grant(game, &was_late) else {
            return Ok(Finished::new(game.key, &first, &vec![false; entrants]));
        };
        let second = play(Company::Alone)?;
        second_try.note(&late(&second));
        Ok(Finished::new(game.key, &second, &was_late))
    }

    fn with_fixture<T>(&self, game: &Lineup, with: impl FnOnce(Fixture) -> T) -> T {
        let most = if let Seating::Crowd { most, .. } = self.game.info().seating { most } else { 2 };
        let entrants = game.entrants().map(|entrant| &self.bots[entrant]);
        let bystanders = self.bystanders.iter().take(most.saturating_sub(game.seats.len()));
        let bots: Vec<&Bot> = entrants.chain(bystanders).collect();
        let conditions = &self.plan.conditions;
        with(Fixture {
            game: self.game,
            options: &conditions.options,
            limits: conditions.limits,
            seed: game.seed,
            bots: &bots,
        })
    }
}

/// The threads of a run, each of which has one match at the venue.
struct Crew<'a> {
    run: &'a Run<'a>,
    venue: &'a dyn Venue,
    next: &'a (dyn Fn() -> Option<Lineup> + Sync),
    size: AtomicUsize,
}

impl Crew<'_> {
    /// A thread that finds a match starts another while the venue wants more, since a venue can grow.
    /// Each stops when the receiver has gone.
    fn add_thread<'scope>(
        &'scope self,
        scope: &'scope Scope<'scope, '_>,
        sender: SyncSender<Outcome>,
    ) -> io::Result<()> {
        let work = move || {
            std::iter::from_fn(self.next).try_for_each(|game| {
                let wanted = self.venue.appetite();
                if self
                    .size
                    .fetch_update(Relaxed, Relaxed, |size| (size < wanted).then_some(size + 1))
                    .is_ok()
                {
                    // If the system allows no more, those that there are play all the matches.
                    let _ = self.add_thread(scope, sender.clone());
                }
                sender.send(self.run.decide(self.venue, &game)).ok()
            })
        };
        thread::Builder::new().spawn_scoped(scope, work).map(drop)
    }
}

/// What has arrived at short intervals, even if that is nothing, until the last sender has gone.
fn in_batches(receiver: Receiver<Outcome>) -> impl Iterator<Item = Vec<Outcome>> {
    let mut gap = Duration::ZERO;
    std::iter::from_fn(move || {
        thread::sleep(std::mem::replace(&mut gap, COMMIT_GAP));
        let first = match receiver.recv_timeout(4 * COMMIT_GAP) {
            Err(RecvTimeoutError::Disconnected) => return None,
            received => received.ok(),
        };
        Some(first.into_iter().chain(receiver.try_iter()).take(BATCH).collect())
    })
}
