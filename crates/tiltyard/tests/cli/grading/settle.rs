//! Thresholds that the games leave in doubt.

use super::{PLAY, class, marks, row};
use crate::yard::{RANDOM_PY, Yard, assert_contains};

fn counted(yard: &Yard, student: &str) -> usize {
    yard.json(&format!("audit out {student}"))["matches"].as_array().unwrap().len()
}

#[test]
fn only_the_games_in_doubt_are_played_and_the_table_stays() {
    let yard = class();
    let table = yard.json(PLAY)["standings"].take();
    yard.write("rubric.toml", "[[rule]]\nkind = 'score'\nmarks = 1\nat_least = 0.7");
    assert_contains(
        &yard.run("grade out --rubric rubric.toml").succeeds().out,
        &["Not settled", "1?", "--settle"],
    );
    // Two losses are under 70% beyond doubt; it takes nine wins to be over it, so 16 by doubling.
    let graded = yard.json("grade out --settle");
    assert!(["ada", "bo", "cy"].iter().all(|name| row(&graded, name)["settled"] == true), "{graded}");
    assert_eq!(["ada", "bo", "cy"].map(|name| counted(&yard, name)), [4 + 16, 4 + 16, 6]);
    assert_eq!((yard.json("standings out")["standings"].take(), yard.json("grade out")), (table, graded));
}

#[test]
fn a_rank_is_settled_by_more_games_against_every_rival() {
    let yard = class();
    yard.run(PLAY).succeeds();
    yard.write("rubric.toml", "[[rule]]\nkind = 'above'\nmarks = 1");
    assert_eq!(row(&yard.json("grade out --rubric rubric.toml"), "bo")["settled"], false);
    let graded = yard.json("grade out --settle");
    assert_eq!((&row(&graded, "bo")["settled"], marks(&graded)["bo"]), (&true.into(), Some(1.0)));
    assert_contains(row(&graded, "bo")["reason"].as_str().unwrap(), &["4 points to 2 over more games"]);
}

#[test]
fn what_no_number_of_games_settles_stops_at_the_bound() {
    let yard = Yard::new();
    yard.write("ada.py", RANDOM_PY)
        .write("rubric.toml", "[[rule]]\nkind = 'score'\nmarks = 1\nat_least = 0.5");
    yard.run("tournament pokemon ada.py --baseline stock:random --seed 1 --out out").succeeds();
    let told = yard.run("grade out --rubric rubric.toml --settle 10").succeeds().out;
    assert_contains(&told, &["Not settled", "raises the bound"]);
    assert_eq!(counted(&yard, "ada"), 12);
}
