//! A match in progress.

use std::io;
use std::time::Duration;

use tiltyard_core::{AnyTable, Info, Next, Replay, Seat, SeatRecord, Seats};
use tiltyard_sandbox::{Core, Pen, Profile, Sandbox};

use super::chair::Chair;
use super::link::Link;
use super::protocol::{self, StartHead};
use super::{Fixture, Played, Unplayed};
use crate::bot::Player;

/// How long bots have, once a match is over, to write their last words to their logs.
const FAREWELL: Duration = Duration::from_millis(100);

/// One try at a match, played a step at a time. Its processes end when it is dropped.
pub struct Bout<'a> {
    fixture: &'a Fixture<'a>,
    sandbox: &'a Sandbox,
    info: &'a Info,
    table: Box<dyn AnyTable>,
    chairs: Vec<Chair>,
    /// Absent when every bot is a stock bot.
    pen: Option<Pen<'a>>,
    seat_of_process: Vec<Seat>,
    step: u64,
    _core: Option<Core>,
}

impl<'a> Bout<'a> {
    /// Starts the match with fresh processes.
    pub fn begin(fixture: &'a Fixture<'a>, sandbox: &'a Sandbox) -> Result<Self, Unplayed> {
        let has_processes = fixture.bots.iter().any(|bot| !bot.is_stock());
        let mut bout = Self {
            _core: has_processes.then(Core::claim).flatten(),
            fixture,
            sandbox,
            info: fixture.game.info(),
            table: fixture.set_table()?,
            chairs: fixture.bots.iter().map(|bot| Chair::new(&bot.name)).collect(),
            pen: has_processes.then(|| Pen::new(sandbox)).transpose()?,
            seat_of_process: Vec::new(),
            step: 0,
        };
        bout.check_rules()?;
        bout.start()?;
        Ok(bout)
    }

    /// The game as it stands.
    pub fn table(&mut self) -> &mut dyn AnyTable {
        &mut *self.table
    }

    /// The asks and tells applied so far.
    pub fn steps(&self) -> u64 {
        self.step
    }

    /// Whether this seat is asked in the next step.
    pub fn asks(&self, seat: Seat) -> bool {
        matches!(self.table.next(), Next::Ask(seats) if seats.contains(seat))
    }

    /// The game, and each seat's record so far, which still lacks its actions and result.
    pub fn so_far(&mut self) -> (&dyn AnyTable, Vec<&SeatRecord>) {
        (&*self.table, self.chairs.iter_mut().map(Chair::record).collect())
    }

    /// Plays one ask or tell. False once the match is over.
    ///
    /// A seat that is `given` an action in JSON is still asked, but this stands in place of its
    /// answer. So a person plays through a stock bot, and bots are led through a game that was rewound.
    pub fn step(&mut self, given: &[(Seat, &str)]) -> io::Result<bool> {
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
                    for (seat, action) in given.iter().filter(|(seat, _)| seats.contains(*seat)) {
                        // One that is refused, as the `null` of a skipped turn is, leaves no action.
                        let _ = self.table.answer(*seat, action);
                    }
                    seats.iter().for_each(|seat| self.chairs[seat].close_turn());
                }
            }
            self.table.advance();
            self.step += 1;
            return Ok(true);
        }
    }

    /// Keeps the processes within their limits for a moment while a person thinks, off their clocks.
    pub fn idle(&mut self) -> io::Result<()> {
        if let Some(pen) = &self.pen {
            self.chairs.iter_mut().flat_map(|chair| &mut chair.link).for_each(|link| link.forgive(pen));
        }
        self.serve().map(drop)
    }

    /// A person gives up the game.
    pub fn resign(&mut self, seat: Seat) {
        self.chairs[seat].resign(self.step);
        self.table.forfeit(Seats::one(seat));
    }

    /// Ends a match that is over.
    pub fn finish(mut self) -> io::Result<Played> {
        let standings = self.table.standings();
        self.check_rules()?;
        self.dismiss()?;
        let Self { fixture, sandbox, table, chairs, mut pen, .. } = self;
        let outcome = table.outcome();
        let peak = |chair: &Chair| Some(pen.as_ref()?.peak_memory_mb(chair.link.as_ref()?.id?));
        let peak_memory_mb = chairs.iter().map(|chair| peak(chair).unwrap_or(0)).collect();
        let seats = chairs.into_iter().zip(outcome.scores).enumerate();
        let seats =
            seats.map(|(seat, (chair, score))| chair.into_record(pen.as_mut(), table.actions(seat), score));
        let mut replay = Replay::new(self.info, fixture.options.clone(), fixture.seed, seats.collect());
        (replay.reason, replay.protections) = (outcome.reason, sandbox.protections());
        replay.clock = Some(fixture.limits.clock);
        for (bot, seat) in fixture.bots.iter().zip(&replay.seats) {
            if let Player::Program(program) = &bot.player
                && (seat.forfeit.is_some() || seat.fault_count > 0)
            {
                program.check_intact()?;
            }
        }
        Ok(Played { replay, fingerprint: table.fingerprint(), standings, peak_memory_mb })
    }

    /// A failure of the game's is the host's, whatever the bots have done.
    fn check_rules(&self) -> io::Result<()> {
        self.table.failure().map_or(Ok(()), |failure| Err(io::Error::other(failure)))
    }

    /// Starts the processes and waits until each is ready or has failed.
    fn start(&mut self) -> io::Result<()> {
        let (fixture, sandbox) = (self.fixture, self.sandbox);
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
            let (seats, seed, clock) = (fixture.bots.len(), fixture.seed, fixture.limits.clock);
            let head = StartHead {
                game: fixture.game,
                with_source: true,
                seats,
                seed,
                clock,
                params: &program.params,
            };
            protocol::write_start(link.outbox(), head, seat, &*self.table);
            link.send_and_expect_answer(pen, None)?;
            self.chairs[seat].link = Some(link);
        }
        let everyone = Seats::all(self.chairs.len());
        self.await_answers(everyone)?;
        everyone.iter().for_each(|seat| self.chairs[seat].take_greeting());
        self.settle_forfeits(everyone).map(drop)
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
    fn dismiss(&mut self) -> io::Result<()> {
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
