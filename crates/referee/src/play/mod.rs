//! Playing one match.

mod bank;
mod chair;
mod inbox;
mod link;
mod log;
mod protocol;

use std::io;
use std::time::Duration;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tiltyard_core::{AnyGame, AnyTable, BadInput, Clock, Info, Next, Replay, Seat, Seats, Seed};
use tiltyard_sandbox::{Core, Pen, Profile, Sandbox};

use self::chair::Chair;
use self::link::Link;
use crate::Bot;
use crate::bot::Player;

/// How often a match is tried when the host fails it.
const TRIES: u32 = 3;
/// How long bots have, once a match is over, to write their last words to their logs.
const FAREWELL: Duration = Duration::from_millis(100);

/// What a bot's process may use in a match.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Limits {
    /// Its CPU time.
    #[serde(flatten)]
    pub clock: Clock,
    /// Its time, working or asleep, until it says that it is ready.
    pub start_ms: u32,
    /// Its time asleep or blocked while answers are due, over the whole match.
    pub sleep_ms: u32,
    /// Its resident memory.
    pub memory_mb: u32,
}

impl Limits {
    /// A game's defaults.
    pub fn of(game: &Info) -> Self {
        Self { clock: game.clock, start_ms: 10_000, sleep_ms: 10_000, memory_mb: 512 }
    }
}

/// A match that is yet to be played.
pub struct Fixture<'a> {
    /// The game.
    pub game: &'a dyn AnyGame,
    /// Its options.
    pub options: &'a Value,
    /// The bots' limits.
    pub limits: Limits,
    /// The match seed.
    pub seed: Seed,
    /// The bots, by seat.
    pub bots: &'a [&'a Bot],
}

/// A match that has been played.
pub struct Played {
    /// Its record.
    pub replay: Replay,
    /// See [`AnyTable::fingerprint`].
    pub fingerprint: u64,
}

/// Why a match has no result. No bot is to blame.
#[derive(Debug, thiserror::Error)]
pub enum Unplayed {
    /// The bots or options do not fit the game.
    #[error(transparent)]
    BadInput(#[from] BadInput),
    /// The host failed at every try.
    #[error("{0}")]
    Host(#[from] io::Error),
}

impl Fixture<'_> {
    /// Plays the match with fresh processes.
    pub fn play(&self, sandbox: &Sandbox) -> Result<Played, Unplayed> {
        for _ in 1..TRIES {
            match self.try_once(sandbox) {
                Err(Unplayed::Host(_)) => {}
                result => return result,
            }
        }
        self.try_once(sandbox)
    }

    /// The table with its stock bots seated, or what is wrong with the fixture.
    pub fn set_table(&self) -> Result<Box<dyn AnyTable>, BadInput> {
        let names: Vec<&str> = self.bots.iter().map(|bot| bot.name_in_game(self.game.info())).collect();
        let mut table = self.game.start(self.options, &names, self.seed)?;
        for (seat, bot) in self.bots.iter().enumerate() {
            bot.check_seat(self.game.info(), seat)?;
            if let Player::Stock(stock) = &bot.player {
                table.seat_stock(seat, stock)?;
            }
        }
        Ok(table)
    }

    fn try_once(&self, sandbox: &Sandbox) -> Result<Played, Unplayed> {
        let has_processes = self.bots.iter().any(|bot| !bot.is_stock());
        let _core = has_processes.then(Core::claim);
        let mut referee = Referee {
            info: self.game.info(),
            table: self.set_table()?,
            chairs: self.bots.iter().map(|bot| Chair::new(&bot.name)).collect(),
            pen: has_processes.then(|| Pen::new(sandbox)).transpose()?,
            seat_of_process: Vec::new(),
            step: 0,
        };
        referee.start(self, sandbox)?;
        while referee.play_step()? {}
        referee.finish()?;

        let Referee { table, chairs, mut pen, .. } = referee;
        let outcome = table.outcome();
        let seats = chairs.into_iter().zip(outcome.scores).enumerate();
        let seats =
            seats.map(|(seat, (chair, score))| chair.into_record(pen.as_mut(), table.actions(seat), score));
        let mut replay = Replay::new(self.game.info(), self.options.clone(), self.seed, seats.collect());
        (replay.reason, replay.protections) = (outcome.reason, sandbox.protections());
        for (bot, seat) in self.bots.iter().zip(&replay.seats) {
            if let Player::Program(program) = &bot.player
                && (seat.forfeit.is_some() || seat.fault_count > 0)
            {
                program.check_intact()?;
            }
        }
        Ok(Played { replay, fingerprint: table.fingerprint() })
    }
}

/// One try at a match.
struct Referee<'a> {
    info: &'a Info,
    table: Box<dyn AnyTable>,
    chairs: Vec<Chair>,
    /// Absent when every bot is a stock bot.
    pen: Option<Pen<'a>>,
    seat_of_process: Vec<Seat>,
    /// The asks and tells applied so far.
    step: u64,
}

