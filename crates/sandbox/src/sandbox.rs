//! The protections that this host offers, and the state that all pens share.

use std::io;
use std::sync::{Arc, Mutex, PoisonError};

use crate::Scratch;
#[cfg(target_os = "linux")]
use crate::linux::Kernel;
use crate::os::system::{self, Janitor};

/// The means to run processes, confined or not.
pub struct Sandbox {
    pub(crate) backend: Backend,
    janitor: Mutex<Option<Arc<Janitor>>>,
}

/// Which kind of pen runs them.
#[derive(Clone, Copy)]
pub(crate) enum Backend {
    /// It confines if it has a kernel that can.
    #[cfg(target_os = "linux")]
    Linux(Option<Kernel>),
    Portable,
}

/// Why this host cannot confine processes, and what would change that.
#[derive(Clone, Copy, Debug)]
pub struct Unavailable(pub &'static str);

impl Sandbox {
    /// A sandbox that confines.
    pub fn confining() -> Result<Self, Unavailable> {
        let off = Self::off();
        match off.backend {
            #[cfg(target_os = "linux")]
            Backend::Linux(_) => Ok(Self { backend: Backend::Linux(Some(Kernel::find()?)), ..off }),
            Backend::Portable if cfg!(target_os = "linux") => Err(Unavailable("TILTYARD_PORTABLE is set")),
            Backend::Portable if cfg!(windows) => Err(Unavailable("the sandbox needs Linux, such as WSL 2")),
            Backend::Portable => Err(Unavailable("the sandbox needs Linux")),
        }
    }

    /// One that only times processes, watches their memory and ends them.
    pub fn off() -> Self {
        system::prepare_referee();
        let backend = match std::env::var_os("TILTYARD_PORTABLE").filter(|value| !value.is_empty()) {
            #[cfg(target_os = "linux")]
            None => Backend::Linux(None),
            _ => Backend::Portable,
        };
        Self { backend, janitor: Mutex::new(None) }
    }

    /// Whether processes are confined.
    pub fn confines(&self) -> bool {
        !self.protections().is_empty()
    }

    /// The names of the protections in force, as results record them.
    pub fn protections(&self) -> Vec<String> {
        match self.backend {
            #[cfg(target_os = "linux")]
            Backend::Linux(Some(kernel)) => kernel.protections(),
            _ => Vec::new(),
        }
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
