//! What only some games have. Commands reach these without naming the game.

use serde::Serialize;
use serde_json::Value;

use crate::{BadInput, Course, Replay, Seat, Seed, Settings, Starter};

/// A game's optional parts.
#[derive(Clone, Copy, Debug)]
pub struct Hooks {
    /// The notation in which its players exchange records.
    pub notation: Option<Notation>,
    /// The move counter that checks its move generator.
    pub perft: Option<Perft>,
    /// The way to measure how a bot behaves.
    pub profiler: Option<Profiler>,
    /// The API of the course that set it.
    pub course: Option<Course>,
    /// The bots that `new` copies, from [`starters!`](crate::starters).
    pub starters: &'static [Starter],
}

impl Hooks {
    /// No optional part.
    pub const NONE: Self = Self { notation: None, perft: None, profiler: None, course: None, starters: &[] };
}

/// Counts the move sequences of a given length from the position that the settings describe.
pub type Perft = fn(settings: &Settings, depth: u32) -> Result<u64, BadInput>;

/// A text format for records of a game.
#[derive(Clone, Copy, Debug)]
pub struct Notation {
    /// The format's file extension.
    pub extension: &'static str,
    /// Writes out a match that is known to verify.
    pub write: fn(replay: &Replay) -> Result<String, BadInput>,
    /// Plays through every game in a file.
    pub read: fn(text: &str, settings: &Settings) -> Result<Vec<Transcript>, BadInput>,
}

/// A game read from a [`Notation`].
#[derive(Clone, Debug, Serialize)]
pub struct Transcript {
    /// The moves that could be played.
    pub plies: u32,
    /// The last position reached.
    pub fen: String,
    /// Why the rest could not be played.
    pub error: Option<String>,
    /// The moves that could be played, as a match, unless even the start could not be read.
    #[serde(skip)]
    pub replay: Option<Replay>,
}

/// Measures a bot, by having `play` put it through trials. `play` returns one replay for each
/// trial, in order; it fails if the bot forfeits one.
pub type Profiler = fn(subject: &Subject, play: PlayTrials) -> Result<Profile, BadInput>;

/// See [`Profiler`].
pub type PlayTrials<'a> = &'a dyn Fn(&[Trial]) -> Result<Vec<Replay>, BadInput>;

/// The bot that a [`Profiler`] measures, and how.
#[derive(Clone, Debug)]
pub struct Subject<'a> {
    /// The seat of the role that it plays.
    pub seat: Seat,
    /// Its name, if it is a stock bot.
    pub stock: Option<&'a str>,
    /// The game's options as the user set them.
    pub settings: &'a Settings,
    /// The real games to play against each reference opponent.
    pub games: u32,
    /// How many trials each figure is the mean of.
    pub trials: u32,
    /// The source of the trials' seeds.
    pub seed: Seed,
}

impl Subject<'_> {
    /// The usual number of trials.
    pub const TRIALS: u32 = 20;
}

/// One match for the [`Subject`].
#[derive(Clone, Debug)]
pub struct Trial {
    /// The game's options.
    pub options: Value,
    /// The match seed, from which the bot's own is derived.
    pub seed: Seed,
    /// The stock bot in the other seat.
    pub rival: &'static str,
}

/// How a bot behaves.
#[derive(Clone, Debug)]
pub struct Profile {
    /// The kind of behaviour, in lower case with hyphens.
    pub class: &'static str,
    /// What was measured.
    pub figures: Vec<Figure>,
    /// What the figures say of this bot, in a sentence or two.
    pub meaning: String,
}

/// One measurement in a [`Profile`].
#[derive(Clone, Debug)]
pub struct Figure {
    /// Its key in JSON.
    pub name: &'static str,
    /// `None` where it cannot be measured.
    pub value: Option<f64>,
    /// What it measures, in a line.
    pub about: &'static str,
}
