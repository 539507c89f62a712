use std::fs;

use serde_json::json;

use super::{STALLS, interrupt};
use crate::yard::{RANDOM_PY, Yard, assert_contains, wait_for};

/// It plays well only as often as its three parameters allow.
const FICKLE: &str = r#"#include "tiltyard.hpp"
tiltyard::Json act(tiltyard::Turn& turn) {
    double skill = turn.params["care"].as_double() * turn.params["<level>"].as_int() / 4;
    if (turn.params["mood"].as_string() != "keen") skill /= 3;
    if (turn.rng.choice(tiltyard::Json::list({0, 1, 2, 3, 4, 5, 6, 7, 8, 9})).as_int() < 10 * skill) {
        for (const char* best : {"move-3", "move-2"})
            for (const auto& action : turn.legal)
                if (action.as_string() == best) return action;
    }
    return turn.legal[0];
}
"#;
const RANGES: &str = "# Mine\r\n[params]\r\ncare = { value = 0.1, min = 0, max = 1 } # why\r\nfixed = 3\r\n\
    '<level>' = { value = 1, min = 0, max = 4 }\r\nmood = { value = 'idle', choices = ['idle', 'sad', 'keen'] }\r\n";

#[test]
fn it_finds_each_kind_of_value_resumes_and_writes_only_when_asked() {
    let yard = Yard::new();
    yard.write("bot/bot.cpp", FICKLE).write("bot/bot.toml", RANGES);
    let tune = |more: &str| yard.json(&format!("tune pokemon bot --against stock:stupid {more}"));
    let (short, long) = (tune("--budget 200"), tune("--budget 1500"));
    let steps = short["generations"].as_array().unwrap();
    assert_eq!(steps[..], long["generations"].as_array().unwrap()[..steps.len()]);
    assert!(
        long["played"].as_u64().unwrap() + 100 < long["matches"].as_u64().unwrap()
            && long["matches"].as_u64() <= Some(1500)
    );
    let found = &long["found"];
    assert!(
        found["care"].as_f64() > Some(0.6) && found["<level>"].as_u64() >= Some(3) && found["mood"] == "keen",
        "{long}"
    );
    assert!(long["better"] == true && long["written"] == false, "{long}");
    assert_eq!(fs::read_to_string(yard.path("bot/bot.toml")).unwrap(), RANGES);
    assert_contains(
        &fs::read_to_string(yard.path(".tiltyard/tune.svg")).unwrap(),
        &["&lt;level&gt; = ", "<polyline"],
    );

    // A run that was killed may have left half a line.
    let journal = fs::read_to_string(yard.path(".tiltyard/tune.journal")).unwrap();
    yard.write(".tiltyard/tune.journal", journal + "[\"ab");
    let written = tune("--budget 1500 --write");
    assert_eq!(
        [&written["found"], &written["played"], &written["written"]],
        [found, &json!(0), &json!(true)]
    );
    let expected = RANGES
        .replace("0.1", &found["care"].to_string())
        .replace("value = 1", &format!("value = {}", found["<level>"]));
    assert_eq!(
        fs::read_to_string(yard.path("bot/bot.toml")).unwrap(),
        expected.replace("value = 'idle'", "value = \"keen\"")
    );
}

#[test]
fn a_file_that_is_edited_during_the_search_is_not_written() {
    let yard = Yard::new();
    yard.write("bot/bot.cpp", FICKLE).write("bot/bot.toml", RANGES);
    let mut run = yard.start("tune pokemon bot --against stock:stupid --budget 1500 --write --jobs 1");
    wait_for("the search", || yard.path(".tiltyard/tune.svg").exists().then_some(()));
    let edited = RANGES.replace("max = 4", "max = 2");
    yard.write("bot/bot.toml", &edited);
    assert_eq!(run.0.wait().unwrap().code(), Some(1));
    assert_eq!(fs::read_to_string(yard.path("bot/bot.toml")).unwrap(), edited);
}

