//! Torch the Flag through the protocol: exact to the bit, with a clock that skips.

use std::fs;
use std::io::read_to_string;
use std::path::Path;

use flate2::read::GzDecoder;
use serde_json::{Value, json};
use tiltyard_core::Replay;

use crate::yard::{Yard, assert_contains, forfeit};

/// Sends a trace's commands, and crashes if they run out before the match does.
const SCRIPTED: &str = "
import json
script = json.load(open('script.json'))
def act(turn):
    return script[turn.number][turn.seat]
";

fn data_folder() -> &'static Path {
    Path::new(concat!(env!("CARGO_MANIFEST_DIR"), "/../../games/torch/tests/data"))
}

fn stored(yard: &Yard) -> Replay {
    yard.run("replay game.replay --verify").succeeds();
    Replay::decode(&fs::read(yard.path("game.replay")).unwrap()).unwrap()
}

/// The numbers as `f32`, in lists of the same shape.
fn rounded(value: &Value) -> Value {
    match value {
        Value::Array(items) => items.iter().map(rounded).collect(),
        number => json!(number.as_f64().unwrap() as f32),
    }
}

#[test]
fn a_bot_that_sends_a_traces_commands_gets_its_frames() {
    let files = fs::read_dir(data_folder()).unwrap().map(|entry| entry.unwrap().path());
    let traces: Vec<_> = files.filter(|file| file.extension().unwrap() == "gz").collect();
    assert_eq!(traces.len(), 8);
    for file in traces {
        // One reading, which is not compared here, is not JSON.
        let text = read_to_string(GzDecoder::new(fs::File::open(&file).unwrap()))
            .unwrap()
            .replace("Infinity", "null");
        let trace: Vec<Value> = text.lines().map(|line| serde_json::from_str(line).unwrap()).collect();
        let script: Value = trace[1..].iter().map(|step| json!([step["blue"], step["red"]])).collect();
        let terrain = fs::read(data_folder().join(trace[0]["terrain"].as_str().unwrap())).unwrap();

        let yard = Yard::new();
        yard.write("bot/bot.py", SCRIPTED)
            .write("bot/script.json", script.to_string())
            .write("t.png", terrain);
        let result = yard.json("match torch bot bot --set terrain=t.png --replay game.replay");
        let [blue, red] = [0, 1].map(|seat| &result["seats"][seat]);
        assert!(blue["faults"] == 0 && red["faults"] == 0, "{result}");
        assert_eq!(blue["forfeit"].is_null(), trace[0]["result"] != "unfinished", "{result}");

        let frames = yard.run("replay game.replay --frames").succeeds().lines();
        assert_eq!(frames.len(), trace.len(), "{file:?}");
        for (frame, line) in frames.iter().zip(&trace) {
            for key in ["sprites", "flags", "bombs", "blasts"] {
                assert_eq!(rounded(&frame[key]), rounded(&line[key]), "{file:?}, step {}", frame["step"]);
            }
        }
    }
}

/// Plays a bot that works for this long on its fourth turn, and sends a move at every turn.
fn overspend(seconds: f64) -> (Yard, Value) {
    let yard = Yard::new();
    let bot = format!(
        "import time
def act(turn):
    end = time.process_time() + {seconds} * (turn.number == 3)
    while time.process_time() < end:
        pass
    return [['move', 0, 500, turn.number]]
"
    );
    yard.write("slow.py", bot);
    let result = yard.json("match torch slow.py stock:blitz --seed 1 --bank-ms 100 --replay game.replay");
    (yard, result)
}

#[test]
fn a_bot_in_debt_is_skipped_until_it_has_paid() {
    let (yard, result) = overspend(0.4);
    assert_eq!(forfeit(&result["seats"][0]), "");
    let slow = &stored(&yard).seats[0];
    // It owes what it was charged, less the bank and that turn's 5 ms.
    let owed_us = slow.turn_us[3] - 105_000;
    let back_at = 4 + slow.skipped.len();
    assert!(owed_us > 290_000 && slow.skipped.len() as u32 >= owed_us / 5000, "{:?}", slow.skipped);
    assert_eq!(slow.skipped, Vec::from_iter(4..back_at as u32));

    let actions: Vec<Value> = serde_json::from_str(slow.actions.get()).unwrap();
    assert!(actions[4..back_at].iter().all(Value::is_null));
    assert_eq!(actions[3], json!([["move", 0, 500.0, 3.0]]));
    assert_eq!(actions[back_at], json!([["move", 0, 500.0, back_at as f64]]));
}

#[test]
fn a_debt_of_over_five_seconds_forfeits() {
    let (yard, result) = overspend(6.0);
    assert_contains(&forfeit(&result["seats"][0]), &["timeout: used", "5000 ms of debt"]);
    assert_eq!(stored(&yard).reason, "blue forfeited");
}

#[test]
fn huge_and_bad_actions_are_faults_and_the_match_goes_on() {
    let yard = Yard::new();
    let bot = "
move = ['move', 0, 1, 2]
first = [[move] * 1_000_000, [move] * 101, [['throw', 0, float('nan'), 1], move], [['move', 3, 1, 2]]]
def act(turn):
    return first[turn.number] if turn.number < len(first) else []
";
    yard.write("wild.py", bot);
    let result = yard.json("match torch wild.py stock:blitz --seed 1 --bank-ms 20000 --replay game.replay");
    assert_eq!(result["reason"], "blue's flag was destroyed");
    let wild = &stored(&yard).seats[0];
    let causes = ["1 MB is allowed", "over 100 commands", r#"command 1, ["throw",0,"NaN",1]"#, "0, 1 or 2"];
    assert_eq!(wild.faults.len(), causes.len());
    wild.faults.iter().zip(causes).for_each(|(fault, cause)| assert_contains(&fault.text, &[cause]));
    assert!(wild.actions.get().starts_with(r#"[null,null,[["move",0,1.0,2.0]],[],[]"#));
}

#[test]
fn a_bad_terrain_is_refused_with_its_cause() {
    let yard = Yard::new();
    let mut wide = Vec::new();
    png::Encoder::new(&mut wide, 120, 60).write_header().unwrap();
    let whole = fs::read(data_folder().join("smooth.png")).unwrap();
    yard.write("wide.png", wide).write("photo.png", b"\xFF\xD8\xFF\xE0").write("cut.png", &whole[..999]);
    for (file, cause) in
        [("wide", "is 120x60 pixels: scale it to 60x60"), ("photo", "not a PNG"), ("cut", "cut off")]
    {
        yard.run(&format!("match torch stock:idle stock:idle --set terrain={file}.png")).fails(2, &[cause]);
    }
}

#[test]
fn a_seeds_map_gives_the_same_match_under_another_seed() {
    let yard = Yard::new();
    yard.run("map torch seven.png --seed 7").succeeds();
    let turns =
        |flags: &str| yard.json(&format!("match torch stock:mixed stock:blitz {flags}"))["turns"].clone();
    assert_eq!(turns("--seed 8 --set terrain=seven.png"), turns("--seed 7"));
    assert_ne!(turns("--seed 8"), turns("--seed 7"));
}
