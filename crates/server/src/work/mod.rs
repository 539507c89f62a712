//! What goes on between requests, each kind of work on threads of its own.

mod bouts;
mod challenges;
mod checks;
mod finalists;
pub mod finals;
mod forge;
mod ladder;
mod pairing;

use std::collections::HashSet;
use std::io;
use std::panic::{AssertUnwindSafe, catch_unwind};
use std::sync::atomic::Ordering::Relaxed;
use std::sync::{Condvar, Mutex};
use std::thread;
use std::time::{Duration, Instant};

pub use self::bouts::Player;
pub use self::challenges::Challenges;
pub use self::finalists::Finalists;
pub use self::finals::Finals;
pub use self::forge::Forge;
pub use self::ladder::{Ladder, Place};
use crate::app::App;
use crate::error::Result;
use crate::lock;

/// The longest that idle work waits before it looks again.
const NAP: Duration = Duration::from_secs(1);
/// The wait after a failure of the host's.
const RESPITE: Duration = Duration::from_secs(5);
const BETWEEN_CHORES: Duration = Duration::from_secs(600);
#[cfg(target_os = "linux")]
const NICENESS: i32 = 5;
const MOST_PLAYERS: usize = 512;

/// Wakes idle work.
#[derive(Default)]
pub struct Bell {
    rings: Mutex<u64>,
    rung: Condvar,
}

impl Bell {
    pub fn ring(&self) {
        *lock(&self.rings) += 1;
        self.rung.notify_all();
    }
}

pub fn start(app: &'static App) -> io::Result<()> {
    let checking: &Mutex<HashSet<_>> = Box::leak(Box::default());
    for _ in 0..app.setup.jobs {
        keep_at(app, "checking an upload", move || checks::check_next(app, checking))?;
    }
    keep_at(app, "holding the final", move || app.finals.hold_if_due(app))?;
    keep_at(app, "ranking the ladder", move || app.ladder.catch_up(app).map(|()| false))?;

    let mut chores_due = Instant::now();
    keep_at(app, "tidying up", move || {
        sweep(app)?;
        if Instant::now() >= chores_due {
            chores_due = Instant::now() + BETWEEN_CHORES;
            checks::retry_waiting(app)?;
            app.ladder.prune(app)?;
        }
        Ok(false)
    })?;

    // Workers may join at any time.
    let mut players = 0;
    keep_at(app, "starting players", move || {
        while players < app.setup.venue.appetite().min(MOST_PLAYERS) {
            let mut ladder_first = false;
            keep_at(app, "playing a match", move || {
                ladder_first = !ladder_first;
                Ok(ladder_first && app.ladder.play_next(app)?
                    || app.challenges.play_next(app)?
                    || app.ladder.play_next(app)?)
            })?;
            players += 1;
        }
        Ok(false)
    })
}

/// Starts a thread that takes one step after another. A step says whether it found anything to do.
fn keep_at(
    app: &'static App,
    doing: &'static str,
    mut step: impl FnMut() -> Result<bool> + Send + 'static,
) -> io::Result<()> {
    let Bell { rings, rung } = &app.bell;
    let work = move || {
        // Pages come first. On Linux this is for one thread and the bots that it starts, whose clocks count only CPU time.
        #[cfg(target_os = "linux")]
        let _ = rustix::process::setpriority_process(None, NICENESS);
        while !app.is_stopping() {
            let before = *lock(rings);
            match catch_unwind(AssertUnwindSafe(&mut step)) {
                Ok(Ok(true)) => {}
                Ok(Ok(false)) => drop(rung.wait_timeout_while(lock(rings), NAP, |now| *now == before)),
                Ok(Err(error)) => {
                    app.metrics.note_failure(doing, error);
                    thread::sleep(RESPITE);
                }
                // A server that seems well but plays nothing is worse than one that is restarted.
                Err(_) => {
                    app.metrics.note_failure(doing, "a panic");
                    app.has_failed.store(true, Relaxed);
                    app.stop.store(true, Relaxed);
                }
            }
        }
    };
    thread::Builder::new().stack_size(8 << 20).spawn(work).map(drop)
}

/// Removes the copies of what was erased.
fn sweep(app: &App) -> Result<()> {
    let unswept = app.records.read(|book| book.term())?.unswept;
    if unswept == 0 {
        return Ok(());
    }
    app.finals.discard(app)?;
    app.forge.empty_cache(&app.setup)?;
    if app.records.flush()? {
        app.records.write(|book| book.change_term(|term| term.unswept -= unswept))?;
    }
    Ok(())
}
