//! Critters, tested through the traits that the rest of tiltyard uses.

mod answers;
mod champion;
mod coach;
mod limits;
mod reference;
mod rules;
mod species;
mod withdrawal;

use serde_json::{Value, json, to_value};
use tiltyard_core::{AnyTable, Game, Next, Occasion, Seat, Settings, Table};
use tiltyard_critters::{Critters, Options};

const FIVE: [&str; 5] = ["stone", "mouse", "tiger", "elephant", "chameleon"];

type Match = Table<Critters>;

fn settings(texts: &[&str]) -> Settings {
    Settings::parse("critters", Critters::INFO.options, texts).unwrap()
}

fn options(texts: &[&str]) -> Options {
    Critters::options(&settings(texts), Occasion::Match).unwrap()
}

/// The seat that is being asked or told, and its view.
fn call(table: &Match) -> (Seat, Value) {
    let seat = match table.next() {
        Next::Ask(seats) => seats.iter().next().unwrap(),
        Next::Tell(seat) => seat,
        Next::Over => panic!("the match is over"),
    };
    (seat, to_value(table.game().view(seat)).unwrap())
}

/// Gives a legal answer, or none for `null`, and moves on.
fn say(table: &mut Match, answer: impl Into<Value>) {
    let answer = answer.into();
    if !answer.is_null() {
        table.answer(call(table).0, &answer.to_string()).unwrap();
    }
    table.advance();
}

fn frame(table: &Match) -> Option<Value> {
    table.game().frame().map(|frame| to_value(frame).unwrap())
}

/// Each seat's kills and living critters.
fn tally(table: &Match) -> Vec<[i64; 2]> {
    table.outcome().scores.iter().map(|score| [score.stats["kills"], score.stats["alive"]]).collect()
}

/// Two lone critters, `ant` and `bee`. It is the first move, the ant's, and the bee is to its east.
fn face_to_face(seed: u64) -> Match {
    let options = options(&["width=3", "height=3", "population=1", "rounds=2"]);
    let tables = (seed * 1000..).map(|seed| Table::new(&options, &["ant", "bee"], seed.into()).unwrap());
    let fits = |(seat, view): (Seat, Value)| seat == 0 && view["neighbors"]["east"].is_object();
    tables.take(1000).find(|table| fits(call(table))).unwrap()
}

/// The answers that take [`face_to_face`] through a whole fight.
fn fight(ant: Value, bee: Value) -> [Value; 6] {
    [json!("east"), json!("show"), ant, bee, Value::Null, Value::Null]
}
