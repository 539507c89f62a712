//! Torch the Flag, through its public face.

mod actions;
mod champion;
mod coach;
mod course;
mod sight;
mod stock;
mod terrains;

use std::fs;
use std::path::Path;

use serde_json::{Value, json};
use tiltyard_core::{AnyTable, Seed, Table};
use tiltyard_torch::{Options, Terrain, Torch};

const BLUE: usize = 0;
const RED: usize = 1;

fn fixture(name: &str) -> Vec<u8> {
    fs::read(Path::new(env!("CARGO_MANIFEST_DIR")).join("tests/data").join(name)).unwrap()
}

fn on_terrain(file: &str) -> Options {
    Options { terrain: Some(Terrain::from_png(&fixture(file)).unwrap()) }
}

fn table(options: &Options) -> Table<Torch> {
    Table::new(options, &["", ""], Seed::from(1)).unwrap()
}

fn played(options: &Options, bots: [&str; 2], seed: u64) -> Table<Torch> {
    let mut table = Table::of_stock(options, &bots, Seed::from(seed)).unwrap();
    table.play_out();
    table
}

/// Answers the asks that come next, blue's first, with these legal actions.
fn play(table: &mut Table<Torch>, actions: &[&str]) {
    for (action, seat) in actions.iter().zip([BLUE, RED].into_iter().cycle()) {
        table.answer(seat, action).unwrap();
        table.advance();
    }
}

/// The value as a reader of its JSON gets it: each number read as a double, then rounded to `f32`.
fn as_read(value: &impl serde::Serialize) -> Value {
    fn round(value: Value) -> Value {
        match value {
            Value::Number(number) => json!(number.as_f64().unwrap() as f32),
            Value::Array(items) => items.into_iter().map(round).collect(),
            Value::Object(members) => members.into_iter().map(|(key, value)| (key, round(value))).collect(),
            other => other,
        }
    }
    round(serde_json::from_str(&serde_json::to_string(value).unwrap()).unwrap())
}
