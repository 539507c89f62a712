//! Each format from the command line. The league's own tests have their properties.

use rusqlite::{Connection, OpenFlags};
use serde_json::{Value, json};

use crate::yard::{RANDOM_PY, Yard, assert_contains, column, wait_for};

const FIVE: &str = "stock:random stock:random stock:greedy stock:alphabeta,depth=1 stock:alphabeta,depth=3";
const SMALL_WORLD: &str = "--set rounds=20 --set population=4 --set width=12 --set height=12";

fn store(yard: &Yard, out: &str) -> rusqlite::Result<Connection> {
    Connection::open_with_flags(yard.path(out).join("results.sqlite"), OpenFlags::SQLITE_OPEN_READ_WRITE)
}

fn stored(yard: &Yard, out: &str) -> u32 {
    let count = |store: Connection| store.query_row("SELECT count(*) FROM matches", [], |row| row.get(0));
    store(yard, out).and_then(count).unwrap_or(0)
}

#[test]
fn every_format_comes_to_the_same_result_after_kills() {
    let yard = Yard::new();
    // Its pause at each start leaves time for the kills, on any machine.
    yard.write("dozy.py", format!("import time\ntime.sleep(0.1)\n{RANDOM_PY}"));
    let duels = "pokemon stock:random stock:random stock:stupid stock:counter dozy.py";
    for (format, field) in [
        ("knockout --games 3 --baseline stock:random", duels),
        ("swiss --games 1", duels),
        ("adaptive --budget 24", duels),
        ("gauntlet --games 6 --baseline stock:random", duels),
        ("melee --games 6", &format!("critters stock:random stock:tiger dozy.py {SMALL_WORLD}")),
    ] {
        let name = format.split(' ').next().unwrap();
        let words = |out: &str| format!("tournament {field} --format {format} --seed 5 --out {out}");
        let mut unbroken = yard.json(&(words(&format!("{name}-unbroken")) + " --jobs 3"));
        for _ in 0..2 {
            let (before, run) = (stored(&yard, name), yard.start(&(words(name) + " --jobs 1")));
            wait_for("a new match", || {
                (stored(&yard, name) > before || unbroken["matches"] == before).then_some(())
            });
            drop(run);
            assert!(before > 0 || yard.json(&format!("standings {name}"))["finished"] == false, "{name}");
        }
        unbroken["played"] = json!(unbroken["matches"].as_u64().unwrap() - u64::from(stored(&yard, name)));
        assert_eq!(yard.json(&words(name)), unbroken);
        assert_eq!((&unbroken["format"], &unbroken["finished"]), (&json!(name), &json!(true)));
        let verified = yard.run(&format!("replay {name} --verify --json")).succeeds().lines();
        assert_eq!(unbroken["matches"], verified.len());
    }
}

#[test]
fn a_knockout_shows_its_bracket_and_a_late_entrant_overturns_nothing() {
    let yard = Yard::new();
    let words = format!(
        "tournament checkers {FIVE} --baseline stock:alphabeta,depth=2 --format knockout --games 3 --seed 1 --out out"
    );
    assert_contains(
        &yard.run(&words).succeeds().out,
        &[
            "knock-out, best of 3",
            "the round reached",
            "Semi-finals",
            "bye",
            "Champion: alphabeta,depth=3",
            "Baselines",
        ],
    );
    let before = yard.json("standings out");
    assert_eq!(column(&before["standings"], "rank"), ["1", "2", "3", "3", "5", "null"]);
    assert_eq!(column(&before["standings"], "round"), ["4", "3", "2", "2", "1", "null"]);

    let late = yard.run(&format!("{words} stock:alphabeta,depth=4 --json")).succeeds();
    assert_contains(&late.err, &["1 late entrant plays in"]);
    let after = late.json();
    assert_eq!(after["bracket"]["rounds"], before["bracket"]["rounds"]);
    assert_eq!(after["bracket"]["play_ins"][0]["name"], "alphabeta,depth=4");
    assert_eq!(after["played"], yard.run("replay out alphabeta,depth=4 --json").succeeds().lines().len());
}

#[test]
fn finals_admit_the_top_of_an_earlier_tournament_and_seed_them_by_it() {
    let yard = Yard::new();
    let heats =
        yard.json(&format!("tournament checkers {FIVE} --format swiss --rounds 3 --seed 1 --out heats"));
    assert_eq!(column(&heats["rounds"], "catch_up"), ["false"; 3]);
    let top = column(&heats["standings"], "name");
    let words = format!("tournament checkers {FIVE} --format knockout --seed-from heats --top 3 --out");
    let finals = yard.run(&format!("{words} finals --json")).succeeds();
    assert_contains(&finals.err, &["3 bots play from the top 3; 2 other entries stay out"]);
    let first_round = &finals.json()["bracket"]["rounds"][0];
    assert_eq!(
        (&first_round[0]["names"], &first_round[1]["names"]),
        (&json!([top[0], null]), &json!(top[1..3]))
    );
    assert_eq!(first_round[1]["seeds"], json!([2, 3]));

    yard.run(&format!("{words} heats")).fails(2, &["give another --out"]);
    yard.run("tournament pokemon stock:random stock:stupid --seed-from heats --out other")
        .fails(2, &["of checkers"]);
    store(&yard, "heats")
        .unwrap()
        .execute_batch("DELETE FROM replays; DELETE FROM matches WHERE id = 1")
        .unwrap();
    yard.run(&format!("{words} finals")).fails(2, &["is not finished"]);
}

