//! From a download to grades.

mod appeals;
mod autograder;
mod config;
mod courses;
mod downloads;
mod feedback;
mod rubric;
mod settle;

use std::collections::BTreeMap;

use serde_json::Value;

use crate::yard::Yard;

/// A Pokémon bot that loses to every higher rank by forfeiting first, and draws with its own by
/// forfeiting at once with it. So a test knows each result beforehand.
fn ranked(rank: u32) -> String {
    format!("def act(turn):\n    assert turn.number < {rank}\n    return turn.legal[0]\n")
}

/// `class/` with ada above bo above the baseline `par.py` above cy; and di, who does not build.
fn class() -> Yard {
    let yard = Yard::new();
    for (file, rank) in [("class/ada.py", 3), ("class/bo.py", 2), ("par.py", 1), ("class/cy.py", 0)] {
        yard.write(file, ranked(rank));
    }
    yard.write("class/di.py", "def act(turn)\n");
    yard
}

const PLAY: &str = "tournament pokemon --from class --baseline par.py --seed 1 --out out";

/// Each student's mark.
fn marks(graded: &Value) -> BTreeMap<&str, Option<f64>> {
    rows(graded).iter().map(|row| (row["name"].as_str().unwrap(), row["mark"].as_f64())).collect()
}

fn rows(graded: &Value) -> &Vec<Value> {
    graded["marks"].as_array().unwrap()
}

fn row<'a>(graded: &'a Value, name: &str) -> &'a Value {
    rows(graded).iter().find(|row| row["name"] == name).unwrap()
}

/// The marks under a rubric, in order of name.
fn grade(yard: &Yard, rubric: &str) -> Vec<Option<f64>> {
    marks(&yard.write("rubric.toml", rubric).json("grade out --rubric rubric.toml")).into_values().collect()
}

fn read(yard: &Yard, name: &str) -> String {
    tiltyard_core::text::decode(&std::fs::read(yard.path(name)).unwrap())
}
