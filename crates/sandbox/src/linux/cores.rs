//! The host's cores.

use std::sync::{Mutex, PoisonError};

use rustix::thread::{CpuSet, sched_getaffinity, sched_getcpu, sched_setaffinity};

/// The cores that this process's matches are on, one entry a match.
static CLAIMED: Mutex<Vec<usize>> = Mutex::new(Vec::new());

/// Keeps the calling thread, and the processes that it starts, on one core until it is dropped.
///
/// A turn costs several times more when referee and bot are on different cores, and a bot's
/// threads then cannot slow other matches.
pub struct Core {
    core: usize,
    before: CpuSet,
}

impl Core {
    /// Claims a core that no other match has, if there is one; by preference the present one,
    /// which the kernel chose with other users' work in view. `None` if the host forbids it.
    pub fn claim() -> Option<Self> {
        let before = sched_getaffinity(None).ok()?;
        let present = sched_getcpu();
        let mut claimed = CLAIMED.lock().unwrap_or_else(PoisonError::into_inner);
        let allowed = (0..CpuSet::MAX_CPU).filter(|&core| before.is_set(core));
        let core =
            allowed.min_by_key(|&core| (claimed.iter().filter(|&&c| c == core).count(), core != present))?;
        claimed.push(core);
        drop(claimed);
        let (claim, mut only) = (Self { core, before }, CpuSet::new());
        only.set(core);
        sched_setaffinity(None, &only).ok().map(|()| claim)
    }
}

impl Drop for Core {
    fn drop(&mut self) {
        let _ = sched_setaffinity(None, &self.before);
        let mut claimed = CLAIMED.lock().unwrap_or_else(PoisonError::into_inner);
        if let Some(index) = claimed.iter().position(|&core| core == self.core) {
            claimed.swap_remove(index);
        }
    }
}
