//! What differs between operating systems.
//!
//! `unix` and `windows` offer the same names, and one of them is `system`.

#[cfg(unix)]
mod janitor;
#[cfg(target_os = "linux")]
mod linux;
#[cfg(target_os = "macos")]
mod macos;
#[cfg(unix)]
pub(crate) mod unix;
#[cfg(windows)]
pub(crate) mod windows;

use std::path::{Path, PathBuf};
use std::{fs, io};

pub use self::system::{create_file, create_folder, link, set_mode, spawn_apart};
#[cfg(unix)]
pub(crate) use self::unix as system;
#[cfg(windows)]
pub(crate) use self::windows as system;

/// The whole path of something that exists, in a form that other programs understand. On Windows
/// links stay, since resolving them gives a `\\?\` path, which Java and GCC cannot open.
pub fn real_path(path: &Path) -> io::Result<PathBuf> {
    if cfg!(windows) {
        fs::symlink_metadata(path).and(std::path::absolute(path))
    } else {
        path.canonicalize()
    }
}

fn no_temporary_folder(error: io::Error) -> io::Error {
    let (folder, variable) = (std::env::temp_dir(), if cfg!(windows) { "TMP" } else { "TMPDIR" });
    let advice = format!("make room there, or set {variable} to another folder");
    io::Error::new(error.kind(), format!("cannot write to {} ({error}): {advice}", folder.display()))
}

/// How the folder for all of a referee's scratch folders is named.
const ROOT_PREFIX: &str = "tiltyard-";
