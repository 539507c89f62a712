//! Disqualifying, publishing, and what may change afterwards.

use std::fs;

use super::{PLAY, class, grade, marks, ranked, read, row};
use crate::yard::{Yard, assert_contains, column};

const RUBRIC: &str = "[[rule]]\nkind = 'above'\nmarks = 50\n[[rule]]\nkind = 'prizes'\nmarks = [30, 20, 10]\n\
                      [[rule]]\nkind = 'late'\nmarks = 5\n";

fn published() -> Yard {
    let yard = class();
    yard.write("rubric.toml", RUBRIC).run(PLAY).succeeds();
    yard.run("grade out --rubric rubric.toml --publish --out first.csv").succeeds();
    yard
}

/// The rows of the grade file that are not as they were published.
fn changed(yard: &Yard) -> Vec<String> {
    yard.run("grade out --out now.csv").succeeds();
    let first = read(yard, "first.csv");
    read(yard, "now.csv").lines().filter(|line| !first.contains(line)).map(str::to_owned).collect()
}

#[test]
fn disqualifying_recomputes_everything_and_can_be_undone() {
    let yard = class();
    let table = yard.json(PLAY)["standings"].take();
    let after = yard.json("disqualify out ada --why copied");
    assert_eq!(column(&after["standings"], "name"), ["bo", "par", "cy"]);
    assert_eq!(grade(&yard, RUBRIC), [None, Some(80.0), Some(20.0), None]);
    assert_eq!(row(&yard.json("grade out"), "ada")["reason"], "Disqualified: copied");
    assert_eq!(yard.json(PLAY)["standings"], after["standings"]);

    fs::remove_dir_all(yard.path("class")).unwrap();
    assert_eq!(yard.json("disqualify out ada --undo")["standings"], table);
    assert_eq!(grade(&yard, RUBRIC), [Some(80.0), Some(70.0), Some(10.0), None]);
    yard.run("disqualify out ada --undo").fails(1, &["not disqualified"]);
    yard.run("disqualify out adda").fails(2, &["did you mean \"ada\""]);
}

#[test]
fn a_knock_out_goes_on_without_its_disqualified_champion() {
    let yard = class();
    yard.write("class/di.py", ranked(1));
    let table =
        yard.json("tournament pokemon --from class --format knockout --seed 1 --out out")["standings"].take();
    let rubric = "[[rule]]\nkind = 'prizes'\nmarks = [10]";
    assert_eq!(grade(&yard, rubric), [10.0, 0.0, 0.0, 0.0].map(Some));
    // On this seed Ada beat Bo and then Di, who now walks over.
    yard.run("disqualify out ada").succeeds();
    assert_eq!(grade(&yard, rubric), [None, Some(0.0), Some(0.0), Some(10.0)]);
    // Bo's only matches are gone, and others can show that it plays.
    assert_eq!(grade(&yard, "[[rule]]\nkind = 'plays'\nmarks = 1")[1], None);
    assert_eq!(marks(&yard.json("grade out --settle"))["bo"], Some(1.0));
    assert_eq!(yard.json("disqualify out ada --undo")["standings"], table);
}

#[test]
fn an_appeal_changes_one_row_though_it_beats_everyone() {
    let yard = published();
    // The field is played from the files that the tournament kept.
    fs::remove_dir_all(yard.path("class")).unwrap();
    fs::remove_file(yard.path("par.py")).unwrap();
    let table = yard.json("standings out");
    let appeal = yard.write("mended.py", ranked(4)).json("appeal out cy mended.py");
    assert_eq!((&appeal["before"][0]["mark"], &appeal["after"][0]["mark"]), (&10.0.into(), &80.0.into()));
    let rows = changed(&yard);
    assert!(rows.len() == 1 && rows[0].starts_with("cy,"), "{rows:?}");
    assert_eq!(yard.json("standings out"), table);
    let audit = yard.json("audit out cy");
    assert_eq!(
        (&audit["used"][0]["path"], column(&audit["matches"], "result")),
        (&"mended.py".into(), vec!["won".into(); 6])
    );

    yard.run("appeal out cy --undo").succeeds();
    assert_eq!(changed(&yard), [""; 0]);
}

