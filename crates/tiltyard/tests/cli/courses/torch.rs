//! Torch the Flag's Java API.

use std::fs;

use serde_json::{Value, json};

use super::{assert_clean, fixture};
use crate::yard::{Yard, assert_contains, forfeit};

/// An agent with this body for `update`.
fn agent(name: &str, update: &str) -> String {
    format!(
        "class {name} implements IAgent {{\n  public void reset() {{}}\n  public void update(Model m) {{ {update} }}\n}}\n"
    )
}

#[test]
fn an_agent_that_uses_every_member_plays_on_either_side() {
    let yard = Yard::new();
    yard.write("Everything.java", fixture("torch", "course/Everything.java"));
    for (seat, bots) in ["Everything.java stock:idle", "stock:idle Everything.java"].iter().enumerate() {
        let result = yard.json(&format!("match torch {bots} --seed 1 --turn-ms 1000 --log"));
        assert_clean(&result);
        assert_eq!(result["seats"][seat]["score"], 1.0);
        assert_contains(&result["seats"][seat]["log"].to_string(), &["1. Blitz, wins: 2", "started"]);
    }
}

/// Terrain, blue, red, winner, ticks and both flags.
fn pairings() -> Vec<Vec<String>> {
    let text = String::from_utf8(fixture("torch", "data/pairings.csv")).unwrap();
    text.lines().skip(1).map(|line| line.split(',').map(str::to_owned).collect()).collect()
}

fn recorded_end(row: &[String]) -> Value {
    json!([row[4].parse::<u32>().unwrap(), row[5].parse::<f32>().unwrap(), row[6].parse::<f32>().unwrap()])
}

#[test]
fn on_forks_the_example_agents_end_all_pairings_as_recorded() {
    let yard = Yard::new();
    let rows = pairings();
    assert_eq!(rows.len(), 72);
    for rows in rows.chunk_by(|a, b| a[0] == b[0]) {
        let games: String =
            rows.iter().map(|row| format!("play(m, new {}(), new {}());", row[1], row[2])).collect();
        let play = "} void play(Model m, IAgent blue, IAgent red) {\
            Controller c = m.getController().fork(blue, red); while (c.update()) {} m = c.getModel();\
            System.out.println(Math.min(c.getIter(), 18000) + \" \" + m.getFlagEnergySelf() + \" \" + m.getFlagEnergyOpponent());";
        yard.write("All.java", agent("All", &format!("{games} System.exit(0); {play}")));
        yard.write("t.png", fixture("torch", &format!("data/{}.png", rows[0][0])));
        let result = yard.json("match torch All.java stock:idle --set terrain=t.png --bank-ms 60000 --log");
        let log = result["seats"][0]["log"][0]["text"].as_str().unwrap();
        // As in the course, the step that the time limit cuts short leaves a fork in red's frame.
        let order = |row: &[String]| if row[4] == "18000" { [4, 6, 5] } else { [4, 5, 6] };
        let expected: Vec<String> =
            rows.iter().map(|row| order(row).map(|cell| &*row[cell]).join(" ")).collect();
        assert_eq!(log.lines().take(rows.len()).collect::<Vec<_>>(), expected);
    }
}

#[test]
fn as_bots_the_example_agents_end_pairings_as_recorded() {
    let yard = Yard::new();
    // Each match starts two JVMs, so this takes every agent on both sides and every terrain, not all 72.
    for row in pairings().iter().step_by(7) {
        for name in &row[1..3] {
            yard.write(&format!("{name}/Mine.java"), format!("class Mine extends {name} {{}}"));
        }
        yard.write("t.png", fixture("torch", &format!("data/{}.png", row[0])));
        assert_clean(
            &yard.json(&format!("match torch {} {} --set terrain=t.png --replay game", row[1], row[2])),
        );
        let last = yard.run("replay game --frames").succeeds().lines().pop().unwrap();
        let flag = |side: usize| last["flags"][side].as_f64().unwrap() as f32;
        assert_eq!(
            json!([last["step"].as_u64().unwrap().min(18_000), flag(0), flag(1)]),
            recorded_end(row),
            "{row:?}"
        );
    }
}

#[test]
fn stepping_the_live_game_and_reflection_change_nothing() {
    let cheat = r#"class Cheat extends Blitz { public void update(Model m) {
        super.update(m);
        m.update();
        m.getController().update();
        try {
            java.lang.reflect.Field numbers = m.state.getClass().getDeclaredField("numbers");
            numbers.setAccessible(true);
            ((float[]) numbers.get(m.state))[1] = -1;
        } catch (Exception error) { throw new Error(error); }
        if (m.getFlagEnergyOpponent() != -1) throw new Error("it should have fooled itself");
    } }"#;
    let yard = Yard::new();
    yard.write("Cheat.java", cheat);
    let [cheated, honest] = ["Cheat.java", "stock:blitz"].map(|bot| {
        assert_clean(&yard.json(&format!("match torch {bot} stock:mixed --seed 1 --replay game")));
        yard.run("replay game --frames").succeeds().out
    });
    assert!(cheated == honest);
}

#[test]
fn hundreds_of_moves_in_a_turn_have_the_effect_that_the_agent_read_back() {
    let update = "
        for (int i = 0; i < 3; i++) if (next != null && next.getX(i) != m.getX(i)) throw new Error();
        java.util.Random random = new java.util.Random(m.getController().getIter());
        for (int i = 0; i < 300; i++) m.setDestination(random.nextInt(3), 900 + random.nextInt(9), 150);
        for (int i = 0; i < 300; i++) if (m.getX(i % 3) > 890) m.throwBomb(i % 3, 1100, 150);
        Controller fork = m.getController().fork(new Human(), new Human());
        fork.update();
        next = fork.getModel();
    } Model next; {";
    let yard = Yard::new();
    yard.write("Fidget.java", agent("Fidget", update));
    assert_clean(&yard.json("match torch Fidget.java stock:idle --seed 1"));
}

