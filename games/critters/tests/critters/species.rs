//! The stock species, one call at a time.

use serde_json::{Value, json};
use tiltyard_core::{AnyTable, Game, Next, Table};

use crate::{Match, call, frame, options};

/// The first 60 moves of a critter that is alone, and the looks that it showed.
fn alone(bot: &str, seed: u64) -> (Vec<String>, Vec<Value>) {
    let mut table = Table::of_stock(&options(&["population=1", "rounds=60"]), &[bot], seed.into()).unwrap();
    let mut looks = Vec::new();
    while table.play_step() {
        let critter = &frame(&table).unwrap()["critters"][0];
        looks.push(json!([critter["char"], critter["color"]]));
    }
    let answers: Vec<Value> = serde_json::from_str(table.actions(0).get()).unwrap();
    let word = |answer: &Value| answer.get("do").unwrap_or(answer).as_str().unwrap().to_owned();
    (answers.iter().map(word).collect(), looks)
}

#[test]
fn stock_species_go_by_their_class_names() {
    let table =
        Match::new(&options(&[]), &["tiger", "chameleon-2013", "chameleon", "AdaQ"], 0.into()).unwrap();
    assert_eq!(table.game().setup(0).species, ["Tiger", "Chameleon", "Chameleon", "AdaQ"]);
}

#[test]
fn a_stone_stays_and_a_mouse_zigzags() {
    assert_eq!(alone("stone", 0), (vec!["center".to_owned(); 60], vec![json!(["S", [128, 128, 128]]); 60]));
    let (moves, looks) = alone("mouse", 0);
    assert_eq!(moves, ["east", "south"].repeat(30));
    assert!(looks[0][0] == "M" && looks[0] == looks[59] && looks[0] != alone("mouse", 1).1[0]);
}

#[test]
fn a_tiger_holds_its_course_for_three_moves_and_flashes() {
    let (moves, looks) = alone("tiger", 0);
    assert!(moves.chunks(3).all(|run| run[0] == run[1] && run[1] == run[2]));
    assert!(["north", "south", "east", "west"].iter().all(|&word| moves.iter().any(|made| made == word)));
    assert!(looks.chunks(2).all(|pair| pair == [json!(["T", [255, 165, 0]]), json!(["T", [0, 0, 0]])]));
}

#[test]
fn an_elephant_walks_squares_of_1_to_15_steps() {
    let mut sides = std::collections::BTreeSet::new();
    for seed in 0..100 {
        let (moves, _) = alone("elephant", seed);
        let steps = moves.iter().take_while(|&word| word == "south").count();
        let square = ["south", "west", "north", "east"].map(|word| vec![word; steps]).concat();
        assert!(moves.iter().zip(square.iter().cycle()).all(|(made, expected)| made == expected));
        sides.insert(steps);
    }
    assert!(sides.into_iter().eq(1..=15));
}

#[test]
fn a_chameleon_takes_its_last_opponents_colour() {
    let options = options(&["width=8", "height=8", "population=6", "rounds=50"]);
    let mut table = Table::of_stock(&options, &["chameleon", "tiger", "stone"], 0.into()).unwrap();
    let (mut colors, mut changed) = (vec![json!([0, 255, 0]); 6], 0);
    while table.next() != Next::Over {
        let (seat, view) = call(&table);
        let opponent = &view["opponent"];
        if view["call"] == "fight" && opponent["species"] == 0 && seat != 0 {
            assert!(colors.contains(&opponent["color"]));
            changed += usize::from(opponent["color"] != json!([0, 255, 0]));
        } else if view["call"] == "result" && seat == 0 {
            colors[view["critter"].as_u64().unwrap() as usize] = opponent["color"].clone();
        }
        table.play_step();
    }
    assert!(changed > 0);
}
