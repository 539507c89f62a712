//! Playing one match.

mod bank;
mod bout;
mod chair;
mod exam;
pub(crate) mod inbox;
mod link;
mod log;
pub(crate) mod protocol;
mod receipt;
pub(crate) mod rehearsal;
pub(crate) mod sketchbook;

use std::io;

use serde::{Deserialize, Serialize};
use serde_json::Value;
use tiltyard_core::{AnyGame, AnyTable, BadInput, Clock, Info, Replay, Seed};
use tiltyard_sandbox::Sandbox;

pub use self::bout::Bout;
pub use self::exam::{Blame, Exam};
use crate::Bot;
use crate::bot::Player;

/// How often a match is tried when the host fails it.
const TRIES: u32 = 3;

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

/// What a seat's bank held after each of its turns, in milliseconds.
pub fn balances_ms(clock: Clock, turn_us: &[u32]) -> impl Iterator<Item = i64> {
    let mut bank = bank::Bank::new(clock, 0);
    turn_us.iter().map(move |&used| {
        bank.charge_again(used);
        bank.balance_ms()
    })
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
    /// How well each seat stood at the end, if the match did not end in the middle of a step.
    pub standings: Option<Vec<f64>>,
    /// The most memory that each seat was seen to hold; 0 if it did too little to be looked at.
    pub peak_memory_mb: Vec<u64>,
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
        let mut bout = Bout::begin(self, sandbox)?;
        while bout.step(&[])? {}
        Ok(bout.finish()?)
    }
}
