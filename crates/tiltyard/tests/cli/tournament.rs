//! Entrants, the table, and what the same command does again.

use std::fs;
use std::os::unix::fs::PermissionsExt;

use serde_json::json;

use crate::yard::{RANDOM_PY, Ran, Yard, assert_contains, column};

const CLASS: &str = "tournament checkers --from class stock:greedy --out out";

fn class() -> Yard {
    let yard = Yard::new();
    ["a", "b", "c"].iter().for_each(|name| _ = yard.write(&format!("class/{name}.py"), RANDOM_PY));
    yard
}

#[test]
fn only_what_is_new_or_changed_is_played() {
    let yard = class();
    let counts = |flags: &str| {
        let result = yard.json(&format!("{CLASS} {flags}"));
        ["played", "matches"].map(|key| result[key].as_u64().unwrap())
    };
    assert_eq!([counts(""), counts("")], [[12, 12], [0, 12]]);
    let first = yard.json("standings out");
    assert_eq!(first["standings"][0]["name"], "greedy");

    yard.write("class/b.py", format!("{RANDOM_PY}# better\n"));
    assert_eq!(counts(""), [6, 12]);
    yard.write("class/aa.py", RANDOM_PY);
    assert_eq!(counts(""), [8, 20]);
    fs::remove_file(yard.path("class/aa.py")).unwrap();
    assert_eq!(
        [counts(""), counts("--games 4"), counts("--set rules=ece141")],
        [[0, 12], [12, 24], [12, 12]]
    );
    assert_eq!(counts("--seed 5"), [12, 12]);

    // Nothing was lost on the way, the secret seed included.
    yard.write("class/b.py", RANDOM_PY.replace('\n', "\r\n"));
    assert_eq!(counts(""), [0, 12]);
    assert_eq!(yard.json("standings out"), first);
    assert_eq!([counts("--redo a"), counts("")], [[6, 12], [0, 12]]);
}

#[test]
fn the_results_are_one_private_file() {
    let yard = class();
    let ran = yard.run(CLASS).succeeds();
    assert_contains(&ran.err, &["12 matches to play", "Time: about", "Disk: about", "at worst"]);
    assert_contains(
        &ran.out,
        &[
            "checkers: 4 bots, 12 matches, ranked by points",
            "95% interval",
            "cannot tell this bot from the next",
        ],
    );
    let mode = |name| fs::metadata(yard.path(name)).unwrap().permissions().mode() & 0o777;
    assert_eq!((mode("out"), mode("out/results.sqlite")), (0o700, 0o600));
    let store = rusqlite::Connection::open(yard.path("out/results.sqlite")).unwrap();
    assert_eq!(store.query_row("PRAGMA journal_mode", [], |row| row.get::<_, String>(0)).unwrap(), "delete");
}

#[test]
fn bots_without_chance_play_each_opening_from_both_sides() {
    let yard = Yard::new();
    yard.write("first.py", "def act(turn):\n    return turn.legal[0]")
        .write("last.py", "def act(turn):\n    return turn.legal[-1]");
    yard.json("tournament checkers first.py last.py --games 6 --seed 1 --out out");
    let start = |game| {
        yard.run(&format!("replay out first last --game {game} --frames")).succeeds().lines()[0]["fen"]
            .clone()
    };
    let starts: Vec<_> = (1..=6).map(start).collect();
    assert!(
        starts.chunks(2).all(|pair| pair[0] == pair[1]) && starts[0] != starts[2] && starts[2] != starts[4]
    );

    let repeated =
        yard.run("tournament checkers first.py last.py --games 20 --set opening=start --out same").succeeds();
    assert_contains(&repeated.out, &["18 games repeat", "close"]);
}

#[test]
fn the_order_and_a_draws_worth_can_be_chosen_afterwards() {
    let yard = Yard::new();
    yard.json("tournament checkers stock:alphabeta stock:alphabeta --set fen=B:WK32:BK1 --seed 1 --out out");
    assert_eq!(column(&yard.json("standings out")["standings"], "points"), ["1.0", "1.0"]);
    let table = yard.json("standings out --draw-points 0 --rank-by rating");
    assert_eq!(
        (column(&table["standings"], "points"), &table["ranked_by"]),
        (vec!["0.0".to_owned(); 2], &json!("rating"))
    );
    assert_eq!(column(&table["standings"], "rank"), ["1", "1"]);
}

#[test]
fn any_name_is_text_and_finds_its_matches() {
    let yard = Yard::new();
    let names = ["O'Sample \"Q\"; DROP TABLE matches", "名前 ボット", "Zoe\u{308}", "esc\u{1b}[2J\nape"];
    names.iter().for_each(|name| _ = yard.write(&format!("class/{name}.py"), RANDOM_PY));
    yard.write("class/.DS_Store", "").write("class/__MACOSX/._a.py", "").write("class/._a.py", "");
    let ran = yard.run("tournament pokemon --from class --out class/out").succeeds();
    assert!(!ran.out.contains('\u{1b}'));

    let result = yard.json("tournament pokemon --from class --out class/out");
    let mut listed = column(&result["standings"], "name");
    listed.sort();
    assert_eq!(listed, [names[0], "Zoë", "esc [2J ape", names[1]]);
    assert_eq!((&result["excluded"], &result["played"]), (&json!([]), &json!(0)));
    assert_eq!(
        Ran::of(yard.command("replay class/out --json").args([names[0], names[2]])).succeeds().lines().len(),
        2
    );
}

#[test]
fn the_suggested_command_is_safe_to_paste() {
    let yard = Yard::new();
    yard.write("bot/bot.py", RANDOM_PY)
        .write("bot/bot.toml", "name = \"--save=planted '; touch planted; '\"");
    let table = yard.run("tournament pokemon bot stock:random --out out").succeeds().out;
    let suggestion = table.split_once("To see a match: tiltyard").unwrap().1;
    let mut shell = yard.prepare(std::process::Command::new("sh"));
    let shown = Ran::of(shell.args(["-c", &format!("\"$0\" {suggestion}"), env!("CARGO_BIN_EXE_tiltyard")]))
        .succeeds();
    assert!(shown.out.contains("Round 1") && !yard.path("planted").exists());
}

#[test]
fn a_shared_name_stops_nothing_and_steals_nothing() {
    let yard = class();
    yard.write("class/thief/bot.py", RANDOM_PY)
        .write("class/thief/bot.toml", "name = 'a'")
        .write("class/b/bot.py", RANDOM_PY);
    let words = "tournament checkers --from class class/c.py stock:alphabeta,depth=1 stock:random stock:random --games 1 --out out";
    let names = |more: &str| {
        let mut names = column(&yard.json(&format!("{words} {more}"))["standings"], "name");
        names.sort();
        names.join(" | ")
    };
    assert_eq!(names(""), "a | a (thief) | alphabeta | b | b (b.py) | c | random | random #2");
    // Those who have results keep the names that they were played under.
    assert_contains(&names("stock:alphabeta,depth=2"), &["| alphabeta | alphabeta,depth=2 |"]);
    assert_contains(&yard.run(words).err, &["warning: thief shares its name"]);
}
