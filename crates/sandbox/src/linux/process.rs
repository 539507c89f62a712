//! One process group: its clock, its limits and its end.

use std::io;
use std::time::Duration;

use rustix::process::{self, Pid, Signal, WaitOptions};

use super::procfs::{self, Look};
use crate::os::system::{exit_of, process_cpu};
use crate::pen::CPU_BETWEEN_LOOKS;
use crate::{Exit, Profile, Scratch};

/// A process that is ended, with all of its group, at the latest when this is dropped.
pub struct Process {
    pid: Pid,
    profile: Profile,
    confined: bool,
    pub scratch: Scratch,
    cpu_at_last_look: Duration,
    /// The most that any look has found it to hold.
    pub peak_memory_mb: u64,
    /// Set once the process is reaped, after which its id is no longer its own.
    final_cpu: Option<Duration>,
}

impl Process {
    pub fn adopt(pid: Pid, profile: Profile, confined: bool, scratch: Scratch) -> io::Result<Self> {
        let process = Self {
            pid,
            profile,
            confined,
            scratch,
            cpu_at_last_look: Duration::ZERO,
            peak_memory_mb: 0,
            final_cpu: None,
        };
        process.scratch.janitor().list(pid, true)?;
        Ok(process)
    }

    pub fn number(&self) -> u32 {
        self.pid.as_raw_pid().unsigned_abs()
    }

    pub fn is_over(&self) -> bool {
        self.final_cpu.is_some()
    }

    /// The CPU time of all its threads, past and present.
    pub fn cpu(&self) -> Duration {
        self.final_cpu.or_else(|| process_cpu(self.pid)).unwrap_or_default()
    }

    pub fn is_asleep(&self) -> bool {
        !self.is_over() && !procfs::is_runnable(self.pid)
    }

    pub fn may_start_thread(&self) -> bool {
        let threads: usize = self.members().into_iter().map(|pid| procfs::threads(pid).count()).sum();
        threads < self.profile.bounds().threads
    }

    /// The limit that it has passed, if any.
    pub fn excess(&mut self, cpu: Duration) -> Option<Exit> {
        if self.is_over() || self.profile != Profile::Build && cpu < self.cpu_at_last_look + CPU_BETWEEN_LOOKS
        {
            return None;
        }
        self.cpu_at_last_look = cpu;
        let bounds = self.profile.bounds();
        let looks: Vec<Look> = self.members().into_iter().filter_map(Look::at).collect();
        let used_mb = looks.iter().map(Look::memory_kb).sum::<u64>().div_ceil(1024);
        self.peak_memory_mb = self.peak_memory_mb.max(used_mb);
        if used_mb > bounds.memory_mb {
            return Some(Exit::Memory { used_mb });
        }
        if !self.confined {
            return None;
        }
        // Requests that are granted together can each overshoot the bound by one.
        if looks.iter().map(Look::threads).sum::<usize>() > 2 * bounds.threads {
            return Some(Exit::Threads);
        }
        let removed: u64 =
            looks.iter().map(|look| look.removed_bytes(self.scratch.path(), bounds.file_mb << 20)).sum();
        (!self.scratch.is_within(bounds, removed)).then_some(Exit::Scratch)
    }

    /// How it ended, if it has just done so.
    pub fn exit(&self) -> io::Result<Option<Exit>> {
        if self.is_over() { Ok(None) } else { exit_of(self.pid) }
    }

    /// Kills the whole group, and returns when it is gone.
    pub fn end(&mut self) {
        if self.is_over() {
            return;
        }
        self.final_cpu = Some(self.cpu());
        let _ = process::kill_process_group(self.pid, Signal::KILL);
        // What a build leaves is about to be read, so nothing of it may still be running.
        while self.profile == Profile::Build && !procfs::group(self.pid).is_empty() {
            std::thread::sleep(Duration::from_millis(1));
        }
        let _ = self.scratch.janitor().list(self.pid, false);
        let _ = rustix::io::retry_on_intr(|| process::waitpid(Some(self.pid), WaitOptions::empty()));
    }

    fn members(&self) -> Vec<Pid> {
        if self.profile == Profile::Build { procfs::group(self.pid) } else { vec![self.pid] }
    }
}

impl Drop for Process {
    fn drop(&mut self) {
        self.end();
    }
}
