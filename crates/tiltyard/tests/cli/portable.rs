//! The fall-back that Windows and macOS use, which `TILTYARD_PORTABLE` chooses here.

use std::fs;
use std::process::{Command, Stdio};

use rustix::process::Signal;
use serde_json::{Value, json};
use tiltyard_core::Replay;

use crate::yard::{Ran, Running, Yard, assert_contains, column, forfeit, wait_for};

fn portable(yard: &Yard, words: &str) -> Command {
    let mut command = yard.command(words);
    command.env("TILTYARD_PORTABLE", "1");
    command
}

fn run(yard: &Yard, words: &str) -> Ran {
    Ran::of(&mut portable(yard, words))
}

fn rogue(params: &str, flags: &str) -> Value {
    let yard = Yard::new();
    yard.bot("bot", "rogue.py", params);
    let ran = run(&yard, &format!("match checkers bot stock:random --seed 1 --json {flags}"));
    assert!(yard.bot_processes().is_empty() && !yard.has_scratch_folders());
    ran.succeeds().json()["seats"][0].take()
}

#[test]
fn it_says_that_it_confines_nothing() {
    let yard = Yard::new();
    let ran = run(&yard, "match checkers stock:random examples/checkers/coin_flip.py --json").succeeds();
    assert_contains(&ran.err, &["warning: bots run unconfined", "TILTYARD_PORTABLE"]);
    assert_eq!(ran.json()["protections"], json!([]));
    let words = "tournament checkers stock:random examples/checkers/coin_flip.py --out out";
    run(&yard, words).fails(1, &["cannot be confined", "--no-sandbox"]);
    let result = run(&yard, &format!("{words} --no-sandbox --json")).succeeds().json();
    assert_eq!((&result["matches"], &result["sandboxed"]), (&json!(2), &json!(false)));
}

#[test]
fn bots_in_every_language_fork_and_play_as_they_do_in_the_sandbox() {
    let yard = Yard::new();
    for seats in [
        "pokemon examples/pokemon/monte_carlo.py stock:random",
        "pacman examples/pacman/Foresight.java stock:random",
        "boss examples/boss/planner.cpp stock:evader",
    ] {
        let words = format!("match {seats} --seed 1 --bank-ms 60000 --replay");
        run(&yard, &format!("{words} portable")).succeeds();
        yard.run(&format!("{words} confined")).succeeds();
        let [portable, confined] = ["portable", "confined"]
            .map(|file| Replay::decode(&fs::read(yard.path(file)).unwrap()).unwrap().seats.remove(0));
        assert_eq!((&portable.forfeit, portable.fault_count), (&None, 0), "{seats}");
        assert_eq!(portable.actions.get(), confined.actions.get(), "{seats}");
    }
}

#[test]
fn each_way_to_fail_has_its_message() {
    let cases: [(&str, &[&str]); 6] = [
        ("segfault", &["crash: died of a segmentation fault"]),
        ("stillborn", &["crash: exited with status 1", "no start"]),
        ("spin", &["timeout: used ", "where 320.0 ms was allowed"]),
        ("sleep", &["timeout: slept or was blocked for", "500 ms a match is allowed"]),
        ("mute", &["protocol: closed its standard output"]),
        ("hoard", &["memory: held ", "where 64 MB is allowed"]),
    ];
    for (mode, pieces) in cases {
        // On a busy host, waiting for a core can pass for sleep.
        let flags = match mode {
            "spin" => "--turn-ms 20 --bank-ms 300",
            "sleep" | "mute" => "--sleep-ms 500",
            _ => "--memory-mb 64",
        };
        assert_contains(&forfeit(&rogue(&format!("mode = '{mode}'"), flags)), pieces);
    }
}

#[test]
fn a_loop_of_short_sleeps_is_sleep() {
    let yard = Yard::new();
    yard.write("bot.py", "import time\ndef act(turn):\n    for _ in range(1000): time.sleep(0.02)");
    let result = run(&yard, "match checkers bot.py stock:random --sleep-ms 200 --json").succeeds().json();
    assert_contains(&forfeit(&result["seats"][0]), &["timeout: slept"]);
}

#[test]
fn a_flood_of_output_is_capped_and_all_counted() {
    let seat = rogue("mode = 'chatter'", "--log --bank-ms 60000");
    let log = column(&seat["log"], "text").concat();
    assert_eq!(forfeit(&seat), "");
    assert_contains(&log, &["[99,934,464 bytes left out]"]);
}

#[test]
fn a_bot_that_reads_nothing_cannot_block_the_referee() {
    let yard = Yard::new();
    let padding = "\\\\".repeat(25_000);
    yard.write("bot/deaf.py", "import time\ntime.sleep(20)");
    // In JSON each backslash is two, which makes the first message longer than a pipe.
    yard.write("bot/bot.toml", format!("run = ['python3', 'deaf.py']\n[params]\npadding = '{padding}'"));
    let result = run(&yard, "match checkers bot stock:random --start-ms 300 --json").succeeds().json();
    assert_contains(&forfeit(&result["seats"][0]), &["timeout: was not ready"]);
}

#[test]
fn no_bot_or_child_of_one_outlives_the_referee() {
    // Not INT, which ends it in the same way, but is ignored under a shell that runs the tests in the background.
    for signal in [Signal::TERM, Signal::KILL] {
        let yard = Yard::new();
        yard.write(
            "bot.py",
            "import subprocess, time\n\
             def act(turn):\n    subprocess.Popen(['sleep', '100'])\n    open('started', 'w')\n    time.sleep(100)",
        );
        let mut command = portable(&yard, "match checkers bot.py stock:random --sleep-ms 100000");
        let mut referee = Running(command.stderr(Stdio::null()).spawn().unwrap());
        yard.await_scratch_file("started");
        assert_eq!(yard.bot_processes().len(), 2);
        referee.signal(signal);
        assert!(!referee.0.wait().unwrap().success());
        wait_for("the end", || {
            (yard.bot_processes().is_empty() && !yard.has_scratch_folders()).then_some(())
        });
    }
}
