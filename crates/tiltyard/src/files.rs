//! Reading and writing the files that users name.

use std::fs::{self, File};
use std::io::Write;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use tiltyard_core::Replay;
pub use tiltyard_grading::read_file as read;

/// Writes a replay, over nothing but another.
pub fn write_replay(path: &Path, replay: &Replay) -> Result<()> {
    write(path, &replay.encode(), |old| Replay::decode(old).is_ok())
}

/// Says beforehand if [`write_replay`] would refuse the path.
pub fn check_replay(path: &Path) -> Result<()> {
    check(path, |old| Replay::decode(old).is_ok())
}

fn check(path: &Path, may_replace: impl Fn(&[u8]) -> bool) -> Result<()> {
    if path.is_file() && !read(path, 256).is_ok_and(|old| old.is_empty() || may_replace(&old)) {
        bail!(
            "{} holds something else, and is left as it is: remove it, or choose another name",
            path.display()
        );
    }
    Ok(())
}

/// Writes a file whole, or leaves what was there. It replaces only what it is told that it may:
/// a slip on the command line should not cost anyone their work.
pub fn write(path: &Path, bytes: &[u8], may_replace: impl Fn(&[u8]) -> bool) -> Result<()> {
    check(path, may_replace)?;
    let write = || {
        if fs::symlink_metadata(path).is_ok_and(|existing| !existing.is_file()) {
            return fs::write(path, bytes);
        }
        let folder = Path::new(".").join(path.parent().unwrap_or(path));
        fs::create_dir_all(&folder)?;
        let builder = &mut tempfile::Builder::new();
        #[cfg(unix)]
        builder.permissions(std::os::unix::fs::PermissionsExt::from_mode(0o666));
        let mut draft = builder.tempfile_in(folder)?;
        draft.as_file_mut().write_all(bytes)?;
        fs::metadata(path).map_or(Ok(()), |old| draft.as_file().set_permissions(old.permissions()))?;
        draft.persist(path).map(drop).map_err(|failure| failure.error)
    };
    write().with_context(|| format!("cannot write {}", path.display()))
}

/// The first of `game-1.replay`, `game-2.replay` and so on that does not exist.
pub fn next_free(path: &Path) -> std::path::PathBuf {
    let mut candidates = (1..).map(|number| numbered(path, number, usize::MAX));
    candidates.find(|candidate| !candidate.exists()).expect("the numbers never run out")
}

/// `game-2.replay` for the second of several that were asked for as `game.replay`.
pub fn numbered(path: &Path, number: usize, of: usize) -> std::path::PathBuf {
    if of == 1 {
        return path.to_owned();
    }
    let mut name = path.file_stem().unwrap_or_default().to_owned();
    name.push(format!("-{number}"));
    if let Some(extension) = path.extension() {
        name.push(".");
        name.push(extension);
    }
    path.with_file_name(name)
}

/// Refuses to go on if a folder has any of these files.
pub fn check_free(folder: &Path, files: &[(PathBuf, String)]) -> Result<()> {
    if let Some(taken) =
        files.iter().map(|(name, _)| folder.join(name)).find(|it| it.symlink_metadata().is_ok())
    {
        bail!("{} is there already, so nothing was written: name a new folder", taken.display());
    }
    Ok(())
}

/// Writes files that are not there yet.
pub fn write_new(folder: &Path, files: &[(PathBuf, String)]) -> Result<()> {
    check_free(folder, files)?;
    files.iter().try_for_each(|(name, text)| {
        let path = folder.join(name);
        let made = fs::create_dir_all(path.parent().unwrap_or(folder));
        made.and_then(|()| File::create_new(&path)?.write_all(text.as_bytes()))
            .with_context(|| format!("cannot write {}: name another folder", path.display()))
    })
}
