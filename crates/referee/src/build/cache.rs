//! Where built bots and kits are kept, by a hash of all that went into them.

use std::io::{self, Read, Write};
use std::path::{Path, PathBuf};
use std::{env, fs};

use tiltyard_sandbox::{Sandbox, forbids_programs, os};

use super::seal;
use crate::Unfit;

pub struct Cache {
    root: PathBuf,
    /// If not, it stands in for a folder that cannot be had, and ends with this run.
    pub lasts: bool,
}

impl Cache {
    pub fn open(sandbox: &Sandbox, chosen: Option<PathBuf>) -> Result<Self, Unfit> {
        let variable = |name| env::var_os(name).filter(|value| !value.is_empty()).map(PathBuf::from);
        let usual = || match env::consts::OS {
            "windows" => variable("LOCALAPPDATA"),
            "macos" => Some(variable("HOME")?.join("Library/Caches")),
            _ => variable("XDG_CACHE_HOME").or_else(|| Some(variable("HOME")?.join(".cache"))),
        };
        let root = chosen.or_else(|| variable("TILTYARD_CACHE")).or_else(|| Some(usual()?.join("tiltyard")));
        let usable = |root: PathBuf| {
            os::create_folder(&root, 0o700).ok()?;
            tempfile::tempdir_in(&root).and_then(|_| os::real_path(&root)).ok()
        };
        if let Some(root) = root.and_then(usable).filter(|root| !forbids_programs(root)) {
            return Ok(Self { root, lasts: true });
        }
        let scratch = sandbox.scratch().map_err(|error| Unfit::Host(error.to_string()))?;
        if forbids_programs(scratch.path()) {
            return Err(Unfit::Host(
                "there is nowhere to run bots from: set TILTYARD_CACHE to a folder that is not noexec".into(),
            ));
        }
        // Bots outlive the workshop that built them, so this is left for the janitor to remove.
        Ok(Self { root: Box::leak(Box::new(scratch)).path().to_owned(), lasts: false })
    }

    /// Where the build with this key is, or will be.
    pub fn place(&self, key: &[&[u8]]) -> PathBuf {
        let mut hasher = blake3::Hasher::new();
        for part in [env!("CARGO_PKG_VERSION").as_bytes()].iter().chain(key) {
            hasher.update(&(part.len() as u64).to_le_bytes()).update(part);
        }
        self.root.join(&hasher.finalize().to_hex()[..32])
    }

    /// Whether a build is in its place, and whole. One that is not whole is cleared away.
    pub fn has(&self, place: &Path) -> Result<bool, Unfit> {
        if !place.exists() {
            return Ok(false);
        } else if seal::holds(place)
            .map_err(|error| Unfit::Host(format!("cannot read the build cache ({error})")))?
        {
            return Ok(true);
        }
        let bin = tempfile::Builder::new().prefix("draft-").tempdir_in(&self.root);
        match bin.and_then(|bin| fs::rename(place, bin.path().join("spoilt"))) {
            Err(error) if place.exists() => Err(self.unwritable(error)),
            _ => Ok(false),
        }
    }

    /// Copies a finished build to its place, where it appears whole or not at all.
    pub fn store(&self, built: &Path, place: &Path) -> Result<(), Unfit> {
        let store = || {
            let draft = tempfile::Builder::new().prefix("draft-").tempdir_in(&self.root)?;
            os::set_mode(draft.path(), 0o700)?;
            copy_folder(built, draft.path(), 0)?;
            seal::put_on(draft.path())?;
            // Another thread or process may have built the same thing meanwhile.
            fs::rename(draft.path(), place).or_else(|error| if place.exists() { Ok(()) } else { Err(error) })
        };
        store().map_err(|error: io::Error| match error.kind() {
            // On Windows it is more likely a virus scanner that still has them open.
            io::ErrorKind::PermissionDenied | io::ErrorKind::InvalidFilename if cfg!(unix) => {
                Unfit::Broken(format!("its build left files that cannot be copied ({error})"))
            }
            _ => self.unwritable(error),
        })
    }

    /// The file that holds these bytes, which `key` stands for.
    pub fn keep(&self, key: &[&[u8]], bytes: &[u8]) -> Result<PathBuf, Unfit> {
        let place = self.place(key);
        let write = || {
            let mut draft = tempfile::Builder::new().prefix("draft-").tempfile_in(&self.root)?;
            draft.write_all(bytes)?;
            draft.persist(&place).map(drop).map_err(|failure| failure.error)
        };
        let is_there = || place.metadata().is_ok_and(|file| file.len() == bytes.len() as u64);
        if !is_there() {
            // Another thread or process may have written the same meanwhile.
            write().or_else(|error| if is_there() { Ok(()) } else { Err(self.unwritable(error)) })?;
        }
        Ok(place)
    }

    fn unwritable(&self, error: io::Error) -> Unfit {
        Unfit::Host(format!(
            "cannot write to the build cache {} ({error}): make room there, or set TILTYARD_CACHE to another folder",
            self.root.display()
        ))
    }
}

/// Links are copied as links, never followed: here, outside the sandbox, they could reach anything.
fn copy_folder(from: &Path, to: &Path, depth: usize) -> io::Result<()> {
    if depth > 64 {
        return Err(io::Error::new(io::ErrorKind::InvalidFilename, "folders nested too deep"));
    }
    for entry in fs::read_dir(from)? {
        let entry = entry?;
        let (kind, source, copy) = (entry.file_type()?, entry.path(), to.join(entry.file_name()));
        if kind.is_dir() {
            fs::create_dir(&copy)?;
            copy_folder(&source, &copy, depth + 1)?;
        } else if kind.is_symlink() {
            #[cfg(unix)]
            std::os::unix::fs::symlink(fs::read_link(source)?, copy)?;
        } else if kind.is_file() {
            fs::copy(source, &copy)?;
            // A build cannot set permissions itself.
            os::set_mode(&copy, if is_program(&copy)? { 0o700 } else { 0o600 })?;
        }
    }
    Ok(())
}

/// Whether the kernel could execute this file.
pub fn is_program(path: &Path) -> io::Result<bool> {
    let mut start = Vec::new();
    fs::File::open(path)?.take(4).read_to_end(&mut start)?;
    Ok(crate::entry::sources::is_program(&start))
}

pub fn damaged(error: io::Error) -> Unfit {
    let usual = match env::consts::OS {
        "windows" => r"%LOCALAPPDATA%\tiltyard",
        "macos" => "~/Library/Caches/tiltyard",
        _ => "~/.cache/tiltyard",
    };
    Unfit::Host(format!("the build cache is damaged ({error}): remove {usual}, or what TILTYARD_CACHE names"))
}
