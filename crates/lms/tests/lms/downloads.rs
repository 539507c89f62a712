//! Which system a download is from, and whose each file is.

use tiltyard_lms::{Download, Error, Student, System};

use crate::support::*;

fn students(download: &Download) -> Vec<Student> {
    download.submissions.iter().flat_map(|submission| submission.receipt.students.clone()).collect()
}

#[test]
fn a_download_is_the_same_zipped_tarred_unpacked_or_wrapped() {
    let yaml = b"submission_1:\n  :submitters:\n  - :name: Ada\n";
    let downloads: [(System, Entries); 4] = [
        (System::Canvas, &[("ada_1_11_bot.py", BOT), ("._ada_1_11_bot.py", b"")]),
        (System::Moodle, &[("Ada_1_assignsubmission_file/bot.py", BOT)]),
        (System::Blackboard, &[("HW_ada_attempt_2026-03-02-18-04-11_bot.py", BOT)]),
        (System::Gradescope, &[("x/submission_1/bot.py", BOT), ("x/submission_metadata.yml", yaml)]),
    ];
    for (system, entries) in downloads {
        let desk = Desk::new();
        let paths: Vec<_> = entries.iter().map(|(name, _)| format!("week 9\\{name}")).collect();
        let mut wrapped: Vec<_> = paths.iter().zip(entries).map(|(path, entry)| (&**path, entry.1)).collect();
        wrapped.extend([("__MACOSX/week 9/._x", &b""[..]), (".DS_Store", b"")]);
        let forms = [
            desk.file("a.zip", &zip(entries)),
            desk.file("b.tar.gz", &gzip(&tar(entries))),
            desk.file("c.zip", &zip(&wrapped)),
            desk.folder("d/week 9", entries),
            desk.path("d"),
        ];
        for path in forms {
            assert_eq!(Download::recognise(&path), Ok(Some(system)), "{path:?}");
            let download = desk.unpack(&path).unwrap();
            assert_eq!((download.system, download.submissions.len()), (system, 1));
            assert!(download.submissions[0].receipt.students[0].answers_to("ada"));
            assert_eq!((files(&download.submissions[0]), download.strays), (vec!["bot.py".into()], vec![]));
        }
    }
}

#[test]
fn other_paths_are_not_taken_for_downloads() {
    let desk = Desk::new();
    let paths = [
        desk.file("bot.py", BOT),
        desk.path("missing.zip"),
        desk.folder("class", &[("ada/bot.py", BOT), ("bo.py", BOT), ("cy_3_33_bot.py", BOT)]),
        desk.folder(
            "dated",
            &[("hw_2026_3_ada.py", BOT), ("hw_2026_3_bo.py", BOT), ("hw_2026_3_cy.py", BOT)],
        ),
        desk.folder("bot", &[("bot.toml", b""), ("layer_1_100_w.npy", b"")]),
    ];
    for path in paths {
        assert_eq!(Download::recognise(&path), Ok(None), "{path:?}");
    }
}

#[test]
fn a_download_that_cannot_be_used_says_why() {
    let desk = Desk::new();
    let cut = desk.file("cut.zip", &zip(&[("ada.py", BOT)])[..60]);
    assert_has(Download::recognise(&cut).unwrap_err(), "cut.zip\" is damaged");
    let cases = [
        (cut, "get a new copy"),
        (desk.path("missing.zip"), "does not exist"),
        (desk.file("class.rar", b"Rar!"), "give a .zip"),
        (desk.file("empty.zip", &zip(&[])), "holds no submissions"),
        (desk.file("page.zip", b"<html>Log in</html>"), "not the archive that its name says"),
        (
            desk.folder("gs", &[("submission_metadata.yml", b"a: [\n")]),
            "submission_metadata.yml\" is damaged",
        ),
    ];
    for (path, expected) in cases {
        let error = desk.unpack(&path).unwrap_err();
        assert!(matches!(error, Error::BadInput(_)), "{error:?}");
        assert_has(error, expected);
    }
}

