//! A place to play on, for the commands that come after a tournament.

use anyhow::{Context, Result, anyhow};
use tiltyard_core::AnyGame;
use tiltyard_grading::{Arena, Contest};
use tiltyard_league::Conditions;

use crate::arguments::{Code, Machine, workshop};
use crate::console::Progress;
use crate::playing::play_all;
use crate::{desk, finder};

/// The game of some contests, of which there is at least one.
pub fn game_of(contests: &[Contest]) -> Result<&'static dyn AnyGame> {
    let Conditions { game, options, .. } = &contests[0].plan.conditions;
    finder::stored(game, options).with_context(|| contests[0].folder.display().to_string())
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
    // Either failure matters only if there is a match to play.
    let venv = desk::venv(&contests[0].store, &contests[0].folder, machine.venv.venv.as_deref());
    let tools = sandbox.and_then(|sandbox| Ok((sandbox, venv?))).map_err(|why| why.to_string());
    let private = contests.iter().filter_map(|contest| contest.folder.canonicalize().ok()).collect();
    let workshop = tools
        .as_ref()
        .map(|(sandbox, venv)| (sandbox, workshop(sandbox).with_venv(venv.clone()).keeping_private(private)));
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
