//! `match` and `replay`.

use std::fs;

use serde_json::{Value, json};
use tiltyard_core::Replay;

use crate::yard::{Yard, assert_contains, column};

const MATCH: &str = "match checkers stock:greedy stock:random --seed 3 --replay game";

/// The replay `game` as JSON, changed and saved unzipped as `edited`.
fn edit(yard: &Yard, change: impl FnOnce(&mut Value)) {
    let mut replay = json!(Replay::decode(&fs::read(yard.path("game")).unwrap()).unwrap());
    change(&mut replay);
    yard.write("edited", replay.to_string());
}

#[test]
fn a_replay_gives_the_result_the_frames_and_the_pdn_of_its_match() {
    let yard = Yard::new();
    let result = yard.json(MATCH);
    assert_eq!(yard.json("replay game --verify"), result);
    let frames = yard.run("replay game --frames").succeeds().lines();
    assert_eq!(frames.len() as u64, result["turns"].as_u64().unwrap() + 1);
    assert_eq!(frames[0]["board"][7], "b.b.b.b.");

    yard.write("game.pdn", yard.run("replay game --pdn").succeeds().out);
    let last = &frames.last().unwrap()["fen"];
    assert_eq!(
        yard.json("replay game.pdn --verify"),
        json!({"plies": result["turns"], "fen": last, "error": null})
    );
    assert_eq!(yard.run("replay game.pdn --frames").succeeds().lines(), frames);
}

#[test]
fn show_prints_the_courses_board_with_notes_and_logs_at_their_turns() {
    let yard = Yard::new();
    yard.write(
        "bot.py",
        "def act(turn):\n    print('\\x1b[2Jhm')\n    turn.note(turn.number)\n    return turn.legal[0]",
    );
    let shown = yard.run("match checkers bot.py stock:random --seed 1 --show --log").succeeds().out;
    assert!(shown.starts_with("\n  Step 1\n   |---|---|---|---|---|---|---|---|\n 0 | . | g |"), "{shown}");
    assert_contains(&shown, &["6   7\n[bot, turn 1, log] \\u{1b}[2Jhm\n[bot, turn 1, note] 1\n\n  Step 4\n"]);
}

#[test]
fn a_series_has_successive_seeds_and_numbered_replays() {
    let yard = Yard::new();
    let series = yard
        .run("match checkers stock:random stock:random --seed 5 --games 3 --replay g.replay --json")
        .succeeds();
    assert_eq!(column(&series.lines().into(), "seed"), ["5", "6", "7"]);
    yard.json("match checkers stock:random stock:random --seed 7 --replay alone");
    assert_eq!(yard.run("replay g-3.replay --frames").succeeds().out, yard.run("replay alone --frames").out);
    let secret = || yard.json("match pokemon stock:random stock:random")["seed"].as_str().unwrap().to_owned();
    assert!(secret().len() == 64 && secret() != secret());
}

#[test]
fn a_doctored_replay_does_not_verify() {
    let yard = Yard::new();
    yard.json(MATCH);
    type Change = fn(&mut Value);
    let changes: [(Change, &str); 5] = [
        (|replay| replay["seats"][1]["result"]["score"] = json!(1), "its actions earn"),
        (|replay| replay["seats"][0]["actions"][0] = json!("1-5"), "at turn 0 of seat 0"),
        (
            |replay| drop(replay["seats"][0]["actions"].as_array_mut().unwrap().pop()),
            "stop before the match ends",
        ),
        (|replay| replay["seats"][1]["actions"].as_array_mut().unwrap().push(json!("1-5")), "never reaches"),
        (|replay| replay["rules"] = json!(99), "a newer tiltyard"),
    ];
    for (change, piece) in changes {
        edit(&yard, change);
        yard.run("replay edited --verify").fails(1, &[piece]);
    }
}

#[test]
fn a_replay_that_cannot_be_read_says_why() {
    let yard = Yard::new();
    yard.json(MATCH);
    let whole = fs::read(yard.path("game")).unwrap();
    for length in [0, 1, 9, whole.len() / 2, whole.len() - 1] {
        yard.write("cut", &whole[..length]).run("replay cut").fails(1, &["cut off"]);
    }
    let mut flipped = whole.clone();
    flipped[whole.len() - 6] ^= 1;
    yard.write("flipped", flipped).run("replay flipped").fails(1, &["damaged"]);
    yard.write("other", "{\"a\":1}").run("replay other").fails(1, &["not a tiltyard replay"]);
    edit(&yard, |replay| *replay = json!({"format": "tiltyard-replay", "version": 2}));
    yard.run("replay edited").fails(1, &["newer tiltyard", "upgrade"]);
    edit(&yard, |replay| replay["seats"] = json!([]));
    yard.run("replay edited --show").fails(1, &["takes 2 bots"]);
}

#[test]
fn a_replay_saved_from_a_tournament_keeps_logs_private() {
    let yard = Yard::new();
    yard.write("bot.py", "def act(turn):\n    print('my plan')\n    return turn.legal[0]");
    yard.json("tournament pokemon bot.py stock:random stock:stupid --out out");
    assert_eq!(yard.run("replay out bot --json").succeeds().lines().len(), 4);
    yard.run("replay out random bot --game 2 --save public").succeeds();
    yard.run("replay out random bot --game 2 --save private --log").succeeds();
    let has_log =
        |file| yard.run(&format!("replay {file} --verify --log")).succeeds().out.contains("my plan");
    assert_eq!([has_log("public"), has_log("private")], [false, true]);
}

#[test]
fn a_pdn_file_is_reported_game_by_game() {
    let yard = Yard::new();
    yard.write("games.PDN", "\u{FEFF}1. 11-15 23-18 *\r\n\r\n1. 11-15 11-15 *\r\n");
    let games: Value = yard.run("replay games.PDN --json").succeeds().lines().into();
    assert_eq!(column(&games, "plies"), ["2", "1"]);
    assert!(games[0]["error"].is_null() && games[1]["error"].is_string());
    yard.run("replay games.PDN --verify").fails(1, &["1 game of 2"]);
}

#[test]
fn perft_prints_the_count_alone() {
    let yard = Yard::new();
    assert_eq!(yard.run("perft 6").succeeds().out, "36768\n");
    assert_eq!(yard.run("perft 5 --fen B:W6,7,14,15,28:BK2").succeeds().out, "32\n");
}
