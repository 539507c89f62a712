//! The trait that every game implements.

use schemars::JsonSchema;
use serde::{Serialize, de::DeserializeOwned};

use crate::{BadInput, Coach, Encoding, Hooks, Info, Outcome, Seat, Seats, Seed, Settings, Show, Stock};

/// The state of a match, and the rules that move it on.
///
/// A game never calls a bot: it says whom it asks or tells [`next`](Self::next), and is handed
/// their answers. It does no I/O, reads no clock, and draws all its chance from the seed.
pub trait Game: Clone + Send + 'static {
    /// The options as replays store them, with any file's content inside.
    type Options: Serialize + DeserializeOwned;
    /// What a seat is told once, at the start.
    type Setup: Send + Sync + Serialize + DeserializeOwned + JsonSchema;
    /// What a seat sees when it is asked or told.
    type View: Serialize + JsonSchema;
    /// A seat's answer. Its JSON is never `null`.
    type Action: Clone + PartialEq + Send + Serialize + DeserializeOwned + JsonSchema;
    /// What spectators see.
    type Frame: Serialize;
    /// What a seat may simulate from: the state without its random stream.
    type Snapshot: Serialize + DeserializeOwned;

    /// The game's description.
    const INFO: Info;
    /// The built-in bots. Every role has one named `random`.
    const STOCK: &'static [Stock<Self>];
    /// Its optional parts.
    const HOOKS: Hooks = Hooks::NONE;
    /// How the viewer shows it, if not by its text [`picture`](Self::picture).
    const SHOW: Option<Show<Self>> = None;
    /// How it is put into numbers, if it has learning environments.
    const ENCODING: Option<Encoding<Self>> = None;
    /// How `coach` finds where a match was lost, beyond what the referee saw.
    const COACH: Option<Coach<Self>> = None;

    /// Turns what the user set into options.
    fn options(settings: &Settings, occasion: Occasion) -> Result<Self::Options, BadInput>;

    /// The start of a match between bots with these names, whose number fits [`Info::seating`].
    /// The options may come from a damaged replay, so nothing in them can be trusted.
    fn new(options: &Self::Options, names: &[&str], seed: Seed) -> Result<Self, BadInput>;

    /// What happens next.
    fn next(&self) -> Next;

    /// The result, once the match is over. Before then, its scores are as if time ran out now.
    fn outcome(&self) -> Outcome;

    /// What this seat is told at the start.
    fn setup(&self, seat: Seat) -> Self::Setup;

    /// What a seat that is being asked or told sees.
    fn view(&self, seat: Seat) -> Self::View;

    /// Adds every action open to a seat that is being asked. Adding none means that its actions
    /// are free-form, and that [`vet`](Self::vet) judges them.
    fn legal(&self, _seat: Seat, _out: &mut Vec<Self::Action>) {}

    /// Judges a free-form action. What it lets through must pass again unchanged, as replays hold that.
    fn vet(&self, _seat: Seat, action: Self::Action) -> Result<Self::Action, Illegal<Self::Action>> {
        Ok(action)
    }

    /// Moves on. After an ask there is one entry for each seat asked, in order of seats: a legal
    /// action, or `None` where the seat was at fault or skipped. After a tell there are no entries.
    fn apply(&mut self, actions: &[Option<Self::Action>]);

    /// A seat forfeits, at any moment. Return true if the match goes on without it, never asking
    /// or telling it again. Otherwise the match ends there: the seat scores 0 and its rival 1.
    fn withdraw(&mut self, _seat: Seat) -> bool {
        false
    }

    /// The picture for spectators, or `None` in the middle of a step. The start and the natural
    /// end always have one.
    fn frame(&self) -> Option<Self::Frame>;

    /// The same as text. It is called only where there is a frame.
    fn picture(&self) -> String;

    /// Text to follow the last picture. The outcome may be a forfeit's.
    fn epilogue(&self, _outcome: &Outcome) -> String {
        String::new()
    }

    /// The field of play as a file that one of the game's options takes, if it has one.
    fn map(&self) -> Option<Vec<u8>> {
        None
    }

    /// The state as a seat that is being asked may simulate it, or `None` in a game without forks.
    fn snapshot(&self, seat: Seat) -> Option<Self::Snapshot>;

    /// A game that goes on from a snapshot, with chance of its own.
    fn restore(setup: &Self::Setup, snapshot: &Self::Snapshot, seed: Seed) -> Result<Self, BadInput>;

    /// Replaces the chance still to come, so that copies of a fork do not all toss the same coins.
    fn reseed(&mut self, _seed: Seed) {}
}

/// What a game wants next.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Next {
    /// An action from each of these seats, chosen without sight of the others'.
    Ask(Seats),
    /// To show this seat its view, with no answer.
    Tell(Seat),
    /// Nothing: the match has ended.
    Over,
}

/// Why options are wanted; defaults may differ.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Occasion {
    /// A match on its own.
    Match,
    /// Many matches, which should differ even between bots that use no chance.
    Tournament,
}

/// An action that breaks the rules.
#[derive(Clone, Debug, PartialEq)]
pub struct Illegal<A> {
    /// What is wrong, for the bot's author.
    pub why: String,
    /// The part of it that still takes effect, if any.
    pub salvaged: Option<A>,
}
