//! The processes of one match or build, served by one thread.

use std::io;
use std::marker::PhantomData;
use std::time::Duration;

use crate::sandbox::Backend;
use crate::{Exit, Launch, Sandbox, Scratch, SpawnError, portable};

/// How often a [`Pen`] looks at its processes.
pub const TICK: Duration = Duration::from_millis(10);

/// A process cannot fill memory or disk without using CPU time, so one that has used less than
/// this since it was last looked at is left alone.
pub(crate) const CPU_BETWEEN_LOOKS: Duration = Duration::from_millis(4);

/// A process's place in its pen: they are numbered from 0 as they start.
pub type ProcessId = usize;

/// Something that a process did.
#[derive(Debug)]
pub enum Event<'a> {
    /// It wrote to standard output.
    Output(&'a [u8]),
    /// It wrote to standard error.
    Errors(&'a [u8]),
    /// It ended, and all that it wrote has been passed on.
    Ended(Exit),
}

/// Processes whose output is always drained and whose limits are enforced, while [`wait`](Self::wait)
/// is called. They end when it is dropped.
pub struct Pen<'a> {
    kind: Kind,
    /// Its processes are tied to the thread that started them, so a pen stays on its thread.
    not_send: PhantomData<*const &'a Sandbox>,
}

enum Kind {
    #[cfg(target_os = "linux")]
    Linux(crate::linux::Pen),
    Portable(portable::Pen),
}

/// Calls a method that both kinds have. A trait object would keep `report` from being inlined.
macro_rules! either {
    ($kind:expr, $($call:tt)+) => {
        match $kind {
            #[cfg(target_os = "linux")]
            Kind::Linux(pen) => pen.$($call)+,
            Kind::Portable(pen) => pen.$($call)+,
        }
    };
}

impl<'a> Pen<'a> {
    /// An empty pen.
    pub fn new(sandbox: &'a Sandbox) -> io::Result<Self> {
        let kind = match sandbox.backend {
            #[cfg(target_os = "linux")]
            Backend::Linux(kernel) => Kind::Linux(crate::linux::Pen::new(kernel)?),
            Backend::Portable => Kind::Portable(portable::Pen::new()),
        };
        Ok(Self { kind, not_send: PhantomData })
    }

    /// Starts a program with the scratch folder as its working directory.
    pub fn spawn(&mut self, launch: &Launch, scratch: Scratch) -> Result<ProcessId, SpawnError> {
        either!(&mut self.kind, spawn(launch, scratch))
    }

    /// Writes to a process's standard input. It never blocks, and a process that is gone is no error.
    #[inline]
    pub fn send(&mut self, id: ProcessId, bytes: &[u8]) -> io::Result<()> {
        either!(&mut self.kind, send(id, bytes))
    }

    /// Closes a process's standard input.
    pub fn close_input(&mut self, id: ProcessId) {
        either!(&mut self.kind, close_input(id))
    }

    /// Waits until something happens or a tick passes, and reports what happened.
    ///
    /// It returns the time by which the ticks have moved on: mostly none. Of a long gap only a
    /// little is counted, since the referee was stopped or starved and saw nothing.
    #[inline]
    pub fn wait(&mut self, report: impl FnMut(ProcessId, Event<'_>)) -> io::Result<Duration> {
        either!(&mut self.kind, wait(report))
    }

    /// Ends a process that is over a limit, as each tick does. `cpu` is its present CPU time; this
    /// costs next to nothing unless that has grown by some milliseconds since the last look.
    #[inline]
    pub fn enforce_limits(&mut self, id: ProcessId, cpu: Duration, report: impl FnMut(ProcessId, Event<'_>)) {
        either!(&mut self.kind, enforce_limits(id, cpu, report))
    }

    /// The CPU time that a process has used.
    #[inline]
    pub fn cpu(&self, id: ProcessId) -> Duration {
        either!(&self.kind, cpu(id))
    }

    /// The most memory that a process was seen to hold; 0 if it did too little to be looked at.
    pub fn peak_memory_mb(&self, id: ProcessId) -> u64 {
        either!(&self.kind, peak_memory_mb(id))
    }

    /// The number by which the system, and so a debugger, knows a process.
    pub fn system_id(&self, id: ProcessId) -> u32 {
        either!(&self.kind, system_id(id))
    }

    /// Whether a live process is neither running nor waiting for a core.
    pub fn is_asleep(&self, id: ProcessId) -> bool {
        either!(&self.kind, is_asleep(id))
    }

    /// Whether a process has closed its standard output.
    pub fn is_mute(&self, id: ProcessId) -> bool {
        either!(&self.kind, is_mute(id))
    }

    /// Whether every process has ended.
    pub fn is_empty(&self) -> bool {
        either!(&self.kind, is_empty())
    }

    /// A process's scratch folder, which lasts as long as the pen.
    pub fn scratch(&self, id: ProcessId) -> &Scratch {
        either!(&self.kind, scratch(id))
    }

    /// Ends a process now, and reports only what it had still written.
    pub fn end(&mut self, id: ProcessId, report: impl FnMut(ProcessId, Event<'_>)) {
        either!(&mut self.kind, end(id, report))
    }
}
