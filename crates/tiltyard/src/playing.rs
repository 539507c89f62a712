//! Playing many matches in front of a user, who may stop them.

use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, RecvTimeoutError};
use std::sync::{Arc, OnceLock};
use std::thread;
use std::time::Duration;

use anyhow::Result;
use signal_hook::consts::{SIGINT, SIGTERM};
use tiltyard_core::text::count;
use tiltyard_league::{Estimate, Local, Report, Run, Store, Venue};
use tiltyard_sandbox::Sandbox;

use crate::console::{Progress, tell};
use crate::show::units;

/// So few matches are soon over, and their table says what went wrong.
const WAIT_FOR_THE_END: usize = 100;

/// Plays a run on this machine.
pub fn play_all(run: Run, sandbox: &Sandbox, store: &Store, jobs: usize) -> Result<Report> {
    let fit = run.jobs_that_fit(jobs);
    let why = if fit < jobs { ", as every bot in a world may use its --memory-mb" } else { "" };
    play_at(run, &Local::new(sandbox, fit), store, why)
}

/// Says what the run may cost, and plays it. Ctrl-C ends the process between two commits.
/// `why` follows the number of matches at a time.
pub fn play_at(run: Run, venue: &dyn Venue, store: &Store, why: &str) -> Result<Report> {
    let jobs = venue.places();
    let Estimate { matches, most_matches, usual_time, worst_time, usual_bytes, worst_bytes } =
        run.estimate(jobs);
    if matches == 0 {
        return Ok(Report::default());
    }
    let about = if most_matches > matches { "About " } else { "" };
    tell(format_args!("{about}{} to play, {jobs} at a time{why}.", count(matches, "match", "matches")));
    if !worst_time.is_zero() {
        let (usual, worst) = (units::time(usual_time), units::time(worst_time));
        tell(format_args!("Time: about {usual} if every bot uses its whole clock; {worst} at worst."));
    }
    tell(format_args!("Disk: about {}; {} at worst.", units::bytes(usual_bytes), units::bytes(worst_bytes)));

    let stop = stop_flag()?;
    stop.store(false, Ordering::Relaxed);
    let progress = Progress::new("Playing", matches);
    let mut has_warned = false;
    let report = run.play(venue, store, |report| {
        // A game with a bug may fail them all, which is better known before the end.
        if let Some(first) = report.unplayed.first().filter(|_| !has_warned && matches > WAIT_FOR_THE_END) {
            has_warned = true;
            progress.tell(format_args!("warning: a match is unplayed: {}", first.reason));
        }
        progress.set(matches.min(report.played + report.unplayed.len()));
        if stop.load(Ordering::Relaxed) {
            progress.clear();
            let played = count(report.played, "match", "matches");
            tell(format_args!(
                "Stopped after {played}. Nothing stored is lost: the same command goes on from here."
            ));
            // The bots end with this process, and matches in progress are not scored.
            std::process::exit(1);
        }
    });
    stop.store(true, Ordering::Relaxed);
    Ok(report?)
}

/// Does some work. At Ctrl-C, whatever that is in the middle of, `last_words` keeps what has been done,
/// and the process ends.
pub fn unless_stopped<T>(
    work: impl FnOnce() -> T,
    last_words: impl FnOnce() -> Result<()> + Send,
) -> Result<T> {
    let (stop, (working, done)) = (stop_flag()?, mpsc::channel::<()>());
    stop.store(false, Ordering::Relaxed);
    let result = thread::scope(|scope| {
        scope.spawn(move || {
            while done.recv_timeout(Duration::from_millis(20)) == Err(RecvTimeoutError::Timeout) {
                if stop.load(Ordering::Relaxed) {
                    tell(last_words().map_or_else(
                        |error| format!("error: {error:#}"),
                        |()| "error: stopped before the end".into(),
                    ));
                    std::process::exit(1);
                }
            }
        });
        let _working = working;
        work()
    });
    stop.store(true, Ordering::Relaxed);
    Ok(result)
}

/// A signal raises this flag, and is obeyed at once if it is already up.
pub fn stop_flag() -> Result<&'static AtomicBool> {
    static STOP: OnceLock<Arc<AtomicBool>> = OnceLock::new();
    if STOP.get().is_none() {
        for signal in [SIGINT, SIGTERM] {
            signal_hook::flag::register_conditional_default(signal, STOP.get_or_init(Arc::default).clone())?;
            signal_hook::flag::register(signal, STOP.get_or_init(Arc::default).clone())?;
        }
    }
    Ok(STOP.get_or_init(Arc::default))
}
