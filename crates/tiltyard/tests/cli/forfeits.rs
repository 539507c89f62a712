//! Each way to go wrong has the right kind, a message to act on, and costs only its author.

use serde_json::{Value, json};

use crate::yard::{RANDOM_CPP, RANDOM_JAVA, RANDOM_PY, Yard, assert_contains, column, forfeit};

fn rogue(params: &str, rest: &str) -> Value {
    Yard::new()
        .bot("bot", "rogue.py", params)
        .json(&format!("match checkers bot stock:random --seed 1 {rest}"))
}

#[test]
fn a_class_of_good_and_broken_bots_is_ranked() {
    let yard = Yard::new();
    yard.write("class/good-py.py", RANDOM_PY)
        .write("class/good-java.java", RANDOM_JAVA)
        .write("class/good-cpp.cpp", RANDOM_CPP);
    yard.write("class/bad-py.py", "def act(turn)\n")
        .write("class/bad-java.java", RANDOM_JAVA.replace("rng", "rgn"));
    yard.write("class/bad-cpp.cpp", RANDOM_CPP.replace("legal", "leegal"));
    let rogues = [
        ("chatter", None),
        ("endless", Some("protocol")),
        ("hoard", Some("memory")),
        ("say", Some("illegal")),
        ("segfault", Some("crash")),
        ("sleep", Some("timeout")),
        ("spin", Some("timeout")),
    ];
    for (mode, _) in rogues {
        yard.bot(
            &format!("class/{mode}"),
            "rogue.py",
            &format!("mode = '{mode}'\nmegabytes = 5\nline = '{{\"action\":\"1-32\"}}'"),
        );
    }
    let result =
        yard.json("tournament checkers --from class --out out --bank-ms 1000 --sleep-ms 300 --memory-mb 128");

    assert_eq!((&result["matches"], &result["unplayed"]), (&json!(90), &json!([])));
    assert_eq!(column(&result["excluded"], "name"), ["bad-cpp", "bad-java", "bad-py"]);
    let reasons = column(&result["excluded"], "reason");
    assert_contains(&reasons[0], &["bad-cpp.cpp:2:", "leegal"]);
    assert_contains(&reasons[1], &["bad-java.java:3:", "rgn"]);
    assert_contains(&reasons[2], &["\"bad-py.py\", line 1", "SyntaxError"]);
    for row in result["standings"].as_array().unwrap() {
        let expected = rogues.iter().find(|(mode, _)| row["name"] == *mode).and_then(|(_, kind)| *kind);
        let kinds: Vec<&str> = row["forfeits"].as_object().unwrap().keys().map(String::as_str).collect();
        assert_eq!(kinds, Vec::from_iter(expected), "{row}");
        // The four sound bots win all twelve of their matches against the six that forfeit.
        assert_eq!(row["wins"].as_u64().unwrap() >= 12, expected.is_none(), "{row}");
    }
    assert!(yard.bot_processes().is_empty() && !yard.has_scratch_folders());
    yard.run("replay out --verify").succeeds();
}

#[test]
fn messages_say_what_happened_and_what_was_allowed() {
    let say = |line: &str| format!("mode = 'say'\nline = '''{line}'''");
    let cases: [(String, &[&str]); 12] = [
        (
            say(r#"{"action":"9-12"}"#),
            &[r#"illegal: "9-12" is not legal here; the legal actions are "9-13", "9-14""#],
        ),
        (say(r#"{"action":null}"#), &["illegal: null", "does act return"]),
        (say("{'action': '9-13'} "), &["protocol: sent {'action': '9-13'}, which is not a JSON answer"]),
        (say(r#"{"move":"9-13"}"#), &[r#"protocol: sent {"move":"9-13"} where {"action":...} was due"#]),
        (say("{\"action\":\"9-13\"}\n{\"action\":\"9-14\"}"), &["protocol: ", "when no answer was due"]),
        (say(&format!("{{\"action\":{}}}", "[".repeat(20_000))), &["protocol: "]),
        (say(r#"{"fault":"boom"}"#), &["crash: boom"]),
        ("mode = 'spin'".into(), &["timeout: used ", "where 220.0 ms was allowed"]),
        ("mode = 'sleep'".into(), &["timeout: slept or was blocked for", "200 ms a match is allowed"]),
        ("mode = 'mute'".into(), &["protocol: closed its standard output"]),
        ("mode = 'segfault'".into(), &["crash: died of a segmentation fault"]),
        ("mode = 'stillborn'".into(), &["crash: exited with status 1", "no start"]),
    ];
    for (params, pieces) in cases {
        let result = rogue(&params, "--turn-ms 20 --bank-ms 200 --sleep-ms 200");
        assert_contains(&forfeit(&result["seats"][0]), pieces);
        assert_eq!(column(&result["seats"], "score"), ["0.0", "1.0"]);
    }
}

#[test]
fn a_flood_of_output_is_capped_and_harmless() {
    let seat = &rogue("mode = 'chatter'", "--log")["seats"][0];
    let log = column(&seat["log"], "text").concat();
    assert_eq!(forfeit(seat), "");
    assert!(log.len() < (64 << 10) + 100);
    assert_contains(&log, &["[99,934,464 bytes left out]"]);
}

#[test]
fn a_bot_that_asks_for_snapshots_gets_them() {
    assert_eq!(
        rogue("mode = 'none'", "--log")["seats"][0]["notes"][0],
        json!({"turn": 0, "text": "2000 True"})
    );
}

#[test]
fn two_bots_that_fail_at_once_both_score_nothing() {
    let yard = Yard::new();
    let result =
        yard.bot("bot", "rogue.py", "mode = 'stillborn'").json("match checkers bot bot --replay game");
    assert_eq!(column(&result["seats"], "score"), ["0.0", "0.0"]);
    assert_eq!((&result["reason"], &result["turns"]), (&json!("both forfeited"), &json!(0)));
    yard.run("replay game --verify").succeeds();
}

#[test]
fn where_the_rules_have_a_substitute_an_illegal_action_is_only_a_fault() {
    let yard = Yard::new();
    yard.write("bot.py", "def act(turn):\n    return 'move-9'");
    let result = yard.json("match pokemon bot.py stock:stupid --seed 1 --replay game");
    assert_eq!(forfeit(&result["seats"][0]), "");
    assert_eq!(result["seats"][0]["faults"].as_u64().unwrap() * 2, result["turns"]);
    yard.run("replay game --verify").succeeds();
}