#[test]
fn parameters_that_do_nothing_are_not_called_better_nor_written() {
    let yard = Yard::new();
    yard.write("bot/bot.cpp", crate::yard::RANDOM_CPP).write("bot/bot.toml", RANGES);
    let text = yard
        .run("tune pokemon bot --budget 300 --write --against stock:random --against stock:counter")
        .succeeds()
        .out;
    assert_contains(&text, &["They are no better: keep the old ones"]);
    assert_eq!(fs::read_to_string(yard.path("bot/bot.toml")).unwrap(), RANGES);
}

#[test]
fn the_torch_example_goes_from_losing_to_beating_mixed_on_new_terrains() {
    let yard = Yard::new();
    for file in ["raider.cpp", "bot.toml"] {
        let example = format!("{}/../../examples/tuning/raider/{file}", env!("CARGO_MANIFEST_DIR"));
        yard.write(&format!("raider/{file}"), fs::read(example).unwrap());
    }
    let verdict = || yard.json("compare torch raider stock:mixed --seed 2026")["verdict"].take();
    assert_eq!(verdict(), "weaker");
    assert_eq!(yard.json("tune torch raider --against stock:mixed --budget 240 --write")["written"], true);
    assert_eq!(verdict(), "stronger");
}

#[test]
fn a_stock_bots_parameters_can_be_tuned() {
    let yard = Yard::new();
    yard.run("tune checkers stock:alphabeta").fails(2, &["stock:alphabeta,key=value"]);
    let game = tiltyard_catalog::find("checkers").unwrap();
    let bot = tiltyard_referee::Bot::stock(game.choose_stock("alphabeta", &["depth=2"]).unwrap());
    let space = tiltyard_workbench::Space::of(game, &bot).unwrap();
    assert_eq!(space.tunables[0].range, tiltyard_referee::Range::Integer(1, 20));
    assert_eq!(space.bot_with(&[json!(5)]).unwrap().content, "stock:alphabeta,depth=5");
}

#[test]
fn what_cannot_be_tuned_says_why() {
    let yard = Yard::new();
    yard.write("bot/bot.py", RANDOM_PY).run("tune pokemon bot").fails(2, &["nothing to tune", "[params]"]);
    for (range, remedy) in [("min = 2, max = 1", "swap its min and max"), ("min = 1, max = 1", "widen it")] {
        yard.write("bot/bot.toml", format!("params.x = {{ value = 1, {range} }}"));
        yard.run("tune pokemon bot").fails(1, &["bot.toml: the parameter \"x\"", remedy]);
    }
    yard.write("bot/bot.toml", RANGES).run("tune pokemon bot --budget 10").fails(2, &["--budget of 27"]);
    yard.write("bot/bot.py", "def act(turn):\n    return turn.params['gone']");
    yard.run("tune pokemon bot --against stock:random")
        .fails(1, &["forfeits every match", "KeyError: 'gone'"]);
    yard.run("tune pokemon bot --out bot/results").fails(2, &["part of the bot"]);
    yard.run("tune pokemon bot/bot.py").fails(2, &["name its folder instead"]);
    yard.write("mine/tune.journal", "Dear diary")
        .run("tune pokemon bot --out mine")
        .fails(1, &["left as it is"]);
}

#[test]
fn ctrl_c_keeps_every_match_that_ended() {
    let yard = Yard::new();
    yard.write("slow/bot.py", STALLS);
    yard.write("slow/bot.toml", "[params]\nstalls = 0.2\nx = { value = 1, min = 0, max = 99 }");
    let printed = interrupt(&yard, "tune pokemon slow --against stock:random");
    let kept = fs::read_to_string(yard.path(".tiltyard/tune.journal")).unwrap().lines().count() - 1;
    assert!(kept > 0);
    assert_contains(&printed, &[&format!("Stopped after {kept} match")]);
}
