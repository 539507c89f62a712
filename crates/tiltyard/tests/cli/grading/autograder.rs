//! The Gradescope autograder, unpacked as Gradescope lays it out.

use std::fs;
use std::process::Command;

use serde_json::Value;

use super::{ranked, read};
use crate::yard::{Ran, WITHOUT_LANDLOCK, Yard, assert_contains, column};

#[test]
fn it_reports_on_a_good_a_broken_and_a_missing_bot() {
    let yard = Yard::new();
    let file = "game = 'pokemon'\ngames = 4\nbaselines = ['bots/par.py']\n[secret]\nchanges = 1\n[rubric]\nrule = [\
                {kind = 'plays', marks = 30}, {kind = 'score', marks = 70}, {kind = 'prizes', marks = [5]}]";
    let told = yard
        .write("contest.toml", file)
        .write("bots/par.py", ranked(1))
        .run("autograder --config contest.toml")
        .succeeds()
        .out;
    assert_contains(&told, &["without [secret], the rule \"prizes\"", "unconfined"]);
    let run = |words: &[&str]| Ran::of(yard.prepare(Command::new(words[0])).args(&words[1..])).succeeds();
    run(&["python3", "-m", "zipfile", "-e", "autograder.zip", "root/source"]);
    fs::remove_dir_all(yard.path("bots")).unwrap();
    fs::copy(yard.path("root/source/run_autograder"), yard.path("root/run_autograder")).unwrap();
    run(&["bash", "root/source/setup.sh"]);

    let results = |bot: Option<&str>| {
        let _ = fs::remove_dir_all(yard.path("root/submission"));
        bot.map(|bot| yard.write("root/submission/project/bot.py", bot));
        run(&["bash", "root/run_autograder"]);
        let results: Value = serde_json::from_str(&read(&yard, "root/results/results.json")).unwrap();
        assert!(
            results["leaderboard"].is_array() && results["output"].is_string() && results["tests"].is_array()
        );
        results
    };
    let good = results(Some(&ranked(2)));
    assert_eq!((&good["score"], &good["leaderboard"][0]["value"]), (&100.0.into(), &100.0.into()));
    assert_eq!([column(&good["tests"], "score"), column(&good["tests"], "max_score")], [["30.0", "70.0"]; 2]);
    for (bot, why) in [
        (Some("def act(turn)"), "SyntaxError"),
        (Some(&*ranked(0)), "AssertionError"),
        (None, "does not play"),
    ] {
        let bad = results(bot);
        assert_eq!(bad["score"], 0.0);
        assert_contains(bad["output"].as_str().unwrap(), &[why]);
    }

    yard.write("root/submission/bot.py", ranked(2));
    run(&["python3", "-c", WITHOUT_LANDLOCK, "/bin/bash", "root/run_autograder"]);
    assert_contains(
        &read(&yard, "root/results/results.json"),
        &["\"score\": 100.0", "the bot ran unconfined"],
    );
}