impl Referee<'_> {
    /// Starts the processes and waits until each is ready or has failed.
    fn start(&mut self, fixture: &Fixture, sandbox: &Sandbox) -> io::Result<()> {
        let Some(pen) = &mut self.pen else { return Ok(()) };
        let profile = Profile::Bot { memory_mb: fixture.limits.memory_mb };
        for (seat, bot) in fixture.bots.iter().enumerate() {
            let Player::Program(program) = &bot.player else { continue };
            let scratch = sandbox.scratch()?;
            program
                .furniture
                .place_in(scratch.path())
                .or_else(|error| program.check_intact().and(Err(error)))?;
            let mut link =
                Link::new(pen.spawn(&program.command.launch(profile), scratch), fixture.limits, self.info)?;
            if link.is_live() {
                self.seat_of_process.push(seat);
            }
            protocol::write_start(link.outbox(), fixture, seat, &*self.table, &program.params);
            link.send_and_expect_answer(pen, None)?;
            self.chairs[seat].link = Some(link);
        }
        let everyone = Seats::all(self.chairs.len());
        self.await_answers(everyone)?;
        everyone.iter().for_each(|seat| self.chairs[seat].take_greeting());
        self.settle_forfeits(everyone).map(drop)
    }

    /// Plays one ask or tell. False once the match is over.
    fn play_step(&mut self) -> io::Result<bool> {
        loop {
            match self.table.next() {
                Next::Over => return Ok(false),
                Next::Tell(seat) => self.chairs[seat].tell(seat, &mut *self.table),
                Next::Ask(seats) => {
                    self.ask(seats)?;
                    if self.settle_forfeits(seats)? {
                        // The game may now want something else.
                        continue;
                    }
                    seats.iter().for_each(|seat| self.chairs[seat].close_turn());
                }
            }
            self.table.advance();
            self.step += 1;
            return Ok(true);
        }
    }

    fn ask(&mut self, seats: Seats) -> io::Result<()> {
        let mut awaited = Seats::default();
        for seat in seats.iter() {
            if self.chairs[seat].ask(seat, &mut *self.table, self.pen.as_mut())? {
                awaited = awaited.with(seat);
            }
        }
        if !awaited.is_empty() {
            self.await_answers(awaited)?;
            awaited.iter().for_each(|seat| self.chairs[seat].take_answer(seat, &mut *self.table, self.info));
        }
        Ok(())
    }

    /// Serves every process until none of these seats owes an answer.
    fn await_answers(&mut self, seats: Seats) -> io::Result<()> {
        while seats.iter().any(|seat| self.chairs[seat].link.as_ref().is_some_and(Link::owes_answer)) {
            self.serve()?;
        }
        let Some(pen) = &mut self.pen else { return Ok(()) };
        seats
            .iter()
            .try_for_each(|seat| self.chairs[seat].link.as_mut().map_or(Ok(()), |link| link.settle(pen)))
    }

    /// Waits for something to happen, and returns the time that has passed in ticks.
    fn serve(&mut self) -> io::Result<Duration> {
        let Some(pen) = &mut self.pen else { return Ok(Duration::ZERO) };
        let (chairs, seats) = (&mut self.chairs, &self.seat_of_process);
        let passed =
            pen.wait(|id, event| chairs[seats[id]].link.iter_mut().for_each(|link| link.note(&event)))?;
        if self.step == 0 {
            chairs
                .iter_mut()
                .flat_map(|chair| &mut chair.link)
                .for_each(|link| link.start_clock_if_ready(pen));
        }
        if !passed.is_zero() {
            chairs.iter_mut().flat_map(|chair| &mut chair.link).for_each(|link| link.check_time(pen, passed));
        }
        Ok(passed)
    }

    /// Takes those of these seats that have failed out of the match; false if there are none.
    fn settle_forfeits(&mut self, seats: Seats) -> io::Result<bool> {
        let Some(pen) = &mut self.pen else { return Ok(false) };
        let mut failed = Seats::default();
        for seat in seats.iter() {
            if self.chairs[seat].forfeit_if_failed(pen, self.step)? {
                failed = failed.with(seat);
            }
        }
        self.table.forfeit(failed);
        Ok(!failed.is_empty())
    }

    /// Tells the bots the result, and ends them.
    fn finish(&mut self) -> io::Result<()> {
        let Some(pen) = &mut self.pen else { return Ok(()) };
        let outcome = self.table.outcome();
        for link in self.chairs.iter_mut().flat_map(|chair| &mut chair.link) {
            protocol::write_end(link.outbox(), &outcome);
            link.send_last(pen)?;
        }
        let mut waited = Duration::ZERO;
        while waited < FAREWELL && self.pen.as_ref().is_some_and(|pen| !pen.is_empty()) {
            waited += self.serve()?;
        }
        Ok(())
    }
}
