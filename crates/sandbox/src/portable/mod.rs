//! The pen for any system: `std::process`, and a thread for each pipe. It confines nothing.

#[cfg(not(target_os = "linux"))]
pub mod absent;
mod pipes;
mod process;

use std::time::{Duration, Instant};
use std::{io, thread};

use self::process::Process;
use crate::{Event, Exit, Launch, ProcessId, Scratch, SpawnError, TICK};

/// Pipes close a moment before their process can be seen to have ended.
const MOMENT: Duration = Duration::from_micros(500);

/// See [`crate::Pen`].
pub struct Pen {
    processes: Vec<Process>,
    last_tick: Instant,
}

impl Pen {
    pub fn new() -> Self {
        Self { processes: Vec::new(), last_tick: Instant::now() }
    }

    pub fn spawn(&mut self, launch: &Launch, scratch: Scratch) -> Result<ProcessId, SpawnError> {
        self.processes.push(Process::start(launch, scratch)?);
        Ok(self.processes.len() - 1)
    }

    pub fn send(&mut self, id: ProcessId, bytes: &[u8]) -> io::Result<()> {
        self.processes[id].send(bytes);
        Ok(())
    }

    pub fn close_input(&mut self, id: ProcessId) {
        self.processes[id].pipes.close_input();
    }

    pub fn wait(&mut self, mut report: impl FnMut(ProcessId, Event<'_>)) -> io::Result<Duration> {
        if !self.pass_on(&mut report) {
            let closing = self.processes.iter().any(Process::is_closing);
            thread::park_timeout(if closing {
                MOMENT
            } else {
                TICK.saturating_sub(self.last_tick.elapsed())
            });
            self.pass_on(&mut report);
        }
        let passed = self.last_tick.elapsed();
        let ticks = passed >= TICK;
        for id in 0..self.processes.len() {
            if (ticks || self.processes[id].is_closing())
                && let Some(exit) = self.processes[id].exit()?
            {
                self.end_as(id, exit, &mut report);
            }
            if ticks {
                let cpu = self.cpu(id);
                self.processes[id].watch_for_sleep(cpu);
                self.enforce_limits(id, cpu, &mut report);
            }
        }
        if !ticks {
            return Ok(Duration::ZERO);
        }
        self.last_tick += passed;
        Ok(passed.min(5 * TICK))
    }

    pub fn enforce_limits(&mut self, id: ProcessId, cpu: Duration, report: impl FnMut(ProcessId, Event<'_>)) {
        if let Some(exit) = self.processes[id].excess(cpu) {
            self.end_as(id, exit, report);
        }
    }

    pub fn cpu(&self, id: ProcessId) -> Duration {
        self.processes[id].cpu()
    }

    pub fn peak_memory_mb(&self, id: ProcessId) -> u64 {
        self.processes[id].peak_memory_mb
    }

    pub fn system_id(&self, id: ProcessId) -> u32 {
        self.processes[id].number
    }

    pub fn is_asleep(&self, id: ProcessId) -> bool {
        self.processes[id].is_asleep()
    }

    pub fn is_mute(&self, id: ProcessId) -> bool {
        self.processes[id].pipes.is_mute()
    }

    pub fn is_empty(&self) -> bool {
        self.processes.iter().all(Process::is_over)
    }

    pub fn scratch(&self, id: ProcessId) -> &Scratch {
        &self.processes[id].scratch
    }

    pub fn end(&mut self, id: ProcessId, mut report: impl FnMut(ProcessId, Event<'_>)) {
        self.processes[id].end();
        self.processes[id].pipes.drain(|event| report(id, event));
    }

    fn end_as(&mut self, id: ProcessId, exit: Exit, mut report: impl FnMut(ProcessId, Event<'_>)) {
        self.end(id, &mut report);
        report(id, Event::Ended(exit));
    }

    /// Reports what has been read, and says whether there was anything.
    fn pass_on(&mut self, report: &mut impl FnMut(ProcessId, Event<'_>)) -> bool {
        let mut any = false;
        for (id, process) in self.processes.iter_mut().enumerate() {
            any |= process.pipes.pass_on(|event| report(id, event));
        }
        any
    }
}
