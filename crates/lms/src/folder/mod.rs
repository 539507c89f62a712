//! Making one student's entries into the folder of a bot.
//!
//! Files are first written under made-up names, and arranged in memory. They get their own names last,
//! in a new folder that holds no links, so nothing that a student named is ever opened or followed.

mod code;
mod suffix;
mod verdict;

use std::cmp::Reverse;
use std::collections::{BTreeMap, HashSet};
use std::path::{Path, PathBuf};
use std::{fs, io};

use tempfile::{NamedTempFile, TempDir, TempPath};
use tiltyard_core::submission::{MOST_DEPTH, MOST_FILES, MOST_MB};
use tiltyard_core::text::{count, quote};

use crate::archive::path::{self, archive_stem, is_litter, split_name, split_top};
use crate::archive::{Archive, Kind, Room};
use crate::error::Trouble;
use code::Code;

const MOST_NAME_BYTES: usize = 255;
const MOST_NESTING: usize = 3;
const MOST_NOTES: usize = 20;

/// An archive may unpack to this many times its size, and always to `LEAST_ROOM`.
const MOST_RATIO: u64 = 200;
const LEAST_ROOM: u64 = 32 << 20;

/// For all of one student's archives together, litter included.
pub const STUDENT_ROOM: Room = Room { bytes: 512 << 20, entries: 100_000 };

pub const MANIFEST: &str = "bot.toml";

/// An entry of an archive, and its path among the student's files.
pub struct Part {
    pub entry: usize,
    pub path: String,
}

impl Part {
    /// Everything in an archive.
    pub fn all(archive: &Archive) -> Vec<Self> {
        archive
            .entries
            .iter()
            .enumerate()
            .map(|(entry, one)| Self { entry, path: one.path.clone() })
            .collect()
    }
}

/// How files were handed in.
#[derive(Clone, Copy, PartialEq)]
pub enum Delivery {
    /// As the student's own folder or archive, in which an archive beside code is data.
    Whole,
    /// One by one, so an archive may be the rest of the bot.
    Uploads,
    /// The same through Canvas, which renames them.
    RenamedUploads,
}

/// A file that waits for its name, and is deleted if it gets none.
struct Staged {
    file: TempPath,
    size: u64,
    /// Higher for a later upload.
    order: usize,
}

type Files = BTreeMap<String, Staged>;

/// The folder in which students' folders are made.
pub struct Destination<'a> {
    folder: &'a Path,
    /// For files that wait. It is apart, since a folder with a whole class in it is slower to change.
    scratch: TempDir,
}

impl<'a> Destination<'a> {
    pub fn new(folder: &'a Path) -> io::Result<Self> {
        fs::create_dir_all(folder)?;
        Ok(Self { folder, scratch: TempDir::new_in(folder)? })
    }

    pub fn scratch(&self) -> &Path {
        self.scratch.path()
    }
}

/// Writes the parts, earliest first, to a new folder that is named after `name`.
pub fn unpack(
    archive: &Archive,
    parts: &[Part],
    delivery: Delivery,
    into: &Destination,
    name: &str,
    notes: &mut Vec<String>,
) -> Result<PathBuf, Trouble> {
    let mut unpacker =
        Unpacker { into, notes: Vec::new(), room: STUDENT_ROOM, bytes: 0, files: 0, staged: 0 };
    let folder = unpacker.arrange(archive, parts, delivery).and_then(|files| unpacker.place(files, name));
    let unsaid = unpacker.notes.len().saturating_sub(MOST_NOTES);
    notes.extend(unpacker.notes.into_iter().take(MOST_NOTES));
    notes.extend((unsaid > 0).then(|| format!("and {}", count(unsaid, "more note", "more notes"))));
    folder
}

struct Unpacker<'a> {
    into: &'a Destination<'a>,
    notes: Vec<String>,
    /// What is left for further archives.
    room: Room,
    /// The size and number of the files that are held.
    bytes: u64,
    files: usize,
    /// How many there have ever been.
    staged: usize,
}

