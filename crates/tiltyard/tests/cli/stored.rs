//! What users stored with a release, and the bots that they wrote for it, must work in every later one.
//!
//! `tests/stored/N` is what the release with the formats N wrote. It is never changed: a new format gets a
//! new folder. Each built-in game's replay is its `pinned.replay`, and the server's data is tried in `server`.

use std::fs;
use std::path::Path;

use serde_json::json;

use crate::yard::{Yard, assert_contains, column, files_in};

/// A yard that holds a copy of one of those folders.
pub fn copy_of(name: &str) -> Yard {
    let (yard, folder) = (Yard::new(), Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/stored").join(name));
    for file in files_in(&folder) {
        yard.write(file.strip_prefix(&folder).unwrap().to_str().unwrap(), fs::read(&file).unwrap());
    }
    yard
}

#[test]
fn a_tournament_is_read_graded_and_resumed_with_nothing_to_play() {
    let yard = copy_of("1/contest");
    let table = yard.json("standings results");
    assert_eq!(
        [column(&table["standings"], "name"), column(&table["standings"], "points")],
        [["stupid", "ada", "bo"], ["3.0", "2.0", "1.0"]]
    );
    assert_eq!(yard.run("replay results --verify --json").succeeds().lines().len(), 6);
    assert_eq!(column(&yard.json("grade results")["marks"], "mark"), ["80.0", "60.0"]);
    yard.run("audit results ada --save saved").succeeds();
    assert_eq!(yard.json("tournament --config tournament.toml --from class --out results")["played"], 0);
    yard.run("grade results --unpublish").succeeds();
    assert_eq!(column(&yard.json("grade results --rubric rubric.toml")["marks"], "mark"), ["10.0", "10.0"]);
}

#[test]
fn a_replay_of_a_game_in_python_verifies() {
    assert_contains(&copy_of("1/own-game").run("replay whist.replay --verify").succeeds().out, &["Verified"]);
}

#[test]
fn a_search_goes_on_from_its_journal() {
    let tuned = copy_of("1/tuning").json("tune pokemon bot --against stock:random --budget 30 --out saved");
    assert_eq!((&tuned["played"], &tuned["was"]), (&json!(0), &json!({"place": 0})));
}

#[test]
fn a_bot_for_each_kit_and_each_courses_api_plays() {
    let yard = copy_of("1/bots");
    for words in [
        "checkers python java",
        "checkers cpp ece141",
        "pokemon stock:random pokemon",
        "torch torch stock:blitz",
        "critters critters stock:tiger --set rounds=30",
        "boss stock:random boss",
        "pacman stock:random pacman",
    ] {
        let played = yard.json(&format!("match {words} --seed 1"));
        let seats = played["seats"].as_array().unwrap();
        assert!(seats.iter().all(|seat| seat["forfeit"].is_null() && seat["faults"] == 0), "{played}");
    }
}
