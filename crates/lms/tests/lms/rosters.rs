//! Reading rosters, and filling them without a stray byte.

use tiltyard_lms::{Filled, Grade, Roster, Sheet, Student, System};

use crate::support::*;

const CANVAS: &str = "Student,ID,SIS User ID,SIS Login ID,Section,Quiz (7730),Current Score\n\
    ,,,,,Manual Posting,\n\
    \x20   Points Possible,,,,,10.00,(read only)\n\
    \"Sample, Ada\",4821,01815,ada,A,7.50,75\n\
    \"Sample, Bo\",4822,01816,bo,B,ex,\n\
    \"Sample, Cy\",4823,01817,cy,B,3.00,30\n";

const WORKSHEET: &str = "Identifier,Full name,Status,Group,Grade,Maximum Grade,Grade can be changed,\
    Last modified (submission),Last modified (grade),Feedback comments\n\
    Participant 11,Ada Sample,Submitted,Red,,100.00,Yes,-,-,\n\
    Participant 12,Bo Sample,Submitted,Red,,100.00,Yes,-,-,\n\
    Participant 13,Cy Other,Submitted,Blue,,100.00,No,-,-,\n";

fn read(text: &str) -> Roster {
    Roster::read(text.as_bytes()).unwrap()
}

fn fill(text: &str, sheet: Sheet) -> (String, Filled) {
    let filled = read(text).fill(&sheet).unwrap();
    (String::from_utf8(filled.bytes.clone()).unwrap(), filled)
}

fn by_name(marks: &[(&str, f64)]) -> Vec<Grade> {
    marks.iter().map(|&(name, mark)| grade(Student::named(name), mark)).collect()
}

#[test]
fn every_way_of_saving_is_read_and_kept() {
    let before = "Class of 2026, spring\n\nName|Email|Bot tournament|Note\n\
                  Zoë Sample|zoe@example.edu|<1>|\"two\nlines\"\n|||\nBo Sample| bo@example.edu |<2>|7~25";
    let encodings: [fn(&str) -> Vec<u8>; 6] = [
        |text| text.into(),
        |text| format!("\u{FEFF}{text}").into(),
        |text| text.chars().map(|c| c as u8).collect(),
        |text| text.encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_le_bytes).collect(),
        |text| format!("\u{FEFF}{text}").encode_utf16().flat_map(u16::to_be_bytes).collect(),
    ];
    let grades = by_name(&[("sample, zoe", 92.456), ("bo", 80.0)]);
    for (delimiter, point) in [(",", "."), (";", ","), (";", "."), ("\t", ","), ("|", ".")] {
        for (end, encode) in
            ["\n", "\r\n", "\r"].into_iter().flat_map(|end| encodings.map(|encode| (end, encode)))
        {
            let save = |first: &str, second: &str| {
                let text = before.replace("<1>", first).replace("<2>", second);
                encode(&text.replace('|', delimiter).replace('~', point).replace('\n', end))
            };
            let roster = Roster::read(&save("", "\"\"")).unwrap();
            let filled = roster.fill(&sheet(System::Folders, &grades)).unwrap();
            assert_eq!(filled.bytes, save("92~46", "\"80\""), "{delimiter:?} {end:?}");
            assert_eq!((filled.warnings, filled.no_student), (vec![], vec![]));
        }
    }
}

#[test]
fn a_new_column_reaches_short_rows_and_stays_text() {
    let grades = by_name(&[("Ada", -1.5)]);
    let sheet = Sheet { title: "=HW, 1", ..sheet(System::Folders, &grades) };
    let (text, filled) = fill("Name,Section,Note\nAda\n\nBo,B,x", sheet);
    assert_eq!(text, "Name,Section,Note,\"'=HW, 1\"\nAda,,,-1.5\n\nBo,B,x,");
    assert_eq!(filled.no_submission, [Student::named("Bo")]);
    assert_eq!(fill(&text, sheet).0, text);
    assert_eq!(fill("sep=;\r\nName\r\nAda\r\n", sheet).0, "sep=;\r\nName;'=HW, 1\r\nAda;-1,5\r\n");
}

#[test]
fn canvas_keeps_its_column_an_excuse_and_a_blank() {
    let grades = [
        grade(with_id("sampleada", "4821"), 9.0),
        grade(with_id("samplebo", "4822"), 8.0),
        grade(with_id("samplecy", "4823"), None),
    ];
    let (text, filled) = fill(CANVAS, Sheet { title: "quiz", ..sheet(System::Canvas, &grades) });
    assert_eq!(text, CANVAS.replace("7.50", "9"));
    assert_eq!(filled.no_submission, []);
    for warning in [
        "excused, and were left so: Sample, Bo (4822)",
        "replaced: Sample, Ada",
        "out of 100, but the roster's column is out of 10",
    ] {
        assert_has(filled.warnings.join("\n"), warning);
    }
}

