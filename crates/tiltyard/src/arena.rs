//! A place to play on, for the commands that come after a tournament.

use anyhow::{Result, anyhow};
use tiltyard_core::AnyGame;
use tiltyard_grading::{Arena, Contest};

use crate::arguments::{Code, Machine, workshop};
use crate::console::Progress;
use crate::playing::play_all;

/// The game of some contests, of which there is at least one.
pub fn game_of(contests: &[Contest]) -> Result<&'static dyn AnyGame> {
    tiltyard_catalog::find(&contests[0].plan.conditions.game).map_err(|error| anyhow!("{error}"))
}

/// Does some work that may call for more matches of these contests.
pub fn with_arena<T>(
    contests: &mut [Contest],
    machine: &Machine,
    work: impl FnOnce(&mut [Contest], &Arena) -> Result<T>,
) -> Result<T> {
    let (game, conditions) = (game_of(contests)?, &contests[0].plan.conditions);
    let sandbox = match (conditions.sandboxed, machine.no_sandbox) {
        (true, true) => Err(anyhow!(
            "the tournament was played in the sandbox, as all that counts must be: leave out --no-sandbox"
        )),
        (false, false) => {
            Err(anyhow!("the tournament was played without the sandbox: give --no-sandbox here too"))
        }
        _ => machine.sandbox(Code::OtherPeoples),
    };
    let sandbox = sandbox.map_err(|why| why.to_string());
    let private = contests.iter().filter_map(|contest| contest.folder.canonicalize().ok()).collect();
    let workshop = sandbox.as_ref().map(|sandbox| (sandbox, workshop(sandbox).keeping_private(private)));
    let jobs = machine.jobs(2, conditions.limits.memory_mb);
    let arena = Arena {
        game,
        tools: workshop.as_ref().map(|(sandbox, workshop)| (*sandbox, workshop)).map_err(|why| why.as_str()),
        jobs,
        play: &|run, sandbox, store| play_all(run, sandbox, store, jobs),
        progress: &|what, steps| {
            let progress = Progress::new(what, steps);
            Box::new(move || progress.add_one())
        },
    };
    work(contests, &arena)
}
