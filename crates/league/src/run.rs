//! Playing the matches that the store lacks.

use std::sync::mpsc::{self, Receiver, RecvTimeoutError};
use std::sync::{Mutex, PoisonError, RwLock};
use std::thread;
use std::time::Duration;

use serde::Serialize;
use tiltyard_core::{AnyGame, BadInput, ForfeitKind};
use tiltyard_referee::{Bot, Fixture, Played};
use tiltyard_sandbox::Sandbox;

use crate::rows::Finished;
use crate::second_tries::SecondTries;
use crate::{Estimate, Match, Plan, Results, Store, StoreError};

/// The least time between commits. Matches that end within it share one flush of the disk.
const COMMIT_GAP: Duration = Duration::from_millis(25);

/// The part of a tournament that is yet to be played.
pub struct Run<'a> {
    game: &'a dyn AnyGame,
    plan: &'a Plan,
    bots: &'a [Bot],
    bystanders: Vec<Bot>,
    stored: Results,
    second_tries: SecondTries,
    /// Every match shares this, but for a second try, which has it and so the machine alone.
    machine: RwLock<()>,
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
    pub names: [String; 2],
    /// What went wrong.
    pub reason: String,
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
        let second_tries = SecondTries::new(plan, &stored);
        let bystanders = bystanders.collect::<Result<_, _>>()?;
        let run = Self { game, plan, bots, bystanders, stored, second_tries, machine: RwLock::new(()) };
        // Options that do not fit the seats fail every match alike, so they are refused now.
        plan.schedule()
            .take(1)
            .try_for_each(|game| run.with_fixture(&game, |fixture| fixture.set_table().map(drop)))?;
        Ok(run)
    }

    /// What it may cost on this many threads.
    pub fn estimate(&self, jobs: usize) -> Estimate {
        let processes =
            |game: Match| game.seats.iter().filter(|&&entrant| !self.bots[entrant].is_stock()).count();
        let (matches, processes) =
            self.pending().fold((0, 0), |(count, sum), game| (count + 1, sum + processes(game)));
        Estimate::new(self.game.info(), self.plan.conditions.limits, matches, processes, jobs)
    }

    /// Plays the matches and stores each as it ends.
    ///
    /// `observe` is called several times a second, always between commits. It may end the process.
    pub fn play(
        self,
        sandbox: &Sandbox,
        store: &Store,
        jobs: usize,
        observe: impl FnMut(&Report),
    ) -> Result<Report, StoreError> {
        let pending = Mutex::new(self.pending());
        let next = || pending.lock().unwrap_or_else(PoisonError::into_inner).next();
        thread::scope(|scope| {
            let (sender, receiver) = mpsc::sync_channel(4096);
            for _ in 0..jobs {
                let (sender, next, run) = (sender.clone(), &next, &self);
                // A worker stops when the receiver has gone.
                scope.spawn(move || {
                    std::iter::from_fn(next).try_for_each(|game| sender.send(run.decide(sandbox, &game)).ok())
                });
            }
            drop(sender);
            commit_all(receiver, store, observe)
        })
    }

    fn pending(&self) -> impl Iterator<Item = Match> + Send {
        self.plan.schedule().filter(|game| !self.stored.contains_key(&game.key))
    }

    /// Plays a match, and again alone if it was lost on time: neighbours can slow a bot's memory.
    fn decide(&self, sandbox: &Sandbox, game: &Match) -> Result<Finished, UnplayedMatch> {
        let play = || match self.with_fixture(game, |fixture| fixture.play(sandbox)) {
            Ok(mut played) => {
                played.replay.seats[2..].iter_mut().for_each(|seat| seat.bystander = true);
                Ok(played)
            }
            Err(error) => {
                let names = game.seats.map(|entrant| self.bots[entrant].name.clone());
                Err(UnplayedMatch { names, reason: error.to_string() })
            }
        };
        let late = |played: &Played| {
            let kind = |seat: usize| played.replay.seats[seat].forfeit.as_ref().map(|lost| lost.kind);
            [0, 1].map(|seat| kind(seat) == Some(ForfeitKind::Timeout))
        };
        let shared = self.machine.read();
        let first = play()?;
        drop(shared);

        let is_due = || self.second_tries.is_due(game, late(&first));
        // It is asked again, since the bot may have had its last while this one waited.
        let Some(_alone) = is_due().then(|| self.machine.write()).filter(|_| is_due()) else {
            return Ok(Finished::new(game.key, &first, [false; 2]));
        };
        let second = play()?;
        self.second_tries.note(game, late(&first), late(&second));
        Ok(Finished::new(game.key, &second, late(&first)))
    }

    fn with_fixture<T>(&self, game: &Match, with: impl FnOnce(Fixture) -> T) -> T {
        let bots: Vec<&Bot> =
            game.seats.iter().map(|&entrant| &self.bots[entrant]).chain(&self.bystanders).collect();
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

fn commit_all(
    receiver: Receiver<Result<Finished, UnplayedMatch>>,
    store: &Store,
    mut observe: impl FnMut(&Report),
) -> Result<Report, StoreError> {
    let mut report = Report::default();
    loop {
        let first = match receiver.recv_timeout(4 * COMMIT_GAP) {
            Err(RecvTimeoutError::Disconnected) => break,
            received => received.ok(),
        };
        let mut batch = Vec::new();
        for outcome in first.into_iter().chain(receiver.try_iter()).take(4096) {
            match outcome {
                Ok(finished) => batch.push(finished),
                Err(unplayed) => report.unplayed.push(unplayed),
            }
        }
        if !batch.is_empty() {
            store.add(&batch)?;
            report.played += batch.len();
        }
        observe(&report);
        thread::sleep(COMMIT_GAP);
    }
    Ok(report)
}
