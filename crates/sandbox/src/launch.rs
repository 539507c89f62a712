//! What to start, and the ways in which it can end.

use std::ffi::OsString;
use std::path::PathBuf;
use std::{fmt, io};

use libc::{SIGABRT, SIGFPE, SIGILL, SIGSEGV};
#[cfg(unix)]
use libc::{SIGBUS, SIGTRAP};
#[cfg(windows)]
use libc::{SIGILL as SIGTRAP, SIGSEGV as SIGBUS};

/// A program to run in a [`Pen`](crate::Pen).
#[derive(Clone, Debug)]
pub struct Launch {
    /// The file to execute: absolute, or relative to the scratch folder.
    pub program: PathBuf,
    /// Its arguments, after its own name.
    pub args: Vec<OsString>,
    /// Its whole environment, but for `HOME`, `TMPDIR` and the like, which name the scratch folder,
    /// and the few variables without which nothing runs on Windows.
    pub env: Vec<(&'static str, OsString)>,
    /// What it may read and execute, besides the [system's folders](crate::system_folders).
    pub readable: Vec<PathBuf>,
    /// What it may do.
    pub profile: Profile,
}

/// The two sets of permissions.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Profile {
    /// One process, which may have threads.
    Bot {
        /// The most memory that it may hold.
        memory_mb: u32,
    },
    /// A compiler, which may start others.
    Build,
}

/// The limits of a [`Profile`]. For a build they bound the sum over its processes.
#[derive(Clone, Copy, Debug)]
pub struct Bounds {
    /// Resident memory.
    pub memory_mb: u64,
    /// Threads alive at once.
    pub threads: usize,
    /// The size of the scratch folder.
    pub scratch_mb: u64,
    /// The files and folders in it.
    pub scratch_entries: usize,
    /// The size of one file.
    pub file_mb: u64,
    /// The files that a process has open.
    pub open_files: u32,
}

impl Bounds {
    /// The exit in words, with the limit that it overran if it did.
    pub fn explain(self, exit: Exit) -> String {
        let Self { memory_mb, threads, scratch_mb, scratch_entries, file_mb, .. } = self;
        match exit {
            Exit::Memory { .. } => format!("{exit} where {memory_mb} MB is allowed"),
            Exit::Threads => format!("{exit} where {threads} are allowed"),
            Exit::Scratch => format!(
                "{exit} where {scratch_mb} MB in {scratch_entries} files of up to {file_mb} MB are allowed"
            ),
            _ => exit.to_string(),
        }
    }
}

impl Profile {
    /// Its limits.
    pub fn bounds(self) -> Bounds {
        match self {
            Self::Bot { memory_mb } => Bounds {
                memory_mb: memory_mb.into(),
                threads: 64,
                scratch_mb: 64,
                scratch_entries: 1000,
                file_mb: 16,
                open_files: 128,
            },
            Self::Build => Bounds {
                memory_mb: 2048,
                threads: 256,
                scratch_mb: 512,
                scratch_entries: 20_000,
                file_mb: 128,
                open_files: 512,
            },
        }
    }
}

/// Why a process did not start.
#[derive(Debug)]
pub enum SpawnError {
    /// The file is missing, or is not a program for this machine.
    Program(io::Error),
    /// The host could not set the process up.
    Host(io::Error),
}

impl<E: Into<io::Error>> From<E> for SpawnError {
    fn from(error: E) -> Self {
        Self::Host(error.into())
    }
}

/// How a process ended.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Exit {
    /// It exited with this status.
    Status(i32),
    /// It died of this signal.
    Signal(i32),
    /// It was ended for holding this much memory.
    Memory {
        /// What it held.
        used_mb: u64,
    },
    /// It was ended for what it wrote to its scratch folder.
    Scratch,
    /// It was ended for its threads, on a host where they could not be refused.
    Threads,
    /// Something else sent it SIGKILL. A confined process cannot, so this is the host's doing.
    Killed,
}

impl Exit {
    /// Whether it was ended for passing a limit.
    pub fn is_excess(self) -> bool {
        matches!(self, Self::Memory { .. } | Self::Scratch | Self::Threads)
    }
}

impl fmt::Display for Exit {
    #[cfg_attr(windows, expect(unreachable_patterns, reason = "it has fewer signals"))]
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        match *self {
            // Windows' own reasons, which are looked up in hexadecimal.
            Self::Status(status @ ..-1) => write!(f, "exited with status {status:#X}"),
            Self::Status(status) => write!(f, "exited with status {status}"),
            Self::Signal(SIGSEGV | SIGBUS) => {
                f.write_str("died of a segmentation fault (a bad pointer or index, or endless recursion)")
            }
            Self::Signal(SIGABRT) => f.write_str("aborted (a failed assertion or an uncaught exception)"),
            Self::Signal(SIGFPE) => f.write_str("died of an arithmetic error (division by zero)"),
            Self::Signal(SIGILL | SIGTRAP) => {
                f.write_str("died of an illegal instruction (often a function that ends without `return`)")
            }
            Self::Signal(signal) => write!(f, "died of signal {signal}"),
            Self::Memory { used_mb } => write!(f, "held {used_mb} MB of memory"),
            Self::Scratch => f.write_str("overfilled its scratch folder"),
            Self::Threads => f.write_str("started too many threads"),
            Self::Killed => {
                f.write_str("was killed from outside (by an administrator, or for want of memory)")
            }
        }
    }
}
