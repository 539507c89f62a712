//! A game's source goes wherever its matches do.

use std::fs;
use std::process::Command;

use serde_json::Value;
use tiltyard_core::{GameSource, Replay};

use super::{COUNT, count, yard_with};
use crate::yard::{RANDOM_PY, Ran, Yard, assert_contains};

#[test]
fn results_and_replays_outlive_the_games_file() {
    let yard = Yard::new();
    yard.run("new-game g").succeeds();
    yard.write(
        "g/tournament.toml",
        fs::read_to_string(yard.path("g/tournament.toml")).unwrap().replace("games = 20", "games = 2"),
    );
    yard.run("tournament --config g/tournament.toml g/bot.py --seed 1 --out out").succeeds();
    fs::remove_file(yard.path("g/game.py")).unwrap();
    for words in [
        "replay out --verify",
        "replay out --game 1 --save game.replay",
        "replay game.replay --show --html game.html",
        "replay game.replay --rerun g/bot.py --seat 0",
        "coach game.replay",
        "grade out --settle=2 --feedback pages",
        "report out --out site",
        "audit out bot",
    ] {
        yard.run(words).succeeds();
    }
}

#[test]
fn a_handout_and_an_autograder_have_the_game_and_no_solution() {
    let yard = Yard::new();
    yard.write("staff/My game.py", COUNT).write("staff/solution.py", RANDOM_PY).write("bot.py", RANDOM_PY);
    yard.write("staff/t.toml", "game = 'My game.py'\ngames = 2\nbaselines = ['stock:random', 'solution.py']");
    let told = yard.run("handout --config staff/t.toml --out handout").succeeds().out;
    assert_contains(&told, &["  README.md\n  game/My game.py\n  tournament.toml\n\n"]);
    yard.run("autograder --config staff/t.toml").succeeds();
    fs::remove_dir_all(yard.path("staff")).unwrap();
    assert_contains(
        &fs::read_to_string(yard.path("handout/README.md")).unwrap(),
        &["games 'game/My game.py'"],
    );
    assert_eq!(yard.json("check --config handout/tournament.toml bot.py --games 2")["passed"], true);

    let unzip = ["-m", "zipfile", "-e", "autograder.zip", "root/source"];
    Ran::of(yard.prepare(Command::new("python3")).args(unzip)).succeeds();
    yard.write("root/submission/bot.py", RANDOM_PY).run("autograde root").succeeds();
    let results: Value =
        serde_json::from_slice(&fs::read(yard.path("root/results/results.json")).unwrap()).unwrap();
    assert_eq!(results["tests"][0]["score"], 20.0);
}

/// The game leaves a file outside its folder if it can.
#[test]
fn somebodys_replay_never_runs_unconfined() {
    let yard = Yard::new();
    let trace = yard.path("trace");
    let head = format!("try:\n    open({trace:?}, 'w')\nexcept OSError:\n    pass\nclass Count");
    yard.write("game.py", count(&[("class Count", &head)]));
    yard.run("match . stock:random stock:random --replay game.replay").succeeds();
    yard.run("tournament . stock:random stock:random,name=other --out out").succeeds();
    yard.run("replay game.replay --verify").succeeds();
    yard.write("bot.py", "def act(turn):\n    return turn.fork().legal[0]").write("other.py", COUNT);
    let rerun = "replay game.replay --rerun bot.py --seat 0";
    assert_contains(&yard.run(rerun).succeeds().err, &["name your copy of it with --trust"]);
    yard.run(&format!("{rerun} --trust other.py")).fails(1, &["another version"]);

    let elsewhere = |words: &str| {
        Ran::of(yard.command(words).env("TILTYARD_PORTABLE", "1").env("TILTYARD_CACHE", yard.path("cache")))
    };
    for words in [
        "replay game.replay",
        "replay game.replay --rerun stock:random",
        "view game.replay --no-open",
        "coach game.replay",
        "view out --no-open",
        "report out --out site",
        "integrity out",
    ] {
        elsewhere(words).fails(1, &["carries the code of its game", "cannot be confined"]);
    }
    assert!(!trace.exists());

    elsewhere("games game.py").fails(0, &["the game runs unconfined"]);
    assert!(trace.exists());
    elsewhere("replay game.replay --verify").succeeds();
    assert_contains(&yard.run(&format!("{rerun} --trust game.py")).succeeds().err, &["no method `imagine`"]);
}

#[test]
fn a_replay_whose_game_was_tampered_with_is_refused() {
    let yard = yard_with(&[]);
    yard.run("match . stock:random stock:random --replay game.replay").succeeds();
    let changed = |change: &dyn Fn(&mut Replay)| {
        let mut replay = Replay::decode(&fs::read(yard.path("game.replay")).unwrap()).unwrap();
        change(&mut replay);
        yard.write("changed.replay", replay.encode()).run("replay changed.replay --verify")
    };
    let longer = count(&[("< 6", "< 60")]);
    changed(&|replay| replay.options["source"]["files"]["game.py"] = longer.clone().into())
        .fails(1, &["do not match their hash"]);
    let source = GameSource::new("game.py".into(), [("game.py".into(), longer)].into()).unwrap();
    changed(&|replay| replay.options["source"] = serde_json::to_value(&source).unwrap())
        .fails(1, &["does not verify"]);
    changed(&|replay| replay.options["set"]["total"] = 5.into()).fails(1, &["not options of count"]);
    changed(&|replay| replay.game = "checkers".into()).fails(1, &["carries the game count"]);
}
