//! The protections that this host offers, and the state that all pens share.

use std::io;
use std::sync::{Arc, Mutex, PoisonError};

use rustix::process::{Resource, Rlimit, getrlimit, setrlimit};

use crate::janitor::Janitor;
use crate::{Scratch, files, syscalls};

/// The means to run processes, confined or not.
pub struct Sandbox {
    pub(crate) kernel: Option<Kernel>,
    janitor: Mutex<Option<Arc<Janitor>>>,
}

/// What a kernel that can confine offers.
#[derive(Clone, Copy)]
pub(crate) struct Kernel {
    landlock: u32,
    /// Whether seccomp can ask the referee. Only one filter of a process may ask, and WSL and
    /// some containers have taken that place.
    pub asks: bool,
}

/// Why this host cannot confine processes, and what would change that.
#[derive(Clone, Copy, Debug)]
pub struct Unavailable(pub &'static str);

impl Sandbox {
    /// A sandbox that confines.
    pub fn confining() -> Result<Self, Unavailable> {
        let landlock = files::landlock_version()?;
        let asks = syscalls::can_ask()?;
        if !std::fs::exists("/proc/self/task").unwrap_or(false) {
            return Err(Unavailable("/proc is not mounted, so bots cannot be watched: mount it"));
        }
        Ok(Self { kernel: Some(Kernel { landlock, asks }), ..Self::off() })
    }

    /// One that only times processes, watches their memory and ends them.
    pub fn off() -> Self {
        // A match of 200 seats needs more descriptors than the usual soft limit. If this fails,
        // a later spawn says so.
        let files = getrlimit(Resource::Nofile);
        let _ = setrlimit(Resource::Nofile, Rlimit { current: files.maximum, ..files });
        Self { kernel: None, janitor: Mutex::new(None) }
    }

    /// Whether processes are confined.
    pub fn confines(&self) -> bool {
        self.kernel.is_some()
    }

    /// The names of the protections in force, as results record them.
    pub fn protections(&self) -> Vec<String> {
        let Some(Kernel { landlock, asks }) = self.kernel else { return Vec::new() };
        let seccomp = if asks { "seccomp-notify" } else { "seccomp" };
        vec![format!("landlock-{landlock}"), seccomp.to_owned(), "limits".to_owned()]
    }

    /// A new, empty scratch folder.
    pub fn scratch(&self) -> io::Result<Scratch> {
        let mut slot = self.janitor.lock().unwrap_or_else(PoisonError::into_inner);
        let janitor = match &*slot {
            Some(janitor) => janitor.clone(),
            None => slot.insert(Arc::new(Janitor::hire()?)).clone(),
        };
        drop(slot);
        Scratch::new(janitor)
    }
}