#[test]
fn canvas_gets_a_new_column_before_its_totals() {
    let grades = [grade(with_login("A. S.", "ADA"), 92.5)];
    let rows = parse(&fill(CANVAS, sheet(System::Blackboard, &grades)).1.bytes, b',');
    assert_eq!(
        rows.iter().map(|row| &row[6]).collect::<Vec<_>>(),
        ["Bot tournament", "", "100", "92.5", "", ""]
    );
    assert_eq!(rows[0][7], "Current Score");
    for (title, expected) in [("Final Score", "Canvas ignores"), ("ID", "not for marks"), (" ", "no title")] {
        assert_has(read(CANVAS).fill(&Sheet { title, ..sheet(System::Canvas, &[]) }).unwrap_err(), expected);
    }
    let twice = read("Student,ID,Section,Quiz (1),Quiz (2)\nAda,1,A,3,4\n");
    assert_has(twice.numbers("Quiz").unwrap_err(), "\"Quiz (1)\" or \"Quiz (2)\"");
    assert_eq!(twice.numbers("Quiz (2)"), Ok(vec![Some(4.0)]));
}

#[test]
fn moodles_worksheet_is_filled_in_any_language() {
    let headers = [
        "ID,Vollständiger Name,Status,Gruppe,Bewertung,Bestwertung,Bewertung kann geändert werden,\
         Zuletzt geändert (Abgabe),Zuletzt geändert (Bewertung),Feedback als Kommentar",
        "識別子,フルネーム,状態,グループ,評点,最大評点,変更可能,最終更新日時 (提出),最終更新日時 (評定),コメント",
        WORKSHEET.lines().next().unwrap(),
    ];
    let grades = [
        Grade { reason: "=1+1".into(), ..grade(with_id("Ada Sample", "11"), 92.5) },
        grade(with_id("Bo Sample", "12"), None),
        grade(Student::named("Cy Other"), 105.0),
    ];
    for header in headers {
        let body = WORKSHEET.split_once('\n').unwrap().1.replace("Participant ", "Teilnehmer/in");
        let (text, filled) = fill(&format!("{header}\n{body}"), sheet(System::Moodle, &grades));
        let expected = body
            .replacen("Red,,100.00,Yes,-,-,", "Red,92.5,100.00,Yes,-,-,'=1+1", 1)
            .replace("Blue,,100.00,No,-,-,", "Blue,105,100.00,No,-,-,\"Won 3, lost 1\"");
        assert_eq!(text, format!("{header}\n{expected}"));
        assert_has(&filled.warnings[0], "above the maximum: Cy Other (13)");
        assert_has(&filled.warnings[1], "locked: Cy Other (13)");
    }
    let scale = read(&WORKSHEET.replace("Maximum Grade", "Scale"));
    assert_has(scale.fill(&sheet(System::Moodle, &grades)).unwrap_err(), "graded on a scale");
}

#[test]
fn a_moodle_team_marks_its_members_and_not_the_participant_with_its_number() {
    let grades = [grade(with_id("Red", "13"), 70.0)];
    let (text, filled) = fill(WORKSHEET, sheet(System::Moodle, &grades));
    assert_eq!(read(&text).numbers("Grade"), Ok(vec![Some(70.0), Some(70.0), None]));
    assert_eq!((filled.warnings.len(), filled.no_submission.len()), (0, 1));
    assert_eq!(read(WORKSHEET).find(&grades[0].student), Ok(Some(0)));
}

#[test]
fn a_participant_id_matches_no_other_kind_of_id() {
    let participant = with_id("Dee Stranger", "4821");
    let gradebook = "First name,Last name,ID number,Course total (Real)\nAda,Sample,4821,-\n";
    for roster in [CANVAS, gradebook, "Name,ID\nAda Sample,4821\n"].map(read) {
        assert_eq!(roster.find(&participant), Ok(None));
        assert_eq!(roster.find_from(&participant, System::Moodle), Ok(None));
        assert_eq!(roster.find_from(&with_id("Ada Sample", "9"), System::Moodle), Ok(Some(0)));
    }
    assert_eq!(read(WORKSHEET).find_from(&with_id("strangerdee", "11"), System::Canvas), Ok(None));
    assert_eq!(read(WORKSHEET).find_from(&Student::named("11"), System::Folders), Ok(None));
}

