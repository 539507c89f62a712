//! A student's commands.

mod check;
mod compare;
mod rerun;
mod starters;
mod tune;
mod venv;

use std::fs::File;

use rustix::process::Signal;

use crate::yard::{Running, Yard, wait_for};

/// Plays at random, but in a share of its matches it stalls for 90 s, and leaves a file to say so.
const STALLS: &str = "import time\n\
    def on_start(turn):\n    global stalls\n    stalls = turn.rng.random() < turn.params['stalls']\n\
    def act(turn):\n    if stalls:\n        open('stalled', 'w').close()\n        time.sleep(90)\n    \
    return turn.rng.choice(turn.legal)\n";

/// Runs a command until a bot stalls, presses Ctrl-C, and returns what it printed on both streams.
fn interrupt(yard: &Yard, words: &str) -> String {
    let printed = File::create(yard.path("printed")).unwrap();
    let mut command = yard.command(&format!("{words} --jobs 1 --sleep-ms 100000"));
    let mut run = Running(command.stdout(printed.try_clone().unwrap()).stderr(printed).spawn().unwrap());
    yard.await_scratch_file("stalled");
    run.signal(Signal::INT);
    assert_eq!(wait_for("its end", || run.0.try_wait().unwrap()).code(), Some(1));
    wait_for("the janitor", || {
        (yard.bot_processes().is_empty() && !yard.has_scratch_folders()).then_some(())
    });
    std::fs::read_to_string(yard.path("printed")).unwrap()
}
