use std::fs::{self, File};
use std::io::{BufRead, BufReader, Write};
use std::process::{Command, Stdio};

use crate::yard::{RANDOM_PY, Ran, Running, Yard, assert_contains};

const CHATTY: &str = "def act(turn):\n    pick = turn.rng.choice(turn.legal)\n    \
    print('at', turn.number, 'with', turn.clock_ms)\n    turn.fork().step(pick)\n    return pick\n";

fn typing(yard: &Yard, words: &str, keys: &str) -> Ran {
    let keyboard = File::open(yard.write("keys", keys).path("keys")).unwrap();
    Ran::of(yard.command(words).stdin(keyboard)).succeeds()
}

#[test]
fn the_bot_sees_what_it_saw_and_a_changed_one_is_told_where_it_departs() {
    let yard = Yard::new();
    let played = yard
        .write("bot.py", CHATTY)
        .json("match checkers stock:random bot.py --seed 1 --replay r --log --turn-ms 0");
    let ran = yard.run("replay r --rerun bot.py --turn 7").succeeds();
    assert_eq!(ran.err, played["seats"][1]["log"][7]["text"]);
    assert_contains(&ran.out, &["in the place of bot (gold)", "as in the match", "Every earlier answer"]);

    yard.write("bot.py", CHATTY.replace("return pick", "return 'pass' if turn.number in (3, 5) else pick"));
    let changed = yard.json("replay r --rerun bot.py");
    assert!(changed["first_difference"]["turn"] == 3 && changed["differences"] == 2, "{changed}");
    yard.run("replay r --rerun bot.py --turn 9999").fails(2, &["that seat's last is"]);
    yard.run("replay r --rerun bot.py --seat green").fails(2, &["0 is random (blue), 1 is bot (gold)"]);
    yard.run("replay r --rerun stock:random --seat 0").fails(2, &["no process to debug"]);
}

#[test]
fn a_torch_bot_that_watches_the_time_is_told_where_it_first_differs() {
    let yard = Yard::new();
    let source = "import os, time\ndef act(turn):\n    end = time.process_time() + 0.06\n    \
        while turn.number == 2 and time.process_time() < end:\n        pass\n    \
        return [['move', 0, 100, 100 + (time.time_ns() % 10**8 / 10**6 if turn.number >= 30 else 0)]]";
    let played =
        yard.write("bot.py", source).json("match torch bot.py stock:blitz --bank-ms 10 --seed 1 --replay r");
    assert!(played["seats"][0]["skipped"].as_u64() > Some(0), "{played}");
    let text = yard.run("replay r --rerun bot.py --turn 200").succeeds().out;
    assert_contains(&text, &["It first differs at turn 3", "the time, which is unlimited here"]);
    yard.run("replay r --rerun bot.py --turn 4").fails(2, &["skipped at turn 4", "--turn 2"]);
}

#[test]
fn tells_reach_a_critter_and_the_debugger_stops_in_the_students_own_file() {
    let yard = Yard::new();
    yard.run("new critters bot --course").succeeds();
    yard.json(
        "match critters bot stock:tiger --set rounds=60 --set width=12 --set height=12 --seed 1 --replay r",
    );
    assert_eq!(yard.json("replay r --rerun bot")["differences"], 0);
    let ran = typing(&yard, "replay r --rerun bot --turn 100 --debug", "continue\n");
    assert!(
        ran.err.lines().find(|line| line.starts_with("> ")).unwrap().contains("hunter.py"),
        "{}",
        ran.err
    );
}

#[test]
fn pythons_debugger_stops_at_the_turn_and_at_breakpoints() {
    let yard = Yard::new();
    yard.write(
        "bot.py",
        RANDOM_PY.replace("    return", "    if turn.number == 2: breakpoint()\n    return"),
    );
    yard.json("match checkers bot.py stock:random --seed 1 --replay r");
    let keys = "p 'early', turn.number\ncontinue\np 'late', turn.number\nnext\ncontinue\n";
    let ran = typing(&yard, "replay r --rerun bot.py --turn 5 --debug", keys);
    assert_contains(&ran.err, &["bot.py(2)act()", "('early', 2)", "('late', 5)"]);
    assert_contains(&ran.out, &["At turn 5", "as in the match"]);
}

#[test]
fn quitting_the_debugger_and_a_bot_that_sticks_early_are_said_to_be_that() {
    let yard = Yard::new();
    yard.write("bot.py", RANDOM_PY).json("match checkers bot.py stock:random --seed 1 --replay r");
    assert_contains(
        &typing(&yard, "replay r --rerun bot.py --debug", "quit\n").out,
        &["You quit the debugger"],
    );
    let sticks = "    if turn.number == 1: print('hm'); __import__('time').sleep(4)\n    return";
    let ran = yard
        .write("bot.py", RANDOM_PY.replace("    return", sticks))
        .run("replay r --rerun bot.py")
        .succeeds();
    assert_contains(&ran.err, &["still at its turn 1", "\nhm\n"]);
}

/// Attaches the debugger that the command suggests. Each step is what to type, and what must then be printed.
fn attach(file: &str, source: &str, before: [&str; 2], after: [[&str; 2]; 2]) {
    let yard = Yard::new();
    yard.write(file, source).json(&format!("match checkers {file} stock:random --seed 1 --replay r"));
    let start = |command: &mut Command| {
        let (output, input) = std::io::pipe().unwrap();
        let child =
            command.stdin(Stdio::piped()).stdout(input.try_clone().unwrap()).stderr(input).spawn().unwrap();
        (Running(child), BufReader::new(output).lines().map(Result::unwrap))
    };
    let (mut rerun, mut told) =
        start(&mut yard.command(&format!("replay r --rerun {file} --turn 6 --debug")));
    let suggested = told.find(|line| line.starts_with("    ")).unwrap();
    let (mut debugger, mut shown) =
        start(Command::new("timeout").arg("50").args(suggested.split_whitespace()));
    let mut step = |[keys, piece]: [&str; 2]| {
        writeln!(debugger.0.stdin.as_ref().unwrap(), "{keys}").unwrap();
        assert!(shown.any(|line| line.contains(piece)), "{suggested} never printed {piece}");
    };
    step(before);
    writeln!(rerun.0.stdin.as_ref().unwrap()).unwrap();
    after.into_iter().for_each(step);
    drop(debugger.0.stdin.take());
    assert!(told.any(|line| line.contains("At turn 6") && line.contains("as in the match")));
    assert!(rerun.0.wait().unwrap().success() && fs::exists(yard.path("r")).unwrap());
}

#[test]
fn gdb_stops_in_act_and_sees_its_variables() {
    let source = "#include \"tiltyard.hpp\"\ntiltyard::Json act(tiltyard::Turn& turn) {\n    \
        int twice = 2 * turn.number;\n    return turn.legal[0 * twice];\n}\n";
    attach(
        "bot.cpp",
        source,
        ["break bot.cpp:4", "Breakpoint 1 at"],
        [["continue", "0 * twice"], ["print twice", "= 12"]],
    );
}

#[test]
fn jdb_stops_in_act_and_sees_its_variables() {
    let after = [["", "Breakpoint hit"], ["print turn.number", "turn.number = 6"]];
    attach("MyBot.java", crate::yard::RANDOM_JAVA, ["stop in MyBot.act", "Set breakpoint"], after);
}
