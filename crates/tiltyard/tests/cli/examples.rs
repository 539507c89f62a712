//! The example classes play, and the games describe themselves.

use std::fs;
use std::path::{Path, PathBuf};

use crate::yard::{Yard, assert_contains, column};

/// The example bots that are broken on purpose.
const EXCLUDED: [&str; 1] = ["typo"];
const AT_FAULT: [&str; 2] = ["off_by_one", "forgetful"];

#[test]
fn each_example_class_plays_in_three_languages() {
    let classes = fs::read_dir(Path::new(env!("CARGO_MANIFEST_DIR")).join("../../examples")).unwrap();
    let is_game =
        |path: &PathBuf| tiltyard_catalog::GAMES.iter().any(|game| path.ends_with(game.info().name));
    let classes: Vec<_> = classes.map(|class| class.unwrap().path()).filter(is_game).collect();
    assert_eq!(classes.len(), tiltyard_catalog::GAMES.len());
    for folder in classes {
        let game = folder.file_name().unwrap().display();
        let yard = Yard::new();
        let result =
            yard.json(&format!("tournament {game} --from examples/{game} --format gauntlet --baseline stock:random --seed 1 --out out"));
        assert!(
            column(&result["excluded"], "name").iter().all(|name| EXCLUDED.contains(&&**name)),
            "{result}"
        );
        for line in yard.run("replay out --verify --json").succeeds().lines() {
            for seat in line["seats"].as_array().unwrap() {
                let may_err = AT_FAULT.iter().any(|name| seat["name"] == *name);
                assert!(may_err || seat["forfeit"].is_null() && seat["faults"] == 0, "{game}: {seat}");
            }
        }
        let files = std::process::Command::new("ls").arg("-R").arg(&folder).output().unwrap().stdout;
        assert_contains(&String::from_utf8(files).unwrap(), &[".py\n", ".java\n", ".cpp\n"]);
    }
}

#[test]
fn games_lists_options_stock_bots_and_schemas() {
    let yard = Yard::new();
    assert_contains(
        &yard.run("games checkers").succeeds().out,
        &["rules=standard|ece141", "stock:alphabeta", "depth=1..20"],
    );
    for name in column(&yard.json("games"), "name") {
        let game = yard.json(&format!("games {name}"));
        assert!(column(&game["stock"], "name").contains(&"random".to_owned()));
        assert!(game["schemas"]["view"]["title"].is_string(), "{name}");
    }
}
