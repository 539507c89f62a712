//! New grade files, against what each system's import is known to require.

use tiltyard_lms::{Grade, Sheet, Student, System, Target};

use crate::support::*;

fn grades() -> Vec<Grade> {
    let ada = Student {
        name: "Sample, Ada".into(),
        id: Some("4821".into()),
        sid: Some("01815".into()),
        login: Some("ada".into()),
        email: Some("ada@example.edu".into()),
    };
    vec![grade(ada, 1092.456), grade(with_login("Bo", "bo"), None), grade(Student::named("Cy"), 0.0)]
}

fn write(from: System, target: Target) -> (Vec<String>, String) {
    let written = sheet(from, &grades()).write(target).unwrap();
    (parse(&written.bytes, b',').iter().map(|row| row.join("|")).collect(), written.warnings.join("\n"))
}

#[test]
fn canvas_gets_its_positional_columns_and_only_its_own_ids() {
    let (rows, warnings) = write(System::Canvas, Target::Canvas);
    let expected = [
        "Student|ID|SIS User ID|SIS Login ID|Section|Bot tournament",
        "Points Possible|||||100",
        "Sample, Ada|4821|01815|ada||1092.46",
        "Bo|||bo||",
        "Cy|||||0",
    ];
    assert_eq!(rows, expected);
    assert!(warnings.ends_with("fill its gradebook: Cy"), "{warnings}");
    assert_eq!(write(System::Moodle, Target::Canvas).0[2], "Sample, Ada||01815|ada||1092.46");
    let total = Sheet { title: "Final Grade for bots", ..sheet(System::Canvas, &[]) };
    assert_has(total.write(Target::Canvas).unwrap_err(), "Canvas ignores");
}

#[test]
fn moodle_gets_a_worksheet_for_its_own_students() {
    let (rows, warnings) = write(System::Moodle, Target::Moodle);
    let expected = [
        "Identifier|Full name|Grade|Last modified (grade)|Feedback comments",
        "Participant 4821|Sample, Ada|1092.46|-|Won 3, lost 1",
    ];
    assert_eq!(rows, expected);
    for warning in ["not in the file: Bo (bo); Cy", "in English", "above the maximum: Sample, Ada"] {
        assert_has(&warnings, warning);
    }
}

#[test]
fn an_import_that_needs_a_key_has_no_row_without_one() {
    let (rows, warnings) = write(System::Canvas, Target::Moodle);
    assert_eq!(rows[0], "Username|Full name|Bot tournament|Bot tournament (Feedback)");
    assert_eq!(rows[1..], ["ada|Sample, Ada|1092.46|Won 3, lost 1", "bo|Bo||Won 3, lost 1"]);
    assert_has(warnings, "not in the file: Cy");
    assert_eq!(
        write(System::Canvas, Target::Blackboard).0,
        ["Username|Bot tournament", "ada|1092.46", "bo|"]
    );
    for target in [Target::Moodle, Target::Blackboard] {
        assert_has(
            sheet(System::Folders, &grades()[2..]).write(target).unwrap_err(),
            "give it as the roster",
        );
    }
}

#[test]
fn plain_files_have_everyone_and_a_blank_is_not_zero() {
    let (rows, _) = write(System::Canvas, Target::Csv);
    assert_eq!(rows[0], "Name|Canvas ID|Student ID|Username|Email|Submission|Bot tournament|Reason");
    assert_eq!(rows[2..], ["Bo|||bo||Bo ||Won 3, lost 1", "Cy|||||Cy |0|Won 3, lost 1"]);
    let (rows, warnings) = write(System::Gradescope, Target::Gradescope);
    assert_eq!(rows[1..3], ["Sample, Ada|01815|ada@example.edu|1092.46|100|Graded", "Bo||||100|Ungraded"]);
    assert_has(warnings, "imports no grades");
}

#[test]
fn no_text_becomes_a_formula() {
    for text in ["=cmd|' /C calc'!A0", "+1", "-1+1", "@SUM(A1)", "\t=1", "\r=1", " =1"] {
        let id = || Some(text.to_owned());
        let student = Student { name: text.into(), id: id(), sid: id(), login: id(), email: id() };
        let grades = [Grade { student, submission: text.into(), mark: Some(1.0), reason: text.into() }];
        for (target, from) in
            Target::ALL.into_iter().flat_map(|target| [(target, System::Canvas), (target, System::Moodle)])
        {
            let written = Sheet { title: text, ..sheet(from, &grades) }.write(target).unwrap();
            for cell in parse(&written.bytes, b',').concat().iter().filter(|cell| *cell != "-") {
                assert!(!cell.trim_start().starts_with(['=', '+', '-', '@']), "{target}: {cell:?}");
            }
        }
    }
}

#[test]
fn a_mark_must_be_a_number_and_a_target_known() {
    let grades = [grade(Student::named("Ada"), f64::NAN)];
    assert_has(sheet(System::Folders, &grades).write(Target::Csv).unwrap_err(), "mark of Ada");
    assert_eq!(Target::ALL.map(|target| target.to_string().parse()), Target::ALL.map(Ok));
    assert_has("moddle".parse::<Target>().unwrap_err(), "did you mean \"moodle\"");
}
