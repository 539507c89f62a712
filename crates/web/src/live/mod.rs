//! A match that is being played, with or without a person in one seat.
//!
//! The page sets the pace: a game moves on only when it sends the person's actions. So a tab that is
//! closed or hidden pauses the game, and a slow machine slows it.

mod host;

use std::sync::mpsc::Sender;
use std::sync::{Condvar, Mutex, PoisonError};
use std::time::{Duration, Instant};

use serde::{Deserialize, Serialize};
use serde_json::{Value, json, value::RawValue};
use tiltyard_core::text::{printable, shorten};
use tiltyard_core::{AnyGame, Seat, bad_input};

pub use self::host::{Event, Host};
use crate::reel::Reel;
use crate::source::{lock, number, pack};
use crate::{Failure, Kind, Source};

/// How long the answer to an order waits for its effect. After that the page shows what there is.
const PATIENCE: Duration = Duration::from_millis(150);

/// The side of a live match that pages talk to. A [`Host`] makes it, and plays the match.
pub struct Live {
    game: &'static dyn AnyGame,
    person: Option<Seat>,
    state: Mutex<State>,
    /// Told when the host is no longer busy.
    settled: Condvar,
    orders: Sender<Order>,
}

struct State {
    reel: Reel,
    status: Status,
    last_visit: Option<Instant>,
}

#[derive(Default, Serialize)]
struct Status {
    /// How many rewinds there have been.
    take: usize,
    /// Whether the host has work in hand.
    busy: bool,
    asked: Option<Value>,
    notice: Option<String>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Order {
    /// The person's actions, for as many turns.
    Act(Vec<Box<RawValue>>),
    /// Play on from this frame.
    Rewind(usize),
    Resign,
}

/// An order, and how much of the match its sender had seen.
#[derive(Deserialize)]
struct Request {
    take: usize,
    frames: usize,
    order: Order,
}

#[derive(Serialize)]
struct Both<A, B> {
    #[serde(flatten)]
    first: A,
    #[serde(flatten)]
    second: B,
}

impl Live {
    /// Shows a line on the page, until the next order.
    pub fn announce(&self, notice: &str) {
        lock(&self.state).status.notice = Some(printable(notice).into());
    }
}

impl State {
    fn news(&self, take: usize, frames: usize) -> Vec<u8> {
        let from = if take == self.status.take { frames } else { 0 };
        pack(&Both { first: self.reel.since(from), second: &self.status })
    }
}

impl Source for Live {
    fn game(&self) -> &dyn AnyGame {
        self.game
    }

    fn kind(&self) -> Kind {
        Kind::Match
    }

    fn document(&self, path: &[&str]) -> Result<Vec<u8>, Failure> {
        let mut state = lock(&self.state);
        state.last_visit = Some(Instant::now());
        match path {
            ["match", "0"] => {
                let second = json!({ "live": true, "person": self.person, "withheld": false });
                Ok(pack(&state.reel.outline(Both { first: &state.status, second })))
            }
            ["match", "0", "since", take, frames] => Ok(state.news(number(take)?, number(frames)?)),
            ["match", "0", chunk] => state.reel.chunk(number(chunk)?),
            _ => Err(Failure::Missing),
        }
    }

    fn order(&self, json: &[u8]) -> Result<Vec<u8>, Failure> {
        self.person.ok_or(Failure::Missing)?;
        let Request { take, frames, order } = serde_json::from_slice(json)
            .map_err(|error| bad_input!("this is not an order: {}", shorten(&error.to_string(), 200)))?;
        let mut state = lock(&self.state);
        state.last_visit = Some(Instant::now());
        // Another tab may have moved first.
        let is_in_time = match order {
            Order::Act(_) => state.status.asked.is_some() && frames == state.reel.frames(),
            Order::Rewind(_) | Order::Resign => true,
        };
        if take == state.status.take && is_in_time && self.orders.send(order).is_ok() {
            state.status = Status { take, busy: true, asked: None, notice: None };
            let waited = self.settled.wait_timeout_while(state, PATIENCE, |state| state.status.busy);
            state = waited.unwrap_or_else(PoisonError::into_inner).0;
        }
        Ok(state.news(take, frames))
    }
}
