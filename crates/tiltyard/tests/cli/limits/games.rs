//! What each game limits.

use super::{RIVALS, assert_limit, capped, padded};
use crate::yard::{Yard, assert_contains, forfeit};

const COUNT: &str = include_str!("../../bots/count.py");

#[test]
fn the_games_own() {
    assert_limit([1000, 100_000], "1000", |_, size| {
        format!("perft 1 --set fen=B:W21{}:B1", ",".repeat(size - 8))
    });
    assert_limit([100, 1_000_000], "100 deep", |yard, depth| {
        yard.write("game.pdn", format!("1. 9-13 {}{} *", "(".repeat(depth), ")".repeat(depth)));
        "replay game.pdn --verify".to_owned()
    });
    assert_limit([20, 1000], "20", |_, depth| format!("perft {depth} --set fen=B:W14:B9"));
    assert_limit([64, 1000], "64", |yard, side| {
        let wall = "#".repeat(side);
        yard.write(
            "maze",
            format!("{wall}\n#PG{}#\n{}", ".".repeat(side - 4), format!("{wall}\n").repeat(side - 2)),
        );
        format!("match pacman {RIVALS} --set maze=maze")
    });
    let maze = include_str!("../../../../../games/pacman/src/standard.txt");
    for (past, refusal) in [(15 << 20, "1 MB"), (50 << 30, "16 MB")] {
        assert_limit([1 << 20, past], refusal, |yard, size| {
            padded(yard, "maze", maze, '\n', size);
            format!("match pacman {RIVALS} --set maze=maze")
        });
    }
    assert_limit([10_000, 100_000], "10,000,000", |_, rounds| {
        format!("tournament critters {RIVALS} --dry-run --set population=1000 --set rounds={rounds}")
    });
}

#[test]
fn a_critters_character() {
    let yard = Yard::new();
    let faults = |size: usize| {
        yard.write("bot.py", format!("def act(turn):\n    return {{'do': 'center', 'char': 'x' * {size}}}"));
        let words = "match critters bot.py --set rounds=1 --set population=1 --json";
        capped(&yard, words).succeeds().json()["seats"][0]["faults"].take()
    };
    assert_eq!([1000, 500_000].map(faults), [0, 1]);
}

#[test]
fn a_game_in_python() {
    let changed = |yard: &Yard, old: &str, new: String| {
        yard.write("game.py", COUNT.replacen(old, &new, 1));
        format!("match game.py {RIVALS}")
    };
    assert_limit([256 << 10, 50 << 30], "256 kB", |yard, size| {
        padded(yard, "game.py", &format!("{COUNT}#"), ' ', size);
        format!("match game.py {RIVALS}")
    });
    assert_limit([100, 2000], "100 files", |yard, count| {
        (1..count).for_each(|number| _ = yard.write(&format!("{number}.txt"), ""));
        let names: String = (1..count).map(|number| format!("'{number}.txt', ")).collect();
        changed(yard, "class", format!("FILES = [{names}]\nclass"))
    });
    assert_limit([200, 1 << 30], "2 to 200", |yard, most| {
        changed(yard, "(Game):", format!("(Game):\n    seats = range(2, {most} + 1)"))
    });
    assert_limit([100_000, 1 << 40], "100000", |yard, most| {
        changed(yard, "(Game):", format!("(Game):\n    most_turns = {most}"))
    });
    assert_limit([(1 << 20) - 100, 100 << 20], "1 MB", |yard, size| {
        changed(yard, "return self.total\n", format!("return 'x' * {size}\n"))
    });
}

#[test]
fn a_call_and_an_action_in_python() {
    let first_step = |yard: &Yard, deed: String| {
        let head = "def apply(self, actions):\n";
        yard.write("game.py", COUNT.replacen(head, &format!("{head}        self.total or {deed}\n"), 1));
        format!("match game.py {RIVALS}")
    };
    assert_limit([450, 2000], "emory", |yard, mb| first_step(yard, format!("b'x' * ({mb} << 20)")));
    assert_limit([4, 60], "5 s", |yard, seconds| {
        first_step(yard, format!("__import__('time').sleep({seconds})"))
    });

    let yard = Yard::new();
    let free = COUNT.replace(
        "def legal(self, seat):\n        return [1, 2]",
        "def vet(self, seat, action):\n        pass",
    );
    let random = "from tiltyard.game import stock\n@stock\ndef random(turn):\n    return 1\n";
    yard.write("game.py", free.replace("actions[self.mover]", "1") + random);
    let answered = |size: usize| {
        yard.write("bot.py", format!("def act(turn):\n    return 'x' * {size}"));
        forfeit(&capped(&yard, "match game.py bot.py bot.py --json").succeeds().json()["seats"][0])
    };
    assert_eq!(answered(9998), "");
    assert_contains(&answered(500_000), &["illegal", "at most 10000 bytes"]);
}
