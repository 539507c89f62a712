//! A made-up class of 30, with every trouble, from each system's download to its gradebook.

use std::process::Command;

use serde_json::Value;

use super::{class, grade, marks, ranked, read, rows};
use crate::yard::{Ran, Yard, assert_contains, column};

const RUBRIC: &str = "title = 'Bot tournament'\nout_of = 100\n[[rule]]\nkind = 'plays'\nmarks = 92.5";

fn sample(system: &str) -> (Yard, Vec<Value>) {
    let yard = Yard::new();
    let script = concat!(env!("CARGO_MANIFEST_DIR"), "/../lms/tests/sample_class.py");
    Ran::of(yard.prepare(Command::new("python3")).args([script, system, "."])).succeeds();
    let mut expected: Value = serde_json::from_str(&read(&yard, "expected.json")).unwrap();
    (yard, serde_json::from_value(expected["students"].take()).unwrap())
}

/// The filled roster must differ from the downloaded one by one mark a student, as in `cell`.
fn goes_to_the_gradebook(system: &str, key: &str, cell: fn(&str) -> String) {
    let (yard, students) = sample(system);
    let play =
        "tournament checkers submissions.zip --format gauntlet --baseline stock:greedy --games 1 --out out";
    yard.write("rubric.toml", RUBRIC).run(play).succeeds();
    let graded = yard.json("grade out --rubric rubric.toml --roster roster.csv --out grades.csv");
    assert_eq!((students.len(), rows(&graded).len()), (30, 30));
    let [roster, grades] = ["roster.csv", "grades.csv"].map(|file| read(&yard, file));
    assert_eq!(roster.lines().count(), grades.lines().count());

    for student in &students {
        let expected = match (student["outcome"].as_str().unwrap(), student["trouble"].as_str().unwrap()) {
            ("absent", _) | (_, "text entry") => None,
            ("excluded", _) | (_, "crashes") => Some(0.0),
            _ => Some(92.5),
        };
        let row =
            rows(&graded).iter().find(|row| row[key] == student[key]).unwrap_or_else(|| panic!("{student}"));
        assert_eq!((row["mark"].as_f64(), &row["late"]), (expected, &student["late"]), "{student}\n{row}");
        let line = |text: &str| {
            text.lines().find(|line| line.contains(student[key].as_str().unwrap())).map(str::to_owned)
        };
        match (expected, line(&roster), line(&grades)) {
            (Some(mark), Some(_), Some(filled)) => {
                assert_contains(&format!("{filled}\n"), &[&cell(&mark.to_string())])
            }
            // A column that is added gives every row one more cell.
            (_, before, after) => {
                assert_eq!(before.as_deref(), after.as_deref().map(|line| line.trim_end_matches(';')))
            }
        }
    }
    let listed = |list: &str, trouble: &str| {
        let student = students.iter().find(|student| student["trouble"] == trouble).unwrap();
        assert_eq!(column(&graded[list], key), [student[key].as_str().unwrap()]);
    };
    listed("no_submission", "absent");
    listed("no_student", "not in the roster");
    assert!(!yard.has_scratch_folders() && !yard.path("escaped.txt").exists());

    let plain = yard.run("grade out --to csv").succeeds().out;
    assert_eq!(plain.lines().count(), 1 + 30);
    assert!(
        plain
            .lines()
            .flat_map(|line| line.split(','))
            .all(|cell| !cell.trim_start_matches('"').starts_with('=')),
        "{plain}"
    );
    assert_eq!(
        yard.json("integrity out")["identical"]
            .as_array()
            .unwrap()
            .iter()
            .filter(|group| ["fay", "gus"].iter().all(|twin| group.to_string().to_lowercase().contains(twin)))
            .count(),
        1
    );
}

#[test]
fn from_canvas() {
    goes_to_the_gradebook("canvas", "id", |mark| format!(",7.50,{mark},75.00,"));
}

#[test]
fn from_moodle() {
    goes_to_the_gradebook("moodle", "id", |mark| format!(",{mark},100.00,Yes,"));
}

#[test]
fn from_blackboard() {
    goes_to_the_gradebook("blackboard", "login", |mark| format!("\t\"{mark}\"\n"));
}

#[test]
fn from_gradescope() {
    goes_to_the_gradebook("gradescope", "sid", |mark| format!(";7,5;{}\n", mark.replace('.', ",")));
}