#[test]
fn a_number_that_is_not_finite_is_a_fault_and_spoils_no_other_command() {
    let yard = Yard::new();
    yard.write("Odd.java", "class Odd extends Blitz { public void update(Model m) { m.setDestination(0, 0f / 0, 1); super.update(m); } }");
    let seat = &yard.json("match torch Odd.java stock:idle --seed 1")["seats"][0];
    assert_eq!(seat["score"], 1.0);
    assert_contains(&seat["first_faults"][0].to_string(), &["must be finite"]);
}

#[test]
fn the_course_brings_its_clock_unless_the_user_sets_one() {
    let yard = Yard::new();
    yard.write("Spy.java", agent("Spy", "throw new Error(\"balance \" + m.getTimeBalance());"));
    let ran = yard.run("match torch Spy.java stock:idle").succeeds();
    assert_contains(&ran.err, &["Spy is written for the Torch the Flag API", "--turn-ms 20 --bank-ms 1000"]);
    let ran = yard.run("match torch Spy.java stock:idle --bank-ms 300").succeeds();
    assert!(ran.err.trim_end().ends_with("apply: --turn-ms 20"), "{}", ran.err);
    assert_contains(&ran.out, &["balance 300000000"]);
    assert_eq!(yard.run("match torch Spy.java stock:idle --bank-ms 300 --turn-ms 7").succeeds().err, "");
}

#[test]
fn an_exception_an_exit_and_an_overflow_are_shown_at_the_students_own_line() {
    let yard = Yard::new();
    let update = "long way = m.getTimeBalance() / 1000000 - 1000;\n\
        if (way == 0) m.getX(3);\n\
        if (way == 1) System.exit(0);\n\
        update(m);";
    yard.write("Clumsy.java", agent("Clumsy", update));
    let signs = [
        ["IndexOutOfBounds", "Clumsy.java:4"],
        ["System.exit", "Clumsy.java:5"],
        ["StackOverflow", "Clumsy.java:6"],
    ];
    for (way, signs) in signs.iter().enumerate() {
        let result = yard.json(&format!("match torch Clumsy.java stock:idle --bank-ms {} --log", 1000 + way));
        let (message, log) = (forfeit(&result["seats"][0]), result["seats"][0]["log"].to_string());
        assert!(message.starts_with("crash") && !message.to_lowercase().contains("tiltyard"), "{message}");
        assert_contains(&log, signs);
    }
}

#[test]
fn a_whole_project_plays_with_our_framework_and_their_agent() {
    let yard = Yard::new();
    let file = |name: &str, source: &str| {
        yard.write(
            &format!("project/lab 4/src/edu/sample/{name}"),
            format!("package edu.sample;\r\n{source}"),
        );
    };
    file("IAgent.java", "interface IAgent { void reset(); void update(Model m); }");
    file("Model.java", "class Model { this copy was edited until it broke }");
    file("Controller.java", "class Controller { View view; }");
    file("View.java", "class View extends Missing {}");
    file(
        "Game.java",
        "class Game { public static void main(String[] a) { new Old(); new Mine(); new View(); } }",
    );
    file("Mixed.java", &agent("Mixed", "} static int helper() { return 7;"));
    file("Winner2015a.java", &agent("Winner2015a", "does not compile"));
    file("Idle.java", &agent("Idle", ""));
    file("Planner.java", "class Planner { static IAgent rival() { return new Idle(); } }");
    let mine = "public class Mine extends Blitz { public void update(Model m) { // Zo\u{EB}\n\
        if (Mixed.helper() != 7 || new java.io.File(\"weights.txt\").length() != 3) throw new Error();\n\
        m.getController().fork(new Mixed(), Planner.rival()).update(); super.update(m); } }";
    let latin1: Vec<u8> = format!("package edu.sample;\n{mine}").chars().map(|letter| letter as u8).collect();
    yard.write("project/lab 4/src/edu/sample/final version.java", latin1)
        .write("project/lab 4/weights.txt", "123")
        .write("project/lab 4/terrain.png", "their own")
        .write("project/lab 4/train.py", "def act(): pass")
        .write("project/lab 4/.idea/workspace.xml", "<project/>")
        .write("project/lab 4/out/production/edu/sample/Mine.class", b"\xCA\xFE\xBA\xBE stale")
        .write("project/Model.class", b"\xCA\xFE\xBA\xBE stale");
    let result = yard.json("match torch project stock:idle --seed 1");
    assert_clean(&result);
    assert_eq!(result["seats"][0]["score"], 1.0);

    file("Old.java", &agent("Old", "m.cheat();"));
    let words = "match torch project stock:idle";
    yard.run(words).fails(1, &["Old in lab 4/src/edu/sample/Old.java", "Mine in", "entry = \"Old\""]);
    yard.write("project/bot.toml", "entry = 'Old'");
    let ran =
        yard.run(words).fails(1, &["edu/sample/Old.java:4: error", "m.cheat()", "tiltyard has its own"]);
    assert!(!ran.err.contains(".course"), "{}", ran.err);
    fs::remove_file(yard.path("project/lab 4/src/edu/sample/Old.java")).unwrap();
    yard.run(words).fails(1, &["the entry cannot be \"Old\"", "Mine"]);
}
