//! The Greenfoot chapter's bosses and ghosts.

use serde_json::Value;

use super::{assert_clean, fixture};
use crate::yard::{Yard, column};

/// The test that grades its class checks the profile of each.
const BOSSES: &str = include_str!("../../../../../examples/courses/actors/class/ada-example/Bosses.java");

/// A folder named after one of the fixture's classes, which is the bot.
fn choose(yard: &Yard, game: &str, class: &str) {
    let (file, source) = if game == "boss" {
        ("Bosses.java", BOSSES.into())
    } else {
        ("Ghosts.java", fixture(game, "course/Ghosts.java"))
    };
    yard.write(&format!("{class}/{file}"), source)
        .write(&format!("{class}/bot.toml"), format!("entry = '{class}'"));
}

fn profiled_as(game: &str, class: &str) -> Value {
    let yard = Yard::new();
    choose(&yard, game, class);
    yard.json(&format!("profile {game} {class} --games 1 --trials 2 --turn-ms 50"))["class"].take()
}

#[test]
fn three_ghosts_get_their_classes() {
    let classes = ["Orange", "Blue", "Red"].map(|class| profiled_as("pacman", class));
    assert_eq!(classes, ["deterministic", "greedy", "constrained-random"]);
}

#[test]
fn bosses_without_chance_play_exactly_as_the_stock_ones() {
    let yard = Yard::new();
    for (class, stock) in [("DeterministicBoss", "deterministic"), ("GreedyBoss", "greedy")] {
        choose(&yard, "boss", class);
        let [theirs, ours] = [class.to_owned(), format!("stock:{stock}")].map(|boss| {
            assert_clean(&yard.json(&format!("match boss stock:chaser {boss} --seed 1 --replay game")));
            yard.run("replay game --frames").succeeds().out
        });
        assert!(theirs == ours, "{class}");
    }
}

#[test]
fn a_ghost_steers_one_or_all_four_and_orange_laps_the_box() {
    let yard = Yard::new();
    choose(&yard, "pacman", "Orange");
    assert_clean(&yard.json("match pacman stock:nearest Orange --seed 1"));
    assert_clean(&yard.json("match pacman stock:cautious Orange --set ghost=orange --seed 1 --replay game"));
    let frames = yard.run("replay game --frames").succeeds().lines();
    let mut tiles: Vec<_> =
        frames[..33].iter().map(|frame| ["x", "y"].map(|key| &frame["ghosts"][0][key])).collect();
    tiles.dedup();
    assert_eq!(
        (tiles.len(), tiles[20], tiles[2].map(Value::to_string)),
        (21, tiles[0], ["7", "7"].map(String::from))
    );
}

#[test]
fn a_scenario_enters_each_boss_in_that_role_alone() {
    let yard = Yard::new();
    yard.write("scenario/Bosses.java", BOSSES)
        .write(
            "scenario/Boss.java",
            "public class Boss extends SmoothMover { public void act() { getWorld(); } }",
        )
        .write("scenario/Boss.ctxt", "#BlueJ class context")
        .write("scenario/Space.java", "public class Space extends greenfoot.World {}");
    let result = yard.json("tournament boss --from scenario stock:still --games 2 --seed 1 --out out");
    assert_eq!(column(&result["standings"], "role"), ["rocket", "boss", "boss", "boss", "boss"]);
    assert_eq!(result["excluded"], Value::Array(Vec::new()));
    yard.run("match boss stock:still scenario")
        .fails(1, &["GreedyBoss in Bosses.java and RandomBoss", "entry ="]);
}

#[test]
fn mistakes_name_the_students_own_file() {
    let yard = Yard::new();
    yard.write("Typo.java", "\nclass Typo extends Boss { public void behaviour() {} }")
        .write("Boss.java", "class Boss extends greenfoot.Actor { public void behavior() { getWorld(); } }");
    yard.run("match boss stock:still Typo.java").fails(1, &["Typo.java:2: error", "behavior()"]);
    yard.run("match boss stock:still Boss.java").fails(1, &["Boss.java", "a class that extends Boss"]);
}