#[test]
fn one_student_runs_a_gauntlet() {
    let yard = Yard::new();
    let words = "tournament checkers stock:alphabeta,depth=3 --baseline stock:random --format gauntlet --seed 1 --out out";
    assert_contains(&yard.run(words).succeeds().out, &["Points against", "2 of 2"]);
    assert_eq!(
        yard.json("standings out")["standings"][0]["against"],
        json!({"random": {"points": 2.0, "of": 2}})
    );
}

#[test]
fn a_larger_budget_plays_only_the_difference() {
    let yard = Yard::new();
    let play = |budget: &str| {
        let table = yard.json(&format!(
            "tournament pokemon {}--format adaptive {budget} --out out",
            "stock:random ".repeat(9)
        ));
        ["budget", "matches", "played"].map(|key| table[key].as_u64().unwrap())
    };
    assert_eq!(
        [play("--budget 20"), play("--budget 100"), play("")],
        [[20, 20, 20], [100, 100, 80], [100, 100, 0]]
    );
}

#[test]
fn a_melee_seats_everyone_beside_the_stock_species_and_splits_a_crowd() {
    let yard = Yard::new();
    yard.write("quitter.py", "import os\ndef act(turn):\n    os._exit(1)\n");
    let words = format!(
        "tournament critters quitter.py stock:random stock:tiger --format melee --games 2 {SMALL_WORLD} --out few"
    );
    assert_contains(
        &yard.run(&words).succeeds().out,
        &["melee of 2 worlds", "2 crash", "quitter in world 1 (crash)"],
    );
    let seats = |out: &str| -> Vec<usize> {
        let count = |game: &Value| game["seats"].as_array().unwrap().len();
        yard.run(&format!("replay {out} --json")).succeeds().lines().iter().map(count).collect()
    };
    assert_eq!((seats("few"), seats("few quitter tiger")), (vec![8, 8], vec![8, 8]));

    for (entrants, expected) in [(198, &[200][..]), (201, &[106, 105])] {
        let crowd = "stock:random ".repeat(entrants);
        let table = yard.json(&format!("tournament critters {crowd} --format melee --games 1 --set rounds=1 --set population=1 --out {entrants}"));
        assert_eq!(seats(&entrants.to_string()), expected);
        assert_eq!(table["heats"].as_array().unwrap().len(), expected.len());
    }
}

#[test]
fn a_flag_that_does_not_fit_is_refused_with_the_remedy() {
    let yard = Yard::new();
    yard.write("broken.py", "def act(");
    for (words, status, remedy) in [
        ("checkers --format league", 2, "knockout"),
        ("checkers --rounds 3", 2, "give --format swiss"),
        ("checkers --format swiss --budget 9", 2, "give --format adaptive"),
        ("checkers --format adaptive --budget 1", 2, "give 2 or more"),
        ("checkers --format gauntlet", 2, "give --baseline"),
        ("checkers --format gauntlet --baseline broken.py", 1, "the baseline broken does not build"),
        ("checkers --format melee", 2, "checkers has two seats"),
        ("checkers --top 2", 2, "--seed-from DIR"),
        ("checkers --seed-from nowhere", 2, "there is no tournament in nowhere"),
        ("pacman --format knockout --games 3", 2, "--games must be even"),
        ("critters --format melee --set width=10 --set height=10", 2, "175 critters"),
    ] {
        yard.run(&format!("tournament {words} stock:random stock:random --out out")).fails(status, &[remedy]);
    }
    yard.run("tournament pacman stock:cautious stock:hunter --format knockout --out out")
        .fails(1, &["two bots that play both roles"]);
    yard.run("tournament checkers stock:random --baseline stock:greedy --format knockout --out out")
        .fails(1, &["two bots that are not baselines"]);
}

#[test]
fn a_damaged_bracket_or_result_is_one_message() {
    let yard = Yard::new();
    for (out, damage) in [
        (
            "places",
            r#"UPDATE plans SET plan = json_set(plan, '$.format.past.places', json('["a", "b", "c"]'))"#,
        ),
        ("games", "UPDATE plans SET plan = json_set(plan, '$.games', 0)"),
        ("seats", "UPDATE matches SET seats = '[{}]'"),
    ] {
        yard.json(&format!("tournament pokemon stock:random stock:stupid --format knockout --out {out}"));
        store(&yard, out).unwrap().execute_batch(damage).unwrap();
        yard.run(&format!("standings {out}")).fails(1, &["is damaged"]);
    }
}
