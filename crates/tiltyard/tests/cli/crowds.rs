//! A game for any number of seats.

use serde_json::json;

use crate::yard::{RANDOM_PY, Yard, assert_contains, column, forfeit};

#[test]
fn a_species_whose_process_dies_loses_its_critters_and_the_rest_play_on() {
    let yard = Yard::new();
    yard.write(
        "quitter.py",
        format!(
            "import os\n{}",
            RANDOM_PY.replace("    return", "    if turn.number == 3000: os._exit(1)\n    return")
        ),
    );
    yard.write("stayer.py", RANDOM_PY).write("stillborn.py", format!("import nothing\n{RANDOM_PY}"));
    let result =
        yard.json("match critters quitter.py stayer.py stillborn.py stock:stone --seed 1 --replay game");
    let seats = &result["seats"];
    assert_contains(
        &(forfeit(&seats[0]) + &forfeit(&seats[2])),
        &["crash: exited with status 1", "No module named 'nothing'"],
    );
    assert_eq!(
        (&seats[0]["alive"], &seats[2]["total"], forfeit(&seats[1])),
        (&json!(0), &json!(0), String::new())
    );
    assert!(seats[0]["kills"].as_u64() > Some(0) && seats[0]["score"].as_f64() == seats[0]["kills"].as_f64());
    assert_eq!(yard.run("replay game --verify --frames").succeeds().lines().len(), 1001);
}

#[test]
fn one_to_two_hundred_species_play() {
    let yard = Yard::new();
    let play = |count: usize, flags: &str| {
        yard.run(&format!("match critters {} --set rounds=3 {flags}", "stock:tiger ".repeat(count)))
    };
    for count in [1, 200] {
        let totals = column(&play(count, "--json").succeeds().json()["seats"], "total");
        assert_eq!(totals.iter().map(|total| total.parse::<usize>().unwrap()).sum::<usize>(), 25 * count);
    }
    play(0, "").fails(2, &["1 to 200 bots"]);
    play(201, "").fails(2, &["1 to 200 bots"]);
    play(5, "--set width=10 --set height=10").fails(2, &["125 critters", "10 x 10 cells"]);
}

#[test]
fn a_tournaments_duel_has_the_five_stock_species_beside_it() {
    let yard = Yard::new();
    yard.json("tournament critters stock:random stock:chameleon-2013 --games 1 --out out");
    assert_eq!(
        column(&yard.json("replay out")["seats"], "name")[2..],
        ["stone", "mouse", "tiger", "elephant", "chameleon"]
    );
    let headline = yard.run("replay out").succeeds().out;
    assert_contains(headline.lines().next().unwrap(), &["random", "beats", "chameleon-2013"]);
    let frame = &yard.run("replay out --frames").succeeds().lines()[0];
    assert_eq!((&frame["width"], &frame["height"]), (&json!(50), &json!(40)));
    yard.run("tournament critters stock:random stock:stone --set width=10 --set height=10 --out small")
        .fails(2, &["175 critters"]);
}

#[test]
fn an_entrant_cannot_pass_for_a_stock_species() {
    let yard = Yard::new();
    let result = yard
        .write("Stone.py", RANDOM_PY)
        .json("tournament critters Stone.py stock:stone --set rounds=1 --out out");
    assert_contains(&result["standings"].to_string(), &["\"Stone (Stone.py)\"", "\"stone\""]);
}

#[test]
fn a_huge_character_is_a_fault() {
    let yard = Yard::new();
    yard.write("bot.py", "def act(turn):\n    return {'do': 'center', 'char': 'x' * 2**20}");
    let seat = &yard.json("match critters bot.py --set rounds=1 --set population=2")["seats"][0];
    assert_eq!((forfeit(seat), &seat["faults"]), (String::new(), &json!(2)));
    assert!(seat["first_faults"][0]["text"].as_str().unwrap().len() < 500);
}
