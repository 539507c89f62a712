//! Critters written for the course's Python APIs.

mod api;
mod faults;
mod like;
mod reference;
mod submissions;

use std::fs;
use std::path::Path;

use serde_json::Value;
use tiltyard_core::Replay;

use crate::yard::{Yard, forfeit};

const VARIANTS: [&str; 4] = ["april", "march", "carleton", "oberlin2022"];
const FIVE: [&str; 5] = ["stone", "mouse", "tiger", "elephant", "chameleon"];
const STOCK: &str = "stock:stone stock:mouse stock:tiger stock:elephant stock:chameleon";

/// A file in `games/critters/tests/course`.
fn fixture(name: &str) -> String {
    let folder = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../games/critters/tests/course");
    fs::read_to_string(folder.join(name)).unwrap()
}

/// The same, with each piece of text changed to another.
#[track_caller]
fn edited(name: &str, changes: &[(&str, &str)]) -> String {
    let mut source = fixture(name);
    for (old, new) in changes {
        assert!(source.contains(old), "{old:?} is not in {name}");
        source = source.replace(old, new);
    }
    source
}

/// A species that is the Stone under another name.
fn species(class: &str) -> String {
    edited("april/stone.py", &[("Stone", class)])
}

/// Writes a variant's five critters into a folder.
fn write_five(yard: &Yard, variant: &str, folder: &str) {
    for name in FIVE {
        yard.write(&format!("{folder}/{name}.py"), fixture(&format!("{variant}/{name}.py")));
    }
}

/// Plays a match, and gives its result and its replay.
#[track_caller]
fn play(yard: &Yard, words: &str) -> (Value, Replay) {
    let result = yard.json(&format!("match critters {words} --seed 1 --replay game"));
    let replay = Replay::decode(&fs::read(yard.path("game")).unwrap()).unwrap();
    fs::remove_file(yard.path("game")).unwrap();
    (result, replay)
}

/// Plays a match in which nothing may go wrong, and gives what the first seat printed.
#[track_caller]
fn play_cleanly(yard: &Yard, words: &str) -> String {
    let (result, replay) = play(yard, words);
    for seat in result["seats"].as_array().unwrap() {
        assert!(seat["faults"] == 0 && forfeit(seat).is_empty(), "{words}: {seat:#}");
    }
    let log: String = replay.seats[0].log.iter().map(|remark| &*remark.text).collect();
    assert!(!log.contains("Traceback"), "{words}: {log}");
    log
}