#[test]
fn canvas_names_are_read() {
    let desk = Desk::new();
    let download = desk.download(&[
        ("lovelaceada_LATE_4821_990317_my_1_2_bot.py", BOT),
        ("team_rocket2_77_5_bot.py", BOT),
        ("müllerzoë_78_link.html", b""),
        ("LATE_anon_x7Kp2_6_bot.py", BOT),
        ("backuponly_79_7_bot.py~", BOT),
        ("notes.txt", b""),
    ]);
    assert_eq!(names(&download), ["anon_x7Kp2", "backuponly", "lovelaceada", "müllerzoë", "team_rocket2"]);
    let [anonymous, backup, ada, link, team] = &download.submissions[..] else { unreachable!() };
    assert_eq!(ada.receipt.students, [with_id("lovelaceada", "4821")]);
    assert_eq!(ada.receipt.files, ["lovelaceada_LATE_4821_990317_my_1_2_bot.py"]);
    assert_eq!(files(ada), ["my_1_2_bot.py"]);
    assert_eq!([ada, anonymous, team].map(|one| one.receipt.late), [true, true, false]);
    assert_eq!(anonymous.receipt.students[0].id, None);
    assert_has(refusal(link), "only a link");
    assert_has(refusal(backup), "no files");
    assert_eq!(download.strays, ["notes.txt"]);
}

#[test]
fn moodles_layouts_are_read() {
    let desk = Desk::new();
    let download = desk.download(&[
        ("Ada Sample_1_assignsubmission_file/src/bot.py", BOT),
        ("Ada Sample_1_assignsubmission_onlinetext/onlinetext.html", b""),
        ("Bo Sample_2_assignsubmission_file_/bot.py", BOT),
        ("cy3_Cy Sample_3_assignsubmission_file_bot.py", BOT),
        ("Default group__assignsubmission_file/bot.py", BOT),
        ("Teilnehmer_in_5_assignsubmission_file/bot.py", BOT),
        ("Teilnehmer_in_6_assignsubmission_file/../bot.py", BOT),
    ]);
    let expected =
        ["Ada Sample", "Bo Sample", "Cy Sample", "Default group", "Teilnehmer in (5)", "Teilnehmer in (6)"];
    assert_eq!(names(&download), expected);
    assert!(download.submissions.iter().all(|submission| files(submission) == ["bot.py"]));
    assert_eq!(notes(&download.submissions[0]), "online text was left out");
    assert_eq!(students(&download)[2], Student { id: Some("3".into()), ..with_login("Cy Sample", "cy3") });
    assert_eq!(students(&download)[3].id, None);
}

#[test]
fn blackboard_gives_the_latest_attempt_under_its_receipts_names() {
    let receipt = "Nom : Zoë (Zo) Sample (s_zoe)\r\nFichiers :\r\n\tNom d'origine : mon café.py\r\n\
                   \tNom : HW_1_s_zoe_attempt_2026-03-02-18-04-11_mon20cafc3a9.py\r\n";
    let desk = Desk::new();
    let download = desk.download(&[
        ("HW_1_s_zoe_attempt_2026-03-02-18-04-11.txt", receipt.as_bytes()),
        ("HW_1_s_zoe_attempt_2026-03-02-18-04-11_mon20cafc3a9.py", BOT),
        ("HW_1_s_zoe_attempt_2026-02-28-23-00-00_old.py", BOT),
        ("HW_1_bo_b_attempt_2026-03-01-10-00-00_bot.py", BOT),
        ("HW_1_cy_attempt_2026-03-01-10-00-00.txt", b"Name: Cy Sample (cy)"),
    ]);
    let expected =
        [with_login("bo_b", "bo_b"), with_login("Cy Sample", "cy"), with_login("Zoë (Zo) Sample", "s_zoe")];
    assert_eq!(students(&download), expected);
    let zoe = &download.submissions[2];
    assert_eq!(files(zoe), ["mon café.py"]);
    assert_eq!(zoe.receipt.submitted.as_deref(), Some("2026-03-02 18:04:11"));
    assert_eq!(notes(zoe), "the earlier attempt of 2026-02-28 23:00:00 was passed over");
    assert_has(refusal(&download.submissions[1]), "only a text entry");
}

