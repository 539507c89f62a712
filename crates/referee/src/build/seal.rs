//! A hash of all that a build left, kept with it. A power cut, a failing disk or a cleaning program can
//! spoil the cache, and the bot would then crash through no fault of its own.

use std::fs::{self, File};
use std::io;
use std::path::Path;

const FILE: &str = ".seal";

/// Seals a folder as it is.
pub fn put_on(folder: &Path) -> io::Result<()> {
    // The build may have left anything of that name, even a link.
    let seal = folder.join(FILE);
    let _ = fs::remove_file(&seal).or_else(|_| fs::remove_dir_all(&seal));
    let hash = hash_of(folder)?;
    io::Write::write_all(&mut File::create_new(seal)?, hash.as_bytes())
}

/// Whether a folder is as it was sealed. A shortage of the host's says nothing of that, and is an error.
pub fn holds(folder: &Path) -> io::Result<bool> {
    match fs::read(folder.join(FILE)).and_then(|seal| Ok(seal == hash_of(folder)?.as_bytes())) {
        Err(error) if [io::ErrorKind::NotFound, io::ErrorKind::PermissionDenied].contains(&error.kind()) => {
            Ok(false)
        }
        verdict => verdict,
    }
}

fn hash_of(folder: &Path) -> io::Result<blake3::Hash> {
    let mut entries = fs::read_dir(folder)?.collect::<io::Result<Vec<_>>>()?;
    entries.sort_by_key(fs::DirEntry::file_name);
    let mut hasher = blake3::Hasher::new();
    for entry in entries.iter().filter(|entry| entry.file_name() != FILE) {
        let content = match entry.file_type()? {
            kind if kind.is_dir() => hash_of(&entry.path())?,
            kind if kind.is_file() => {
                blake3::Hasher::new().update_reader(File::open(entry.path())?)?.finalize()
            }
            _ => blake3::hash(b"a link"),
        };
        hasher.update(entry.file_name().as_encoded_bytes()).update(&[0]).update(content.as_bytes());
    }
    Ok(hasher.finalize())
}
