//! A game's faults are explained, and scored against no bot.

use super::yard_with;
use crate::yard::{RANDOM_PY, assert_contains, column};

const VIEW: &str = "return self.total\n";
const ADD: &str = "self.total += actions[self.mover]";
const CLASS: &str = "class Count(Game):\n";
const LOOP: &str = "import time\n        while time.process_time() < 30: pass";

#[track_caller]
fn assert_breaks(rule: &str, changes: &[(&str, &str)], pieces: &[&str]) {
    let report =
        yard_with(changes).run("check-game game.py --games 3 --json").fails(1, &["breaks 1 rule"]).json();
    assert_eq!(column(&report["failures"], "rule"), [rule], "{report}");
    assert_contains(&column(&report["failures"], "text")[0], pieces);
}

#[test]
fn the_game_passes_until_it_is_broken() {
    let printed = yard_with(&[]).run("check-game game.py --games 3").succeeds().out;
    assert_contains(
        &printed,
        &["ok     Every match ends", "cannot fork", "count is fit", "will hold game.py."],
    );
}

#[test]
fn chance_from_outside_the_generator() {
    let draw = "import random; return random.random()\n";
    assert_breaks("chance", &[(VIEW, draw)], &["game.py, line 14, in view", "`self.rng.random`"]);
    let hidden = "import os; self.total += actions[self.mover]; self.luck = os.urandom(8).hex()";
    let shown = "return getattr(self, 'luck', 0)\n";
    assert_breaks("chance", &[(ADD, hidden), (VIEW, shown)], &["played twice", "`view(1)` gave"]);
    let unsorted = "return list(set('abcdefghijklmnop'))\n";
    assert_breaks("chance", &[(VIEW, unsorted)], &["sort a set"]);
}

#[test]
fn a_view_that_changes_the_state() {
    let change = "self.total += 1; return 0\n";
    assert_breaks("pure", &[(VIEW, change)], &["game.py, line 13, in view", "changed `self.total`"]);
    assert_breaks("pure", &[(VIEW, "return self.rng.random()\n")], &["drew from `self.rng`"]);
}

#[test]
fn state_that_is_kept_outside_the_match() {
    let changes = [
        (CLASS, "SEEN = []\nclass Count(Game):\n"),
        (ADD, "SEEN.append(1); self.total += 1"),
        (VIEW, "return SEEN\n"),
    ];
    assert_breaks("pure", &changes, &["in apply", "Keep all state on `self`"]);
}

#[test]
fn a_legal_action_that_is_refused() {
    let refuse =
        "assert actions[self.mover] + self.total != 7, 'too far'; self.total += actions[self.mover] // 2 + 4";
    assert_breaks(
        "legal",
        &[(ADD, refuse)],
        &["failed on 2, which is legal here", "total 5", "line 20", "too far"],
    );
    let vet =
        "def vet(self, seat, action):\n        return None if type(action) is int and action > 0 else 'no'";
    let random =
        "from tiltyard.game import stock\n@stock\ndef random(turn):\n    return 1\nclass Count(Game):\n";
    let listed = "def legal(self, seat):\n        return [1, 2]";
    let changes = [(listed, vet), (CLASS, random), ("return [int(", "return [self.total * int(")];
    assert_breaks("legal", &changes, &["failed on 1000000000000000000", "in scores"]);
}

#[test]
fn a_match_that_never_ends() {
    let changes = [(ADD, "pass"), (CLASS, "class Count(Game):\n    most_turns = 20\n")];
    assert_breaks("ends", &changes, &["game.py, line 11, in asked", "after 20 turns"]);
    let changes = [(ADD, "self.total += 6 * (actions[self.mover] - 1)"), changes[1]];
    assert_breaks("ends", &changes, &["always took the first"]);
}

#[test]
fn a_loop_that_never_ends() {
    assert_breaks("ends", &[(ADD, LOOP)], &["game.py, line 21, in apply", "still at work after 5 s"]);
}

#[test]
fn an_exception() {
    assert_breaks(
        "runs",
        &[(VIEW, "return 1 / self.total\n")],
        &["File \"game.py\", line 14", "ZeroDivisionError"],
    );
    assert_breaks("runs", &[(VIEW, "return (\n")], &["game.py", "SyntaxError"]);
    assert_breaks("runs", &[(VIEW, "import os; os._exit(3)\n")], &["its process", "3"]);
    assert_breaks(
        "runs",
        &[("self.count = 0, 0, seats", "self.count, self.scores = 0, 0, seats, []")],
        &["hides the method"],
    );
}

