//! The referee's side of one bot's process: its lines, its time and how it failed.

use std::io;
use std::time::Duration;

use tiltyard_core::text::shorten;
use tiltyard_core::{ForfeitKind, Info};
use tiltyard_sandbox::{Event, Exit, Pen, ProcessId, Profile, SpawnError};

use super::Limits;
use super::bank::Bank;
use super::log::Log;

const LONGEST_LINE: usize = 1 << 20;

/// What runtimes print when an allocation fails.
const OUT_OF_MEMORY: [&str; 6] = [
    "MemoryError",
    "std::bad_alloc",
    "out of memory",
    "Out of memory",
    "memory allocation of",
    "Cannot allocate memory",
];

pub type Failure = (ForfeitKind, String);

pub struct Link {
    /// `None` if the program could not be started.
    id: Option<ProcessId>,
    limits: Limits,
    pub bank: Bank,
    pub log: Log,
    /// The turn last asked; `None` during start-up.
    turn: Option<u32>,
    /// Messages not yet sent. A tell waits here for the next ask, which saves waking the bot.
    outbox: Vec<u8>,
    /// The line being received.
    line: Vec<u8>,
    due: bool,
    /// The answer to the last message, or nothing.
    pub answer: Vec<u8>,
    /// The CPU time charged for it, in microseconds.
    pub charged: u32,
    asleep: Duration,
    ended: Option<Exit>,
    /// A failure off its turn waits here until it is next asked, so that timing decides nothing.
    pub failure: Option<Failure>,
}

impl Link {
    pub fn new(spawned: Result<ProcessId, SpawnError>, limits: Limits, game: &Info) -> io::Result<Self> {
        let (id, failure) = match spawned {
            Ok(id) => (Some(id), None),
            Err(SpawnError::Host(error)) => {
                return Err(io::Error::other(format!("cannot start a bot: {error}")));
            }
            Err(SpawnError::Program(error)) => {
                let remedy =
                    "it must be built for this machine, or begin with #! and an installed interpreter";
                (None, Some((ForfeitKind::Crash, format!("could not be started ({error}): {remedy}"))))
            }
        };
        Ok(Self {
            id,
            limits,
            bank: Bank::new(limits.clock, game.debt_ms),
            log: Log::default(),
            turn: None,
            outbox: Vec::new(),
            line: Vec::new(),
            due: false,
            answer: Vec::new(),
            charged: 0,
            asleep: Duration::ZERO,
            ended: None,
            failure,
        })
    }

    pub fn is_live(&self) -> bool {
        self.failure.is_none() && self.ended.is_none()
    }

    pub fn owes_answer(&self) -> bool {
        self.due && self.is_live()
    }

    pub fn outbox(&mut self) -> &mut Vec<u8> {
        &mut self.outbox
    }

    pub fn send_and_expect_answer(&mut self, pen: &mut Pen, turn: Option<u32>) -> io::Result<()> {
        if self.is_live() {
            self.turn = turn;
        }
        self.due = true;
        self.answer.clear();
        self.send(pen)
    }

    pub fn send_last(&mut self, pen: &mut Pen) -> io::Result<()> {
        self.send(pen)?;
        match self.id {
            Some(id) if self.is_live() => pen.close_input(id),
            _ => self.end(pen),
        }
        Ok(())
    }

    /// Takes in something that the process did.
    pub fn note(&mut self, event: &Event) {
        match *event {
            Event::Errors(bytes) => self.log.write(self.turn, bytes),
            Event::Output(bytes) => self.receive(bytes),
            Event::Ended(exit) => self.ended = Some(exit),
        }
    }

    /// Ends a process that is out of time, after `passed` more of it has gone by.
    pub fn check_time(&mut self, pen: &mut Pen, passed: Duration) {
        let Some(id) = self.id.filter(|_| self.ended.is_none()) else { return };
        // One look stands for the whole tick. The ticks take no notice of turns, so this is unbiased.
        if self.owes_answer() && pen.is_asleep(id) {
            self.asleep += passed;
        }
        if self.failure.is_none() {
            self.failure = self.time_failure(pen, id);
        }
        if self.failure.is_some() {
            self.end(pen);
        }
    }

    /// Charges for the wait that has just ended, and works out why there is no answer if there is none.
    pub fn settle(&mut self, pen: &Pen) -> io::Result<()> {
        let Some(id) = self.id else { return Ok(()) };
        let cpu = pen.cpu(id);
        if self.answer.is_empty()
            && self.failure.is_none()
            && let Some(exit) = self.ended
        {
            self.failure = Some(self.explain(exit)?);
        }
        if self.turn.is_none() {
            self.bank.open(cpu);
            self.asleep = Duration::ZERO;
            return Ok(());
        }
        if self.failure.is_none() {
            self.failure = self.bank.overdraft(cpu).map(|why| (ForfeitKind::Timeout, why));
        }
        self.charged = self.bank.charge(cpu);
        Ok(())
    }

    /// Lets a turn go by, to pay off debt.
    pub fn skip(&mut self, pen: &Pen) {
        self.charged = self.bank.charge(self.cpu(pen));
    }

