//! One suite over all three kits, through a bot that is written alike in each.

use serde_json::{Value, json};

use crate::yard::{Yard, assert_contains, column, forfeit};

const PROBES: [&str; 3] = ["probe.py", "Probe.java", "probe.cpp"];

/// Has the probe in each language play the first seat, and hands over its file's name and its result.
fn each_kit(mode: &str, game_and_rest: &str, check: impl Fn(&str, &Value)) {
    let (game, rest) = game_and_rest.split_once(' ').unwrap();
    for file in PROBES {
        let yard = Yard::new();
        let params = format!(
            "mode = '{mode}'\nodd = [\"é\\u0001\\\"\\\\😀\", 1e300, -0.25, 12345678901, true, {{}}, []]"
        );
        yard.bot("bot", file, &params).write("bot/book.txt", "opening book");
        check(file, &yard.json(&format!("match {game} bot {rest} --seed 1 --log"))["seats"][0]);
    }
}

#[test]
fn a_bot_sees_the_same_in_every_language() {
    let seen = std::cell::RefCell::new(Vec::new());
    each_kit("echo", "checkers stock:random", |_, seat| {
        let notes = column(&seat["notes"], "text");
        seen.borrow_mut()
            .push(notes.iter().map(|note| serde_json::from_str(note).unwrap()).collect::<Vec<Value>>());
    });
    let seen = seen.into_inner();
    assert_eq!((&seen[0], &seen[0]), (&seen[1], &seen[2]));
    assert_eq!((&seen[0][0][0], &seen[0][1][0]), (&json!(0), &json!(1)));
    assert_eq!(seen[0][0][2], json!(["9-13", "9-14", "10-14", "10-15", "11-15", "11-16", "12-16"]));
    assert_eq!(seen[0][0][3]["odd"], json!(["é\u{1}\"\\😀", 1e300, -0.25, 12_345_678_901_u64, true, {}, []]));
}

#[test]
fn printing_is_safe_and_tied_to_turns() {
    each_kit("echo", "pokemon stock:random", |file, seat| {
        let log = seat["log"].as_array().unwrap();
        assert_eq!(forfeit(seat), "", "{file}");
        assert_eq!(log[0], json!({"turn": null, "text": "loaded\nstart pokemon 0 2 100\n"}), "{file}");
        assert_eq!(log[2], json!({"turn": 1, "text": "{\"action\":\"not an answer\"} é\n"}), "{file}");
        assert_contains(log.last().unwrap()["text"].as_str().unwrap(), &["end 2 untold\n"]);
    });
}

#[test]
fn tells_reach_the_bot_and_an_exception_there_is_a_fault() {
    each_kit("deaf", "critters stock:stone --set rounds=50 --set width=12 --set height=12", |file, seat| {
        assert_eq!((forfeit(seat), &seat["faults"]), (String::new(), &json!(1)), "{file}");
        assert_contains(&seat["first_faults"].to_string(), &["planted"]);
        assert_contains(&seat["log"].to_string(), &["end 2 told"]);
    });
}

#[test]
fn in_a_game_that_allows_it_a_bot_plays_on_after_an_exception() {
    each_kit("throw", "critters stock:stone --set rounds=5", |file, seat| {
        assert_eq!((forfeit(seat), &seat["faults"]), (String::new(), &json!(1)), "{file}");
        assert_contains(&seat["first_faults"].to_string(), &["planted"]);
    });
}

#[test]
fn the_seed_decides_a_bots_chance() {
    for file in PROBES {
        let yard = Yard::new();
        yard.bot("bot", file, "mode = 'chance'");
        let moves = |seed| {
            yard.run(&format!("match checkers bot bot --seed {seed} --replay game")).succeeds();
            yard.run("replay game --frames").succeeds().out
        };
        assert_eq!(moves(1), moves(1), "{file}");
        assert_ne!(moves(1), moves(2), "{file}");
    }
}

#[test]
fn data_files_open_by_relative_path_beside_a_scratch_space() {
    each_kit("data", "pokemon stock:random", |file, seat| {
        assert_eq!(seat["notes"][0]["text"], "opening book\ninput is empty", "{file}: {}", forfeit(seat));
    });
}

#[test]
fn any_value_reaches_the_referee_as_json() {
    each_kit("shapes", "checkers stock:random", |_, seat| {
        assert_contains(
            &forfeit(seat),
            &[r#"illegal: {"all":[1,-2.5,true,null,"a\""#, r#""NaN"]}"#, r#""9-13", "9-14""#],
        );
    });
}

#[test]
fn an_exception_is_a_crash_that_names_the_bots_own_line() {
    each_kit("throw", "checkers stock:random", |file, seat| {
        let place = match file {
            "probe.py" => "File \"probe.py\", line",
            "Probe.java" => "at Probe.act(Probe.java:",
            _ => "std::runtime_error: planted\n    at probe.cpp:",
        };
        assert_contains(&forfeit(seat), &["crash: ", "planted", place]);
        assert!(!forfeit(seat).contains("tiltyard"), "{}", forfeit(seat));
    });
}

#[test]
fn exiting_is_a_crash() {
    each_kit("exit", "checkers stock:random", |_, seat| {
        assert_contains(&forfeit(seat), &["crash: ", "3"]);
        assert_contains(&seat["log"].to_string(), &["last words"]);
    });
}

#[test]
fn memory_runs_out_as_memory_bit_by_bit_or_at_once() {
    for mode in ["hoard", "gulp"] {
        each_kit(mode, "checkers stock:random --memory-mb 128 --bank-ms 20000", |_, seat| {
            assert_contains(&forfeit(seat), &["memory: ", "128 MB"]);
        });
    }
}