#[test]
fn output_that_is_of_no_use() {
    for (old, new, pieces) in [
        (VIEW, "return {1, 2}\n", &["line 13, in view", "holds a set"][..]),
        (VIEW, "return float('nan')\n", &["in view", "finite numbers"]),
        (VIEW, "return 'x' * 2_000_000\n", &["over 1 MB"]),
        ("return [1, 2]", "return []", &["in legal", "no legal action"]),
        ("[self.mover] if", "self.mover if", &["in asked", "a list of different seats"]),
        ("return [int(", "return [1]; [int(", &["in scores", "a list of 2 numbers"]),
        ("return f\"total", "print(0); f\"total", &["in picture", "returned None"]),
        ("def view(self, seat)", "def view(self)", &["`def view(self, seat)`"]),
        (
            CLASS,
            "class Count(Game):\n    def __init__(self, seats): pass\n",
            &["line 7", "`def __init__(self)`"],
        ),
        (
            CLASS,
            "from tiltyard.game import *\nclass Count(Game):\n    seed = option(1)\n",
            &["cannot be called `seed`"],
        ),
        (
            CLASS,
            "from tiltyard.game import *\nclass Count(Game):\n    @stock\n    def one(turn): pass\n",
            &["outside it"],
        ),
        (
            CLASS,
            "from tiltyard.game import *\n@stock\ndef one(a, b): pass\nclass Count(Game):\n",
            &["`def one(turn)`"],
        ),
        (
            "    def scores(self):\n        return [",
            "    has_roles = True\n    def scores(self):\n        return [-",
            &["`least_score`"],
        ),
        ("def picture", "def show", &["needs a method `picture`"]),
        (CLASS, "class Count(Game):\n    seats = 3\n", &["range(4, 5) for just four"]),
        (CLASS, "class Count:\n", &["there is no game here"]),
    ] {
        assert_breaks("output", &[(old, new)], pieces);
    }
}

#[test]
fn a_stock_bot_that_cheats_and_a_fork_that_differs() {
    let cheat =
        "from tiltyard.game import stock\n@stock\ndef cheat(turn):\n    return 3\nclass Count(Game):\n";
    assert_breaks("stock", &[(CLASS, cheat)], &["in cheat", "3 is not legal here"]);
    let forgets = "class Count(Game):\n    def imagine(self, seat, view):\n        self.mover = seat\n";
    assert_breaks("forks", &[(CLASS, forgets)], &["in imagine", "does not give back the view"]);
}

#[test]
fn a_failure_in_a_tournament_is_scored_against_nobody_and_mending_the_game_plays_anew() {
    let yard = yard_with(&[(VIEW, "return 6 // (4 - self.total)\n")]);
    yard.write("one.py", "def act(turn):\n    return 1").write("two.py", RANDOM_PY);
    yard.run("match game.py one.py one.py").fails(1, &["game.py\", line 14", "through no bot's fault"]);
    let words = "tournament game.py one.py two.py --games 8 --seed 1 --out out --json";
    let table = yard.run(words).fails(1, &["no bot was scored"]).json();
    assert_contains(&column(&table["unplayed"], "reason")[0], &["the game count failed", "line 14"]);
    assert_eq!(table["matches"].as_u64().unwrap() + table["unplayed"].as_array().unwrap().len() as u64, 8);
    assert_eq!(column(&table["standings"], "forfeits"), ["{}", "{}"]);

    let ran = yard.write("game.py", super::COUNT).run(words).fails(0, &["the game's files"]);
    assert_eq!([&ran.json()["played"], &yard.run(words).json()["played"]], [8, 0]);
}

#[test]
fn a_game_is_confined_as_a_bot_is() {
    let yard = yard_with(&[]);
    let secret = yard.write("elsewhere/secret.txt", "").path("elsewhere/secret.txt");
    yard.write("game.py", super::count(&[(VIEW, &format!("return open({secret:?}).read()\n"))]));
    yard.run("match game.py stock:random stock:random --no-sandbox")
        .fails(1, &["PermissionError", "may not"]);
}

#[test]
fn without_check_game_other_chance_stops_a_match_and_a_broken_picture_does_not() {
    let words = "match game.py stock:random stock:random --show";
    yard_with(&[(VIEW, "import random; return random.random()\n")])
        .run(words)
        .fails(1, &["`self.rng.random`"]);
    let shown = yard_with(&[("{self.total}", "{self.totl}")]).run(words).succeeds().out;
    assert_contains(&shown, &["cannot show this", "line 27, in picture", " beats "]);
}
