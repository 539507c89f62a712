//! Teams files, and what they make of a download.

use tiltyard_core::BadInput;
use tiltyard_lms::{Download, Roster, Student, System, Teams};

use crate::support::*;

const ROSTER: &str = "Name,Username,Email\nAda Sample,ada,a@example.edu\nBo Sample,bo,b@example.edu\n\
                      Cy Other,cy,c@example.edu\nDee Other,dee,d@example.edu\nEli Alone,eli,e@example.edu\n";

fn blackboard(desk: &Desk) -> Download {
    desk.download(&[
        ("HW_ada_attempt_2026-03-01-10-00-00_first.py", BOT),
        ("HW_bo_attempt_2026-03-02-10-00-00_second.py", BOT),
        ("HW_cy_attempt_2026-03-01-10-00-00_bot.py", BOT),
        ("HW_dee_attempt_2026-03-02-10-00-00_report.pdf", b""),
        ("HW_eli_attempt_2026-03-01-10-00-00_bot.py", BOT),
    ])
}

fn join(mut download: Download, teams: &str, roster: Option<&str>) -> Result<Download, BadInput> {
    let roster = roster.map(|roster| Roster::read(roster.as_bytes()).unwrap());
    download.join_teams(&Teams::read(teams.as_bytes())?, roster.as_ref()).map(|()| download)
}

fn members(download: &Download) -> Vec<String> {
    let names = |students: &[Student]| students.iter().map(|one| &*one.name).collect::<Vec<_>>().join("+");
    let mut members: Vec<_> = download.submissions.iter().map(|one| names(&one.receipt.students)).collect();
    members.sort();
    members
}

#[test]
fn every_way_of_typing_gives_the_same_teams() {
    let files = [
        "Team,Member\nRed,ada\nBlue,cy\nｒed. ,bo\nBlue,dee\n,eli\n",
        "Pairs for week 9\n\nEmail;Name;Group\na@example.edu;Ada;Red\nb@example.edu;Bo;Red\n;Cy Other;Blue\n;Dee Other;Blue",
        "Team,Name\nRed,Ada Sample\n,Bo Sample\nBlue,Cy Other\n,Dee Other\n",
        "Team name,Member 1,Member 2,Member 3\nRed,ada,bo,\nBlue,cy,dee\n",
        "Team,Members\nRed,ada,bo\nBlue,\"Cy Other, Dee Other\"\n",
        "Team,Members\nRed,ada; bo\nBlue,Cy Other and Dee <d@example.edu>\n",
        "Team,Name 1,Email 1,Name 2,Email 2\nRed,A,a@example.edu,B,b@example.edu\nBlue,Cy Other,,Dee Other,\n",
        "Student,Partner\nada,bo\ncy,dee\n",
        "Red, \"Sample, Ada\", bo\nBlue,C@example.edu d@example.edu\n",
        "Red,ada\nRed,bo\nGroup,cy\nGroup,dee\n",
        "ada,1\nbo,1\ncy,2\ndee,2\n",
        "ada\tbo\ncy\tdee\n",
    ];
    let desk = Desk::new();
    let download = blackboard(&desk);
    for file in files {
        let joined = join(download.clone(), file, Some(ROSTER)).unwrap();
        assert_eq!(members(&joined), ["Ada Sample+Bo Sample", "Cy Other+Dee Other", "eli"], "{file}");
    }
}

#[test]
fn the_latest_usable_submission_counts_and_nobody_is_dropped() {
    let desk = Desk::new();
    let joined =
        join(blackboard(&desk), "Red,ada,bo,Flo Unknown\nBlue,cy,dee\nGreen,gus,hal\n", None).unwrap();
    assert_eq!(names(&joined), ["Blue", "eli", "Green", "Red"]);
    assert_eq!(members(&joined), ["ada+bo+Flo Unknown", "cy+dee", "eli", "gus+hal"]);
    let [blue, _, green, red] = &joined.submissions[..] else { unreachable!() };
    assert_eq!((files(red), files(blue)), (vec!["second.py".into()], vec!["bot.py".into()]));
    assert_eq!(notes(red), "what bo handed in counts, and not what ada did, as it is the later");
    assert_has(notes(blue), "that was refused");
    assert_has(refusal(green), "no member of the team handed anything in");
}

#[test]
fn without_times_the_choice_is_explained() {
    let desk = Desk::new();
    let canvas = desk.download(&[("ada_1_20_a.py", BOT), ("bo_2_100_b.py", BOT)]);
    assert_eq!(files(&join(canvas, "Red,ada,bo", None).unwrap().submissions[0]), ["b.py"]);
    let plain = join(desk.download(&[("ada.py", BOT), ("bo.py", BOT)]), "Red,bo,ada", None).unwrap();
    assert_eq!(files(&plain.submissions[0]), ["bo.py"]);
    assert_has(notes(&plain.submissions[0]), "listed first");
}

#[test]
fn a_canvas_group_marks_every_member() {
    let gradebook = "Student,ID,Section,Bot tournament\n\"Sample, Ada\",1,A,\n\"Sample, Bo\",2,A,\n";
    let desk = Desk::new();
    let download = desk.download(&[("teamrocket_2_20_bot.py", BOT)]);
    for roster in [Some(gradebook), None] {
        let joined = join(download.clone(), "Team Rocket,Ada Sample,Bo Sample", roster).unwrap();
        let [team] = &joined.submissions[..] else { panic!("{joined:?}") };
        assert_eq!(team.receipt.students.len(), if roster.is_some() { 2 } else { 3 });
        let mark = |student: &Student| tiltyard_lms::Grade {
            submission: team.name.clone(),
            ..grade(student.clone(), 9.0)
        };
        let grades: Vec<_> = team.receipt.students.iter().map(mark).collect();
        let filled =
            Roster::read(gradebook.as_bytes()).unwrap().fill(&sheet(System::Canvas, &grades)).unwrap();
        assert_eq!((filled.bytes, filled.warnings), (gradebook.replace("A,", "A,9").into_bytes(), vec![]));
    }
}

#[test]
fn a_moodle_groups_number_is_no_members() {
    let desk = Desk::new();
    let download = desk.download(&[("Red_7_assignsubmission_file/bot.py", BOT)]);
    let joined = join(download, "Team,Member\nRed,Ada Sample\nRed,7", None).unwrap();
    assert_eq!(joined.submissions[0].receipt.students, [Student::named("Ada Sample"), Student::named("7")]);
    assert_eq!(files(&joined.submissions[0]), ["bot.py"]);
}

#[test]
fn mistakes_name_their_line() {
    let desk = Desk::new();
    let download = blackboard(&desk);
    let twins = format!("{ROSTER}Ada Sample,ada2,a2@example.edu\n");
    let cases = [
        ("Red,ada,bo\nBlue,cy,a@example.edu", "line 2: Ada Sample (ada) is also in the team of line 1"),
        (
            "Red,cy\nRed,Ada Sample",
            "line 2: \"Ada Sample\" could be any of Ada Sample (ada); Ada Sample (ada2)",
        ),
        ("Name,Email\nAda,a@example.edu", "head one Team"),
        ("ada\nbo\n", "no teams"),
    ];
    for (file, expected) in cases {
        assert_has(join(download.clone(), file, Some(&twins)).unwrap_err(), expected);
    }
}

#[test]
fn a_first_cell_that_may_be_a_student_stays_one() {
    let desk = Desk::new();
    let joined = join(desk.download(&[("ada.py", BOT), ("cy.py", BOT)]), "ada,bo", None).unwrap();
    assert_eq!(members(&joined), ["bo+ada", "cy"]);
}
