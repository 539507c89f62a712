//! A class's download. Each system's module says which entries are whose, and `folder` unpacks them.

mod blackboard;
pub mod canvas;
mod class_list;
mod folders;
mod gradescope;
mod layout;
mod moodle;
pub mod naming;

use std::path::{Path, PathBuf};

use serde::{Deserialize, Serialize};
use tiltyard_core::text::quote;
use tiltyard_core::{BadInput, bad_input};

use crate::archive::path::is_litter;
use crate::archive::{Archive, Kind, Room, is_archive};
use crate::error::Trouble;
use crate::folder::{self, Delivery, Destination, Part, STUDENT_ROOM};
use crate::{Error, Student, System};
use layout::Layout;

const CLASS_ROOM: Room = Room { bytes: 32 << 30, entries: 2_000_000 };

/// What is known of one submission.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
pub struct Receipt {
    /// Never empty; several for a team.
    pub students: Vec<Student>,
    /// The entries of the download that were used, as named there.
    pub files: Vec<String>,
    /// Whether the download marks it late. Only Canvas's do.
    pub late: bool,
    /// `YYYY-MM-DD hh:mm:ss`, with any zone after it, as the download has it, where it does.
    pub submitted: Option<String>,
    /// What was decided: renames undone, earlier attempts passed over, files left out.
    pub notes: Vec<String>,
}

/// What one student or team handed in.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Submission {
    /// Unique in the download. Two students of one name are told apart by id.
    pub name: String,
    /// Whose it is, and how it came.
    pub receipt: Receipt,
    /// Its unpacked files; or why it is refused, with the remedy.
    pub folder: Result<PathBuf, String>,
}

/// A class's submissions, unpacked.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Download {
    /// Where it comes from.
    pub system: System,
    /// In order of name.
    pub submissions: Vec<Submission>,
    /// Entries that belong to nobody.
    pub strays: Vec<String>,
}

/// One submission's share of the entries, before it is unpacked.
#[derive(Default)]
struct Claim {
    receipt: Receipt,
    /// The earliest upload first.
    parts: Vec<Part>,
    /// What was handed in other than as a file, such as "a link".
    not_a_file: Option<&'static str>,
}

impl Claim {
    fn of(student: Student) -> Self {
        Self { receipt: Receipt { students: vec![student], ..Receipt::default() }, ..Self::default() }
    }

    /// With the names of its files in its receipt.
    fn listed(mut self, archive: &Archive) -> Self {
        let entries =
            self.parts.iter().filter(|part| !is_litter(&part.path)).map(|part| &archive.entries[part.entry]);
        self.receipt
            .files
            .extend(entries.filter(|entry| entry.kind == Kind::File).map(|entry| entry.name.clone()));
        self
    }

    fn unpack(
        self,
        archive: &Archive,
        delivery: Delivery,
        into: &Destination,
        name: String,
    ) -> Result<Submission, Error> {
        let Self { mut receipt, parts, not_a_file } = self;
        let folder = match not_a_file {
            Some(what) if parts.is_empty() => {
                Err(Trouble::Refused(format!("it is only {what}: hand in the bot's source files")))
            }
            _ => {
                receipt.notes.extend(not_a_file.map(|what| format!("{what} was left out")));
                folder::unpack(archive, &parts, delivery, into, &name, &mut receipt.notes)
            }
        };
        Submission::new(name, receipt, folder)
    }
}

impl Submission {
    fn new(name: String, receipt: Receipt, folder: Result<PathBuf, Trouble>) -> Result<Self, Error> {
        match folder {
            Ok(folder) => Ok(Self { name, receipt, folder: Ok(folder) }),
            Err(Trouble::Refused(why)) => Ok(Self { name, receipt, folder: Err(why) }),
            Err(Trouble::Host(error)) => Err(Error::Host(error)),
        }
    }
}