    pub fn cpu(&self, pen: &Pen) -> Duration {
        self.id.map_or(Duration::ZERO, |id| pen.cpu(id))
    }

    /// An error if the process may have failed for want of disk.
    pub fn check_disk(&self, pen: &Pen) -> io::Result<()> {
        match self.id.map(|id| pen.scratch(id)) {
            Some(scratch) if scratch.is_on_full_disk() => Err(io::Error::other(
                "the disk that holds the bots' scratch folders is full: make room, or set TMPDIR to another folder",
            )),
            _ => Ok(()),
        }
    }

    pub fn end(&mut self, pen: &mut Pen) {
        if let Some(id) = self.id {
            pen.end(id, |_, event| self.note(&event));
        }
        let unfinished = std::mem::take(&mut self.line);
        self.log.write(self.turn, &unfinished);
    }

    pub fn out_of_memory(&self, detail: &str) -> Failure {
        (
            ForfeitKind::Memory,
            format!("ran out of memory ({} MB is allowed)\n{detail}", self.limits.memory_mb),
        )
    }

    fn send(&mut self, pen: &mut Pen) -> io::Result<()> {
        let sent = self.id.map_or(Ok(()), |id| pen.send(id, &self.outbox));
        self.outbox.clear();
        sent
    }

    fn receive(&mut self, mut bytes: &[u8]) {
        while !bytes.is_empty() && self.failure.is_none() {
            let length = memchr::memchr(b'\n', bytes).map_or(bytes.len(), |end| end + 1);
            self.line.extend_from_slice(&bytes[..length]);
            bytes = &bytes[length..];
            if self.line.len() > LONGEST_LINE {
                let why =
                    format!("sent a line of over {} MB: end each line with a newline", LONGEST_LINE >> 20);
                self.failure = Some((ForfeitKind::Protocol, why));
            } else if self.line.ends_with(b"\n") {
                self.take_line();
            }
        }
    }

    fn take_line(&mut self) {
        if !self.line.starts_with(b"{") {
            self.log.write(self.turn, &self.line);
        } else if std::mem::take(&mut self.due) {
            std::mem::swap(&mut self.answer, &mut self.line);
        } else {
            let line = String::from_utf8_lossy(&self.line);
            let why =
                format!("sent {} when no answer was due: send one line a turn", shorten(line.trim_end(), 80));
            self.failure = Some((ForfeitKind::Protocol, why));
        }
        self.line.clear();
    }

    fn time_failure(&self, pen: &Pen, id: ProcessId) -> Option<Failure> {
        let Limits { start_ms, sleep_ms, .. } = self.limits;
        let (cpu, asleep_ms) = (pen.cpu(id), self.asleep.as_millis());
        let advice = match self.line.is_empty() {
            true => "a bot that does not use a kit must flush its output",
            false => "its last line lacks a newline",
        };
        let why = if self.turn.is_none() && self.answer.is_empty() {
            let used_ms = cpu.as_millis() + asleep_ms;
            let late = used_ms > start_ms.into();
            late.then(|| match asleep_ms > cpu.as_millis() {
                true => format!("was not ready after {used_ms} ms, mostly asleep, where {start_ms} ms is allowed; {advice}"),
                false => format!("was not ready after {used_ms} ms where {start_ms} ms is allowed"),
            })
        } else if asleep_ms > sleep_ms.into() {
            let how = "slept or was blocked for";
            Some(format!(
                "{how} {asleep_ms} ms while its answers were due, where {sleep_ms} ms a match is allowed; {advice}"
            ))
        } else {
            self.turn.and_then(|_| self.bank.overdraft(cpu))
        }?;
        Some(match pen.is_mute(id) {
            true => (ForfeitKind::Protocol, "closed its standard output".to_owned()),
            false => (ForfeitKind::Timeout, why),
        })
    }

    fn explain(&self, exit: Exit) -> io::Result<Failure> {
        let bounds = Profile::Bot { memory_mb: self.limits.memory_mb }.bounds();
        let last_words = self.log.last_words(self.turn);
        let resource = |allowed: String| (ForfeitKind::Memory, format!("{exit} where {allowed} allowed"));
        Ok(match exit {
            Exit::Killed => return Err(io::Error::other(format!("a bot {exit}"))),
            Exit::Memory { .. } => resource(format!("{} MB is", bounds.memory_mb)),
            Exit::Threads => resource(format!("{} are", bounds.threads)),
            Exit::Scratch => {
                let (all, one, files) = (bounds.scratch_mb, bounds.file_mb, bounds.scratch_entries);
                resource(format!("{all} MB in {files} files of up to {one} MB are"))
            }
            _ if OUT_OF_MEMORY.iter().any(|sign| last_words.contains(sign)) => {
                self.out_of_memory(&last_words)
            }
            _ if last_words.is_empty() => (ForfeitKind::Crash, format!("{exit} without answering")),
            _ => (ForfeitKind::Crash, format!("{exit} without answering; its log ends:\n{last_words}")),
        })
    }
}