#[test]
fn gradescopes_metadata_is_read_without_its_history_or_its_aliases() {
    let mut yaml = "---
submission_1:
  :submitters:
  - :name: !binary |-
      Wm/DqyBTYW1wbGU=
    :sid:
    :email: zoe@example.edu
  - :name: \"Ada \\u00C5 Sample\"
    :sid: '01815'
    :email: &mail ada@example.edu
  :created_at: &time 2026-03-02 18:04:11.500000000 -08:00
  :results:
    output: |
      submission_9:
        :submitters:
    message: 'Older Rubies leave this quote unindented

'
    a0: &a0 [x, x]
"
    .to_owned();
    yaml.extend((1..40).map(|level| format!("    a{level}: &a{level} [*a{0}, *a{0}]\n", level - 1)));
    yaml += &format!("  :history:\n  {}:submitters: [{{name: Earlier}}]\n", "- ".repeat(20_000));
    yaml += "submission_2:\n  :submitters:\n  - {name: Bo, email: bo@example.edu}\n  :created_at: *time\n";
    yaml += "submission_3:\n  :submitters:\n  - {name: Bo, email: bo@example.edu}\n  :created_at: 2026-03-01 10:00:00\n";
    let desk = Desk::new();
    let download = desk.download(&[
        ("submission_metadata.yml", yaml.as_bytes()),
        ("submission_1/bot.py", BOT),
        ("submission_3/bot.py", BOT),
        ("submission_4/bot.py", BOT),
    ]);
    assert_eq!(names(&download), ["Ada Å Sample & Zoë Sample", "Bo", "submission_4"]);
    let [pair, bo, unknown] = &download.submissions[..] else { unreachable!() };
    let sids: Vec<_> = pair.receipt.students.iter().map(|student| student.sid.as_deref()).collect();
    assert_eq!(sids, [Some("01815"), None]);
    assert_eq!(bo.receipt.submitted.as_deref(), Some("2026-03-02 18:04:11-08:00"));
    assert_has(notes(bo), "submission_3 was passed over");
    assert_has(refusal(bo), "no files");
    assert_has(notes(unknown), "does not say whose");
}

#[test]
fn a_plain_class_has_a_folder_archive_or_file_a_student() {
    let archive = zip(&[("bot.py", BOT)]);
    let entries: Entries = &[
        ("class/ada/bot.py", BOT),
        ("class/ada/.git/HEAD", b""),
        ("class/bo.py", BOT),
        ("class/bo.zip", &archive),
        ("class/cy/.git/HEAD", b""),
        ("class/roster.csv", b""),
    ];
    let desk = Desk::new();
    for download in [desk.download(entries), desk.unpack(&desk.folder("x", entries).join("class")).unwrap()] {
        assert_eq!(download.system, System::Folders);
        assert_eq!(names(&download), ["ada", "bo (bo.py)", "bo (bo.zip)", "cy"]);
        assert_has(refusal(&download.submissions[3]), "no files");
        assert_eq!(download.strays, ["roster.csv"]);
    }
    assert_eq!(names(&desk.download(&[("ada/bot.py", BOT)])), ["ada"]);
    assert_eq!(names(&desk.download(&[("bot.toml", b""), ("a.py", BOT), ("b.py", BOT)])), ["download"]);
}

#[test]
fn a_name_survives_the_coming_of_a_namesake() {
    let (first, second) = (("leesam_7_1_bot.py", BOT), ("leesam_5_2_bot.py", BOT));
    let desk = Desk::new();
    let (earlier, mut later) = (desk.download(&[first]), desk.download(&[first, second]));
    assert_eq!(names(&later), ["leesam (5)", "leesam (7)"]);
    assert_eq!(names(&desk.download(&[second, first])), names(&later));
    later.keep_names(earlier.submissions.iter().map(|one| (one.name.as_str(), &one.receipt)));
    assert_eq!(names(&later), ["leesam", "leesam (5)"]);

    let mut alone = desk.download(&[second]);
    alone.keep_names(earlier.submissions.iter().map(|one| (one.name.as_str(), &one.receipt)));
    assert_eq!(names(&alone), ["leesam (5)"]);
}
