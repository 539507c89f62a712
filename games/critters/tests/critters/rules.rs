//! Moves, fights and scores.

use std::collections::{BTreeMap, BTreeSet};

use serde_json::{Value, json};
use tiltyard_core::{AnyTable, Next, Table};

use crate::{FIVE, Match, call, face_to_face, fight, frame, options, say, tally};

fn cell(thing: &Value) -> [i64; 2] {
    ["x", "y"].map(|axis| thing[axis].as_i64().unwrap())
}

#[test]
fn moves_wrap_round_and_a_fault_stays_put() {
    for (word, [dx, dy]) in [
        (json!("north"), [0, -1]),
        (json!("south"), [0, 1]),
        (json!("east"), [1, 0]),
        (json!("west"), [-1, 0]),
        (json!("center"), [0, 0]),
        (Value::Null, [0, 0]),
    ] {
        let mut table =
            Table::new(&options(&["width=4", "height=3", "population=1"]), &["a"], 1.into()).unwrap();
        for _ in 0..5 {
            let [x, y] = cell(&call(&table).1);
            say(&mut table, word.clone());
            assert_eq!(cell(&call(&table).1), [(x + dx).rem_euclid(4), (y + dy).rem_euclid(3)]);
        }
    }
}

#[test]
fn a_critter_sees_its_eight_neighbours_across_the_edges() {
    let mut table: Match =
        Table::new(&options(&["width=5", "height=4", "population=4"]), &["a", "b", "c"], 3.into()).unwrap();
    let critters = frame(&table).unwrap()["critters"].as_array().unwrap().clone();
    let grid: BTreeMap<_, _> = critters.iter().map(|critter| (cell(critter), critter)).collect();
    assert_eq!(grid.len(), 12);
    for _ in 0..12 {
        let (seat, view) = call(&table);
        let [x, y] = cell(&view);
        assert_eq!([&grid[&[x, y]]["species"], &grid[&[x, y]]["critter"]], [&json!(seat), &view["critter"]]);
        let mut expected = json!({});
        for (row, dy) in [("north", 3), ("", 0), ("south", 1)] {
            for (column, dx) in [("west", 4), ("", 0), ("east", 1)] {
                if let Some(other) = grid.get(&[(x + dx) % 5, (y + dy) % 4]).filter(|_| dx + dy > 0) {
                    expected[format!("{row}{column}")] =
                        json!({"species": other["species"], "char": other["char"]});
                }
            }
        }
        assert_eq!(view["neighbors"], expected);
        say(&mut table, "center");
    }
}

#[test]
fn a_fight_makes_the_courses_calls_with_fresh_looks() {
    let mut table = face_to_face(0);
    let [x, y] = cell(&call(&table).1);
    let ant = |char: &str| json!({"x": x, "y": y, "neighbors": {"east": {"species": 1, "char": char}}});
    let bee =
        |char: &str| json!({"x": (x + 1) % 3, "y": y, "neighbors": {"west": {"species": 0, "char": char}}});
    let with = |mut place: Value, more: Value| {
        place.as_object_mut().unwrap().extend(more.as_object().unwrap().clone());
        place
    };
    let own = |place, call: &str| with(place, json!({"call": call, "round": 1, "critter": 0}));
    let seen_ant = with(ant("B"), json!({"species": 0, "char": "A2", "color": [1, 1, 1]}));
    let seen_bee = |ant| with(bee(ant), json!({"species": 1, "char": "B", "color": [2, 2, 2]}));
    let result = |won: bool, opponent, attack: &str| json!({"won": won, "opponent": with(opponent, json!({"attack": attack}))});

    for (seat, view, answer) in [
        (0, own(ant("b"), "move"), json!({"do": "east", "char": "A", "color": [1, 1, 1]})),
        (1, own(bee("A"), "look"), json!({"char": "B", "color": [2, 2, 2]})),
        (
            0,
            with(own(ant("B"), "fight"), json!({"opponent": seen_bee("A")})),
            json!({"do": "roar", "char": "A2"}),
        ),
        (1, with(own(bee("A2"), "fight"), json!({"opponent": seen_ant})), json!("scratch")),
        (0, with(own(ant("B"), "result"), result(true, seen_bee("A2"), "scratch")), Value::Null),
        (1, with(own(bee("A2"), "result"), result(false, seen_ant.clone(), "roar")), Value::Null),
    ] {
        assert_eq!(table.next() == Next::Tell(seat), answer.is_null());
        assert_eq!(frame(&table).is_some(), view["call"] == "move");
        assert_eq!(call(&table), (seat, view));
        say(&mut table, answer);
    }
    let frame = frame(&table).unwrap();
    let winner =
        json!({"species": 0, "critter": 0, "x": (x + 1) % 3, "y": y, "char": "A", "color": [1, 1, 1]});
    assert_eq!(frame["critters"], json!([winner]));
    assert_eq!(cell(&frame["fights"][0]), cell(&winner));
    assert_eq!(frame["fights"][0]["loser"], json!({"species": 1, "critter": 0, "attack": "scratch"}));
    let words = "ant (roar) beats bee (scratch)\n kills  alive  total  species\n     1      1      2  ant\n     0      0      0  bee\n";
    assert!(table.picture().unwrap().ends_with(words), "{:?}", table.picture());
    assert_eq!(call(&table).1["neighbors"], json!({}));
}

