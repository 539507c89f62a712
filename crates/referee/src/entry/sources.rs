//! A private copy of a submission's files: what is hashed is what is built.

use std::ffi::OsString;
use std::fs::{self, FileType};
use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};

use tiltyard_core::Files;
use tiltyard_core::submission::{MOST_DEPTH, MOST_FILES, MOST_MB, is_litter};
use tiltyard_core::text::{decode, quote, slashed, unknown};
use tiltyard_sandbox::os;

use crate::Unfit;

/// The endings of source files, which are read however they were saved.
pub const SOURCE_ENDINGS: [&str; 9] = ["py", "java", "cpp", "cc", "cxx", "hpp", "hh", "h", "toml"];

/// What compilers leave beside source.
pub const STALE_ENDINGS: [&str; 5] = ["class", "ctxt", "o", "obj", "pyc"];

/// A submission's files, by relative path.
#[derive(Default)]
pub struct Sources {
    pub files: Files,
    /// Links that were left out, because they lead out of the submission or to no file.
    pub stray_links: Vec<PathBuf>,
    bytes: u64,
    entries: usize,
}

impl Sources {
    /// Reads a file, or a folder and all under it. The path has no links in it.
    pub fn read(path: &Path) -> Result<Self, Unfit> {
        let mut sources = Self::default();
        if path.is_dir() {
            sources.add_folder(path, Path::new(""))?;
        } else if path.is_file() {
            sources.add(path)?;
        }
        Ok(sources)
    }

    /// Reads one more file, which has no link in its path, to the top of these.
    pub fn add(&mut self, path: &Path) -> Result<(), Unfit> {
        self.add_file(path, path.file_name().unwrap_or_default().as_ref())
    }

    /// Files that are carried in the binary.
    pub fn of_texts(files: &[(&str, &str)]) -> Self {
        Self::of(files.iter().map(|&(path, text)| (path.into(), text.into())).collect())
    }

    pub fn of(files: Files) -> Self {
        Self { files, ..Self::default() }
    }

    /// The file that `entry` in `bot.toml` names, with or without its ending.
    pub fn find<'a>(&'a self, entry: &str, endings: &'a [&str]) -> Result<&'a PathBuf, Unfit> {
        let wanted = Path::new(entry.trim_start_matches("./"));
        let paths = || self.ending_in(endings).map(|(path, _)| path);
        paths().find(|path| *path == wanted || path.with_extension("") == wanted).ok_or_else(|| {
            Unfit::Broken(
                unknown("bot.toml: the entry cannot be", entry, paths().filter_map(|path| path.to_str())).0,
            )
        })
    }

    /// A hash of the names and contents.
    pub fn hash(&self) -> blake3::Hash {
        let mut hasher = blake3::Hasher::new();
        for (path, content) in &self.files {
            for part in [path.as_os_str().as_encoded_bytes(), content] {
                hasher.update(&(part.len() as u64).to_le_bytes()).update(part);
            }
        }
        hasher.finalize()
    }

