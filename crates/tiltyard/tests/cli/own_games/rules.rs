//! What the loop round a game does.

use std::fs::File;

use serde_json::json;

use super::yard_with;
use crate::yard::{RANDOM_PY, Ran, Yard, assert_contains, column, forfeit};

const CLASS: &str = "class Count(Game):\n";
const CRASHES: &str = "def act(turn):\n    return 1 / 0";

#[test]
fn options_have_defaults_and_bounds_and_reach_game_and_bots() {
    let options = "from tiltyard.game import option\nclass Count(Game):\n    far_goal = option(6, 'Where it ends', least=1, most=9)\n    \
        mood = option('calm', choices=['calm', 'wild'])\n    odds = option(0.5, least=0, most=1)\n    loud = option(False)\n";
    let yard = yard_with(&[(CLASS, options), ("total < 6", "total < self.far_goal")]);
    yard.write("bot.py", "def act(turn):\n    turn.note(sorted(turn.setup.items()))\n    return 1");
    assert_contains(
        &yard.run("games .").succeeds().out,
        &["far-goal=1..9", "Where it ends (default 6)", "calm|wild"],
    );
    let played = yard.json("match . bot.py bot.py --set far-goal=3 --set odds=1 --set loud=true --log");
    assert_eq!(played["turns"], 3);
    let setup = "[('far_goal', 3), ('loud', True), ('mood', 'calm'), ('odds', 1.0)]";
    assert_eq!(played["seats"][0]["notes"][0]["text"], setup);
    for (set, piece) in
        [("far-goal=10", "9"), ("odds=2", "at most 1"), ("odds=nan", "a number"), ("mod=wild", "mood")]
    {
        yard.run(&format!("match . bot.py bot.py --set {set}")).fails(2, &[piece]);
    }
}

#[test]
fn a_forfeit_ends_a_duel_and_elsewhere_a_stand_in_plays_on() {
    let yard = yard_with(&[]);
    yard.write("crashes.py", CRASHES).write("wrong.py", "def act(turn):\n    return 3");
    let played = yard.json("match . stock:random wrong.py");
    assert_eq!(forfeit(&played["seats"][1]), "illegal: 3 is not legal here; the legal actions are 1, 2");
    assert_eq!(column(&played["seats"], "score"), ["1.0", "0.0"]);

    let played =
        yard.json("match examples/own-games/dilemma crashes.py stock:always-defect --replay game.replay");
    assert!(
        played["seats"][0]["score"] == 0.0 && played["seats"][1]["score"].as_f64() > Some(400.0),
        "{played}"
    );
    yard.run("replay game.replay --verify").succeeds();
    let played = yard
        .json("match examples/own-games/whist stock:random crashes.py stock:thrifty --replay game.replay");
    assert_eq!((&played["seats"][1]["score"], &played["turns"]), (&json!(0.0), &json!(19)));
    yard.run("replay game.replay --verify").succeeds();
}

#[test]
fn a_game_of_three_seats_has_duels_melees_and_a_seat_for_a_person() {
    let yard = yard_with(&[(CLASS, "class Count(Game):\n    seats = range(3, 5)\n")]);
    yard.run("match . stock:random stock:random").fails(2, &["count takes 3 to 4 bots, not 2"]);
    ["a", "b", "c", "d", "e"].iter().for_each(|name| _ = yard.write(&format!("class/{name}.py"), RANDOM_PY));
    assert_eq!(yard.json("tournament . class/a.py class/b.py --out duels")["matches"], 2);
    for bots in ["class/a.py class/b.py", "--from class"] {
        let table = yard.json(&format!("tournament . {bots} --format melee --games 2 --out melee"));
        assert!(table["matches"].as_u64() >= Some(2) && table["unplayed"] == json!([]), "{table}");
        yard.run("replay melee --verify").succeeds();
    }
    let typed = File::open(yard.write("typed", "1\n".repeat(6)).path("typed")).unwrap();
    let ran = Ran::of(yard.command("play . class/a.py --terminal").stdin(typed)).succeeds();
    assert_contains(&ran.out, &["total 0", "Saved as count-1.replay"]);
}