#[test]
fn attacks_beat_each_other_in_a_ring_and_a_fault_loses() {
    let attacks = [json!("roar"), json!("pounce"), json!("scratch"), Value::Null];
    // The mover's wins in 100, by its attack and the defender's.
    let expected = [[50, 0, 100, 100], [100, 50, 0, 100], [0, 100, 50, 100], [0, 0, 0, 50]];
    for (ant, row) in attacks.iter().zip(expected) {
        for (bee, expected) in attacks.iter().zip(row) {
            let wins = |seed| {
                let mut table = face_to_face(seed);
                fight(ant.clone(), bee.clone()).into_iter().for_each(|answer| say(&mut table, answer));
                tally(&table)[0][0]
            };
            let wins: i64 = (0..100).map(wins).sum();
            assert!(
                (wins - expected).abs() <= if ant == bee { 15 } else { 0 },
                "{ant} beat {bee} {wins} times"
            );
        }
    }
}

#[test]
fn a_fault_is_told_as_a_roar_and_a_defender_that_wins_keeps_its_move() {
    let mut table = face_to_face(0);
    fight(Value::Null, json!("scratch")).into_iter().take(5).for_each(|answer| say(&mut table, answer));
    let (_, told) = call(&table);
    assert_eq!([&told["won"], &told["opponent"]["attack"]], [&json!(true), &json!("roar")]);
    say(&mut table, Value::Null);
    let (seat, view) = call(&table);
    assert_eq!(
        (seat, &view["call"], &view["round"], cell(&view)),
        (1, &json!("move"), &json!(1), cell(&told))
    );
    assert_eq!(view["neighbors"], json!({}));
}

#[test]
fn every_survivor_moves_once_a_round_in_a_fresh_order() {
    let options = options(&["width=12", "height=12", "population=10", "rounds=30"]);
    let mut table = Table::of_stock(&options, &FIVE, 2.into()).unwrap();
    let (mut movers, mut openers, mut rounds, mut fights) = (Vec::new(), BTreeSet::new(), 0, 0);
    while table.next() != Next::Over {
        let (seat, view) = call(&table);
        if view["call"] == "move" {
            let mover = json!([seat, view["critter"]]);
            assert!(!movers.contains(&mover));
            movers.push(mover);
        }
        table.play_step();
        let Some(frame) = frame(&table) else { continue };
        rounds += 1;
        fights += frame["fights"].as_array().unwrap().len();
        let living = frame["critters"].as_array().unwrap();
        assert!(
            living.iter().all(|critter| movers.contains(&json!([critter["species"], critter["critter"]])))
        );
        assert_eq!(living.iter().map(cell).collect::<BTreeSet<_>>().len(), 50 - fights);
        assert_eq!(tally(&table).concat().iter().sum::<i64>(), 50);
        assert_eq!(frame["round"], rounds);
        openers.insert(movers[0].to_string());
        movers.clear();
    }
    assert!(rounds == 30 && fights > 20 && openers.len() > 10);
}

#[test]
fn a_species_that_fights_itself_keeps_its_total() {
    let options = options(&["width=3", "height=3", "population=9", "rounds=500"]);
    let outcome = Match::of_stock(&options, &["random"], 0.into()).unwrap().play_out();
    let score = json!({"score": 9.0, "tiebreaks": [1.0], "stats": {"alive": 1, "kills": 8, "total": 9}});
    assert_eq!(json!(outcome.scores), json!([score]));
    assert_eq!(outcome.reason, "500 rounds were played");
}
