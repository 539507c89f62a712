//! A game's process, and the lines that pass to and from it.

use std::time::Duration;

use serde::Deserialize;
use serde::de::DeserializeOwned;
use tiltyard_core::text::shorten;
use tiltyard_sandbox::{Event, Exit, Launch, Pen, ProcessId, Sandbox, SpawnError};

use crate::{Failure, Rule};

/// The time, working or asleep, that one request may take. Waiting for a core does not count.
const PATIENCE: Duration = Duration::from_secs(5);
const LONGEST_REPLY: usize = 1 << 20;
const LONGEST_PRINT: usize = 1000;
/// On standard error, this begins a line that says where the game is.
const WHEREABOUTS: char = '\x1e';

/// The means to start a game's processes.
#[derive(Clone)]
pub struct Runner {
    /// Where they run.
    pub sandbox: &'static Sandbox,
    /// Starts [`Self::MODULE`].
    pub launch: Launch,
    /// Takes each line that a game prints.
    pub print: fn(&str),
}

impl Runner {
    /// The module of the Python kit that serves a game.
    pub const MODULE: &str = "game._host";
    /// What a game's process may hold.
    pub const MEMORY_MB: u32 = 512;
}

pub struct Process {
    pen: Pen<'static>,
    id: ProcessId,
    reply: Vec<u8>,
    printed: Printed,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Reply<T> {
    Ok(T),
    Failed(Failure),
}

impl Process {
    pub fn start(runner: &Runner) -> Result<Self, Failure> {
        let mut pen = Pen::new(runner.sandbox).map_err(cannot_run)?;
        let scratch = runner.sandbox.scratch().map_err(cannot_run)?;
        let id = pen
            .spawn(&runner.launch, scratch)
            .map_err(|(SpawnError::Program(error) | SpawnError::Host(error))| cannot_run(error))?;
        let printed =
            Printed { print: runner.print, line: Vec::new(), last: String::new(), whereabouts: None };
        Ok(Self { pen, id, reply: Vec::new(), printed })
    }

    /// Sends a request, which is a line of JSON without its end, and waits for the reply.
    pub fn call<T: DeserializeOwned>(&mut self, mut request: String) -> Result<T, Failure> {
        request.push('\n');
        self.pen.send(self.id, request.as_bytes()).map_err(cannot_run)?;
        self.await_reply()?;
        match serde_json::from_slice(&self.reply) {
            Ok(Reply::Ok(answer)) => Ok(answer),
            Ok(Reply::Failed(Failure { rule, text })) => Err(rule.broken(shorten(&text, 6000))),
            Err(error) => Err(Rule::Output.broken(format_args!(
                "what it gave makes no sense ({})",
                shorten(error.to_string().split(" at line ").next().unwrap_or_default(), 200)
            ))),
        }
    }

    /// The last reply, as it came.
    pub fn last_reply(&self) -> &[u8] {
        &self.reply
    }

    fn await_reply(&mut self) -> Result<(), Failure> {
        let Self { pen, id, reply, printed } = self;
        reply.clear();
        printed.whereabouts = None;
        // The clock is first read at a tick, which most requests never see.
        let (mut ended, mut first_cpu, mut asleep) = (None, None, Duration::ZERO);
        loop {
            let passed = pen.wait(|_, event| match event {
                Event::Output(bytes) => reply.extend_from_slice(bytes),
                Event::Errors(bytes) => printed.take(bytes),
                Event::Ended(exit) => ended = Some(exit),
            });
            let passed = passed.map_err(cannot_run)?;
            if reply.len() > LONGEST_REPLY {
                let most = LONGEST_REPLY >> 20;
                let what = "the views and actions of one step, or one picture,";
                return Err(
                    Rule::Output.broken(format_args!("{what} came to over {most} MB: make them smaller"))
                );
            } else if reply.ends_with(b"\n") {
                return Ok(());
            } else if let Some(exit) = ended {
                return Err(printed.explain_exit(exit));
            } else if !passed.is_zero() {
                let cpu = pen.cpu(*id);
                asleep += if pen.is_asleep(*id) { passed } else { Duration::ZERO };
                if cpu.saturating_sub(*first_cpu.get_or_insert(cpu)) + asleep > PATIENCE {
                    let why = format!("it was still at work after {} s", PATIENCE.as_secs());
                    return Err(
                        Rule::Ends.broken(printed.at(&format!("{why}: look for a loop that never ends")))
                    );
                }
            }
        }
    }
}

fn cannot_run(error: std::io::Error) -> Failure {
    Rule::Host.broken(format_args!("its process cannot be run ({error})"))
}

/// What the process writes to standard error.
struct Printed {
    print: fn(&str),
    line: Vec<u8>,
    last: String,
    /// Where it was last seen during the request at hand.
    whereabouts: Option<String>,
}

impl Printed {
    fn take(&mut self, bytes: &[u8]) {
        for piece in bytes.split_inclusive(|&byte| byte == b'\n') {
            self.line.extend(piece.iter().take(LONGEST_PRINT - self.line.len()));
            if piece.ends_with(b"\n") {
                let line = String::from_utf8_lossy(&self.line).trim_end().to_owned();
                self.line.clear();
                match line.split_once(WHEREABOUTS) {
                    Some((_, place)) => self.whereabouts = Some(place.to_owned()),
                    None => {
                        (self.print)(&line);
                        self.last = line;
                    }
                }
            }
        }
    }

    fn at(&self, what: &str) -> String {
        self.whereabouts.as_ref().map_or(what.to_owned(), |place| format!("{place}: {what}"))
    }

    fn explain_exit(&self, exit: Exit) -> Failure {
        let rule = if exit == Exit::Killed { Rule::Host } else { Rule::Runs };
        let more = match exit {
            Exit::Memory { .. } => format!(", where {} MB is allowed", Runner::MEMORY_MB),
            _ if self.last.is_empty() => String::new(),
            _ => format!(", and last printed: {}", self.last),
        };
        rule.broken(self.at(&format!("its process {exit}{more}")))
    }
}