#[test]
fn a_dry_run_lists_everyone_and_stores_nothing() {
    let (yard, students) = sample("canvas");
    let words = "tournament checkers submissions.zip --roster roster.csv --dry-run --out out";
    let listing = yard.json(words);
    for student in students.iter().filter(|student| student["outcome"] != "absent") {
        let rows = listing["submissions"].as_array().unwrap();
        let row = rows.iter().find(|row| row["students"][0]["id"] == student["id"]).unwrap();
        assert_eq!(row["status"], student["outcome"], "{row}");
    }
    let told = yard.run(words).succeeds().out;
    assert_contains(&told, &["29 submissions from Canvas", "Java, Hopper", "PDF", "with no submission"]);
    assert!(!yard.path("out").exists());
}

#[test]
fn every_member_of_a_team_gets_the_mark() {
    let yard = class();
    yard.write("teams.csv", "Team,Member\nOwls,ada\nOwls,Ed Pretend\nLarks,bo\nNobody,Flo Invented\n");
    yard.run("tournament pokemon --from class --teams teams.csv --out out").succeeds();
    let rubric =
        "[[rule]]\nkind = 'plays'\nfinishes = 0\nmarks = 1\n[[rule]]\nkind = 'prizes'\nmarks = [10, 5]";
    let graded = yard.write("rubric.toml", rubric).json("grade out --rubric rubric.toml");
    let expected = [
        ("Ed Pretend", Some(11.0)),
        ("Flo Invented", None),
        ("ada", Some(11.0)),
        ("bo", Some(6.0)),
        ("cy", Some(1.0)),
        ("di", Some(0.0)),
    ];
    assert_eq!(marks(&graded), expected.into());
}

#[test]
fn each_section_has_its_own_contest_and_nobody_is_lost_between_them() {
    let yard = class();
    yard.write("class/di.py", ranked(1)).write("class/ed.py", ranked(1));
    yard.write("roster.csv", "Name,Lab\nada,../A\nbo,B\ncy,../a\ndi,B\n");
    let words = "tournament pokemon --from class --roster roster.csv --by lab --out out";
    assert_eq!(column(&yard.json(words)["sections"], "folder"), ["out/A", "out/B", "out/No-section"]);
    yard.write("rubric.toml", "[[rule]]\nkind = 'prizes'\nmarks = [10]");
    let graded = yard.json("grade out --rubric rubric.toml");
    assert_eq!(
        marks(&graded).into_values().collect::<Vec<_>>(),
        [Some(10.0), Some(10.0), Some(0.0), Some(0.0), None]
    );
    assert_eq!(column(&yard.json("standings out/B")["standings"], "name"), ["bo", "di"]);
    yard.run("standings out").fails(1, &["out/A", "out/B"]);
    yard.run("tournament pokemon --from class --out out").fails(1, &["--by"]);
    yard.run(&words.replace("lab", "labb")).fails(1, &["did you mean \"Lab\""]);
}

#[test]
fn a_grade_file_replaces_only_another() {
    let yard = class();
    yard.write("rubric.toml", RUBRIC).write("roster.csv", "Name\nada\n").run(super::PLAY).succeeds();
    yard.run("grade out --rubric rubric.toml --out par.py").fails(1, &["left as it is"]);
    yard.run("grade out --rubric rubric.toml --roster roster.csv --out grades.csv").succeeds();
    yard.run("grade out --to csv --out roster.csv").fails(1, &["left as it is"]);
    yard.run("disqualify out ada").succeeds();
    let again = yard.run("grade out --roster grades.csv --out next.csv").succeeds();
    assert_contains(&again.err, &["their old one was left in the file"]);
    yard.run("grade out --roster roster.csv --out roster.csv").fails(1, &["is the roster"]);
    assert_eq!([read(&yard, "par.py"), read(&yard, "roster.csv")], [ranked(1), "Name\nada\n".to_owned()]);
}

#[test]
fn a_namesake_who_hands_in_later_frees_nobody_from_disqualification() {
    let yard = Yard::new();
    for file in ["leesam_11_91", "kimbo_12_92", "ngcy_13_93"] {
        yard.write(&format!("canvas/{file}_bot.py"), ranked(1));
    }
    let play = "tournament pokemon --from canvas --out out";
    yard.run(play).succeeds();
    yard.run("disqualify out 11").succeeds();
    let table = yard.write("canvas/leesam_10_94_bot.py", ranked(2)).json(play);
    assert_eq!(
        [column(&table["excluded"], "name")[0].as_str(), &column(&table["standings"], "name")[0]],
        ["leesam", "leesam (10)"]
    );
}

