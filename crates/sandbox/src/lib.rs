//! Confining, timing and ending processes, without root.
//!
//! On Linux three kinds of process take part:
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
//! Elsewhere, and wherever `TILTYARD_PORTABLE` is set, a pen is the `portable` one, which times and
//! ends processes but confines nothing. The little that it needs of each system is in [`os`].
//!
//! What a process did is an [`Exit`]. What the host failed to do is an `io::Error`, or
//! [`Exit::Killed`]; the two never mix, so that nobody is scored for the host.

#![expect(unsafe_code, reason = "starting and measuring a process takes raw system calls")]

#[cfg(not(any(
    all(target_os = "linux", any(target_arch = "x86_64", target_arch = "aarch64")),
    target_os = "macos",
    windows
)))]
compile_error!("tiltyard runs bots on Linux (x86-64 or 64-bit Arm), macOS and Windows");

mod launch;
#[cfg(target_os = "linux")]
mod linux;
pub mod os;
mod pen;
mod portable;
mod sandbox;
mod scratch;

pub use launch::{Bounds, Exit, Launch, Profile, SpawnError};
#[cfg(target_os = "linux")]
pub use linux::{Core, system_folders, trial};
pub use os::system::{available_memory, forbids_programs, thread_cpu};
pub use pen::{Event, Pen, ProcessId, TICK};
#[cfg(not(target_os = "linux"))]
pub use portable::absent::{Core, system_folders, trial};
pub use sandbox::{Sandbox, Unavailable};
pub use scratch::Scratch;
