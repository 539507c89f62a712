//! Leading a bot through one seat of a stored match, unconfined and off the clock, for a debugger.

use std::io;
use std::net::{Ipv4Addr, TcpListener};
use std::time::Duration;

use serde_json::{Value, json};
use tiltyard_core::{AnyGame, AnyTable, Clock, Next, Replay, Seat, bad_input, retrace};
use tiltyard_sandbox::{Event, Pen, Profile, Sandbox};

use super::link::Link;
use super::protocol::{self, Answer, StartHead, TurnHead};
use super::{Limits, Unplayed, balances_ms};
use crate::bot::Player;
use crate::{Bot, Language};

const PATIENCE: Duration = Duration::from_secs(3);
const UNLIMITED: Limits = Limits {
    clock: Clock { turn_ms: u32::MAX, bank_ms: u32::MAX },
    start_ms: u32::MAX,
    sleep_ms: u32::MAX,
    memory_mb: 8192,
};

/// A bot in the place of one that played a match. Whatever it answers, the match goes on as it did.
pub struct Rehearsal<'a> {
    /// The match's game.
    pub game: &'a dyn AnyGame,
    /// The match.
    pub replay: &'a Replay,
    /// The seat whose messages the bot gets.
    pub seat: Seat,
    /// The bot, which is a program.
    pub bot: &'a Bot,
    /// The last turn that it is asked.
    pub turn: u32,
    /// Whether to stop there for a debugger.
    pub debug: bool,
    /// Whether a game in Python may run in the bot's process, which is unconfined, for its forks.
    pub trusts_game: bool,
}

/// The person at the debugger.
pub trait Console {
    /// Shows what the bot printed at the last turn, or at a breakpoint.
    fn show(&mut self, printed: &[u8]);

    /// Says that an earlier turn, or start-up, is taking long. What the bot prints there is then shown.
    fn note_delay(&mut self, turn: Option<u32>);

    /// A line for Python's debugger, or `None` at the end of the input.
    fn read_line(&mut self) -> Option<String>;

    /// Waits while another debugger is attached to this process; for Java, at this port.
    fn await_debugger(&mut self, process: u32, port: Option<u16>);
}

/// What a bot made of one turn.
#[derive(Clone, Debug, Default)]
pub struct Reply {
    /// The turn, or `None` for start-up.
    pub turn: Option<u32>,
    /// Its action as a replay would hold it, or `null`.
    pub action: Value,
    /// The same, in the match.
    pub stored: Value,
    /// Its note.
    pub note: Option<String>,
    /// Its exception, or what is wrong with its action, or how it ended.
    pub trouble: Option<String>,
}

/// Where a bot departs from the match.
#[derive(Clone, Debug)]
pub struct Difference {
    /// The first such turn.
    pub first: Reply,
    /// How many there are.
    pub turns: usize,
}

/// The result of a [`Rehearsal`].
#[derive(Clone, Debug, Default)]
pub struct Rehearsed {
    /// The turn that was wanted, unless the bot ended sooner.
    pub last: Reply,
    /// How its actions differ from the match's, if they do.
    pub difference: Option<Difference>,
}

/// The bot's process, and how far it has come.
struct Stage<'a> {
    rehearsal: &'a Rehearsal<'a>,
    console: &'a mut dyn Console,
    pen: Pen<'a>,
    link: Link,
    port: Option<u16>,
    wants_snapshots: bool,
    /// What it has printed at this turn, while it is not known whether that is to be shown.
    held: Vec<u8>,
    so_far: Rehearsed,
}

impl Rehearsal<'_> {
    /// Runs the bot as far as the turn.
    pub fn run(&self, console: &mut dyn Console) -> Result<Rehearsed, Unplayed> {
        let sandbox = Sandbox::off();
        let (record, info) = (&self.replay.seats[self.seat], self.game.info());
        let stored: Vec<Value> = serde_json::from_str(record.actions.get()).unwrap_or_default();
        let clock = self.replay.clock.unwrap_or(info.clock);
        let balances: Vec<i64> = balances_ms(clock, &record.turn_us).collect();
        let mut stage = Stage::open(self, &sandbox, console)?;

        let (mut next, mut started, mut outcome) = (0, false, Ok(()));
        let mut cue = |table: &mut dyn AnyTable, forfeiting: bool| {
            if !std::mem::replace(&mut started, true) {
                stage.start(table, clock)?;
            }
            match table.next() {
                _ if next > self.turn || !stage.link.is_live() => {}
                Next::Tell(seat) if seat == self.seat && !forfeiting => {
                    protocol::write_tell(stage.link.outbox(), seat, table);
                }
                // After another seat's forfeit, the same ask is seen again.
                Next::Ask(seats) if seats.contains(self.seat) && table.turns(self.seat) == next => {
                    if record.skipped.binary_search(&next).is_err() {
                        let balance = (next as usize).checked_sub(1).and_then(|last| balances.get(last));
                        let clock_ms = balance.copied().unwrap_or(clock.bank_ms.into());
                        stage.ask(
                            table,
                            next,
                            clock_ms,
                            stored.get(next as usize).cloned().unwrap_or_default(),
                        )?;
                    }
                    next += 1;
                }
                _ => {}
            }
            io::Result::Ok(())
        };
        retrace(self.game, self.replay, |table, forfeiting| {
            if outcome.is_ok() {
                outcome = cue(table, forfeiting);
            }
        })?;
        Ok(outcome.map(|()| stage.so_far)?)
    }
}

