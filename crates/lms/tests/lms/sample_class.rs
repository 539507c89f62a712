//! The made-up class of 30, from each system's download to its filled roster.

use std::fs;
use std::process::Command;

use serde_json::Value as Json;
use tiltyard_lms::{Download, Grade, Roster, Student, System};

use crate::support::*;

/// `column` is the roster's for the marks, and `key` the one of `expected.json` that the download has.
fn check(system: System, delimiter: u8, column: usize, key: &str) {
    let desk = Desk::new();
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/sample_class.py");
    let status = Command::new("python3")
        .arg(script)
        .arg(system.to_string().to_lowercase())
        .arg(desk.path(""))
        .status();
    assert!(status.unwrap().success());
    let expected: Json = serde_json::from_slice(&fs::read(desk.path("expected.json")).unwrap()).unwrap();
    let class = expected["students"].as_array().unwrap();
    let is = |student: &Student, one: &Json| student.answers_to(one[key].as_str().unwrap());

    assert_eq!(Download::recognise(&desk.path("submissions.zip")), Ok(Some(system)));
    let download = desk.unpack(&desk.path("submissions.zip")).unwrap();
    assert_eq!((download.submissions.len(), download.strays.len()), (29, 0));
    let mut grades = Vec::new();
    for (number, one) in class.iter().enumerate().filter(|(_, one)| one["outcome"] != "absent") {
        let submission = download.submissions.iter().find(|own| is(&own.receipt.students[0], one)).unwrap();
        assert_eq!(submission.receipt.late, one["late"]);
        match one["trouble"].as_str().unwrap() {
            "renamed helpers" => {
                assert_eq!(files(submission), ["bot.py", "level-1.txt", "tactics.py", "weights.txt"])
            }
            "wrapped project" => assert_eq!(files(submission), ["bot.toml", "old.py", "player.py"]),
            "decomposed accents" => assert_eq!(files(submission), ["bot.py", "d\u{E9}but.txt"]),
            "CP437 and backslashes" => assert_eq!(files(submission), ["bot.py", "caf\u{E9}.txt"]),
            "encrypted" => assert_has(refusal(submission), "without a password"),
            "syntax error" => assert_eq!(files(submission), ["bot.py"]),
            _ => assert_eq!(submission.folder.is_ok(), one["outcome"] == "plays", "{submission:?}"),
        }
        let student = submission.receipt.students[0].clone();
        grades.push(Grade { submission: submission.name.clone(), ..grade(student, number as f64 + 0.5) });
    }

    let before = fs::read(desk.path("roster.csv")).unwrap();
    let roster = Roster::read(&before).unwrap();
    assert_eq!(roster.system(), Some(system));
    let filled = roster.fill(&sheet(system, &grades)).unwrap();
    let only = |trouble: &str| class.iter().find(|one| one["trouble"] == trouble).unwrap();
    assert!(matches!(&filled.no_submission[..], [student] if is(student, only("absent"))));
    assert!(matches!(&filled.no_student[..], [student] if is(student, only("not in the roster"))));
    assert_eq!(filled.warnings.len(), usize::from(system == System::Gradescope), "{:?}", filled.warnings);

    let (before, after) = (parse(&before, delimiter), parse(&filled.bytes, delimiter));
    let listed: Vec<_> = class.iter().enumerate().filter(|(_, one)| one["in_roster"] == true).collect();
    for (row, (number, one)) in after[after.len() - listed.len()..].iter().zip(listed) {
        let mark = if one["outcome"] == "absent" { String::new() } else { format!("{number}.5") };
        assert_eq!(row[column].replace(',', "."), mark, "{one}");
    }
    assert!(before.iter().zip(&after).all(|(old, new)| old[..column] == new[..column]));
}

#[test]
fn canvas() {
    check(System::Canvas, b',', 6, "id");
}

#[test]
fn moodle() {
    check(System::Moodle, b',', 5, "id");
}

#[test]
fn blackboard() {
    check(System::Blackboard, b'\t', 7, "login");
}

#[test]
fn gradescope() {
    check(System::Gradescope, b';', 6, "email");
}
