//! No bytes make a panic, and no name leads out. The seed is fixed.

use proptest::collection::vec;
use proptest::prelude::*;
use proptest::sample::{Index, select};
use proptest::test_runner::RngSeed;
use tiltyard_lms::{Download, Error, Roster, System, Teams};

use crate::support::*;

const CELLS: &str = ",~,~,~;~\t~\n~\n~\r\n~\r~\"~\"\"~ ~\u{FEFF}~é~名~sep=~Name~Student,ID,Section~Team~Member 1~Email~\
    Identifier,Grade,Last modified (grade)~Feedback comments~a (b)~a (c)~Participant 1~Points Possible~x|1~\
    (Real)~Bot tournament~ada~bo~a@example.edu~1~1,5~EX";

const NAMES: &str = "/~/~\\~..~.~C:~_~_~-1~1~22~é~e\u{301}~ ~\0~\n~ada_1_2_~_LATE_~anon_~_assignsubmission_file~\
    _attempt_2026-03-02-18-04-11~.txt~.py~.zip~bot~bot.toml~submission_1~submission_metadata.yml~pyvenv.cfg";

/// Text that is made of these pieces, and so gets past the first check.
fn made_of(pieces: &'static str, most: usize) -> impl Strategy<Value = String> {
    vec(select(pieces.split('~').collect::<Vec<_>>()), 0..most).prop_map(|pieces| pieces.concat())
}

fn table() -> impl Strategy<Value = Vec<u8>> {
    prop_oneof![1 => vec(any::<u8>(), 0..60), 5 => made_of(CELLS, 30).prop_map(String::into_bytes)]
}

fn config(cases: u32) -> ProptestConfig {
    ProptestConfig {
        cases,
        rng_seed: RngSeed::Fixed(1),
        failure_persistence: None,
        ..ProptestConfig::default()
    }
}

proptest! {
    #![proptest_config(config(10_000))]

    #[test]
    fn a_roster_without_marks_loses_no_byte_and_no_student(bytes in table()) {
        let Ok(roster) = Roster::read(&bytes) else { return Ok(()) };
        let grades: Vec<_> = roster.students().iter().map(|student| grade(student.clone(), 7.5)).collect();
        let _ = (roster.numbers("Name"), roster.fill(&sheet(System::Moodle, &grades)));
        if let Ok(filled) = roster.fill(&sheet(System::Moodle, &[])) {
            let mut written = filled.bytes.iter();
            prop_assert!(bytes.iter().all(|byte| written.any(|own| own == byte)));
            prop_assert_eq!(filled.no_submission, roster.students());
        }
    }

    #[test]
    fn no_teams_file_loses_a_student(bytes in table()) {
        let submission = |name: &str| tiltyard_lms::Submission {
            name: name.into(),
            receipt: tiltyard_lms::Receipt { students: vec![with_login(name, name)], ..Default::default() },
            folder: Ok(name.into()),
        };
        let submissions = vec![submission("ada"), submission("bo")];
        let mut download = Download { system: System::Blackboard, submissions, strays: Vec::new() };
        let _ = Teams::read(&bytes).and_then(|teams| download.join_teams(&teams, None));
        let students = download.submissions.iter().flat_map(|one| &one.receipt.students);
        prop_assert_eq!(students.filter(|student| **student == with_login(&student.name, &student.name)).count(), 2);
    }
}

proptest! {
    #![proptest_config(config(300))]

    #[test]
    fn any_names_stay_inside(names in proptest::collection::btree_set(made_of(NAMES, 6), 1..5)) {
        let desk = Desk::new();
        let entries: Vec<_> = names.iter().map(|name| (name.as_str(), BOT)).collect();
        let result = desk.unpack(&desk.file("class.zip", &zip(&entries)));
        prop_assert!(!matches!(result, Err(Error::Host(_))), "{result:?}");
        desk.one("ada.zip", &zip(&entries));
        let is_inside = |path: &String| path.strip_prefix("a/b/into/").is_some_and(|path| path.contains('/'));
        let outside: Vec<_> = tree(&desk.path("")).into_iter().filter(|path| !is_inside(path)).collect();
        prop_assert_eq!(outside, ["ada.zip", "class.zip"]);
    }

    #[test]
    fn damage_is_never_the_hosts_fault(changes in vec(any::<(Index, u8)>(), 1..4)) {
        let entries: Entries = &[("bot.py", BOT), ("data/book.txt", b"1")];
        for (name, mut bytes) in [("a.zip", zip(entries)), ("a.tar", tar(entries)), ("a.tgz", gzip(&tar(entries)))] {
            changes.iter().for_each(|(at, byte)| *at.get_mut(&mut bytes) = *byte);
            let desk = Desk::new();
            let result = tiltyard_lms::unpack_one(&desk.file(name, &bytes), &desk.out());
            prop_assert!(result.is_ok(), "{result:?}");
        }
    }
}
