//! Finding the host's compilers and runtimes.
//!
//! What is on the path is often a shim that forks, in a folder that bots cannot read. So each tool
//! is asked once, outside the sandbox, where it really is and what it needs.

use std::env;
use std::ffi::OsStr;
use std::os::unix::fs::PermissionsExt;
use std::path::{Path, PathBuf};
use std::process::Stdio;

use crate::bot::Command;

/// A compiler or runtime, and how to start it in the sandbox.
#[derive(Clone)]
pub struct Tool {
    pub version: String,
    pub command: Command,
}

/// The programs to try: the one that the variable names, or else each of these on the path.
pub fn candidates(variable: &str, names: &[&str]) -> Vec<PathBuf> {
    match env::var_os(variable).filter(|value| !value.is_empty()) {
        Some(chosen) => on_path(&chosen).collect(),
        None => names.iter().flat_map(|name| on_path(name.as_ref())).collect(),
    }
}

/// Every executable of this name on the path. A name with a slash is itself.
pub fn on_path(name: &OsStr) -> impl Iterator<Item = PathBuf> + use<> {
    let places: Vec<PathBuf> = if Path::new(name).components().count() > 1 {
        std::path::absolute(name).into_iter().collect()
    } else {
        // A relative folder on the path could be a submission's.
        let path = env::var_os("PATH").unwrap_or_default();
        env::split_paths(&path)
            .filter(|folder| folder.is_absolute())
            .map(|folder| folder.join(name))
            .collect()
    };
    let is_executable = |file: std::fs::Metadata| file.is_file() && file.permissions().mode() & 0o111 != 0;
    places.into_iter().filter(move |path| path.metadata().is_ok_and(is_executable))
}

/// What a trusted program prints, on either stream, if it succeeds.
pub fn ask(program: &Path, args: &[&str]) -> Option<(String, String)> {
    let output = std::process::Command::new(program)
        .args(args)
        .env("LC_ALL", "C")
        .stdin(Stdio::null())
        .output()
        .ok()?;
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).into_owned();
    output.status.success().then(|| (text(&output.stdout), text(&output.stderr)))
}

/// Of these paths, those that exist and that processes cannot read anyway, with links resolved.
pub fn beyond_system(paths: impl IntoIterator<Item = PathBuf>) -> Vec<PathBuf> {
    let mut real: Vec<PathBuf> = paths.into_iter().filter_map(|path| path.canonicalize().ok()).collect();
    real.retain(|path| !tiltyard_sandbox::system_folders().iter().any(|folder| path.starts_with(folder)));
    real.sort();
    real.dedup_by(|inner, outer| inner.starts_with(outer));
    real
}

/// A `PATH` with these programs' folders before the system's.
pub fn path_with<'a>(programs: impl IntoIterator<Item = &'a PathBuf>) -> (&'static str, std::ffi::OsString) {
    let folders = programs.into_iter().filter_map(|program| program.parent());
    let system = ["/usr/local/bin", "/usr/bin", "/bin"].map(Path::new);
    ("PATH", env::join_paths(folders.chain(system)).unwrap_or_default())
}
