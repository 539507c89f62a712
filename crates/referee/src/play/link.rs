//! The referee's side of one bot's process: its lines, its time and how it failed.

use std::io;
use std::time::Duration;

use tiltyard_core::text::shorten;
use tiltyard_core::{Forfeit, ForfeitKind, Info};
use tiltyard_sandbox::{Event, Exit, Pen, ProcessId, Profile, SpawnError};

use super::Limits;
use super::bank::Bank;
use super::inbox::Inbox;
use super::log::Log;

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
    pub id: Option<ProcessId>,
    limits: Limits,
    pub bank: Bank,
    pub log: Log,
    /// Whether it has answered the start message, and so is on the clock.
    started: bool,
    /// The turn last asked; `None` during start-up.
    turn: Option<u32>,
    /// Messages not yet sent. A tell waits here for the next ask, which saves waking the bot.
    outbox: Vec<u8>,
    inbox: Inbox,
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
            started: false,
            turn: None,
            outbox: Vec::new(),
            inbox: Inbox::default(),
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

    /// Ends the start-up allowance as soon as the bot has answered, however long others take.
    pub fn start_clock_if_ready(&mut self, pen: &Pen) {
        if !self.started && !self.answer.is_empty() {
            self.started = true;
            self.bank.open(self.cpu(pen));
            self.asleep = Duration::ZERO;
        }
    }

    /// Charges for the wait that has just ended, and works out what went wrong in it, if anything.
    pub fn settle(&mut self, pen: &mut Pen) -> io::Result<()> {
        let Some(id) = self.id else { return Ok(()) };
        let cpu = pen.cpu(id);
        pen.enforce_limits(id, cpu, |_, event| self.note(&event));
        let lost_by = |exit: &Exit| self.answer.is_empty() || exit.is_excess();
        if self.failure.is_none() {
            self.failure = self.ended.filter(lost_by).map(|exit| self.explain(exit)).transpose()?;
        }
        if self.turn.is_some() {
            let overdraft = self.bank.overdraft(cpu).map(|why| (ForfeitKind::Timeout, why));
            self.failure = self.failure.take().or(overdraft);
            self.charged = self.bank.charge(cpu);
        }
        Ok(())
    }

    /// Lets a turn go by, to pay off debt.
    pub fn skip(&mut self, pen: &Pen) {
        self.charged = self.bank.charge(self.cpu(pen));
    }

    /// Does not charge for the time since its last turn.
    pub fn forgive(&mut self, pen: &Pen) {
        self.bank.open(self.cpu(pen));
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
        self.log.write(self.turn, self.inbox.line());
        self.inbox.clear();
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
            if self.inbox.take_from(&mut bytes) {
                self.take_line();
            } else if self.inbox.is_endless() {
                self.failure = self.inbox.failure();
            }
        }
    }

    fn take_line(&mut self) {
        let line = self.inbox.line();
        if !line.starts_with(b"{") {
            self.log.write(self.turn, line);
        } else if std::mem::take(&mut self.due) {
            self.answer.extend_from_slice(line);
        } else {
            let line = String::from_utf8_lossy(line);
            let why =
                format!("sent {} when no answer was due: send one line a turn", shorten(line.trim_end(), 80));
            self.failure = Some((ForfeitKind::Protocol, why));
        }
        self.inbox.clear();
    }

    fn time_failure(&self, pen: &Pen, id: ProcessId) -> Option<Failure> {
        let Limits { start_ms, sleep_ms, .. } = self.limits;
        let (cpu, asleep_ms) = (pen.cpu(id), self.asleep.as_millis());
        let advice = match self.inbox.line().is_empty() {
            true => "check for a sleep or a deadlock, and without a kit, for output that is not flushed",
            false => "its last line lacks a newline",
        };
        let why = if !self.started {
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
            self.bank.overdraft(cpu)
        }?;
        Some(match pen.is_mute(id) {
            true => (ForfeitKind::Protocol, "closed its standard output".to_owned()),
            false => self.inbox.failure().unwrap_or((ForfeitKind::Timeout, why)),
        })
    }

    fn explain(&self, exit: Exit) -> io::Result<Failure> {
        if let Some(failure) = self.inbox.failure() {
            return Ok(failure);
        }
        let bounds = Profile::Bot { memory_mb: self.limits.memory_mb }.bounds();
        let last_words = self.log.last_words(self.turn);
        Ok(match exit {
            Exit::Killed => return Err(io::Error::other(format!("a bot {exit}"))),
            Exit::Memory { .. } | Exit::Threads | Exit::Scratch => {
                (ForfeitKind::Memory, bounds.explain(exit))
            }
            _ if OUT_OF_MEMORY.iter().any(|sign| last_words.contains(sign)) => {
                let (kind, message) = self.out_of_memory("");
                (kind, [message.trim_end(), Forfeit::BEFORE_LOG, &last_words].concat())
            }
            Exit::Signal(_) if last_words.is_empty() && !self.started => (
                ForfeitKind::Crash,
                format!("{exit} while starting; are its global arrays within {} MB?", bounds.memory_mb),
            ),
            _ if last_words.is_empty() => (ForfeitKind::Crash, format!("{exit} without answering")),
            _ => (ForfeitKind::Crash, format!("{exit} without answering{}{last_words}", Forfeit::BEFORE_LOG)),
        })
    }
}