    /// The files with one of these endings.
    pub fn ending_in<'a>(&'a self, endings: &'a [&str]) -> impl Iterator<Item = (&'a PathBuf, &'a Vec<u8>)> {
        self.files.iter().filter(|(path, _)| has_ending(path, endings))
    }

    /// Writes the files into a folder.
    pub fn write(&self, folder: &Path) -> io::Result<()> {
        self.files.iter().try_for_each(|(path, content)| {
            let path = folder.join(path);
            fs::create_dir_all(path.parent().unwrap_or(folder))?;
            let mode = if is_program(content) { 0o700 } else { 0o600 };
            let mut file = os::create_file(&path, mode)?;
            // Where names ignore case, two of them may be one file.
            file.set_len(0).and_then(|()| file.write_all(content))
        })
    }

    fn add_folder(&mut self, root: &Path, folder: &Path) -> Result<(), Unfit> {
        if folder.components().count() > MOST_DEPTH {
            return Err(Unfit::Broken(format!(
                "its folders are nested over {MOST_DEPTH} deep: flatten them"
            )));
        }
        for (name, kind) in listing(&root.join(folder)).map_err(|error| unreadable(folder, error))? {
            self.entries += 1;
            if self.entries > MOST_FILES {
                return Err(Unfit::Broken(format!(
                    "it has over {MOST_FILES} files: hand in only what it needs"
                )));
            }
            let relative = slashed(&folder.join(name));
            let path = root.join(&relative);
            if kind.is_symlink() {
                match path.canonicalize().ok().filter(|target| target.starts_with(root) && target.is_file()) {
                    Some(target) => self.add_file(&target, &relative)?,
                    None => self.stray_links.push(relative),
                }
            } else if kind.is_file() {
                self.add_file(&path, &relative)?;
            } else if kind.is_dir() && !path.join("pyvenv.cfg").exists() {
                self.add_folder(root, &relative)?;
            }
        }
        Ok(())
    }

    fn add_file(&mut self, path: &Path, relative: &Path) -> Result<(), Unfit> {
        let room = (MOST_MB << 20) - self.bytes;
        let mut content = Vec::new();
        let mut read = || {
            let file = fs::File::open(path)?;
            let metadata = file.metadata()?;
            if metadata.len() <= room {
                file.take(metadata.len()).read_to_end(&mut content)?;
            }
            Ok(metadata)
        };
        let metadata = read().map_err(|error| unreadable(relative, error))?;
        if metadata.len() > room {
            return Err(Unfit::Broken(format!("it is over {MOST_MB} MB: hand in only what it needs")));
        }
        self.bytes += metadata.len();

        let mut relative = relative.to_owned();
        let is_source = has_ending(&relative, &SOURCE_ENDINGS);
        if let Some(ending) = relative.extension().filter(|_| has_ending(&relative, &["py", "java", "cpp"])) {
            relative.set_extension(ending.to_ascii_lowercase());
        }
        if is_source && !declares_encoding(&content) {
            content = decode(&content).into_bytes();
        } else if let Ok(script) = str::from_utf8(&content)
            && script.trim_start_matches('\u{FEFF}').starts_with("#!")
        {
            content = decode(&content).into_bytes();
        }
        self.files.insert(relative, content);
        Ok(())
    }
}

/// The names in a folder, in order, without litter.
pub fn listing(folder: &Path) -> io::Result<Vec<(OsString, FileType)>> {
    let mut names = Vec::new();
    for entry in fs::read_dir(folder)? {
        let entry = entry?;
        let name = entry.file_name();
        if !is_litter(&name.to_string_lossy()) {
            names.push((name, entry.file_type()?));
        }
    }
    names.sort_by(|a, b| a.0.cmp(&b.0));
    Ok(names)
}

/// Whether the kernel could execute a file that begins like this. Permissions are no guide:
/// archives lose them, and some file systems give them to everything.
pub fn is_program(content: &[u8]) -> bool {
    let native: &[&[u8]] = match std::env::consts::OS {
        "windows" => &[b"MZ"],
        "macos" => &[b"\xcf\xfa\xed\xfe", b"\xca\xfe\xba\xbe"],
        _ => &[b"\x7fELF"],
    };
    content.starts_with(b"#!") || native.iter().any(|magic| content.starts_with(magic))
}

pub fn has_ending(path: &Path, endings: &[&str]) -> bool {
    path.extension().is_some_and(|own| endings.iter().any(|ending| own.eq_ignore_ascii_case(ending)))
}

/// Whether this is source in an encoding that it names itself, as Python's may.
fn declares_encoding(content: &[u8]) -> bool {
    let mut comments = content.split(|&byte| byte == b'\n').take(2).filter(|line| line.starts_with(b"#"));
    let names_one = |line: &[u8]| {
        let line = String::from_utf8_lossy(line).to_lowercase();
        (line.contains("coding:") || line.contains("coding=")) && !line.contains("utf")
    };
    comments.any(names_one)
}

fn unreadable(path: &Path, error: io::Error) -> Unfit {
    let what =
        if path.as_os_str().is_empty() { "its folder".to_owned() } else { quote(&path.to_string_lossy()) };
    match error.kind() {
        io::ErrorKind::PermissionDenied => {
            Unfit::Broken(format!("{what} may not be read: mend it with chmod u+rX"))
        }
        _ => Unfit::Host(format!("cannot read {what}: {error}")),
    }
}
