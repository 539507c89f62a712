//! Mistakes get one message that names the cause and the remedy.

use std::fs;

use crate::yard::{RANDOM_PY, Yard};

#[test]
fn a_wrong_command_line_is_status_two() {
    let yard = Yard::new();
    yard.write("mybot.py", RANDOM_PY);
    let two = "stock:random stock:random";
    let cases: [(&str, &str); 14] = [
        (&format!("match chekers {two}"), "did you mean \"checkers\""),
        ("match checkers stock:gredy stock:random", "did you mean \"greedy\""),
        ("match checkers greedy stock:random", "did you mean \"stock:greedy\""),
        ("match checkers my_bot.py stock:random", "did you mean \"mybot.py\""),
        ("match checkers stock:alphabeta,dept=2 stock:random", "did you mean \"depth\""),
        ("match checkers stock:alphabeta,depth=99 stock:random", "from 1 to 20"),
        ("match checkers stock:random", "takes 2 bots"),
        (&format!("match checkers {two} --set rule=ece141"), "did you mean \"rules\""),
        (&format!("match checkers {two} --set fen=B:W33:B1"), "33"),
        (&format!("match checkers {two} --seed x"), "whole number"),
        (&format!("match checkers {two} --jobs 0"), "--jobs"),
        ("tournament checkers mybot.py --out out", "two entrants or more"),
        ("tournament checkers --from nowhere --out out", "cannot read the folder nowhere"),
        ("tournament checkers . stock:random --out out", "--out is inside"),
    ];
    for (words, piece) in cases {
        assert_eq!(yard.run(words).fails(2, &[piece]).out, "");
    }
    assert!(!yard.path("out").exists());
}

#[test]
fn a_folder_with_nothing_to_play_says_so() {
    let yard = Yard::new();
    yard.write("class/.DS_Store", "");
    yard.run("tournament checkers --from class --out out").fails(1, &["class has no bots in it"]);
    yard.write("class/a.py", "def act(").write("class/b.py", RANDOM_PY);
    yard.run("tournament checkers --from class --out out").fails(1, &["two bots that build", "SyntaxError"]);
    yard.run("standings out").fails(1, &["there is no tournament in out"]);
}

#[test]
fn an_out_that_is_something_else_is_left_as_it_is() {
    let yard = Yard::new();
    let play =
        |game: &str, out: &str| yard.run(&format!("tournament {game} stock:random stock:random --out {out}"));
    play("pokemon", "out").succeeds();
    let store = || fs::read(yard.path("out/results.sqlite")).unwrap();
    let before = store();
    play("checkers", "out").fails(1, &["holds a tournament of pokemon", "another --out"]);
    yard.run("replay out randon").fails(2, &["did you mean \"random\""]);
    assert_eq!(store(), before);

    yard.write("file", "text")
        .write("junk/results.sqlite", "not a database, but long enough to be taken for one");
    play("pokemon", "file").fails(1, &["is a file"]);
    play("pokemon", "junk").fails(1, &["is damaged"]);
    yard.write("cut/results.sqlite", &before[..before.len() / 2])
        .run("standings cut")
        .fails(1, &["is damaged"]);

    rusqlite::Connection::open(yard.path("out/results.sqlite"))
        .unwrap()
        .pragma_update(None, "user_version", 2)
        .unwrap();
    play("pokemon", "out").fails(1, &["newer tiltyard"]);
    yard.run("standings out").fails(1, &["newer tiltyard"]);
}

#[test]
fn a_file_is_only_replaced_by_one_of_its_kind() {
    let yard = Yard::new();
    yard.write("mybot.py", RANDOM_PY);
    for words in ["match pokemon stock:random stock:random --replay", "map pacman"] {
        yard.run(&format!("{words} mybot.py")).fails(1, &["holds something else"]);
        (0..2).for_each(|_| _ = yard.run(&format!("{words} {}", &words[..3])).succeeds());
        fs::remove_file(yard.path(&words[..3])).unwrap();
    }
    yard.write("edited", "#P..#").run("map pacman edited").fails(1, &["holds something else"]);
    yard.run("map pacman edited --force").succeeds();
    assert_eq!(fs::read_to_string(yard.path("mybot.py")).unwrap(), RANDOM_PY);
}
