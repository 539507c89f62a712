//! Which files are a game's, and how it is named.

use serde_json::json;

use super::{COUNT, count, yard_with};
use crate::yard::{RANDOM_PY, Yard};

#[test]
fn a_game_has_what_it_imports_and_names_and_nothing_else() {
    let yard = Yard::new();
    let head = "import helper\nif __name__ == '__main__':\n    import solution\n\n    open('tournament.toml')\nGOAL = int(open('data/goal.txt').read())\nclass Count";
    yard.write("g/game.py", count(&[("class Count", head), ("< 6", "< GOAL + helper.MORE")]));
    yard.write("g/helper.py", "MORE = 1").write("g/data/goal.txt", "3");
    yard.write("g/solution.py", RANDOM_PY).write("g/tournament.toml", "game = '.'");
    assert_eq!(
        yard.json("check-game g --games 1")["files"],
        json!(["data/goal.txt", "game.py", "helper.py"])
    );

    // A bot's module of the same name is its own, even while it forks.
    let imagine = "\n    def imagine(self, seat, view):\n        self.total, self.mover = view, seat\n";
    let text = std::fs::read_to_string(yard.path("g/game.py")).unwrap() + imagine;
    let bot = "import helper\ndef act(turn):\n    assert turn.fork().play_out()\n    return helper.ONE";
    yard.write("g/game.py", text).write("bot/bot.py", bot).write("bot/helper.py", "ONE = 1");
    for game in ["--config g/tournament.toml", "g/game.py --config g/tournament.toml", "g/"] {
        assert_eq!(yard.json(&format!("match {game} bot bot"))["turns"], 4);
    }
}

#[test]
fn a_file_is_the_same_game_however_it_was_saved() {
    let yard = Yard::new();
    let text = count(&[("total {", "Zoë's total {")]);
    let windows = text.replace('\n', "\r\n");
    let saved: [Vec<u8>; 4] = [
        text.clone().into(),
        format!("\u{FEFF}{windows}").into(),
        windows.chars().map(|c| c as u8).collect(),
        format!("\u{FEFF}{windows}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
    ];
    let hashes =
        saved.map(|bytes| yard.write("game.py", bytes).json("check-game . --games 1")["hash"].take());
    assert!(hashes.iter().all(|hash| *hash == hashes[0] && hash.is_string()), "{hashes:?}");
}

#[test]
fn what_is_no_game_is_refused_with_the_reason() {
    let yard = yard_with(&[("class Count", "class Torch")]);
    yard.write("empty/notes.txt", "").write("bot.py", RANDOM_PY).write("binary.py", b"a\0\0\0b");
    yard.write("large.py", format!("{COUNT}#{}", "x".repeat(256 << 10)));
    for (word, status, piece) in [
        ("game.py", 2, "torch is a built-in game"),
        ("empty", 2, "has no game.py"),
        ("empty/notes.txt", 2, "is no game"),
        ("absent.py", 2, "there is no file or folder"),
        ("chekers", 2, "checkers"),
        ("binary.py", 2, "not text"),
        ("large.py", 2, "over 256 kB"),
        ("bot.py", 1, "there is no game here"),
    ] {
        yard.run(&format!("match {word} stock:random stock:random")).fails(status, &[piece]);
    }
    yard.run("check-game torch").fails(2, &["built in"]);
    yard.run("new-game .").fails(1, &["game.py is there already, so nothing was written"]);
    assert!(!yard.path("tournament.toml").exists());
}
