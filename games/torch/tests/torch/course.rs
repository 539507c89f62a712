//! Agreement, to the bit, with games recorded from the course's engine.

use std::io::read_to_string;

use flate2::read::GzDecoder;
use serde_json::{Value, json};
use tiltyard_core::{AnyTable, Game, Next, Seats, Seed, Table};
use tiltyard_torch::Torch;

use crate::{BLUE, RED, as_read, fixture, on_terrain, table};

const TRACES: [&str; 8] = [
    "01-walk",
    "02-edges",
    "03-throws",
    "04-broken",
    "05-blue-wins",
    "06-brawl-red-wins",
    "07-both-flags",
    "08-time-limit",
];

fn result(table: &Table<Torch>) -> &'static str {
    match (table.next(), table.outcome().scores.iter().map(|seat| seat.score).collect::<Vec<_>>().as_slice())
    {
        (Next::Over, [1.0, 0.0]) => "blue",
        (Next::Over, [0.0, 1.0]) => "red",
        (Next::Over, [0.5, 0.5]) => "tie",
        _ => "unfinished",
    }
}

#[track_caller]
fn check_frame(game: &Torch, step: usize, line: &Value) {
    let recorded = json!({
        "step": step,
        "sprites": line["sprites"],
        "flags": line["flags"],
        "bombs": line["bombs"],
        "blasts": line["blasts"],
    });
    assert_eq!(as_read(&game.frame()), as_read(&recorded));
}

/// Two of the course's readings are not in the view, but follow from it and the setup.
#[track_caller]
fn check_readings(game: &Torch, seat: usize, recorded: &Value) {
    let (view, terrain) = (game.view(seat), game.setup(seat).terrain);
    let togo = [0, 1, 2]
        .map(|own| f64::from(view.own.get(own).at.squared_distance(view.destinations.get(own))).sqrt());
    assert_eq!(json!(togo), recorded["togo"]);
    let readings = json!({
        "own": view.own,
        "foe": view.foe,
        "targets": view.targets,
        "flags": view.flags,
        "togo": togo,
        "speed": ([0, 1, 2].map(|own| terrain.speed(view.own.get(own).at))),
    });
    assert_eq!(as_read(&readings), as_read(recorded), "step {}", view.step);
}

#[test]
fn every_trace_replays_exactly() {
    for name in TRACES {
        let text = read_to_string(GzDecoder::new(&fixture(&format!("{name}.jsonl.gz"))[..])).unwrap();
        // The distance to 1e20 overflows. JSON has no word for that, and serde writes null.
        let text = text.replace("Infinity", "null");
        let mut lines = text.lines().map(|line| serde_json::from_str::<Value>(line).unwrap());
        let head = lines.next().unwrap();
        let mut table = table(&on_terrain(head["terrain"].as_str().unwrap()));
        check_frame(table.game(), 0, &head);
        let mut readings = 0;
        for (step, line) in lines.enumerate() {
            for (seat, side) in [(BLUE, "blue"), (RED, "red")] {
                assert_eq!(table.next(), Next::Ask(Seats::one(seat)));
                assert_eq!(table.frame().is_some(), seat == BLUE);
                if let Some(recorded) = line.get(format!("{side}_sees")) {
                    check_readings(table.game(), seat, recorded);
                    readings += 1;
                }
                table.answer(seat, &line[side].to_string()).unwrap();
                table.advance();
            }
            check_frame(table.game(), step + 1, &line);
            assert_eq!(table.next() == Next::Over, line["over"], "{name}");
        }
        assert_eq!(table.game().view(BLUE).step, head["steps"], "{name}");
        assert_eq!(result(&table), head["result"], "{name}");
        assert!(readings > 70, "{name}");
    }
}

#[test]
fn every_pairing_of_the_example_agents_ends_as_recorded() {
    let stock = |agent| match agent {
        "SittingDuck" => "sitting-duck",
        "AggressivePack" => "aggressive-pack",
        "Human" => "idle",
        same => same,
    };
    let text = String::from_utf8(fixture("pairings.csv")).unwrap();
    let rows: Vec<Vec<&str>> = text.lines().skip(1).map(|line| line.split(',').collect()).collect();
    assert_eq!(rows.len(), 72);
    for row in rows {
        let [terrain, blue, red, winner, ticks, blue_flag, red_flag] = row[..] else { panic!("{row:?}") };
        let options = on_terrain(&format!("{terrain}.png"));
        let mut table =
            Table::<Torch>::of_stock(&options, &[stock(blue), stock(red)], Seed::from(1)).unwrap();
        table.play_out();
        let end = table.game().view(BLUE);
        assert_eq!(
            (result(&table), end.step.min(18_000), end.flags),
            (winner, ticks.parse().unwrap(), [blue_flag, red_flag].map(|flag| flag.parse().unwrap())),
            "{row:?}"
        );
    }
}
