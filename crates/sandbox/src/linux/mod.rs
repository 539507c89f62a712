//! The pen that can confine, and that serves a match with no thread but the caller's.

mod bpf;
mod cores;
mod files;
mod pen;
mod process;
pub mod procfs;
mod spawn;
mod syscalls;
pub mod trial;

pub use cores::Core;
pub use files::system_folders;
pub use pen::Pen;

use crate::Unavailable;

/// What a kernel that can confine offers.
#[derive(Clone, Copy)]
pub struct Kernel {
    landlock: u32,
    /// Whether seccomp can ask the referee. Only one filter of a process may ask, and WSL and
    /// some containers have taken that place.
    asks: bool,
}

impl Kernel {
    pub fn find() -> Result<Self, Unavailable> {
        let kernel = Self { landlock: files::landlock_version()?, asks: syscalls::can_ask()? };
        if !std::fs::exists("/proc/self/task").unwrap_or(false) {
            return Err(Unavailable("/proc is not mounted, so bots cannot be watched: mount it"));
        }
        Ok(kernel)
    }

    pub fn protections(self) -> Vec<String> {
        let seccomp = if self.asks { "seccomp-notify" } else { "seccomp" };
        vec![format!("landlock-{}", self.landlock), seccomp.to_owned(), "limits".to_owned()]
    }
}
