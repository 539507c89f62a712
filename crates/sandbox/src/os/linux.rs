//! Measuring processes and the host on Linux.

use std::path::Path;
use std::time::Duration;

use rustix::process::Pid;

use crate::linux::procfs::{Look, field};

/// The variables that an unconfined process needs from the referee's environment.
pub const INHERITED: [&str; 0] = [];

/// The CPU time of all its threads, past and present.
#[inline]
pub fn process_cpu(pid: Pid) -> Option<Duration> {
    // The kernel's id for a process's scheduler clock, as `clock_getcpuclockid` makes it.
    let clock = (!pid.as_raw_pid() << 3) | 2;
    let mut time = libc::timespec { tv_sec: 0, tv_nsec: 0 };
    // SAFETY: the call fills in `time`, or leaves it alone.
    let read = unsafe { libc::clock_gettime(clock, &mut time) } == 0;
    read.then(|| Duration::new(time.tv_sec as u64, time.tv_nsec as u32))
}

pub fn peak_memory(pid: Pid) -> Option<u64> {
    Some(Look::at(pid)?.memory_kb() << 10)
}

/// Whether the drive that holds a folder forbids running programs from it.
pub fn forbids_programs(folder: &Path) -> bool {
    rustix::fs::statvfs(folder).is_ok_and(|disk| disk.f_flag.contains(rustix::fs::StatVfsMountFlags::NOEXEC))
}

/// The bytes of memory that new processes can have, within a container's limit if there is one.
pub fn available_memory() -> Option<u64> {
    let read = |path: &str| std::fs::read_to_string(path).ok();
    let free = field(&read("/proc/meminfo")?, "MemAvailable") << 10;
    let group = read("/proc/self/cgroup").unwrap_or_default();
    let group = Path::new(group.lines().find_map(|line| line.strip_prefix("0::")).unwrap_or("/"));
    let limit = |group: &Path| read(&format!("/sys/fs/cgroup{}/memory.max", group.display()));
    let limits = group.ancestors().filter_map(|group| limit(group)?.trim().parse().ok());
    limits.chain([free]).min().filter(|&bytes| bytes > 0)
}
