//! What bots draw.

use serde_json::{Value, json};

use crate::yard::{Yard, assert_contains, column, forfeit};

/// A checkers bot without a kit, which puts the value of this Python expression before its action.
fn drawn_by(expression: &str, flags: &str) -> Value {
    let yard = Yard::new();
    let code = format!(
        "import json, sys\nfor line in sys.stdin:\n    message = json.loads(line)\n    \
         if message['type'] == 'start':\n        print('{{\"ready\":true}}', flush=True)\n    \
         if message['type'] == 'turn':\n        \
         print(json.dumps({{'draw': {expression}, 'action': message['legal'][0]}}), flush=True)\n"
    );
    yard.write("bot/bot.py", code).write("bot/bot.toml", r#"run = ["python3", "bot.py"]"#);
    let command =
        format!("match checkers bot stock:greedy --seed 1 --turn-ms 5000 --log --replay game.replay {flags}");
    let seat = yard.json(&command)["seats"][0].take();
    assert_eq!((forfeit(&seat), &seat["faults"]), (String::new(), &json!(0)), "{expression}");
    yard.run("replay game.replay --verify").succeeds();
    seat
}

fn log(seat: &Value) -> String {
    column(&seat["log"], "text").concat()
}

#[test]
fn good_shapes_are_kept_beside_bad_ones() {
    let shapes = "[['point', 1.234, 2, 'red'], ['line', 1, 2, None], ['point', 1e300, 0, None], 7, \
                  ['text', 0, 0, 'a\\x1b', 'x' * 99], ['line', 0, 1, 2, 3, None], ['circle', 1, 2, None]]";
    let seat = drawn_by(shapes, "");
    let kept = json!([
        ["point", 1.23, 2.0, "red"],
        ["text", 0.0, 0.0, "a\\u{1b}", null],
        ["line", 0.0, 1.0, 2.0, 3.0, null]
    ]);
    assert_eq!(seat["drawings"][1], json!({"turn": 1, "shapes": kept}));
    assert_eq!(log(&seat).matches("a shape was left out").count(), 1);
}

#[test]
fn a_drawing_that_is_no_list_or_no_json_or_too_long_to_read_costs_only_itself() {
    for bad in
        ["'nonsense'", "[['point', float('nan'), 0, None]]", "[['text', 0, 0, '\"]}' * 500_000, None]]"]
    {
        let seat = drawn_by(bad, "--set fen=B:W32:B1,2,3");
        assert_eq!(seat["drawings"], json!([]));
        assert_contains(&log(&seat), &["a drawing was left out"]);
    }
}

#[test]
fn drawings_are_bounded_by_the_turn_and_by_the_match() {
    let seat = drawn_by("[['text', 0, 0, 'é' * 200, None]] * 801 + [['point', 0, 0, None]] * 200", "");
    assert_eq!(seat["drawings"][0]["shapes"].as_array().unwrap().len(), 1000);
    assert!((4 << 20..5 << 20).contains(&seat["drawings"].to_string().len()));
    assert_contains(&log(&seat), &["only the first 1,000 shapes", "have passed 4 MB"]);
}
