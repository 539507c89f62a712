//! Each of the five course files grades its example class as its rules say.

use std::collections::BTreeMap;

use serde_json::Value;

use super::{marks, read, row, rows};
use crate::yard::{RANDOM_PY, Yard, assert_contains};

/// The tournament's JSON, and the marks'.
fn evening(yard: &Yard, course: &str, entrants: &str, grade_flags: &str) -> (Value, Value) {
    let folder = format!("examples/courses/{course}");
    let words = format!(
        "tournament --config {folder}/tournament.toml {} --seed 1 --out out",
        entrants.replace("./", &format!("{folder}/"))
    );
    (yard.json(&words), yard.json(&format!("grade out {}", grade_flags.replace("./", &format!("{folder}/")))))
}

fn standing<'a>(table: &'a Value, name: &Value) -> Option<&'a Value> {
    table["standings"].as_array().unwrap().iter().find(|row| row["name"] == *name)
}

fn when(holds: bool, marks: f64) -> f64 {
    if holds { marks } else { 0.0 }
}

#[test]
fn pokemon() {
    let (tables, graded) = evening(&Yard::new(), "pokemon", "--from ./class", "--roster ./roster.csv");
    for table in tables["sections"].as_array().unwrap() {
        let section: Vec<_> = rows(&graded).iter().filter(|row| row["section"] == table["section"]).collect();
        let mut sum = 0.0;
        for row in &section {
            let own = standing(table, &row["submission"]).unwrap();
            let (round, crashes) = (own["round"].as_u64().unwrap(), row["name"] == "Gus Notreal");
            assert_eq!(
                row["mark"],
                when(!crashes, 70.0) + when(round >= 3, 20.0) + when(round == 4, 10.0),
                "{row}"
            );
            sum += row["mark"].as_f64().unwrap() + when(crashes, 70.0);
        }
        // Five take part, two reach the final, and one wins it.
        assert_eq!((section.len(), sum), (5, 5.0 * 70.0 + 2.0 * 20.0 + 10.0));
    }
    assert_eq!([marks(&graded)["Ada Example"], marks(&graded)["Kim Absent"]], [Some(100.0), None]);
}

#[test]
fn torch() {
    let (table, graded) = evening(&Yard::new(), "torch", "--from ./class", "");
    assert_eq!((&table["draw_points"], &table["standings"][0]["name"]), (&0.0.into(), &"ada-example".into()));
    let expected = [("ada-example", 40.0 + 60.0 + 15.0), ("bo-sample", 40.0 + 10.0), ("cy-madeup", 0.0)];
    assert_eq!(marks(&graded), BTreeMap::from(expected.map(|(name, mark)| (name, Some(mark)))));
}

#[test]
fn critters() {
    let (table, graded) = evening(&Yard::new(), "critters", "--from ./class", "");
    for (name, stock) in [("ada-example", 70.0), ("bo-sample", 10.0), ("cy-madeup", 0.0)] {
        let rating = standing(&table, &name.into()).unwrap()["rating"].as_f64().unwrap();
        let expected = stock + 20.0 + (5.0 + rating / 40.0).clamp(0.0, 10.0);
        assert!((marks(&graded)[name].unwrap() - expected).abs() < 0.006, "{}", row(&graded, name));
    }
    let reason = row(&graded, "bo-sample")["reason"].as_str().unwrap();
    assert_contains(
        reason,
        &["Tiger: 0 of 15, it differs in its colour", "Mouse: 0 of 10, it has no bot of that name"],
    );
}

#[test]
fn checkers() {
    let yard = Yard::new();
    let (table, graded) =
        evening(&yard, "checkers", "./submissions.zip", "--roster ./gradebook.csv --out grades.csv");
    let grades = read(&yard, "grades.csv");
    for row in rows(&graded).iter().filter(|row| row["submission"].is_string()) {
        let expected = standing(&table, &row["submission"]).map_or(0.0, |own| {
            let [round, rank] = ["round", "rank"].map(|key| own[key].as_u64().unwrap());
            let plays = when(own["forfeits"]["crash"].is_null(), 70.0);
            let sum = plays + 10.0 * (round - 1).min(2) as f64 + when(rank == 1, 15.0) + when(rank == 2, 5.0);
            sum.min(100.0) * if row["late"] == true { 0.9 } else { 1.0 }
        });
        assert!((row["mark"].as_f64().unwrap() - expected).abs() < 0.006, "{row}");
        let line = grades.lines().find(|line| line.contains(row["id"].as_str().unwrap()));
        assert!(line.is_none_or(|line| line.contains(&format!(",{expected},"))), "{line:?}");
    }
    assert_eq!(marks(&graded).into_values().flatten().fold(0.0, f64::max), 100.0);
    assert!(rows(&graded).iter().any(|row| row["late"] == true));

    // The guide's last steps. Canvas's download has no logins, so these come from the gradebook.
    yard.write("mended.py", RANDOM_PY).run("grade out --publish").succeeds();
    yard.run("audit out jo_10").fails(2, &["is on the roster, and handed in nothing"]);
    assert_eq!(yard.json("replay out ada_1 --game 1"), yard.json("replay out sampleada --game 1"));
    yard.run("appeal out eli_5 mended.py").succeeds();
    yard.run("grade out --roster examples/courses/checkers/gradebook.csv --out grades.csv").succeeds();
    let after = read(&yard, "grades.csv");
    let changed: Vec<&str> = after.lines().filter(|line| !grades.contains(line)).collect();
    assert!(changed.len() == 1 && changed[0].starts_with("\"Notreal, Eli\""), "{changed:?}");
}

#[test]
fn actors() {
    // The file's five trials are for bots nearer the borders than these, and each starts three JVMs.
    let file = include_str!("../../../../../examples/courses/actors/tournament.toml");
    let yard = Yard::new();
    yard.write("tournament.toml", file.replace("trials = 5", "trials = 2"));
    yard.json("tournament --config tournament.toml --from examples/courses/actors/class --seed 1 --out out");
    let graded = yard.json("grade out");
    assert_eq!(
        marks(&graded),
        [("ada-example", Some(100.0)), ("bo-sample", Some(25.0)), ("cy-madeup", None)].into()
    );
    let kinds = [
        ("Deterministic", "deterministic"),
        ("Greedy", "greedy"),
        ("Random", "random"),
        ("Constrained", "constrained random"),
    ];
    for (line, (class, kind)) in row(&graded, "ada-example")["lines"].as_array().unwrap().iter().zip(kinds) {
        assert_eq!(line["reason"], format!("{class}Boss: its profile is {kind}"));
    }
}
