use std::fs;

use crate::yard::{Yard, assert_contains, column};

/// Makes each of a game's starters. It must pass `check` without a warning, and beat `stock:random`.
fn try_starters(game: &str) {
    let yard = Yard::new();
    for (folder, flag) in
        [("python", ""), ("java", "--lang java"), ("cpp", "--lang cpp"), ("course", "--course")]
    {
        yard.run(&format!("new {game} {folder} {flag}")).succeeds();
        // The languages have one strategy, so one of them meets every stock bot.
        let against = if folder == "python" { "" } else { "--against stock:random" };
        let checked = yard.json(&format!("check {game} {folder} --games 1 {against}"));
        assert!(column(&checked["findings"], "level").iter().all(|level| level == "ok"), "{checked}");
        let compared = yard.json(&format!("compare {game} {folder} stock:random --seed 1 --margin 300"));
        assert!(compared["verdict"] == "stronger" && compared["bots"][0]["faults"] == 0, "{compared}");
    }
}

macro_rules! each_game {
    ($($game:ident),*) => {
        $(#[test] fn $game() { try_starters(stringify!($game)); })*

        #[test]
        fn no_game_is_left_out() {
            assert_eq!(column(&Yard::new().json("games"), "name"), [$(stringify!($game)),*]);
        }
    };
}

each_game!(checkers, pokemon, torch, critters, boss, pacman);

#[test]
fn nothing_is_overwritten_and_a_refusal_writes_nothing() {
    let yard = Yard::new();
    yard.write("mine/README.md", "mine").run("new checkers mine").fails(1, &["README.md is there already"]);
    assert_eq!(fs::read_dir(yard.path("mine")).unwrap().count(), 1);
    yard.run("new checkers mine/README.md").fails(1, &["cannot write", "another folder"]);
    assert_eq!(fs::read_to_string(yard.path("mine/README.md")).unwrap(), "mine");
    yard.write("old/player.py", "").run("new checkers old").fails(1, &["a folder is one bot"]);
    yard.run("new checkers x --course --lang java").fails(2, &["is in cpp"]);
    assert_contains(
        &yard.write("notes/todo.txt", "").run("new Boss notes --lang C++").succeeds().out,
        &["notes/bot.cpp"],
    );
}

#[test]
fn a_bots_own_folder_can_be_worked_in_without_changing_the_bot() {
    let yard = Yard::new();
    yard.run("new pacman bot").succeeds();
    let readme = fs::read_to_string(yard.path("bot/README.md")).unwrap();
    let commands: Vec<&str> = readme.lines().filter_map(|line| line.strip_prefix("tiltyard ")).collect();
    let rank = || yard.json("tournament pacman bot stock:random --out results")["played"].take();
    assert!(commands.len() == 3 && rank() == 2);
    for words in commands {
        let words = words.replace("--watch", "").replace("check", "check --games 1");
        crate::yard::Ran::of(yard.command(&words).current_dir(yard.path("bot"))).succeeds();
    }
    assert_eq!(rank(), 0);
}

#[test]
fn rust_and_javascript_play_through_bot_toml() {
    let played = Yard::new().json("match pokemon examples/languages/rust examples/languages/javascript");
    assert_eq!(column(&played["seats"], "forfeit"), ["null", "null"]);
}
