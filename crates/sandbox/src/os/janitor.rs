//! The process that cleans up after a referee that had no chance to.

use std::collections::BTreeSet;
use std::fs::{DirBuilder, File};
use std::hash::{BuildHasher, RandomState};
use std::io;
use std::os::unix::fs::{DirBuilderExt, FileExt};
use std::os::unix::process::CommandExt;
use std::path::{Path, PathBuf};
use std::process::{Child, Command, Stdio};
use std::sync::{Mutex, PoisonError};

use rustix::process::Pid;

/// The parent-death signal alone is not enough: a compiler's children do not inherit it, and a bot
/// sheds it by calling `execve` from a second thread. The first `read` returns when the referee's
/// end of the pipe closes.
const SCRIPT: &str = r#"
trap '' HUP INT TERM
PATH=$PATH:/usr/bin:/bin
read -r nothing
read -r groups < "$ROOT/groups"
for group in $groups; do kill -s KILL -- "-$group"; done
rm -rf "$ROOT" || { sleep 1; chmod -R u+rwx "$ROOT"; rm -rf "$ROOT"; }
"#;

/// The folder that holds every scratch folder, and the shell that waits to remove it.
pub struct Janitor {
    root: PathBuf,
    shell: Child,
    /// The process groups to kill, and the file whose first line lists them.
    groups: Mutex<(BTreeSet<i32>, File)>,
}

impl Janitor {
    pub fn hire() -> io::Result<Self> {
        let name = format!("{}{:016x}", super::ROOT_PREFIX, RandomState::new().hash_one(std::process::id()));
        let root = std::env::temp_dir().canonicalize().map_err(super::no_temporary_folder)?.join(name);
        // The shell comes before the folder, so that there is no moment at which a kill would leave that behind.
        let mut shell = Command::new("/bin/sh")
            .args(["-c", SCRIPT])
            .env("ROOT", &root)
            .current_dir("/")
            .stdin(Stdio::piped())
            .stdout(Stdio::null())
            .stderr(Stdio::null())
            .process_group(0)
            .spawn()?;
        if let Err(error) = DirBuilder::new().mode(0o700).create(&root) {
            let _ = shell.kill().and_then(|()| shell.wait());
            return Err(super::no_temporary_folder(error));
        }
        let list =
            File::create(root.join("groups")).and_then(|list| list.write_all_at(b"\n", 0).map(|()| list));
        let list = list.map_err(super::no_temporary_folder)?;
        Ok(Self { root, shell, groups: Mutex::new((BTreeSet::new(), list)) })
    }

    pub fn root(&self) -> &Path {
        &self.root
    }

    /// Adds a process group to those that must not outlive the referee, or takes it off.
    pub fn list(&self, group: Pid, listed: bool) -> io::Result<()> {
        let (groups, file) = &mut *self.groups.lock().unwrap_or_else(PoisonError::into_inner);
        let group = group.as_raw_pid();
        if listed {
            groups.insert(group)
        } else {
            groups.remove(&group)
        };
        let line: String = groups.iter().map(|group| format!("{group} ")).chain(["\n".to_owned()]).collect();
        file.write_all_at(line.as_bytes(), 0)
    }
}

impl Drop for Janitor {
    fn drop(&mut self) {
        // Waiting closes the shell's input first, which sets it to work.
        let _ = self.shell.wait();
    }
}
