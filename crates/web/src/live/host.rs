//! The side of a live match that plays it. It stays on one thread, as the bots' processes must.

use std::collections::VecDeque;
use std::sync::atomic::{AtomicBool, Ordering};
use std::sync::mpsc::{self, Receiver};
use std::sync::{Arc, Condvar, Mutex};
use std::time::Duration;

use serde_json::{Value, json, value::RawValue};
use tiltyard_core::{AnyGame, Next, Replay, Seat};
use tiltyard_referee::{Bout, Fixture, Unplayed};
use tiltyard_sandbox::Sandbox;

use super::{Live, Order, State, Status};
use crate::reel::Reel;
use crate::source::lock;

/// How often the bots are looked after while a person thinks.
const IDLE: Duration = Duration::from_millis(100);
/// An open page asks for news every second.
const ABSENCE: Duration = Duration::from_secs(5);

/// Plays a match for its [`Live`] pages.
pub struct Host<'a> {
    live: Arc<Live>,
    fixture: &'a Fixture<'a>,
    sandbox: &'a Sandbox,
    orders: Receiver<Order>,
    /// Absent once the match is over.
    bout: Option<Bout<'a>>,
    /// Each seat's actions in the match that is over.
    history: Vec<Box<RawValue>>,
    /// The person's next actions.
    queue: VecDeque<Box<RawValue>>,
}

/// What a [`Host`] has to tell.
pub enum Event {
    /// The match is over. A person may still rewind it, and bring it to another end.
    Ended(Box<Replay>),
    /// No page has been heard from for a while, and the game waits for the person.
    Deserted,
    /// It was told to stop.
    Stopped,
}

impl<'a> Host<'a> {
    /// Starts the match. A person plays in place of the stock bot that the fixture has in their seat.
    pub fn begin(
        game: &'static dyn AnyGame,
        fixture: &'a Fixture<'a>,
        sandbox: &'a Sandbox,
        person: Option<Seat>,
    ) -> Result<Self, Unplayed> {
        let (bout, reel) = start(fixture, sandbox, person)?;
        let (sender, orders) = mpsc::channel();
        let state = State { reel, status: Status { busy: true, ..Status::default() }, last_visit: None };
        let live = Live { game, person, state: Mutex::new(state), settled: Condvar::new(), orders: sender };
        let (live, bout) = (Arc::new(live), Some(bout));
        Ok(Self { live, fixture, sandbox, orders, bout, history: Vec::new(), queue: VecDeque::new() })
    }

    /// What its pages read.
    pub fn live(&self) -> Arc<Live> {
        Arc::clone(&self.live)
    }

    /// Plays until there is something to tell. At `stop`, a person who has begun to play resigns first.
    pub fn run(&mut self, stop: &AtomicBool) -> Result<Event, Unplayed> {
        loop {
            if let Some(bout) = self.bout.take_if(|bout| bout.table().next() == Next::Over) {
                let replay = bout.finish()?.replay;
                self.history = replay.seats.iter().map(|seat| seat.actions.clone()).collect();
                lock(&self.live.state).reel.end(&replay);
                return Ok(Event::Ended(Box::new(replay)));
            }
            if stop.load(Ordering::Relaxed) {
                let seated = self.bout.as_mut().zip(self.live.person);
                if seated.is_none_or(|(bout, seat)| bout.table().turns(seat) == 0) {
                    return Ok(Event::Stopped);
                }
                self.obey(Order::Resign)?;
            } else if !self.step()? && !self.wait()? {
                return Ok(Event::Deserted);
            }
        }
    }

    /// Plays a step, unless the match is over or it is for the person to act.
    fn step(&mut self) -> Result<bool, Unplayed> {
        let Some(bout) = &mut self.bout else { return Ok(false) };
        match self.live.person.filter(|&seat| bout.asks(seat)) {
            None => bout.step(&[])?,
            Some(seat) => {
                let Some(action) = self.queue.pop_front() else { return Ok(false) };
                if let Err(why) = bout.table().answer(seat, action.get()) {
                    self.live.announce(&why);
                    self.queue.clear();
                    return Ok(false);
                }
                bout.step(&[(seat, action.get())])?
            }
        };
        film(bout, &mut lock(&self.live.state).reel);
        Ok(true)
    }

