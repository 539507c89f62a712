//! Linux and macOS.

use std::fs::{self, File, Permissions};
use std::io;
use std::os::unix::fs::{DirBuilderExt, MetadataExt, OpenOptionsExt, PermissionsExt};
use std::os::unix::process::CommandExt;
use std::path::Path;
use std::process::{Child, Command};
use std::sync::{Mutex, PoisonError};
use std::time::Duration;

use rustix::io::Errno;
use rustix::process::{self, Pid, Resource, Rlimit, Signal, WaitId, WaitIdOptions};
use rustix::time::{ClockId, clock_gettime};

pub(crate) use super::janitor::Janitor;
#[cfg(target_os = "linux")]
pub use super::linux::*;
#[cfg(target_os = "macos")]
pub use super::macos::*;
use crate::{Exit, Profile, Scratch, SpawnError};

/// The variables that name a process's scratch folder.
pub const HOMES: [&str; 2] = ["HOME", "TMPDIR"];

/// A match of 200 seats needs more descriptors than the usual soft limit. If this fails, a later
/// spawn says so.
pub fn prepare_referee() {
    let files = process::getrlimit(Resource::Nofile);
    // macOS has no hard limit, yet refuses a soft one above its `OPEN_MAX`.
    let _ = process::setrlimit(Resource::Nofile, Rlimit { current: files.maximum.or(Some(10_240)), ..files });
}

/// A process group, which is killed when this is dropped or the referee ends. Only its head is measured.
pub struct Family {
    pub head: Child,
    scratch: Scratch,
}

impl Family {
    pub fn start(command: &mut Command, _: Profile, scratch: &Scratch) -> Result<Self, SpawnError> {
        // On macOS a new pipe is inherited by whatever another thread starts at that moment.
        static STARTING: Mutex<()> = Mutex::new(());
        let alone = STARTING.lock().unwrap_or_else(PoisonError::into_inner);
        let head = spawn_apart(command).map_err(|error| match Errno::from_io_error(&error) {
            Some(errno) if is_shortage(errno) => SpawnError::Host(error),
            _ => SpawnError::Program(error),
        })?;
        drop(alone);
        let family = Self { head, scratch: scratch.clone() };
        scratch.janitor().list(family.pid(), true)?;
        Ok(family)
    }

    pub fn cpu(&self) -> Option<Duration> {
        process_cpu(self.pid())
    }

    /// The most bytes that it has held.
    pub fn memory(&self) -> Option<u64> {
        peak_memory(self.pid())
    }

    pub fn exit(&mut self) -> io::Result<Option<Exit>> {
        // A Ctrl-C can reach a new process before it has left the terminal's group.
        Ok(exit_of(self.pid())?
            .map(|exit| if exit == Exit::Signal(libc::SIGINT) { Exit::Killed } else { exit }))
    }

    fn pid(&self) -> Pid {
        Pid::from_child(&self.head)
    }
}

impl Drop for Family {
    fn drop(&mut self) {
        let _ = process::kill_process_group(self.pid(), Signal::KILL);
        // It may have moved to another group.
        let _ = self.head.kill();
        let _ = self.scratch.janitor().list(self.pid(), false);
        let _ = self.head.wait();
    }
}

/// Whether a program failed to start through the host's fault. Not EIO: that is also how the kernel
/// refuses a program that is cut short.
pub fn is_shortage(errno: Errno) -> bool {
    [Errno::NOMEM, Errno::AGAIN, Errno::MFILE, Errno::NFILE, Errno::TXTBSY].contains(&errno)
}

/// How a child ended, if it has. It is not reaped, so that its id stays its own.
pub fn exit_of(pid: Pid) -> io::Result<Option<Exit>> {
    let options = WaitIdOptions::EXITED | WaitIdOptions::NOHANG | WaitIdOptions::NOWAIT;
    // macOS also reports a child that has only been stopped.
    let status = process::waitid(WaitId::Pid(pid), options)?.filter(|status| !status.stopped());
    Ok(status.map(|status| match status.terminating_signal() {
        Some(libc::SIGKILL) => Exit::Killed,
        Some(libc::SIGXFSZ) => Exit::Scratch,
        Some(signal) => Exit::Signal(signal),
        None => Exit::Status(status.exit_status().unwrap_or(0)),
    }))
}

/// Starts a program that neither Ctrl-C nor the end of this one will end.
pub fn spawn_apart(command: &mut Command) -> io::Result<Child> {
    command.process_group(0).spawn()
}

/// The CPU time that the calling thread has used.
pub fn thread_cpu() -> Duration {
    Duration::try_from(clock_gettime(ClockId::ThreadCPUTime)).unwrap_or_default()
}

/// Makes a folder and its parents, with these permissions where the system has such.
pub fn create_folder(path: &Path, mode: u32) -> io::Result<()> {
    fs::DirBuilder::new().recursive(true).mode(mode).create(path)
}

/// Opens a file to write, leaving what is in it. A new one gets these permissions where the system has such.
pub fn create_file(path: &Path, mode: u32) -> io::Result<File> {
    File::options().write(true).create(true).truncate(false).mode(mode).open(path)
}

/// Sets permissions, where the system has such.
pub fn set_mode(path: &Path, mode: u32) -> io::Result<()> {
    fs::set_permissions(path, Permissions::from_mode(mode))
}

/// Makes a file or folder, named by its whole path, appear at another place too.
pub fn link(original: &Path, place: &Path) -> io::Result<()> {
    std::os::unix::fs::symlink(original, place)
}

/// A file's bytes, holes included since a copy fills them.
pub fn size_on_disk(file: &fs::Metadata) -> u64 {
    file.len().max(file.blocks() * 512)
}

pub fn is_disk_full(folder: &Path) -> bool {
    rustix::fs::statvfs(folder).is_ok_and(|disk| {
        disk.f_blocks > 0 && disk.f_bavail * disk.f_frsize < 1 << 20 || disk.f_files > 0 && disk.f_favail == 0
    })
}

/// Removes a folder however deep it is, and whatever its permissions.
pub fn remove_by_force(folder: &Path) {
    let script = r#"exec 2> /dev/null; PATH=$PATH:/usr/bin:/bin; chmod -R u+rwx "$0"; rm -rf "$0""#;
    let _ = Command::new("/bin/sh").args(["-c", script]).arg(folder).status();
}
