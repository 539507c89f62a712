//! Finding the host's compilers and runtimes.
//!
//! What is on the path is often a shim that forks, in a folder that bots cannot read. So each tool
//! is asked once, outside the sandbox, where it really is and what it needs.

use std::env;
use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};
use std::process::Stdio;

use tiltyard_sandbox::os;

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

/// The Pythons to try. Unless one is named, the first is that of the environment in which tiltyard
/// is installed, whether or not it is active.
pub fn pythons() -> Vec<PathBuf> {
    const VARIABLE: &str = "TILTYARD_PYTHON";
    // Windows has no `python3` in an environment, but has one that only advertises the Store.
    let names: &[&str] = if cfg!(windows) { &["python", "py", "python3"] } else { &["python3", "python"] };
    let own = || {
        let program = os::real_path(&env::current_exe().ok()?).ok()?;
        let (scripts, prefix) = (program.parent()?, program.parent()?.parent()?);
        ["pyvenv.cfg", "conda-meta"].iter().find(|mark| prefix.join(mark).exists())?;
        [scripts, prefix].iter().find_map(|folder| on_path(folder.join("python").as_ref()).next())
    };
    let is_named = env::var_os(VARIABLE).is_some_and(|value| !value.is_empty());
    own().filter(|_| !is_named).into_iter().chain(candidates(VARIABLE, names)).collect()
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
    places.into_iter().filter_map(executable_at)
}

#[cfg(unix)]
fn executable_at(path: PathBuf) -> Option<PathBuf> {
    use std::os::unix::fs::PermissionsExt;
    path.metadata().is_ok_and(|file| file.is_file() && file.permissions().mode() & 0o111 != 0).then_some(path)
}

/// Of what `PATHEXT` may list, these are the endings that start without a shell's help.
#[cfg(windows)]
fn executable_at(path: PathBuf) -> Option<PathBuf> {
    const ENDINGS: [&str; 4] = ["com", "exe", "bat", "cmd"];
    let whole = crate::entry::sources::has_ending(&path, &ENDINGS).then(|| path.clone());
    let completed = ENDINGS.map(|ending| [path.as_os_str(), ending.as_ref()].join(".".as_ref()).into());
    whole.into_iter().chain(completed).find(|path| path.is_file())
}

/// The advice that fits this system.
pub fn how_to_install(debian: &'static str, macos: &'static str, windows: &'static str) -> &'static str {
    match env::consts::OS {
        "macos" => macos,
        "windows" => windows,
        _ => debian,
    }
}

/// What a trusted program prints, on either stream, if it succeeds.
pub fn ask(program: &Path, args: &[&str]) -> Option<(String, String)> {
    let output = std::process::Command::new(program)
        .args(args)
        .env("LC_ALL", "C")
        .stdin(Stdio::null())
        .output()
        .ok()?;
    let text = |bytes: &[u8]| String::from_utf8_lossy(bytes).replace("\r\n", "\n");
    output.status.success().then(|| (text(&output.stdout), text(&output.stderr)))
}

/// Of these paths, those that exist and that processes cannot read anyway, with links resolved.
pub fn beyond_system(paths: impl IntoIterator<Item = PathBuf>) -> Vec<PathBuf> {
    let mut real: Vec<PathBuf> = paths.into_iter().filter_map(|path| os::real_path(&path).ok()).collect();
    real.retain(|path| !tiltyard_sandbox::system_folders().iter().any(|folder| path.starts_with(folder)));
    real.sort();
    real.dedup_by(|inner, outer| inner.starts_with(outer));
    real
}

/// A `PATH` with these programs' folders before the system's.
pub fn path_with<'a>(programs: impl IntoIterator<Item = &'a PathBuf>) -> (&'static str, OsString) {
    let folders = programs.into_iter().filter_map(|program| Some(program.parent()?.to_owned()));
    ("PATH", env::join_paths(folders.chain(env::split_paths(&system_path()))).unwrap_or_default())
}

/// A process's usual `PATH`. Only Linux has set places for programs; Windows also finds libraries by it.
pub fn system_path() -> OsString {
    let inherited = if cfg!(target_os = "linux") { None } else { env::var_os("PATH") };
    inherited.unwrap_or_else(|| "/usr/local/bin:/usr/bin:/bin".into())
}