impl Unpacker<'_> {
    fn arrange(&mut self, archive: &Archive, parts: &[Part], delivery: Delivery) -> Result<Files, Trouble> {
        let wanted = self.choose(archive, parts)?;
        let files = self.stage(archive, &wanted, None)?;
        let uploads = self.staged;
        let mut files = self.open_archives(files, delivery, 0)?;
        if delivery == Delivery::RenamedUploads {
            suffix::undo(&mut files, uploads, &mut self.notes)?;
        }
        let files = self.unwrap(files, &Code::default())?;
        verdict::check(&files)?;
        Ok(files)
    }

    /// The parts that are files, and not litter.
    fn choose<'a>(&mut self, archive: &Archive, parts: &'a [Part]) -> Result<Vec<&'a Part>, Trouble> {
        let environments: HashSet<&str> = parts
            .iter()
            .filter_map(|part| part.path.strip_suffix(path::ENVIRONMENT)?.strip_suffix('/'))
            .collect();
        let mut wanted = Vec::new();
        for part in parts.iter().filter(|part| !is_litter(&part.path)) {
            let entry = &archive.entries[part.entry];
            if folders_of(&part.path).take(MOST_DEPTH).any(|folder| environments.contains(folder)) {
                continue;
            }
            check_path(&part.path)?;
            match entry.kind {
                Kind::File if part.path.is_empty() => {
                    self.notes.push(format!("{} was left out, as it has no name", quote(&entry.name)));
                }
                Kind::File => wanted.push(part),
                Kind::Link if parts.len() == 1 => {
                    let why = "is a link, which is never followed: put the files themselves in its place";
                    return Err(Trouble::Refused(why.to_owned()).about(&entry.name));
                }
                Kind::Folder => {}
                Kind::Link => self.notes.push(format!("{} was left out, as it is a link", quote(&part.path))),
                Kind::Forbidden => return Err(Trouble::forbidden().about(&entry.name)),
            }
        }
        // So that a name that had to be changed never displaces one that did not.
        wanted.sort_by_key(|part| !path::leads_out(&archive.entries[part.entry].name));
        Ok(wanted)
    }

    /// Writes the parts under made-up names. A fault is laid to `container`, or else to the part.
    fn stage(
        &mut self,
        archive: &Archive,
        parts: &[&Part],
        container: Option<&str>,
    ) -> Result<Files, Trouble> {
        self.bytes = self.bytes.saturating_add(total_size(archive, parts));
        self.files += parts.len();
        let excess = |what| Err(Trouble::Refused(format!("it {what}: hand in only what the bot needs")));
        if self.bytes > MOST_MB << 20 {
            return excess(format!("is over {MOST_MB} MB"));
        } else if self.files > MOST_FILES {
            return excess(format!("has over {}", count(MOST_FILES, "file", "files")));
        }
        let mut files = Files::new();
        for part in parts {
            let (entry, path) = (&archive.entries[part.entry], quote(&part.path));
            let mut file = NamedTempFile::new_in(self.into.scratch()).map_err(Trouble::Host)?;
            let copied = archive.copy(part.entry, file.as_file_mut());
            copied.map_err(|trouble| trouble.about(container.unwrap_or(&part.path)))?;
            if path::leads_out(&entry.name) {
                self.notes
                    .push(format!("{} leads out of its folder, and was taken as {path}", quote(&entry.name)));
            }
            let staged = Staged { file: file.into_temp_path(), size: entry.size, order: self.staged };
            self.staged += 1;
            if files.insert(part.path.clone(), staged).is_some() {
                self.notes.push(format!("{path} is there twice, and one was left out"));
            }
        }
        Ok(files)
    }

    /// Puts the contents of archives in their place, unless they are the bot's data.
    fn open_archives(
        &mut self,
        mut files: Files,
        delivery: Delivery,
        nesting: usize,
    ) -> Result<Files, Trouble> {
        if !files.keys().any(|path| archive_stem(path).is_some()) {
            return Ok(files);
        }
        let (code, has_program) = (Code::of(&files)?, code::has_program(&files)?);
        let is_packaging = |path: &str| {
            let name = split_name(path).1;
            let is_named = code.names(name) || suffix::originals(name).iter().any(|name| code.names(name));
            let is_upload = delivery != Delivery::Whole && name == path;
            archive_stem(path).is_some() && (!has_program || is_upload && !is_named)
        };
        let paths: Vec<String> = files.keys().filter(|path| is_packaging(path)).cloned().collect();
        let mut packed: Vec<_> = paths.iter().filter_map(|path| files.remove_entry(path)).collect();
        packed.sort_by_key(|(_, staged)| Reverse(staged.order));
        for (path, staged) in packed {
            let contents = self.open(&path, &staged, nesting + 1)?;
            for (inner, file) in self.unwrap(contents, &code)? {
                self.add(&mut files, format!("{}{inner}", split_name(&path).0), file, &path);
            }
        }
        Ok(files)
    }

    fn open(&mut self, path: &str, staged: &Staged, nesting: usize) -> Result<Files, Trouble> {
        let about = |trouble: Trouble| trouble.about(path);
        if nesting > MOST_NESTING {
            let why = format!("lies inside {MOST_NESTING} other archives: hand in one zip of the files");
            return Err(about(Trouble::Refused(why)));
        }
        let bytes = (staged.size * MOST_RATIO).max(LEAST_ROOM).min(self.room.bytes);
        let room = Room { bytes, ..self.room };
        let archive = Archive::open(&staged.file, room, self.into.scratch()).map_err(about)?;
        let parts = Part::all(&archive);
        let wanted = self.choose(&archive, &parts)?;
        let size = total_size(&archive, &wanted).max(archive.inflated);
        room.check(size, parts.len()).map_err(about)?;
        self.room = Room { bytes: self.room.bytes - size, entries: self.room.entries - parts.len() };
        self.bytes -= staged.size;
        self.files -= 1;
        let files = self.stage(&archive, &wanted, Some(path))?;
        self.open_archives(files, Delivery::Whole, nesting)
    }

    /// Drops each folder that holds everything but documents, unless the code, or that `beside` it, needs it.
    fn unwrap(&mut self, mut files: Files, beside: &Code) -> Result<Files, Trouble> {
        let mut own_code = None;
        while let Some(wrapper) = wrapper(&files) {
            let holds = |name: &str| files.contains_key(&format!("{wrapper}/{name}"));
            if !holds(MANIFEST) && !holds(&format!("{wrapper}.py")) {
                let own = own_code.take().map_or_else(|| Code::of(&files), Ok)?;
                if own_code.insert(own).needs_folder(&wrapper) || beside.needs_folder(&wrapper) {
                    break;
                }
            }
            let prefix = format!("{wrapper}/");
            let (inside, outside): (Files, Files) =
                files.into_iter().partition(|(path, _)| path.starts_with(&prefix));
            files = inside.into_iter().map(|(path, file)| (path[prefix.len()..].to_owned(), file)).collect();
            outside.into_iter().for_each(|(path, file)| self.add(&mut files, path, file, "the outer folder"));
        }
        Ok(files)
    }

    fn add(&mut self, files: &mut Files, path: String, file: Staged, origin: &str) {
        if files.contains_key(&path) {
            let path = quote(&path);
            self.notes.push(format!(
                "{path} is there twice, and the one in {} was left out",
                origin.escape_debug()
            ));
        }
        files.entry(path).or_insert(file);
    }

    /// Gives the files their names.
    fn place(&mut self, files: Files, name: &str) -> Result<PathBuf, Trouble> {
        files.keys().try_for_each(|path| check_path(path))?;
        let folders: HashSet<String> =
            files.keys().flat_map(|path| folders_of(path)).map(str::to_owned).collect();
        let root = new_folder(self.into.folder, name).map_err(Trouble::Host)?;
        folders.iter().try_for_each(|folder| fs::create_dir_all(root.join(folder))).map_err(Trouble::Host)?;
        for (path, staged) in files {
            if folders.contains(&path) {
                self.notes.push(format!("{} was left out, as a folder has its name", quote(&path)));
            } else {
                staged.file.persist(root.join(path)).map_err(|failure| Trouble::Host(failure.error))?;
            }
        }
        Ok(root)
    }
}

