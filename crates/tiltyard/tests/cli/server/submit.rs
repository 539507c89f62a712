//! Handing in from the command line.

use std::io::Cursor;

use super::*;
use crate::yard::Ran;

#[test]
fn submit_hands_in_and_prints_the_check() {
    let class = Class::new("");
    let (yard, Visitor { address, token, .. }) = (&class.yard, &class.students[0]);
    let link = format!("\u{FEFF}\"{address}/join#{token}\"\r\n");
    yard.write("bot/bot.py", format!("import helper\n{RANDOM_PY}"))
        .write("bot/helper.py", "")
        .write("bot/link.txt", link);
    let ran = yard.run("submit bot --token-file bot/link.txt").succeeds();
    assert_contains(
        &(ran.err + &ran.out),
        &["version 1 of Ada Example", "with no forfeit", "Version 1 is active."],
    );
    let stored = class.students[0].get("/students/1/versions/1").bytes;
    let zip = zip::ZipArchive::new(Cursor::new(&stored)).unwrap();
    assert_eq!(zip.len(), 2);

    let with_token = |token: &str, words: &str| {
        Ran::of(yard.command(&format!("submit {words} --server {address}/")).env("TILTYARD_TOKEN", token))
    };
    yard.write("broken.py", BROKEN_PY).write("again.zip", &stored);
    assert_contains(
        &with_token(token, "broken.py").fails(1, &["version 2 does not build. Version 1 is active"]).out,
        &["SyntaxError"],
    );
    assert_eq!(with_token(token, "again.zip --json").succeeds().json()["active"], 3);
    assert_eq!(with_token(token, "broken.py --no-wait --json").json()["version"], 4);
    with_token(token, "stock:random").fails(2, &["no submission"]);
    with_token(&token[1..], "bot").fails(1, &["not one whole token"]);
    with_token(&"0".repeat(40), "bot").fails(1, &["revoked"]);
    with_token(&class.instructor.token, "bot").fails(1, &["Only a student"]);
    yard.run("submit bot").fails(2, &["--token-file", "TILTYARD_TOKEN"]);
    yard.run("submit bot --token-file bot/link.txt --server contest").fails(2, &["begins with https://"]);
}

#[test]
fn a_contest_of_a_game_in_python_needs_nothing_of_it_on_a_students_machine() {
    let (yard, home) = (Yard::new(), Yard::new());
    yard.write("game.py", include_str!("../../bots/count.py"));
    yard.write(
        "t.toml",
        format!("game = 'game.py'\nbaselines = ['stock:random']\n[server]\nladder_games = 4\n{RUBRIC}"),
    );
    let mut command = serve(&yard, "");
    let class = Class::of(yard, &mut command);
    let Visitor { address, token, .. } = &class.students[0];
    home.write("bot.py", RANDOM_PY).write("link.txt", format!("{address}/join#{token}"));
    assert_contains(
        &home.run("submit bot.py --token-file link.txt").succeeds().out,
        &["Version 1 is active."],
    );
    class.await_ladder(ranks(2));
    class.run_final();
}
