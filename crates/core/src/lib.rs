//! What a game is, and how a match is recorded.
//!
//! A game implements [`Game`], a pure state machine. A [`Table`] drives one match of it, and
//! [`AnyGame`] and [`AnyTable`] are the faces through which everything else does so without
//! naming the game. A [`Replay`] is a match as it is stored.

mod bot;
mod coach;
mod course;
mod drawing;
mod encoding;
mod episode;
mod erased;
mod fork;
mod game;
mod hooks;
mod info;
mod judge;
mod outcome;
mod random;
mod replay;
mod rerun;
mod rng;
mod seat;
mod seed;
mod settings;
mod show;
mod source;
mod starter;
pub mod submission;
mod table;
pub mod text;

pub use bot::{Bot, Stock, StockBot, StockInfo, Turn};
pub use coach::{Beat, Coach, Fact, Inquiry, Moment, Review, Study, When};
pub use course::{Adapted, Candidate, Course, Exercises, Files, LAYER, Likeness, PlayAgainst, Standing};
pub use drawing::{Drawing, Shape, ShapeKind};
pub use encoding::{Encoding, Sight, Spaces};
pub use episode::{AnyEpisode, Step};
pub use erased::{AnyGame, AnyTable, Erased, Schemas};
pub use fork::{AnyFork, AnyModel};
pub use game::{Game, Illegal, Next, Occasion};
pub use hooks::{Figure, Hooks, Notation, Perft, PlayTrials, Profile, Profiler, Subject, Transcript, Trial};
pub use info::{Clock, Info, Length, Penalty, Seating};
pub use judge::refusal_words;
pub use outcome::{Outcome, Score};
pub use random::RandomPlay;
pub use replay::{Forfeit, ForfeitKind, Host, Remark, Replay, SeatRecord};
pub use rerun::{rerun, retrace};
pub use rng::Rng;
pub use seat::{Seat, Seats};
pub use seed::Seed;
pub use settings::{Kind, Setting, Settings};
pub use show::{Choice, Scene, Show, Showing, WebFiles};
pub use source::GameSource;
pub use starter::Starter;
pub use table::Table;

/// Keeps the manual's example compiling.
#[cfg(doctest)]
#[doc = include_str!("../../../docs/adding-a-game.md")]
struct AddingAGame;

/// Something a user supplied cannot be used. The text names the cause and the remedy.
#[derive(Clone, Debug, PartialEq, Eq, thiserror::Error)]
#[error("{0}")]
pub struct BadInput(pub String);

/// Makes a [`BadInput`] from a format string.
#[macro_export]
macro_rules! bad_input {
    ($($format:tt)*) => { $crate::BadInput(format!($($format)*)) };
}
