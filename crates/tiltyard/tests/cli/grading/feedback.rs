//! The students' pages, and the search for copies.

use std::io::Read;

use base64::prelude::{BASE64_STANDARD, Engine};

use super::{ranked, read};
use crate::yard::{Yard, assert_contains};

/// All that a replay's page holds as data.
fn unpacked(page: &str) -> String {
    let mut text = String::new();
    for block in page.split("data-path=").skip(1) {
        let packed = BASE64_STANDARD.decode(block.split(['>', '<']).nth(1).unwrap()).unwrap();
        flate2::read::GzDecoder::new(&packed[..]).read_to_string(&mut text).unwrap();
    }
    text
}

#[test]
fn a_page_has_a_students_own_mark_errors_and_log_and_nobody_elses() {
    let yard = Yard::new();
    for (name, rank) in [("ada", 3), ("bo", 2), ("cyril", 1)] {
        let talk = format!(
            "    print('log of {name} <b>')\n    turn.note('note of {name}')\n    assert turn.number < {rank}, 'error of {name}'"
        );
        yard.write(
            &format!("class/{name}.py"),
            format!("def act(turn):\n{talk}\n    return turn.legal[0]\n"),
        );
    }
    yard.write("class/<img src=x>.py", "</pre><script>")
        .run("tournament pokemon --from class --out out")
        .succeeds();
    yard.write("rubric.toml", "out_of = 50\n[[rule]]\nname = 'Runs'\nkind = 'plays'\nmarks = 40");
    yard.run("grade out --rubric rubric.toml --feedback pages").succeeds();

    let page = read(&yard, "pages/bo/index.html");
    assert_contains(
        &page,
        &[
            "<strong>40</strong> out of 50",
            "it finished 2 of 4",
            "error of bo",
            "log of bo &#60;b",
            "replay-3.html",
            "Forfeited (crash)",
        ],
    );
    let replays =
        [1, 2, 3].map(|number| unpacked(&read(&yard, &format!("pages/bo/replay-{number}.html")))).concat();
    assert_contains(&replays, &["log of bo", "note of bo", "A classmate"]);
    for other in ["of ada", "\"ada\"", "cyril"] {
        assert!(!page.contains(other) && !replays.contains(other), "{other}");
    }
    let broken = read(&yard, "pages/img-src-x/index.html");
    assert!(
        broken.contains("SyntaxError") && !broken.contains("<script") && !broken.contains("<img"),
        "{broken}"
    );

    yard.write("pages/mine.txt", "kept").run("grade out --feedback pages").succeeds();
    assert_eq!(read(&yard, "pages/mine.txt"), "kept");
}

#[test]
fn copies_are_listed_and_exported_and_change_no_mark() {
    let yard = Yard::new();
    let (long, example) = (
        format!("WEIGHTS = [{}]\n", "1, ".repeat(60)),
        include_str!("../../../../../examples/pokemon/hard_hitter.py"),
    );
    yard.write("class/ada.py", ranked(1))
        .write("class/bo/my bot.py", format!("# All my own.\r\n{}", ranked(1).replace("    ", "\t")));
    yard.write("class/cy/bot.py", ranked(2))
        .write("class/cy/a/table.py", &long)
        .write("class/cy/starter.py", "X = 1");
    yard.write("class/di/bot.py", ranked(3))
        .write("class/di/numbers_.py", &long)
        .write("class/ed.py", example);
    yard.write("given/starter.py", "X = 1").write("rubric.toml", "[[rule]]\nkind = 'plays'\nmarks = 1");
    yard.run("tournament pokemon --from class --games 1 --out out").succeeds();
    let graded = yard.json("grade out --rubric rubric.toml");
    let expected = serde_json::json!({
        "identical": [["ada", "bo"]],
        "shared": [[["cy", "a/table.py"], ["di", "numbers_.py"]]],
        "copies": [["ed", "examples/pokemon/hard_hitter.py"]],
    });
    assert_eq!(yard.json("integrity out --base given --export sources"), expected);
    assert!(
        ["python/bo/my-bot.py", "python/cy/table.py", "base/python/starter.py"]
            .iter()
            .all(|file| yard.path("sources").join(file).is_file())
    );
    assert!(!yard.path("sources/python/cy/starter.py").exists());
    assert_eq!(yard.json("grade out"), graded);
}