    /// Waits a moment for an order. False, once, if the page has gone in the middle of a game.
    fn wait(&mut self) -> Result<bool, Unplayed> {
        let mut state = lock(&self.live.state);
        // Orders are sent under this lock, so none can slip in between looking and saying so.
        let waiting = self.orders.try_recv().ok();
        if waiting.is_none() {
            state.status.busy = false;
            state.status.asked = self.bout.as_mut().zip(self.live.person).map(|(bout, seat)| {
                let mut legal = Vec::new();
                bout.table().write_legal(seat, &mut legal);
                json!({ "legal": serde_json::from_slice::<Value>(&legal).ok() })
            });
            self.live.settled.notify_all();
            if self.bout.is_some() && state.last_visit.take_if(|visit| visit.elapsed() > ABSENCE).is_some() {
                return Ok(false);
            }
        }
        drop(state);
        match (waiting.or_else(|| self.orders.recv_timeout(IDLE).ok()), &mut self.bout) {
            (Some(order), _) => self.obey(order)?,
            (None, Some(bout)) => bout.idle()?,
            (None, None) => {}
        }
        Ok(true)
    }

    fn obey(&mut self, order: Order) -> Result<(), Unplayed> {
        match (order, self.bout.as_mut().zip(self.live.person)) {
            (Order::Rewind(frame), _) => self.rewind(frame)?,
            (Order::Act(actions), Some(_)) => self.queue = actions.into(),
            (Order::Resign, Some((bout, seat))) => {
                bout.resign(seat);
                film(bout, &mut lock(&self.live.state).reel);
            }
            (_, None) => {}
        }
        Ok(())
    }

    /// Starts again, and leads fresh bots through the same actions as far as the frame. So each
    /// remembers just what it would have, and needs to know nothing of rewinding.
    fn rewind(&mut self, frame: usize) -> Result<(), Unplayed> {
        let Some(goal) = lock(&self.live.state).reel.step_of(frame) else { return Ok(()) };
        self.live.announce("Rewinding…");
        if let Some(mut bout) = self.bout.take() {
            self.history = (0..self.fixture.bots.len()).map(|seat| bout.table().actions(seat)).collect();
        }
        let scripts: Vec<Vec<&RawValue>> = self
            .history
            .iter()
            .map(|list| serde_json::from_str(list.get()).expect("actions are a list"))
            .collect();
        let (mut bout, mut reel) = start(self.fixture, self.sandbox, self.live.person)?;
        while bout.steps() < goal && bout.table().next() != Next::Over {
            let due = |seat: Seat| Some((seat, scripts[seat].get(bout.table().turns(seat) as usize)?.get()));
            let given: Vec<_> = (0..scripts.len()).filter_map(due).collect();
            bout.step(&given)?;
            film(&mut bout, &mut reel);
        }
        self.bout = Some(bout);
        self.queue.clear();
        let mut state = lock(&self.live.state);
        state.reel = reel;
        state.status = Status { take: state.status.take + 1, busy: true, ..Status::default() };
        Ok(())
    }
}

fn start<'a>(
    fixture: &'a Fixture<'a>,
    sandbox: &'a Sandbox,
    person: Option<Seat>,
) -> Result<(Bout<'a>, Reel), Unplayed> {
    let mut bout = Bout::begin(fixture, sandbox)?;
    person.inspect(|&seat| bout.table().show_to(seat));
    let (table, seats) = bout.so_far();
    let mut reel = Reel::new(fixture.game.info(), table, &seats, Some(fixture.limits.clock));
    film(&mut bout, &mut reel);
    Ok((bout, reel))
}

fn film(bout: &mut Bout, reel: &mut Reel) {
    let step = bout.steps();
    let (table, seats) = bout.so_far();
    reel.see(table, step, &seats);
}