impl Download {
    /// Which system this is from, by its names alone.
    ///
    /// Any archive is a download, of [`System::Folders`] if no other fits. A folder is one only if it
    /// is an unpacked download of one of the four systems.
    pub fn recognise(path: &Path) -> Result<Option<System>, BadInput> {
        if !path.is_dir() && !is_archive(path) {
            return Ok(None);
        }
        match Archive::outline(path, CLASS_ROOM).map_err(|trouble| trouble.about(&path.to_string_lossy())) {
            Ok(entries) => {
                let system = Layout::of(&entries, false).system;
                Ok((system != System::Folders || !path.is_dir()).then_some(system))
            }
            Err(Trouble::Refused(_)) if path.is_dir() => Ok(None),
            Err(Trouble::Refused(why)) => Err(BadInput(why)),
            Err(Trouble::Host(error)) => {
                Err(bad_input!("cannot read {}: {error}", quote(&path.to_string_lossy())))
            }
        }
    }

    /// Reads a zip, a tar.gz or a folder, and gives each submission a folder in the empty folder `into`.
    pub fn unpack(path: &Path, into: &Path) -> Result<Self, Error> {
        let shown = path.to_string_lossy();
        if path.exists() && !path.is_dir() && !is_archive(path) {
            return Err(bad_input!(
                "{} is not a download: give a .zip, a .tar.gz or a folder",
                quote(&shown)
            )
            .into());
        }
        let destination = Destination::new(into).map_err(Error::Host)?;
        let archive = Archive::open(path, CLASS_ROOM, destination.scratch())
            .map_err(|trouble| trouble.about(&shown))?;
        let Layout { system, tops, mut strays } = Layout::of(&archive.entries, !path.is_dir());
        if system == System::Folders && tops.contains_key(folder::MANIFEST) {
            return Ok(Self { system, submissions: vec![unpack_one(path, into)?], strays: Vec::new() });
        }
        let (claims, delivery) = match system {
            System::Canvas => (canvas::claims(&tops, &mut strays), Delivery::RenamedUploads),
            System::Moodle => (moodle::claims(&tops, &mut strays), Delivery::Uploads),
            System::Blackboard => (blackboard::claims(&archive, &tops, &mut strays)?, Delivery::Uploads),
            System::Gradescope => (gradescope::claims(&archive, &tops, &mut strays)?, Delivery::Whole),
            System::Folders => (folders::claims(&tops, &mut strays), Delivery::Whole),
        };
        if claims.is_empty() {
            return Err(bad_input!("{} holds no submissions: download them again", quote(&shown)).into());
        }
        let claims: Vec<Claim> = claims.into_iter().map(|claim| claim.listed(&archive)).collect();
        let names = naming::unique(claims.iter().map(|claim| (naming::of(&claim.receipt), &claim.receipt)));
        let unpack = |(claim, name): (Claim, String)| claim.unpack(&archive, delivery, &destination, name);
        let mut submissions = claims.into_iter().zip(names).map(unpack).collect::<Result<Vec<_>, _>>()?;
        naming::sort(&mut submissions);
        strays.retain(|stray| !is_litter(stray));
        strays.sort();
        Ok(Self { system, submissions, strays })
    }
}

/// One student's own archive, folder or file, unpacked by the same rules into a new folder in `into`.
pub fn unpack_one(path: &Path, into: &Path) -> Result<Submission, Error> {
    let shown = path.to_string_lossy();
    let real = path.canonicalize().map_err(|error| bad_input!("cannot read {}: {error}", quote(&shown)))?;
    let file_name = path.file_name().or(real.file_name()).unwrap_or_default().to_string_lossy();
    let claim = Claim::of(Student::named(folders::owner(&file_name, path.is_dir())));
    let name = naming::of(&claim.receipt);
    let destination = Destination::new(into).map_err(Error::Host)?;
    let (archive, delivery) = if path.is_dir() {
        (Archive::open(path, STUDENT_ROOM, destination.scratch()), Delivery::Whole)
    } else {
        (Archive::of_file(path), Delivery::RenamedUploads)
    };
    match archive {
        Ok(archive) => Claim { parts: Part::all(&archive), ..claim }.listed(&archive).unpack(
            &archive,
            delivery,
            &destination,
            name,
        ),
        Err(trouble) => Submission::new(name, claim.receipt, Err(trouble.about(&file_name))),
    }
}
