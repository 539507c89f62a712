//! Confining, timing and ending processes, without root.
//!
//! Three kinds of process take part:
//!
//! - **The referee** (ours, trusted) keeps a [`Pen`] for each match or build. It holds the far end
//!   of the three standard pipes of each process in it, is asked by the kernel before any of them
//!   makes a thread, and looks at their memory and [`Scratch`] folders every [`TICK`].
//! - **A bot or a build** (untrusted) has the user's id but no capabilities. Landlock (`files`)
//!   decides what it may open, seccomp (`syscalls`) what else it may do, and resource limits are
//!   the backstop behind the referee's looks. It leads a process group that it cannot leave.
//! - **The janitor** (a few lines of `sh`) waits for the referee to end, however it ends, then
//!   kills the groups still listed and removes the scratch folders.
//!
//! What a process did is an [`Exit`]. What the host failed to do is an `io::Error`, or
//! [`Exit::Killed`]; the two never mix, so that nobody is scored for the host.

#![expect(unsafe_code, reason = "starting a confined process takes raw system calls")]

#[cfg(not(all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64"))))]
compile_error!("tiltyard runs bots on Linux, on x86-64 or 64-bit Arm");

mod bpf;
mod cores;
mod files;
mod janitor;
mod launch;
mod pen;
mod process;
mod procfs;
mod sandbox;
mod scratch;
mod spawn;
mod syscalls;
pub mod trial;

pub use cores::{Core, available_memory, thread_cpu};
pub use files::system_folders;
pub use launch::{Bounds, Exit, Launch, Profile, SpawnError};
pub use pen::{Event, Pen, ProcessId, TICK};
pub use sandbox::{Sandbox, Unavailable};
pub use scratch::{Scratch, forbids_programs};