#[test]
fn a_moodle_groups_members_are_known_from_the_worksheet() {
    let yard = Yard::new();
    yard.write("moodle/Owls_2_assignsubmission_file/bot.py", ranked(2))
        .write("moodle/Larks_1_assignsubmission_file/bot.py", ranked(1));
    let rows = "Identifier,Full name,Group,Grade,Last modified (grade)\n\
                Participant 1,Ada Sample,Owls,,-\nParticipant 2,Bo Madeup,Owls,,-\nParticipant 3,Cy Fictive,Larks,,-\n";
    let rubric = "[[rule]]\nkind = 'prizes'\nmarks = [9, 4]\n[[override]]\nstudent = 'Bo Madeup'\nmark = 1\nreason = 'idle'";
    yard.write("sheet.csv", rows)
        .write("rubric.toml", rubric)
        .run("tournament pokemon --from moodle --out out")
        .succeeds();
    let graded = yard.json("grade out --rubric rubric.toml --roster sheet.csv --out grades.csv");
    assert_eq!(graded["no_submission"], serde_json::json!([]));
    assert_contains(&read(&yard, "grades.csv"), &["Sample,Owls,9,", "Madeup,Owls,1,", "Fictive,Larks,4,"]);
    assert_eq!(yard.json("audit out bo.madeup")["name"], "Owls");
}

#[test]
fn a_bots_own_name_is_nobodys_row() {
    let yard = Yard::new();
    for (folder, rank, name) in [("ada", 3, "Thunder"), ("bo", 2, "bo"), ("cy", 1, "di")] {
        yard.write(&format!("class/{folder}/bot.py"), ranked(rank))
            .write(&format!("class/{folder}/bot.toml"), format!("name = '{name}'"));
    }
    yard.write("roster.csv", "Name\nada\nbo\ncy\ndi\n")
        .run("tournament pokemon --from class --roster roster.csv --out out")
        .succeeds();
    assert_eq!(
        grade(&yard, "[[rule]]\nkind = 'prizes'\nmarks = [3, 2, 1]"),
        [Some(3.0), Some(2.0), Some(1.0), None]
    );
    yard.run("disqualify out di").fails(2, &["handed in nothing"]);
    assert_eq!(column(&yard.json("disqualify out ada")["excluded"], "name"), ["Thunder"]);
}

#[test]
fn the_later_of_two_downloads_counts() {
    let yard = Yard::new();
    yard.write("first/ada_11_91_bot.py", ranked(1))
        .write("first/bo_12_92_bot.py", ranked(2))
        .write("then/ada_11_93_bot.py", ranked(3));
    let table = yard.json("tournament pokemon --from first --from then --out out");
    assert_eq!(column(&table["standings"], "name"), ["ada", "bo"]);
}

#[test]
fn a_disqualification_follows_its_student_and_published_sections_stay_as_they_are() {
    let yard = class();
    let play = "tournament pokemon --from class --roster roster.csv --by Lab --out out";
    yard.write("roster.csv", "Name,Lab\nada,A\nbo,B\ncy,A\ndi,B\n").run(play).succeeds();
    yard.run("disqualify out ada").succeeds();
    yard.write("roster.csv", "Name,Lab\nada,C\nbo,C\ncy,C\ndi,C\n")
        .write("teams.csv", "Team,Member\nReds,ada\nReds,di\n");
    yard.run(&format!("{play} --teams teams.csv")).succeeds();
    assert_eq!(grade(&yard, "[[rule]]\nkind = 'prizes'\nmarks = [3, 2]"), [None, Some(3.0), Some(2.0), None]);
    yard.run("grade out --publish").succeeds();
    yard.run(play).fails(1, &["published", "appeal"]);
}

#[test]
fn the_rubric_and_the_roster_are_found_when_the_course_folder_has_moved() {
    let yard = class();
    yard.write("term/rubric.toml", RUBRIC).write("term/roster.csv", "Name\nzed\n");
    yard.run("tournament pokemon --from class --roster term/roster.csv --out term/out").succeeds();
    let graded = yard.json("grade term/out --rubric term/rubric.toml");
    std::fs::rename(yard.path("term"), yard.path("moved")).unwrap();
    assert_eq!(yard.json("grade moved/out"), graded);
    std::fs::remove_file(yard.path("moved/roster.csv")).unwrap();
    assert_contains(&yard.run("grade moved/out").succeeds().err, &["the roster is no longer at", "--roster"]);
}