#[test]
fn a_plain_roster_is_not_taken_for_a_systems() {
    let rosters = [
        "Last Name,First Name,ID,Section\nSample,Ada,1,A\n",
        "ID,Name,Quiz,Year,Lab (a),Lab (b)\nS11,Ada,5,2026,1,2\n",
    ];
    assert_eq!(rosters.map(|text| read(text).system()), [None, None]);
}

#[test]
fn moodles_gradebook_gets_marks_and_feedback() {
    let header = "First name,Surname,Email address,Assignment: Bot tournament (Percentage),\
                  Assignment: Bot tournament (Real),Assignment: Bot tournament (Feedback),Last downloaded from this course";
    let before = format!("{header}\nAda,Sample,ada@example.edu,-,-,,1772474651\n");
    assert_eq!(read(&before).system(), Some(System::Moodle));
    let (text, _) = fill(&before, sheet(System::Moodle, &[grade(with_id("Ada Sample", "11"), 5.0)]));
    assert_eq!(text, before.replace("-,-,,", "-,5,\"Won 3, lost 1\","));
}

#[test]
fn namesakes_are_never_guessed_between() {
    let text = "Name,Username\nSam Lee,sam1\n\n\"Lee, Sam\",sam2\nAda Sample,ada\n";
    let roster = read(text);
    assert_eq!(roster.find(&with_login("Sam Lee", "sam2")), Ok(Some(1)));
    assert_eq!(roster.find(&with_login("Ada Sample", "ada2")), Ok(None));
    assert_has(roster.find(&Student::named("leesam")).unwrap_err(), "line 2 or 4");

    let grades = [with_id("Sam Lee", "1"), with_id("Ada Sample", "2"), with_id("Ada Sample", "3")]
        .map(|one| grade(one, 1.0));
    let (text, filled) = fill(text, sheet(System::Moodle, &grades));
    assert_eq!(read(&text).numbers("Bot tournament"), Ok(vec![None; 3]));
    assert_eq!((filled.no_student.len(), filled.no_submission.len(), filled.warnings.len()), (3, 0, 2));
}

#[test]
fn a_footer_is_no_student() {
    let roster = read("Name,Quiz\nAda,7.5E+00\nName,Quiz\nBo,７\n---,---\nTotal,14.5\n");
    assert_eq!(roster.numbers("Quiz"), Ok(vec![Some(7.5), Some(7.0)]));
    assert_eq!(read("Name,SID\nAda,1815\n,1816\nTotal,3631\n").students().len(), 2);
}

#[test]
fn numbers_are_read_or_refused_by_line() {
    let numbers = |cell: &str| read(&format!("Name;Style\nAda;7,5\nBo;{cell}\n")).numbers("style");
    for (cell, expected) in
        [("", None), ("-", None), (" -2 ", Some(-2.0)), ("0.25", Some(0.25)), ("1,125", Some(1.125))]
    {
        assert_eq!(numbers(cell), Ok(vec![Some(7.5), expected]));
    }
    for cell in ["A+", "NaN", "inf", "85%", "1.000", "1.000,5"] {
        assert_has(numbers(cell).unwrap_err(), &format!("line 3: {cell:?}"));
    }
    assert_eq!(read(CANVAS).column("section").unwrap(), ["A", "B", "B"]);
    assert_has(read(CANVAS).column("Sektion").unwrap_err(), "did you mean \"Section\"");
}

#[test]
fn a_file_that_is_no_roster_says_why() {
    let cases: [(&[u8], &str); 10] = [
        (&b"Name\n".repeat(100_001), "over 100,000 rows"),
        (&vec![b'a'; (16 << 20) + 1], "over 16 MB"),
        (b"PK\x03\x04xl/workbook.xml", "save it as CSV"),
        (b"\xD0\xCF\x11\xE0", "save it as CSV"),
        (b" \n,,\n", "it is empty"),
        (b"Name,Email\n", "no students"),
        (b"Colour,Size\nred,3\n", "no column says who"),
        (b"Ada,ada@example.edu\nBo,bo@example.edu\n", "no column says who"),
        (b"Name,Section\nSample, Ada,A\n", "line 2 has more cells"),
        (
            b"Name,Section\nAda,A\n\"Sample, Bo,B\n\"Sample, Cy\",B\n",
            "line 3: a quotation mark is never closed",
        ),
    ];
    for (bytes, expected) in cases {
        assert_has(Roster::read(bytes).unwrap_err(), expected);
    }
}
