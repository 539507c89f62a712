//! Files to hand out, and what they must not hold.

use std::fs;
use std::io::Read;
use std::path::Path;

use base64::prelude::{BASE64_STANDARD, Engine};
use flate2::read::GzDecoder;

use crate::yard::{RANDOM_PY, Yard, assert_contains};

const PRIVATE: [&str; 4] = ["my-note", "my-log", "my-drawing", "my-last-words"];
const TALKER: &str = "import os\ndef act(turn):\n    turn.note('my-note')\n    print('my-log', flush=True)\n    \
    turn.draw_text(0, 0, 'my-drawing')\n    if turn.number == 3:\n        print('my-last-words', flush=True)\n        os._exit(1)\n    \
    return turn.legal[0]\n";

/// The name and text of every file, and of every gzipped document inside them.
fn all_text(path: &Path) -> String {
    let name = path.file_name().unwrap().to_string_lossy().into_owned();
    if path.is_dir() {
        return fs::read_dir(path)
            .unwrap()
            .fold(name, |text, entry| text + &all_text(&entry.unwrap().path()));
    }
    let text = fs::read_to_string(path).unwrap();
    let mut documents = String::new();
    for packed in text.split(['"', '<', '>']).filter(|piece| piece.starts_with("H4sI")) {
        GzDecoder::new(&*BASE64_STANDARD.decode(packed).unwrap()).read_to_string(&mut documents).unwrap();
    }
    name + &text + &documents
}

#[track_caller]
fn assert_lacks(text: &str, pieces: &[&str]) {
    for piece in pieces {
        assert!(!text.contains(piece), "{piece:?} has leaked");
    }
}

#[test]
fn a_page_or_a_saved_replay_has_nothing_private_unless_asked() {
    let yard = Yard::new();
    yard.write("talker.py", TALKER)
        .run("match checkers talker.py stock:random --replay game.replay")
        .succeeds();
    yard.run("replay game.replay --log --html page.html").succeeds();
    assert_contains(&all_text(&yard.path("page.html")), &PRIVATE);
    yard.run("replay game.replay --html page.html --save shared.replay").succeeds();
    assert_lacks(&all_text(&yard.path("page.html")), &PRIVATE);
    assert_lacks(&yard.run("replay shared.replay --verify --log --json").succeeds().out, &PRIVATE);
}

#[test]
fn a_report_holds_no_name_seed_or_private_word_unless_asked_even_over_one_that_did() {
    let yard = Yard::new();
    yard.write("class/student-aa.py", TALKER)
        .write("class/student-bb.py", "def act(turn):\n    raise ValueError('my-error')\n")
        .write("class/student-cc.py", "def act(turn:\n")
        .write("site/CNAME", "kept");
    yard.run("tournament critters --from class stock:random --set rounds=3 --seed 918273645546372819 --out results").succeeds();
    let names = ["student-aa", "student-bb", "student-cc"];

    yard.run("report results --out site --names --log").succeeds();
    assert_contains(&all_text(&yard.path("site")), &[&PRIVATE[..], &names, &["my-error"]].concat());
    yard.run("report results --out site --names").succeeds();
    assert_contains(&all_text(&yard.path("site")), &names);
    assert_lacks(&all_text(&yard.path("site")), &[&PRIVATE[..], &["my-error"]].concat());

    let report = yard.json("report results --out site");
    let text = all_text(&yard.path("site"));
    assert_lacks(&text, &[&PRIVATE[..], &["student-", "my-error", "918273645546372819"]].concat());
    assert_contains(&text, &names.map(|name| report["names"][name].as_str().unwrap()));
    assert_contains(&text, &["\"name\":\"random\"", "CNAMEkept"]);
}

#[test]
fn made_up_names_outlast_new_entrants_and_new_code_and_differ_between_tournaments() {
    let yard = Yard::new();
    let names = |out: &str| {
        yard.run(&format!("tournament pokemon --from class --out {out}")).succeeds();
        yard.json(&format!("report {out} --out site"))["names"].take()
    };
    yard.write("class/bo.py", RANDOM_PY).write("class/cy.py", RANDOM_PY).write("class/di.py", RANDOM_PY);
    let before = names("results");
    assert_ne!(before, names("other"));
    yard.write("class/ada.py", RANDOM_PY).write("class/bo.py", format!("{RANDOM_PY}# better\n"));
    let mut after = names("results");
    assert!(after.as_object_mut().unwrap().remove("ada").is_some());
    assert_eq!(before, after);
}

#[test]
fn a_report_replaces_only_a_report_and_keeps_out_of_the_tournaments_folder() {
    let yard = Yard::new();
    yard.run("tournament pokemon stock:random stock:stupid --out results").succeeds();
    yard.write("blog/index.html", "mine").write("thesis/data/figures.csv", "mine").write("file", "mine");
    for (out, cause) in [
        ("blog", "not from a report"),
        ("thesis", "not from a report"),
        ("results", "holds the tournament"),
        (".", "holds the tournament"),
        ("file", "cannot write"),
    ] {
        yard.run(&format!("report results --out {out}")).fails(1, &[cause]);
    }
    assert_eq!(all_text(&yard.path("thesis")), "thesisdatafigures.csvmine");
    yard.run("report blog --out site").fails(1, &["there is no tournament in blog"]);
}
