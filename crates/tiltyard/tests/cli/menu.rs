//! A person playing in the terminal.

use std::fs::File;

use serde_json::json;

use crate::yard::{Ran, Yard, assert_contains, forfeit};

fn play(yard: &Yard, words: &str, typed: impl AsRef<[u8]>) -> Ran {
    let input = File::open(yard.write("typed", typed).path("typed")).unwrap();
    Ran::of(yard.command(&format!("play {words} --terminal --seed 1")).stdin(input))
}

#[test]
fn checkers_and_pokemon_are_played_to_the_end_by_number_and_saved() {
    let yard = Yard::new();
    let menus = [
        ("checkers", "examples/checkers/cautious.py", "1. (5,6) to (4,7)   9-13"),
        ("pokemon", "stock:stupid", "3. Razorleaf (1 left)"),
    ];
    for (game, rival, line) in menus {
        let ran = play(&yard, &format!("{game} {rival}"), "1\n".repeat(2000)).succeeds();
        assert_contains(&ran.out, &[line, &format!("Saved as {game}-1.replay")]);
        let result = yard.json(&format!("replay {game}-1.replay --verify"));
        assert_eq!(
            (&result["seats"][0]["name"], forfeit(&result["seats"][0])),
            (&json!("human"), String::new())
        );
    }
}

#[test]
fn a_slip_is_asked_again_and_a_game_that_is_left_is_saved_beside_the_last() {
    let yard = Yard::new();
    let ran = play(&yard, "checkers stock:greedy", b"0\n99\n\n\xFF\x1b[2J\n 11-15\r\n").succeeds();
    assert_eq!(ran.out.matches("is not on the menu. Type a number from 1 to 7").count(), 4);
    assert!(!ran.out.contains('\x1b'));
    assert_contains(&yard.run("replay checkers-1.replay --pdn").succeeds().out, &["1. 11-15"]);

    play(&yard, "checkers stock:greedy --as GOLD", "2\nq\n").succeeds();
    let second = yard.json("replay checkers-2.replay --verify");
    assert_eq!(forfeit(&second["seats"][1]), "timeout: left the game before its end");
    play(&yard, "checkers stock:greedy", "").succeeds();
    assert!(!yard.path("checkers-3.replay").exists());
}

#[test]
fn a_game_that_cannot_be_saved_where_it_was_asked_is_saved_elsewhere() {
    let yard = Yard::new();
    let ran =
        play(yard.write("file", "x"), "pokemon stock:stupid --replay file/game.replay", "1\n").succeeds();
    assert_contains(&ran.err, &["cannot write file/game.replay"]);
    yard.run(&format!("replay {} --verify", ran.out.rsplit_once("Saved as ").unwrap().1)).succeeds();
}

#[test]
fn what_cannot_be_played_is_refused_before_it_begins() {
    let yard = Yard::new();
    yard.write("essay.txt", "mine");
    yard.run("play critters stock:tiger").fails(2, &["no seat for a person", "--watch"]);
    yard.run("play torch stock:idle --terminal").fails(2, &["leave out --terminal"]);
    yard.run("play checkers stock:greedy --as glod").fails(2, &["did you mean \"gold\""]);
    yard.run("play pacman stock:nearest").fails(2, &["ghosts"]);
    yard.run("play checkers stock:greedy --replay essay.txt").fails(1, &["holds something else"]);
    yard.run("match checkers stock:random stock:random --port 1").fails(2, &["--watch"]);
}
