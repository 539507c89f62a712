//! Each kind of rule, on a class whose results are known.

use super::{PLAY, class, grade, marks, ranked, row};
use crate::yard::{Ran, Yard, assert_contains};

fn played() -> Yard {
    let yard = class();
    yard.run(PLAY).succeeds();
    yard
}

#[test]
fn each_rule_gives_what_it_says_and_nothing_decides_a_blank() {
    let yard = played();
    let rule = |keys: &str| grade(&yard, &format!("[[rule]]\n{}", keys.replace("; ", "\n")));
    // Ada finishes all six matches, Bo four and Cy none.
    assert_eq!(rule("kind = 'plays'; marks = 40"), [40.0, 40.0, 0.0, 0.0].map(Some));
    assert_eq!(rule("kind = 'plays'; marks = 40; finishes = '100%'"), [40.0, 0.0, 0.0, 0.0].map(Some));
    let of_three = |marks: [f64; 3]| [Some(marks[0]), Some(marks[1]), Some(marks[2]), None];
    assert_eq!(rule("kind = 'above'; marks = 7.5; baselines = 'par.py'"), of_three([7.5, 7.5, 0.0]));
    assert_eq!(rule("kind = 'score'; marks = 9; at_least = 0.6"), of_three([9.0, 9.0, 0.0]));
    assert_eq!(rule("kind = 'score'; marks = 8; baselines = ['par']"), of_three([8.0, 8.0, 0.0]));
    // Cy is fourth in the table, and third among students.
    assert_eq!(rule("kind = 'prizes'; marks = [10, 5, 2]"), of_three([10.0, 5.0, 2.0]));
    let best = "kind = 'best'; of = [{kind = 'prizes', marks = [10, 1, 1]}, {kind = 'above', marks = 4}]";
    assert_eq!(rule(best), of_three([10.0, 4.0, 1.0]));

    let table = yard.json("standings out");
    let rating = |place: usize| table["standings"][place]["rating"].as_f64().unwrap();
    let expected = [0, 1, 3].map(|place| (500.0 + (rating(place) - rating(2)) / 10.0).max(0.0));
    let curve = rule("kind = 'curve'; baseline = 'par'; points = [[-5000, 0], [5000, 1000]]");
    assert!(
        curve.iter().zip(expected).all(|(mark, expected)| (mark.unwrap() - expected).abs() < 0.011),
        "{curve:?}"
    );

    let graded =
        yard.write("rubric.toml", "[[rule]]\nkind = 'above'\nmarks = 1").run("grade out").succeeds().out;
    assert_contains(&graded, &["Left blank", "  di\n", "it does not play"]);
}

#[test]
fn equals_share_their_prizes() {
    let yard = class();
    yard.write("class/bo.py", ranked(3)).run(PLAY).succeeds();
    assert_eq!(grade(&yard, "[[rule]]\nkind = 'prizes'\nmarks = [10, 5]")[..3], [7.5, 7.5, 0.0].map(Some));
}

#[test]
fn rules_add_up_in_order_with_the_instructors_own_marks() {
    let yard = played();
    yard.write("report.csv", "\u{FEFF}Name;Report\r\nada;30,5\r\nbo;10\r\ncy;\r\ndi;20\r\n");
    let rubric = "[[rule]]\nkind = 'plays'\nmarks = 40\n[[rule]]\nkind = 'given'\nfile = 'report.csv'\ncolumn = 'report'\n\
                  [[rule]]\nkind = 'cap'\nmarks = 60\n[[rule]]\nkind = 'prizes'\nmarks = [5]\n";
    assert_eq!(grade(&yard, rubric), [Some(65.0), Some(50.0), None, Some(20.0)]);
    let overridden = format!("{rubric}[[override]]\nstudent = 'CY'\nmark = 33\nreason = 'ill'");
    assert_eq!(grade(&yard, &overridden)[2], Some(33.0));
    let graded = yard.json("grade out");
    assert_eq!(row(&graded, "cy")["reason"], "Set by the instructor: ill");
    assert_eq!(
        row(&graded, "ada")["reason"],
        "Plays: 40 of 40, it finished 6 of 6 matches. Given: 30.5, given by the instructor. Cap: -10.5, at most 60. \
         Prizes: 5 of 5, place 1 of 3."
    );
}

