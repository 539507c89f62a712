//! What the clock charges, and that the host's troubles are never a bot's.

use std::fs;

use rustix::process::{Pid, Signal, kill_process};
use serde_json::Value;

use crate::yard::{Ran, Running, Yard, assert_contains, forfeit, wait_for};

const TIGHT: &str = "--turn-ms 20 --bank-ms 100 --seed 1";

fn forfeits(yard: &Yard, words: &str) -> Vec<String> {
    let lines = yard.run(&format!("match checkers {words} --json")).succeeds().lines();
    lines.iter().map(|line| forfeit(&line["seats"][0])).collect()
}

/// The process of the next bot in `announce` mode.
fn announced(yard: &Yard) -> Pid {
    wait_for("a bot", || {
        let file = yard.await_scratch_file("pid");
        let pid = Pid::from_raw(fs::read_to_string(&file).ok()?.parse().ok()?);
        fs::remove_file(file).ok().and(pid)
    })
}

#[test]
fn load_decides_nothing() {
    let yard = Yard::new();
    yard.bot("modest", "rogue.py", "mode = 'work'\nms = 12").bot(
        "greedy",
        "rogue.py",
        "mode = 'work'\nms = 40",
    );
    let spin = ["-c", "import time\nend = time.time() + 120\nwhile time.time() < end: pass"];
    let busy = |_| Running(std::process::Command::new("python3").args(spin).spawn().unwrap());
    let _load: Vec<Running> = (0..8).map(busy).collect();
    assert_eq!(forfeits(&yard, &format!("modest stock:random --games 3 {TIGHT}")), ["", "", ""]);
    for forfeit in forfeits(&yard, &format!("greedy stock:random --games 3 {TIGHT}")) {
        assert_contains(&forfeit, &["timeout: used"]);
    }
}

#[test]
fn work_on_another_thread_or_off_its_turn_is_charged() {
    for mode in ["thread", "off-turn"] {
        let yard = Yard::new();
        yard.bot("bot", "rogue.py", &format!("mode = '{mode}'\nms = 40"));
        // The rival's naps leave time for off-turn work to end before the bot is asked again.
        yard.bot("napper", "rogue.py", "mode = 'nap'\nms = 100");
        assert_contains(&forfeits(&yard, &format!("bot napper {TIGHT}"))[0], &["timeout: used"]);
    }
}

#[test]
fn short_naps_add_up() {
    let yard = Yard::new();
    yard.bot("bot", "rogue.py", "mode = 'nap'\nms = 8");
    // A referee that waits for a core misses many naps, so this is a game of many turns.
    let played = yard.json("match pacman bot stock:orange --sleep-ms 50 --seed 1");
    assert_contains(&forfeit(&played["seats"][0]), &["timeout: slept"]);
}

#[test]
fn start_up_has_its_own_allowance() {
    let yard = Yard::new();
    yard.bot("bot", "rogue.py", "mode = 'slow-start'\nms = 600");
    assert_eq!(forfeits(&yard, &format!("bot stock:random {TIGHT}")), [""]);
    assert_contains(
        &forfeits(&yard, "bot stock:random --start-ms 300")[0],
        &["timeout: was not ready", "300 ms"],
    );
}

#[test]
fn a_rivals_slow_start_is_no_free_time() {
    let yard = Yard::new();
    yard.bot("eager", "rogue.py", "mode = 'head-start'\nms = 300").bot(
        "slow",
        "rogue.py",
        "mode = 'slow-start'\nms = 900",
    );
    assert_contains(&forfeits(&yard, &format!("eager slow {TIGHT}"))[0], &["timeout: used"]);
}

#[test]
fn a_suspended_machine_costs_nobody() {
    let yard = Yard::new();
    yard.bot("bot", "rogue.py", "mode = 'announce'\nms = 30");
    let mut referee = yard.start("match checkers bot stock:random --sleep-ms 400 --seed 1 --replay game");
    let bot = announced(&yard);
    referee.signal(Signal::STOP);
    kill_process(bot, Signal::STOP).unwrap();
    std::thread::sleep(std::time::Duration::from_millis(1500));
    kill_process(bot, Signal::CONT).unwrap();
    referee.signal(Signal::CONT);
    assert!(referee.0.wait().unwrap().success());
    assert_eq!(yard.json("replay game")["seats"][0]["forfeit"], Value::Null);
}

#[test]
fn a_bot_killed_from_outside_is_tried_three_times_and_never_scored() {
    let yard = Yard::new();
    yard.bot("bot", "rogue.py", "mode = 'announce'\nms = 1000");
    let words = "tournament pokemon bot stock:random --games 1 --bank-ms 60000 --out out";
    let ran = std::thread::scope(|scope| {
        let tournament = scope.spawn(|| Ran::of(&mut yard.command(words)));
        (0..3).for_each(|_| kill_process(announced(&yard), Signal::KILL).unwrap());
        tournament.join().unwrap()
    });
    assert_contains(&ran.fails(1, &["no bot was scored"]).out, &["Unplayed", "killed from outside"]);
    assert_eq!(yard.json("standings out")["matches"], 0);
}

#[test]
fn a_loss_on_time_is_played_again_until_three_are_confirmed() {
    let yard = Yard::new();
    yard.bot("bot", "rogue.py", "mode = 'spin'");
    let second_tries = |games| {
        let result =
            yard.json(&format!("tournament pokemon bot stock:random --games {games} --out out {TIGHT}"));
        result["standings"][1]["second_tries"].as_u64().unwrap()
    };
    assert_eq!([second_tries(2), second_tries(8)], [2, 3]);
}