impl<'a> Stage<'a> {
    fn open(
        rehearsal: &'a Rehearsal,
        sandbox: &'a Sandbox,
        console: &'a mut dyn Console,
    ) -> Result<Self, Unplayed> {
        let Player::Program(program) = &rehearsal.bot.player else {
            return Err(bad_input!("a stock bot has no process to debug: name a file or a folder").into());
        };
        let mut launch = program.command.launch(Profile::Bot { memory_mb: UNLIMITED.memory_mb });
        launch.env.retain(|(key, _)| *key != "PYTHONBREAKPOINT");
        launch.env.push(("PYTHONBREAKPOINT", "tiltyard._debug.stop_here".into()));
        let mut port = None;
        if rehearsal.debug && program.language == Some(Language::Java) {
            let free = *port.insert(TcpListener::bind((Ipv4Addr::LOCALHOST, 0))?.local_addr()?.port());
            let agent = "-agentlib:jdwp=transport=dt_socket,server=y,suspend=n,quiet=y";
            launch.args.insert(0, format!("{agent},address=127.0.0.1:{free}").into());
        }
        let (mut pen, scratch) = (Pen::new(sandbox)?, sandbox.scratch()?);
        program.furniture.place_in(scratch.path())?;
        let link = Link::new(pen.spawn(&launch, scratch), UNLIMITED, rehearsal.game.info())?;
        let so_far = Rehearsed::default();
        Ok(Self { rehearsal, console, pen, link, port, wants_snapshots: false, held: Vec::new(), so_far })
    }

    fn start(&mut self, table: &dyn AnyTable, clock: Clock) -> io::Result<()> {
        let Rehearsal { game, replay, seat, bot, trusts_game, .. } = *self.rehearsal;
        let Player::Program(program) = &bot.player else { return Ok(()) };
        let (seats, seed, params) = (replay.seats.len(), replay.seed, &program.params);
        let head = StartHead { game, with_source: trusts_game, seats, seed, clock, params };
        protocol::write_start(self.link.outbox(), head, seat, table);
        let line = self.exchange(None)?;
        match Answer::parse(&line) {
            Ok(answer) if answer.ready => self.wants_snapshots = answer.fork,
            answer => {
                let why = answer.map_or_else(Some, |answer| answer.fault());
                let why =
                    self.failure().or(why).unwrap_or_else(|| "it did not say that it is ready".to_owned());
                self.link.failure = Some((tiltyard_core::ForfeitKind::Crash, why.clone()));
                self.so_far.last.trouble = Some(why);
            }
        }
        Ok(())
    }

    fn ask(&mut self, table: &mut dyn AnyTable, number: u32, clock_ms: i64, stored: Value) -> io::Result<()> {
        let Rehearsal { seat, bot, turn, debug, .. } = *self.rehearsal;
        if debug && number == turn {
            // Kits get ready for it, and other bots ignore it.
            self.link.outbox().extend(b"{\"type\":\"debug\"}\n");
            if let Some(id) = self.link.id.filter(|_| bot.language() != Some(Language::Python)) {
                self.pen.send(id, &std::mem::take(self.link.outbox()))?;
                self.console.await_debugger(self.pen.system_id(id), self.port);
            }
        }
        let head = TurnHead { number, clock_ms, with_snapshot: self.wants_snapshots };
        protocol::write_turn(self.link.outbox(), head, seat, table);
        let line = self.exchange(Some(number))?;

        let mut reply = Reply { turn: Some(number), stored, ..Reply::default() };
        match Answer::parse(&line) {
            Ok(answer) => {
                let (action, why) = match answer.action.map(|action| table.as_stored(seat, action.get())) {
                    Some(Ok(action)) => (Some(action), None),
                    Some(Err(illegal)) => (illegal.salvaged, Some(illegal.why)),
                    None => (None, answer.fault().or(answer.illegal())),
                };
                reply.action =
                    action.and_then(|action| serde_json::from_str(&action).ok()).unwrap_or_default();
                (reply.note, reply.trouble) = (answer.note(), why);
            }
            Err(why) => reply.trouble = self.failure().or(Some(why)),
        }
        if reply.action != reply.stored {
            self.so_far
                .difference
                .get_or_insert_with(|| Difference { first: reply.clone(), turns: 0 })
                .turns += 1;
        }
        self.so_far.last = reply;
        Ok(())
    }

    /// Sends what is in the outbox, and serves the bot's debugger until the answer comes.
    fn exchange(&mut self, turn: Option<u32>) -> io::Result<String> {
        let (mut is_shown, mut waited) = (turn == Some(self.rehearsal.turn), Duration::ZERO);
        self.held.clear();
        loop {
            self.link.send_and_expect_answer(&mut self.pen, turn)?;
            while self.link.owes_answer() {
                if waited > PATIENCE && !std::mem::replace(&mut is_shown, true) {
                    self.console.note_delay(turn);
                    self.console.show(&std::mem::take(&mut self.held));
                }
                waited += self.pen.wait(|_, event| {
                    self.link.note(&event);
                    match event {
                        Event::Errors(bytes) if is_shown => self.console.show(bytes),
                        Event::Errors(bytes) if self.held.len() < 1 << 20 => self.held.extend(bytes),
                        _ => {}
                    }
                })?;
            }
            self.link.settle(&mut self.pen)?;
            let line = String::from_utf8_lossy(&self.link.answer).into_owned();
            if !Answer::parse(&line).is_ok_and(|answer| answer.prompt) {
                return Ok(line);
            }
            is_shown = true;
            self.console.show(&std::mem::take(&mut self.held));
            let typed = json!({"type": "typed", "line": self.console.read_line()});
            self.link.outbox().extend(format!("{typed}\n").bytes());
        }
    }

    fn failure(&self) -> Option<String> {
        self.link.failure.as_ref().map(|(_, message)| message.clone())
    }
}
