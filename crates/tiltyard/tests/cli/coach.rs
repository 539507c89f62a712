//! `coach`.

use crate::yard::{Yard, assert_contains, column};

#[test]
fn a_replay_is_reviewed_in_words_and_in_json() {
    let yard = Yard::new();
    yard.run("match checkers stock:random stock:greedy --seed 5 --replay game").succeeds();
    let reviews = &yard.json("coach game")["reviews"];
    assert_eq!(column(reviews, "seat"), ["0", "1"]);
    let worst = &reviews[0]["moments"][0];
    let line = format!(
        "random (blue)\n  1. Turn {}, frame {}. Played {}",
        worst["turn"], worst["frame"], worst["played"]
    );
    assert_contains(&yard.run("coach game").succeeds().out, &[&line.replace('"', ""), "greedy (gold)\n"]);

    for typed in ["GOLD", "greedy", "1"] {
        let one = &yard.json(&format!("coach game --for {typed} --moments 1 --nodes 100"))["reviews"];
        assert!(column(one, "seat") == ["1"] && one[0]["moments"].as_array().unwrap().len() <= 1);
    }
    yard.run("coach game --for gredy").fails(2, &["did you mean \"greedy\""]);
    yard.run("coach game --game 2").fails(2, &["the last is 1"]);
    yard.run("coach game ada").fails(2, &["a tournament's folder"]);
    yard.write("notes", "hello").run("coach notes").fails(1, &["not a tiltyard replay"]);
}

#[test]
fn in_a_tournament_it_takes_a_match_that_the_bot_did_not_win() {
    let yard = Yard::new();
    yard.run("tournament checkers stock:random stock:greedy stock:alphabeta --seed 1 --out results")
        .succeeds();
    let said = yard.run("coach results greedy").succeeds().out;
    assert!(
        said.starts_with("Match ") && !said.contains("random") && !said.contains("\nalphabeta"),
        "{said}"
    );
    assert_eq!(yard.json("coach results greedy random --game 2")["reviews"].as_array().unwrap().len(), 1);
}