#[test]
fn lateness_goes_by_the_time_of_handing_in_or_else_by_the_flag() {
    let yard = Yard::new();
    for (login, time) in [("ada", "02-23-59-59"), ("bo", "03-00-00-00"), ("cy", "05-10-00-00")] {
        yard.write(&format!("blackboard/Bots_{login}_attempt_2026-03-{time}_bot.py"), ranked(9));
    }
    yard.run("tournament pokemon --from blackboard --out out").succeeds();
    let late = |keys: &str| {
        format!("[[rule]]\nkind = 'plays'\nfinishes = 0\nmarks = 50\n[[rule]]\nkind = 'late'\n{keys}")
    };
    assert_eq!(grade(&yard, &late("marks = 5\ndeadline = 2026-03-02")), [50.0, 45.0, 45.0].map(Some));
    let daily = late("share = 0.4\nper_day = true\ndeadline = '2026-03-02 23:59'");
    assert_eq!(grade(&yard, &daily), [50.0, 30.0, 0.0].map(Some));

    yard.write("canvas/ada_11_91_bot.py", ranked(9)).write("canvas/bo_LATE_12_92_bot.py", ranked(9));
    yard.run("tournament pokemon --from canvas --out out").succeeds();
    assert_eq!(grade(&yard, &late("marks = -5")), [50.0, 45.0].map(Some));
    assert_eq!(grade(&yard, &daily), [Some(50.0), None]);
}

#[test]
fn a_bot_whose_language_is_missing_is_left_blank() {
    let yard = Yard::new();
    let mut play = yard
        .write("ed.py", ranked(1))
        .command("tournament pokemon ed.py stock:random stock:stupid --allow-missing --out out");
    Ran::of(play.env("PATH", yard.path("nowhere")).env_remove("TILTYARD_PYTHON")).succeeds();
    let graded = yard
        .write("rubric.toml", "[[rule]]\nkind = 'plays'\nmarks = 1")
        .json("grade out --rubric rubric.toml");
    assert_eq!(marks(&graded)["ed"], None);
}

#[test]
fn a_mistake_in_a_rubric_is_named_with_its_line() {
    let yard = played();
    let mistakes = [
        ("kind = 'plays'\nmraks = 1", "line 3: there is no key \"mraks\": did you mean \"marks\""),
        ("knid = 'plays'", "line 2: there is no key \"knid\""),
        ("kind = 'prise'", "line 2: kind cannot be \"prise\": did you mean \"prizes\""),
        ("kind = 'plays'", "line 1: marks is missing"),
        ("kind = 'plays'\nmarks = 'ten'", "line 3: marks is a number"),
        ("kind = 'plays'\nmarks = nan", "line 3: marks is a number"),
        ("kind = 'plays'\nmarks = 7,5", "line 3"),
        ("kind = “plays”", "straight quotes"),
        ("kind = 'score'\nmarks = 1\nat_least = 60", "line 4: at_least is from 0 to 1"),
        (
            "kind = 'above'\nmarks = 1\nbaselines = ['parr']",
            "line 4: the tournament has no baseline \"parr\": did you mean",
        ),
        ("kind = 'round'\nmarks = 1\nreach = 2", "line 1: only a knock-out has rounds"),
        ("kind = 'curve'\npoints = [[1, 1], [0, 2]]", "line 3: points are two or more"),
        ("kind = 'like'\nmarks = 1\nstock = 'tiger'", "line 1: pokemon has no stock bot to be like"),
        ("kind = 'given'\nfile = 'none.csv'\ncolumn = 'a'", "line 3: cannot read none.csv"),
        ("kind = 'late'\nmarks = 1\ndeadline = '2/3/2026'", "line 4: write deadline"),
        (
            "kind = 'cap'\nmarks = 1\n[[override]]\nstudent = 'adda'\nmark = 1\nreason = ''",
            "line 5: there is no student",
        ),
    ];
    for (rule, message) in mistakes {
        yard.write("rubric.toml", format!("[[rule]]\n{rule}"));
        yard.run("grade out --rubric rubric.toml").fails(1, &["rubric.toml, ", message]);
    }
    yard.write("rubric.toml", "version = 2\nnew = 1")
        .run("grade out --rubric rubric.toml")
        .fails(1, &["newer tiltyard"]);
}

#[test]
fn a_student_with_several_bots_takes_one_place_and_finals_know_who_did_not_qualify() {
    let yard = Yard::new();
    yard.write("class/ada/one.py", ranked(4)).write("class/ada/two.py", ranked(3));
    yard.write("class/bo.py", ranked(2)).write("class/cy.py", ranked(1));
    yard.run("tournament pokemon --from class --each --out heats").succeeds();
    yard.run("replay heats ada").fails(2, &["has 2 bots: name one", "ada: one"]);
    yard.run("tournament pokemon --from class --each --seed-from heats --top 3 --out out").succeeds();
    assert_eq!(
        grade(&yard, "[[rule]]\nkind = 'prizes'\nmarks = [30, 20, 10]"),
        [Some(30.0), Some(20.0), None]
    );
    assert_eq!(row(&yard.json("grade out"), "cy")["reason"], "Prizes: no mark, it did not qualify.");
}
