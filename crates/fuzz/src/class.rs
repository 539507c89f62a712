//! What instructors and students hand over.

use std::fs;
use std::hint::black_box;
use std::io::{Cursor, Write};

use tiltyard_catalog::{GAMES, find};
use tiltyard_core::Files;
use tiltyard_core::text::decode;
use tiltyard_grading::{Config, Rubric};
use tiltyard_lms::{Download, Error, Grade, Roster, Sheet, System, Target, Teams};
use tiltyard_referee::choices;
use tiltyard_referee::fuzzing::check_manifest;
use zip::write::SimpleFileOptions;
use zip::{CompressionMethod, ZipWriter};

/// A download: an archive as it is, or files that are zipped here.
pub fn download(bytes: &[u8]) -> bool {
    let folder = tempfile::tempdir().expect("there is room");
    let (file, into) = (folder.path().join("class.zip"), folder.path().join("a/b/into"));
    let zipped = if bytes.starts_with(b"@@") { zip(bytes) } else { Some(bytes.to_vec()) };
    fs::write(&file, zipped.unwrap_or_default()).expect("there is room");
    let unpacked = Download::unpack(&file, &into);
    assert!(!matches!(unpacked, Err(Error::Host(_))), "{unpacked:?}");
    for (inside, most) in [("", 2), ("a", 1), ("a/b", 1)] {
        assert!(
            fs::read_dir(folder.path().join(inside)).into_iter().flatten().count() <= most,
            "a name led out"
        );
    }
    unpacked.is_ok()
}

fn zip(bytes: &[u8]) -> Option<Vec<u8>> {
    let mut zip = ZipWriter::new(Cursor::new(Vec::new()));
    for (name, content) in super::files(bytes) {
        zip.start_file(name, SimpleFileOptions::default().compression_method(CompressionMethod::Stored))
            .ok()?;
        zip.write_all(&content).ok()?;
    }
    Some(zip.finish().ok()?.into_inner())
}

/// A roster, a gradebook, or a list of teams.
pub fn roster(bytes: &[u8]) -> bool {
    let (teams, roster) = (Teams::read(bytes), Roster::read(bytes));
    let Ok(roster) = roster else { return teams.is_ok() };
    let grade = |student: &tiltyard_lms::Student| Grade {
        student: student.clone(),
        submission: student.name.clone(),
        mark: Some(7.5),
        reason: "=1, \"or\"\nso".to_owned(),
    };
    let grades: Vec<Grade> = roster.students().iter().map(grade).collect();
    let from = roster.system().unwrap_or(System::Folders);
    let sheet = Sheet { title: "Bots", out_of: Some(10.0), from, grades: &grades };
    // Where several delimiters are about equally likely, one more column may tip the guess.
    let is_plain = b",;\t".iter().filter(|mark| bytes.contains(mark)).count() < 2;
    if let Some(filled) = roster.fill(&sheet).ok().filter(|_| is_plain) {
        let again = Roster::read(&filled.bytes).expect("a roster that is filled in is still one");
        assert_eq!(again.students().len(), roster.students().len());
    }
    let targets = [Target::Csv, Target::Canvas, Target::Moodle, Target::Blackboard, Target::Gradescope];
    black_box((roster.numbers("Quiz").is_ok(), targets.map(|target| sheet.write(target).is_ok())));
    let joined = Download::of_roster(&roster).ok().zip(teams.ok());
    black_box(joined.map(|(mut class, teams)| class.join_teams(&teams, Some(&roster))));
    true
}

/// A tournament file with its rubric. No file that it names is read.
pub fn rubric(bytes: &[u8]) -> bool {
    let mut file = tempfile::NamedTempFile::new().expect("there is room");
    file.write_all(bytes).expect("there is room");
    let Ok(config) = Config::read(file.path()) else { return false };
    let Some(game) = config.game().text().ok().and_then(|name| find(&name).ok()) else { return false };
    let options = config.options(find("critters").expect("it is built in"), true);
    let parts =
        [config.limits().is_ok(), config.contest().is_ok(), config.baselines().is_ok(), options.is_ok()];
    black_box(parts);
    Rubric::check(&config, game).is_ok()
}

/// A student's files: `bot.toml`, and source in which each course looks for its classes.
pub fn submission(bytes: &[u8]) -> bool {
    let files: Files = super::files(bytes).into_iter().map(|(name, text)| (name.into(), text)).collect();
    let manifest = files.iter().find(|(name, _)| name.ends_with("bot.toml")).map(|(_, text)| decode(text));
    let mut is_accepted = false;
    for &game in GAMES {
        is_accepted |= manifest.as_ref().is_some_and(|text| check_manifest(text, game.info()));
        is_accepted |= !choices(game, &files).is_empty();
        if let Some(course) = game.hooks().course {
            (course.find)(&files).iter().take(2).for_each(|bot| drop(black_box((course.adapt)(&files, bot))));
        }
    }
    is_accepted
}