fn total_size(archive: &Archive, parts: &[&Part]) -> u64 {
    parts.iter().fold(0, |total, part| total.saturating_add(archive.entries[part.entry].size))
}

/// The folders above a path, outermost first.
fn folders_of(path: &str) -> impl Iterator<Item = &str> {
    path.match_indices('/').map(|(slash, _)| &path[..slash])
}

fn check_path(path: &str) -> Result<(), Trouble> {
    let why = if folders_of(path).count() > MOST_DEPTH {
        format!("lies over {MOST_DEPTH} folders deep: flatten them")
    } else if path.len() > path::MOST_BYTES || path.split('/').any(|part| part.len() > MOST_NAME_BYTES) {
        "has too long a name: shorten it".to_owned()
    } else {
        return Ok(());
    };
    Err(Trouble::Refused(why).about(path))
}

/// The one folder that holds everything but documents, or else everything.
fn wrapper(files: &Files) -> Option<String> {
    let has_only_documents = files.keys().all(|path| verdict::is_document(path));
    let mut paths = files.keys().filter(|path| has_only_documents || !verdict::is_document(path));
    let (top, rest) = split_top(paths.next()?);
    (!rest.is_empty() && paths.all(|path| split_top(path).0 == top)).then(|| top.to_owned())
}

/// A folder that was not there before, with as much of the name as is safe.
fn new_folder(into: &Path, name: &str) -> io::Result<PathBuf> {
    let is_safe = |c: char| c.is_alphanumeric() || " ()&,'-".contains(c);
    let safe: String = name.chars().map(|c| if is_safe(c) { c } else { '_' }).collect();
    let safe: String = safe.char_indices().take_while(|(at, _)| *at < 200).map(|(_, c)| c).collect();
    let mut folder = into.join(&safe);
    for number in 2.. {
        match fs::create_dir(&folder) {
            Err(error) if error.kind() == io::ErrorKind::AlreadyExists => {
                folder = into.join(format!("{safe} {number}"));
            }
            made => return made.map(|()| folder),
        }
    }
    Ok(folder)
}
