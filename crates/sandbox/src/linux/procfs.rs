//! What `/proc` says about a process. Anything there may vanish while it is read.

use std::collections::BTreeSet;
use std::fs;
use std::os::unix::fs::MetadataExt;
use std::path::{Path, PathBuf};

use rustix::process::Pid;

/// The processes of a group that have not ended.
pub fn group(leader: Pid) -> Vec<Pid> {
    let pids = entries("/proc").filter_map(|path| Pid::from_raw(path.file_name()?.to_str()?.parse().ok()?));
    // SAFETY: it takes no pointers. (rustix's form assumes a group above 0, which kernel threads lack.)
    let members = pids.filter(|pid| unsafe { libc::getpgid(pid.as_raw_pid()) } == leader.as_raw_pid());
    members
        .filter(|&pid| threads(pid).any(|thread| state(&thread).is_some_and(|state| state != b'Z')))
        .collect()
}

/// The folders of a process's threads.
pub fn threads(pid: Pid) -> impl Iterator<Item = PathBuf> {
    entries(format!("/proc/{}/task", pid.as_raw_pid()))
}

/// Whether any of its threads is running or waiting for a core.
pub fn is_runnable(pid: Pid) -> bool {
    threads(pid).any(|thread| state(&thread) == Some(b'R'))
}

/// A live process, seen through one of its threads: the first may have ended before the others.
pub struct Look {
    thread: PathBuf,
    status: String,
}

impl Look {
    pub fn at(pid: Pid) -> Option<Self> {
        threads(pid).find_map(|thread| {
            let status = String::from_utf8_lossy(&fs::read(thread.join("status")).ok()?).into_owned();
            status.contains("\nVmHWM:").then_some(Self { thread, status })
        })
    }

    /// The most memory that it has held, with its page tables and what is swapped out.
    pub fn memory_kb(&self) -> u64 {
        let [peak, now, swapped, tables] =
            ["VmHWM", "VmRSS", "VmSwap", "VmPTE"].map(|key| field(&self.status, key));
        peak.max(now + swapped) + tables
    }

    pub fn threads(&self) -> usize {
        field(&self.status, "Threads") as usize
    }

    /// The disk taken by files that it has removed from `scratch` but still holds. The size of one
    /// that is only mapped cannot be read without privilege, so it counts as `largest_file`.
    pub fn removed_bytes(&self, scratch: &Path, largest_file: u64) -> u64 {
        let mut inodes = BTreeSet::new();
        let open = entries(self.thread.join("fd")).filter_map(|descriptor| fs::metadata(descriptor).ok());
        let removed = open.filter(|file| file.is_file() && file.nlink() == 0 && inodes.insert(file.ino()));
        let open_bytes: u64 = removed.map(|file| file.blocks() * 512).sum();

        let maps = fs::read(self.thread.join("maps")).unwrap_or_default();
        let (maps, scratch) = (String::from_utf8_lossy(&maps), scratch.to_string_lossy());
        let mapped = maps.lines().filter(|line| line.ends_with("(deleted)") && line.contains(&*scratch));
        let mapped = mapped.filter_map(|line| line.split_whitespace().nth(4)?.parse().ok());
        open_bytes + mapped.filter(|&inode| inodes.insert(inode)).count() as u64 * largest_file
    }
}

/// The number on the line `key: number`, or 0.
pub fn field(text: &str, key: &str) -> u64 {
    let rest = text.split('\n').find_map(|line| line.strip_prefix(key)?.strip_prefix(':'));
    rest.and_then(|rest| rest.split_whitespace().next()?.parse().ok()).unwrap_or(0)
}

fn state(thread: &Path) -> Option<u8> {
    // The state follows the thread's name, which is in brackets and may hold anything.
    let stat = fs::read(thread.join("stat")).ok()?;
    stat.get(stat.iter().rposition(|&byte| byte == b')')? + 2).copied()
}

fn entries<P: AsRef<Path>>(folder: P) -> impl Iterator<Item = PathBuf> + use<P> {
    fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path())
}