#[test]
fn actions_that_are_not_listed_are_vetted() {
    let vet = "def vet(self, seat, action):\n        return None if action in (1, 2) else 'add 1 or 2'";
    let random = "from tiltyard.game import stock\n@stock\ndef random(turn):\n    return turn.rng.choice([1, 2])\nclass Count(Game):\n";
    let yard = yard_with(&[("def legal(self, seat):\n        return [1, 2]", vet), (CLASS, random)]);
    yard.run("check-game . --games 2").succeeds();
    let played =
        yard.write("bot.py", "def act(turn):\n    return [turn.legal]").json("match . bot.py stock:random");
    assert_eq!(forfeit(&played["seats"][0]), "illegal: [null] is not legal here: add 1 or 2");
    yard.run("play . stock:random --terminal").fails(2, &["lists no actions"]);
}

#[test]
fn a_person_sees_only_their_own_hand() {
    let yard = Yard::new();
    let typed = File::open(yard.write("typed", "1\n1\n").path("typed")).unwrap();
    let words = "play examples/own-games/whist stock:thrifty --terminal --set cards=2";
    let printed = Ran::of(yard.command(words).stdin(typed)).succeeds().out;
    assert_contains(&printed, &["seat 1, 0 won: ?? ??\n"]);
    assert!(!printed.contains("seat 0, 0 won: ??"), "{printed}");
}

/// Stored replays depend on this stream.
#[test]
fn chance_is_the_same_on_every_machine_and_in_every_version() {
    let draws = "self.luck = [self.rng.randint(1, 1000), self.rng.sample(range(50), 3), self.rng.random()]\n        self.total, self.mover";
    let yard = yard_with(&[("self.total, self.mover", draws), ("{self.total}", "{self.luck}")]);
    let shown = yard.run("match . stock:random stock:random --seed 1 --show").succeeds().out;
    assert_contains(&shown, &["total [56, [12, 28, 37], 0.18911560676092953]"]);
}

#[test]
fn what_a_game_prints_is_shown_up_to_a_screenful() {
    let yard = yard_with(&[("return self.total\n", "print('\\x1b[2Jseen\\n' * 100); return 0\n")]);
    let told = yard.run("match . stock:random stock:random").fails(0, &["game: ", "seen", "left out"]).err;
    assert!(told.lines().count() == 41 && !told.contains('\x1b'), "{told}");
}

#[test]
fn where_scores_are_negative_the_higher_wins_and_a_forfeit_does_not_pay() {
    let head = "class Count(Game):\n    least_score = -9\n";
    let yard = yard_with(&[(CLASS, head), ("return [int(", "return [-2 + int(")]);
    yard.write("crashes.py", CRASHES).write("two.py", "def act(turn):\n    return 2");
    assert_contains(
        &yard.run("match . two.py two.py").succeeds().out,
        &["two (first) beats two (second), -1 to -2"],
    );
    assert_eq!(column(&yard.json("match . crashes.py two.py")["seats"], "score"), ["-9.0", "-1.0"]);
}

#[test]
fn a_dataclass_gets_its_options_and_each_stock_bot_its_own_globals() {
    let head = "from dataclasses import dataclass\nfrom tiltyard.game import *\nSEEN = []\n@stock\ndef counting(turn):\n    \
        SEEN.append(1)\n    return 1 if len(SEEN) == turn.number + 1 else 3\n@dataclass\nclass Count(Game):\n    goal: int = option(6)\n";
    let yard = yard_with(&[(CLASS, head), ("total < 6", "total < self.goal")]);
    assert_eq!(yard.json("match . stock:counting stock:counting --set goal=9")["turns"], 9);
}

#[test]
fn a_person_types_an_action_that_is_a_number_as_it_is() {
    let yard = Yard::new();
    let typed = File::open(yard.write("typed", "4\n").path("typed")).unwrap();
    let words = "play examples/own-games/connect-four stock:random --terminal";
    assert_contains(&Ran::of(yard.command(words).stdin(typed)).succeeds().out, &["\n. . . . R . .\n0 1"]);
}
