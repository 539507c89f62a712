//! The API of the course that a game comes from, so that bots written for it run unchanged.

use std::collections::BTreeMap;
use std::path::PathBuf;

use serde_json::Value;

use crate::{BadInput, Clock, Replay, Seed};

/// A submission's files, by relative path. Source is UTF-8, unless it declares another encoding.
pub type Files = BTreeMap<PathBuf, Vec<u8>>;

/// The folder for a course's layer. It is not put in the bot's working directory, and the kits
/// leave its frames out of traces.
pub const LAYER: &str = ".course";

/// A way to turn a submission for a course into an ordinary bot of its language's kit.
///
/// It only reads and rewrites text, outside the sandbox, so its work must be linear in that text.
#[derive(Clone, Copy, Debug)]
pub struct Course {
    /// What messages call it: "the ECE141 API".
    pub name: &'static str,
    /// The endings of its source files.
    pub endings: &'static [&'static str],
    /// The stems of the files that the course hands out and that are no bots, in lower case.
    pub framework: &'static [&'static str],
    /// The options, as `key=value`, that its bots expect.
    pub settings: &'static [&'static str],
    /// The clock that they expect.
    pub clock: Option<Clock>,
    /// Lists the classes that could be the bot.
    pub find: fn(files: &Files) -> Vec<Candidate>,
    /// Makes a bot of one of them, or tells its author why it cannot be.
    pub adapt: fn(files: &Files, bot: &Candidate) -> Result<Adapted, String>,
    /// The stock bots that the course has students write for themselves.
    pub exercises: Option<Exercises>,
}

/// A class that could be the bot.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Candidate {
    /// Its name.
    pub class: String,
    /// The file that defines it.
    pub file: PathBuf,
    /// How likely it is to be meant.
    pub standing: Standing,
}

/// Of several classes, the one of highest standing is the bot.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord)]
pub enum Standing {
    /// One that the whole class has, such as an example from the handout.
    Example,
    /// One that another extends or makes use of.
    Helper,
    /// Any other.
    Own,
}

/// A submission, ready for a kit.
#[derive(Clone, Debug, Default)]
pub struct Adapted {
    /// The student's files that the bot needs, and its data. Lines keep their numbers.
    pub files: Files,
    /// Our framework, and the glue between it and the kit. These replace files of the same path.
    pub layer: Vec<(PathBuf, String)>,
    /// The layer's file that is the kit's bot.
    pub entry: String,
    /// The only role that it plays, where roles differ.
    pub role: Option<&'static str>,
    /// What to tell its author if it does not compile, such as which files were replaced.
    pub advice: Option<String>,
    /// What to tell its author in any case, since it was guessed from weak signs.
    pub guess: Option<String>,
}

/// Compares a student's version of a stock bot with the description of that bot.
#[derive(Clone, Copy, Debug)]
pub struct Exercises {
    /// The stock bots that can be compared with.
    pub models: &'static [&'static str],
    /// Plays the student's bot as often as it needs, on seeds derived from this one.
    pub compare: fn(model: &str, seed: Seed, play: PlayAgainst) -> Result<Likeness, BadInput>,
}

/// Plays one match with the student's bot in seat 0, and these stock bots after it.
pub type PlayAgainst<'a> = &'a dyn Fn(&Value, Seed, &[&str]) -> Result<Replay, BadInput>;

/// What [`Exercises::compare`] found.
#[derive(Clone, Debug, Default, PartialEq)]
pub struct Likeness {
    /// Each respect in which the two agree, with the evidence in a few words.
    pub agreements: Vec<(&'static str, String)>,
    /// The first respect in which they differ, and how, in a student's words.
    pub difference: Option<(&'static str, String)>,
}
