//! What bots send, good and bad.

use serde_json::json;
use tiltyard_core::{AnyTable, Game, Rng, Seed};
use tiltyard_torch::{Action, Options, Point, Torch};

use crate::{BLUE, RED, as_read, play, table};

/// The fault of blue's first action, and what the replay keeps of it.
fn fault(action: &str) -> (String, String) {
    let mut table = table(&Options::default());
    let why = table.answer(BLUE, action).unwrap_err();
    table.advance();
    (why, table.actions(BLUE).to_string())
}

#[test]
fn a_bad_command_is_named_and_dropped_alone() {
    for (bad, cause) in [
        (r#"["move",0,"NaN",1]"#, "finite numbers"),
        (r#"["throw",0,1,"-Infinity"]"#, "finite numbers"),
        (r#"["move",0,3.5e38,1]"#, "finite numbers"),
        (r#"["move",0,1e999,1]"#, "finite numbers"),
        (r#"["move",0,"5",null]"#, "finite numbers"),
        (r#"["move",3,1,1]"#, "0, 1 or 2"),
        (r#"["move",-1,1,1]"#, "0, 1 or 2"),
        (r#"["move",256,1,1]"#, "0, 1 or 2"),
        (r#"["move",0.5,1,1]"#, "0, 1 or 2"),
        (r#"["move",true,1,1]"#, "0, 1 or 2"),
        (r#"["jump",0,1,1]"#, r#""move" or "throw""#),
        (r#"["move",0,[1,1]]"#, "list of four"),
        (r#"["move",0,1,1,1]"#, "list of four"),
        (r#"{"move":0}"#, "list of four"),
        ("null", "list of four"),
    ] {
        let (why, kept) = fault(&format!(r#"[["move",1,5,6],{bad},["throw", 2.0, 7.5, -8e0]]"#));
        assert!(why.starts_with(&format!("command 2, {bad}, was dropped")) && why.contains(cause), "{why}");
        assert_eq!(kept, r#"[[["move",1,5.0,6.0],["throw",2,7.5,-8.0]]]"#);
    }
}

#[test]
fn an_action_that_is_no_list_of_commands_is_shown_one() {
    let (why, kept) = fault("null");
    assert!(why.contains(r#"[["move",0,x,y]"#) && kept == "[null]", "{why}");
    let (why, kept) = fault(r#"["move",0,1,2]"#);
    assert!(
        why.contains("inside the action's list") && why.ends_with("and 1 more") && kept == "[[]]",
        "{why}"
    );
}

#[test]
fn reading_stops_at_the_limit() {
    let commands = |count| vec![r#"["move",0,1,2]"#; count].join(",");
    play(&mut table(&Options::default()), &[&format!("[{}]", commands(100))]);
    // Had it read on, it would complain of the ending.
    let (why, kept) = fault(&format!("[{}, not JSON", commands(101)));
    assert!(why.contains("over 100 commands") && kept == "[null]", "{why}");
}

#[test]
fn every_number_comes_back_as_it_was_sent() {
    let mut rng = Rng::new(Seed::from(1));
    let random = (0..20_000).map(|_| f32::from_bits(rng.below(u32::MAX as usize) as u32));
    // The last is the one that rounds wrongly by way of a double.
    for number in
        random.chain([f32::MAX, f32::MIN_POSITIVE, 7.038531e-26]).filter(|number| number.is_finite())
    {
        let sent = serde_json::to_string(&number).unwrap();
        let (read_as_double, widened) = (sent.parse::<f64>().unwrap(), f64::from(number));
        let action: Action = serde_json::from_value(json!([["move", 0, read_as_double, widened]])).unwrap();
        assert_eq!(serde_json::to_string(&action).unwrap(), format!(r#"[["move",0,{sent},{sent}]]"#));
    }
}

#[test]
fn a_throw_too_far_to_measure_lands_on_the_thrower() {
    for far in ["1e20", "-3.4e38"] {
        let mut table = table(&Options::default());
        play(&mut table, &[&format!(r#"[["throw",0,{far},0]]"#), "[]"]);
        assert_eq!(as_read(&table.game().frame())["blasts"], json!([[100.0, 100.0, 3.5]]));
        assert!(table.game().view(BLUE).own.get(0).energy < 0.7);
    }
}

#[test]
fn no_finite_command_poisons_the_state() {
    let mut rng = Rng::new(Seed::from(1));
    let sizes = [0.0, 1e-45, 1e-20, 100.0, 1200.0, 1.8e19, 1.9e19, 1e30, 2e36, f32::MAX];
    let mut table = table(&Options::default());
    for _ in 0..5000 {
        let [blue, red] = [BLUE, RED].map(|_| {
            let [x, y] = [0; 2].map(|_| rng.pick(&sizes) * rng.pick(&[1.0, -1.0]));
            json!([[rng.pick(&["move", "move", "move", "throw"]), rng.below(3), x, y]]).to_string()
        });
        play(&mut table, &[&blue, &red]);
        // JSON writes a number that is not finite as null.
        let frame = table.frame().unwrap();
        assert!(!frame.contains("null"), "{frame}");
    }
    let game = table.game();
    assert!(Torch::restore(&game.setup(BLUE), &game.snapshot(BLUE).unwrap(), Seed::from(1)).is_ok());
}

#[test]
fn a_side_that_is_skipped_keeps_walking() {
    let mut table = table(&Options::default());
    play(&mut table, &[r#"[["move",0,130,100]]"#, "[]"]);
    (0..400).for_each(|_| table.advance());
    let view = table.game().view(BLUE);
    assert_eq!((view.step, view.own.get(0).at), (201, Point::new(130.0, 100.0)));
}