#[test]
fn a_late_bot_adds_one_row_and_is_no_rival_to_the_next() {
    let yard = published();
    yard.write("strong.py", ranked(5)).write("good.py", ranked(4));
    yard.run("appeal out ed strong.py").fails(2, &["--new"]);
    yard.run("appeal out ed strong.py --new --late").succeeds();
    yard.run("appeal out di good.py").succeeds();
    assert_eq!(changed(&yard).len(), 2);
    assert_eq!(
        marks(&yard.json("grade out")).into_values().collect::<Vec<_>>(),
        [80.0, 70.0, 10.0, 80.0, 75.0].map(Some)
    );
}

#[test]
fn published_marks_outlast_another_run_a_disqualification_and_new_rules() {
    let yard = class();
    yard.run(PLAY).succeeds();
    yard.run("appeal out cy par.py").fails(1, &["not published"]);
    let yard = published();
    yard.write("class/cy.py", ranked(9)).run(PLAY).succeeds();
    assert_eq!(changed(&yard), [""; 0]);
    assert_contains(&yard.run("grade out").succeeds().err, &["since the marks were published"]);
    yard.run("disqualify out ada").succeeds();
    assert_eq!(changed(&yard).len(), 1);

    let overridden = format!("# Mended.\n{RUBRIC}[[override]]\nstudent = 'di'\nmark = 1\nreason = 'effort'");
    assert_eq!(grade(&yard, &overridden), [None, Some(70.0), Some(10.0), Some(1.0)]);
    yard.write("rubric.toml", RUBRIC.replace("50", "60"))
        .run("grade out")
        .fails(1, &["frozen", "--unpublish"]);
    assert_eq!(marks(&yard.json("grade out --unpublish"))["cy"], Some(90.0));
}

#[test]
fn an_audit_lists_and_saves_the_files_and_every_match() {
    let yard = published();
    let told = yard.run("audit out BO --save bo").succeeds().out;
    assert_contains(&told, &["bo.py", "6 matches counted", "crash"]);
    assert_eq!(read(&yard, "bo/files/bo.py"), ranked(2));
    yard.run("replay bo/matches/6.replay --verify").succeeds();
    assert_contains(&yard.run("audit out di").succeeds().out, &["does not play", "SyntaxError", "0 matches"]);
}

#[test]
fn one_who_is_cleared_after_publishing_is_blank_until_played() {
    let yard = class();
    yard.run(PLAY).succeeds();
    yard.run("disqualify out ada").succeeds();
    yard.write("rubric.toml", "[[rule]]\nkind = 'plays'\nmarks = 7")
        .run("grade out --rubric rubric.toml --publish")
        .succeeds();
    yard.run("disqualify out ada --undo").succeeds();
    assert_eq!(marks(&yard.json("grade out"))["ada"], None);
    assert_eq!(yard.json("appeal out ada")["after"][0]["mark"], 7.0);
}

#[test]
fn a_command_that_fails_leaves_the_marks_published() {
    let yard = published();
    yard.write("mended.py", ranked(4)).run("appeal out cy mended.py").succeeds();
    let graded = yard.json("grade out");
    yard.write(
        "other.toml",
        "[[rule]]\nkind = 'cap'\nmarks = 1\n[[override]]\nstudent = 'nobody'\nmark = 1\nreason = ''",
    );
    yard.run("grade out --rubric other.toml --unpublish --publish").fails(1, &["no student"]);
    assert_eq!(yard.json("grade out"), graded);
}

#[test]
fn a_champion_that_a_late_entrant_beats_is_second() {
    let yard = class();
    let play = "tournament pokemon --from class --format knockout --seed 1 --out out";
    yard.write("class/di.py", ranked(1)).run(play).succeeds();
    yard.write("class/ed.py", ranked(4)).run(play).succeeds();
    assert_eq!(
        grade(&yard, "[[rule]]\nkind = 'prizes'\nmarks = [9, 5, 1]"),
        [5.0, 0.0, 0.0, 1.0, 9.0].map(Some)
    );
}
