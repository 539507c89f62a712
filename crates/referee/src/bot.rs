//! A bot that is ready to play.

use std::ffi::OsString;
use std::io;
use std::path::{Path, PathBuf};
use std::time::SystemTime;

use serde_json::{Map, Value};
use tiltyard_core::{BadInput, Info, Seat, StockBot, bad_input};
use tiltyard_sandbox::{Launch, Profile};

use crate::build::{Furniture, system_path};
use crate::{Doubt, Language, Parcel, Tunable};

/// A stock bot, or a built program.
#[derive(Clone, Debug)]
pub struct Bot {
    /// Its name in results.
    pub name: String,
    /// A hash of all that it is made of, the same on every machine.
    pub content: String,
    pub(crate) player: Player,
}

#[derive(Clone, Debug)]
pub(crate) enum Player {
    Stock(StockBot),
    Program(Box<Program>),
}

/// Why an entry gave no bot.
#[derive(Clone, Debug, thiserror::Error)]
pub enum Unfit {
    /// The submission is at fault: it does not compile, say.
    #[error("{0}")]
    Broken(String),
    /// The host lacks a compiler or a runtime. The text says what to install.
    #[error("{0}")]
    Missing(String),
    /// The host failed in some other way.
    #[error("{0}")]
    Host(String),
}

impl Bot {
    /// A stock bot, under its own name.
    pub fn stock(stock: StockBot) -> Self {
        Self { name: stock.name().to_owned(), content: stock.to_string(), player: Player::Stock(stock) }
    }

    /// Whether it runs in the referee's own process.
    pub fn is_stock(&self) -> bool {
        matches!(self.player, Player::Stock(_))
    }

    /// Which stock bot it is, whatever it is called here.
    pub fn stock_name(&self) -> Option<&'static str> {
        if let Player::Stock(stock) = &self.player { Some(stock.name()) } else { None }
    }

    /// Whether it was written for the API of its game's course.
    pub fn is_from_course(&self) -> bool {
        self.class().is_some()
    }

    /// What it is, in a few words: "Python, bot.py".
    pub fn about(&self) -> String {
        if let Player::Program(program) = &self.player { program.about.clone() } else { self.content.clone() }
    }

    /// What was decided about its files for its author, who may have meant otherwise.
    pub fn guesses(&self) -> &[String] {
        if let Player::Program(program) = &self.player { &program.guesses } else { &[] }
    }

    /// Its name as the rules and rivals have it. In a course, bots go by the names of their classes.
    /// Only a bot that is itself named after a bystander may pass for one.
    pub(crate) fn name_in_game(&self, game: &Info) -> &str {
        let is_bystander = |name: &str| game.bystanders().iter().any(|one| one.eq_ignore_ascii_case(name));
        self.class().filter(|class| is_bystander(&self.name) || !is_bystander(class)).unwrap_or(&self.name)
    }

    /// Its class, if it was written for a course.
    pub fn class(&self) -> Option<&str> {
        if let Player::Program(program) = &self.player { program.class.as_deref() } else { None }
    }

    /// Whether it plays this role.
    pub fn plays(&self, role: &str) -> bool {
        match &self.player {
            Player::Stock(stock) => stock.plays(role),
            Player::Program(program) => {
                program.roles.is_empty() || program.roles.iter().any(|own| own == role)
            }
        }
    }

    /// The parameters to which its `bot.toml` gives ranges.
    pub fn tunables(&self) -> &[Tunable] {
        if let Player::Program(program) = &self.player { &program.tunables } else { &[] }
    }

    /// What its source holds that may well go wrong in a tournament.
    pub fn doubts(&self) -> &[Doubt] {
        if let Player::Program(program) = &self.player { &program.doubts } else { &[] }
    }

    /// Its language, if it runs with a kit's tools.
    pub fn language(&self) -> Option<Language> {
        if let Player::Program(program) = &self.player { program.language } else { None }
    }

    /// What another machine can build it from. A stock bot needs none.
    pub fn parcel(&self) -> Option<&Parcel> {
        if let Player::Program(program) = &self.player { program.parcel.as_ref() } else { None }
    }

    /// A program's parameters, which are not in its parcel.
    pub fn params(&self) -> Map<String, Value> {
        let Player::Program(program) = &self.player else { return Map::new() };
        program.params.as_object().cloned().unwrap_or_default()
    }

    /// Sets one of a program's parameters.
    pub fn set_param(&mut self, key: &str, value: impl Into<Value>) {
        if let Player::Program(program) = &mut self.player {
            program.params[key] = value.into();
        }
    }

    /// Keeps a program that declares no roles to this one.
    pub fn assume_role(&mut self, role: &str) {
        if let Player::Program(program) = &mut self.player
            && program.roles.is_empty()
        {
            program.roles.push(role.to_owned());
        }
    }

    pub(crate) fn check_seat(&self, game: &Info, seat: Seat) -> Result<(), BadInput> {
        match game.role(seat) {
            Some(role) if !self.is_stock() && !self.plays(role) => {
                Err(bad_input!("{} cannot play as {role}: it is written for the other role", self.name))
            }
            _ => Ok(()),
        }
    }
}

/// Older versions of macOS lack the plain one.
const LOCALE: &str = if cfg!(target_os = "macos") { "en_US.UTF-8" } else { "C.UTF-8" };

/// A command line, and what it needs around it.
#[derive(Clone, Debug, Default)]
pub(crate) struct Command {
    pub program: PathBuf,
    pub args: Vec<OsString>,
    pub env: Vec<(&'static str, OsString)>,
    pub readable: Vec<PathBuf>,
    /// For a runtime that must be told its memory: the flags for a heap of so many megabytes.
    pub heap_flags: Option<fn(u64) -> [String; 2]>,
}

impl Command {
    pub fn args(mut self, args: impl IntoIterator<Item = impl Into<OsString>>) -> Self {
        self.args.extend(args.into_iter().map(Into::into));
        self
    }

    pub fn reading(mut self, path: &Path) -> Self {
        self.readable.push(path.to_owned());
        self
    }

    pub fn stamps(&self) -> Vec<Option<SystemTime>> {
        let paths = [&self.program].into_iter().chain(&self.readable);
        paths.map(|path| path.metadata().and_then(|file| file.modified()).ok()).collect()
    }

    pub fn launch(&self, profile: Profile) -> Launch {
        // What is left over is for the runtime's own code and tables.
        let memory_mb = profile.bounds().memory_mb;
        let heap_mb = memory_mb.saturating_sub(96).max(memory_mb / 4);
        let heap = self.heap_flags.into_iter().flat_map(|flags| flags(heap_mb)).map(OsString::from);
        let common = [("LANG", LOCALE.into()), ("PATH", system_path())];
        let common = common.into_iter().filter(|(key, _)| self.env.iter().all(|(own, _)| own != key));
        Launch {
            program: self.program.clone(),
            args: heap.chain(self.args.iter().cloned()).collect(),
            env: common.chain(self.env.iter().cloned()).collect(),
            readable: self.readable.clone(),
            profile,
        }
    }
}

/// A bot that runs as a process.
#[derive(Clone, Debug)]
pub(crate) struct Program {
    pub command: Command,
    pub furniture: Furniture,
    pub params: Value,
    pub tunables: Vec<Tunable>,
    pub language: Option<Language>,
    pub doubts: Vec<Doubt>,
    /// The roles that it declares; none means all.
    pub roles: Vec<String>,
    /// Its class, if it was written for a course's API.
    pub class: Option<String>,
    /// Its language, and its file or class.
    pub about: String,
    /// What was decided for its author.
    pub guesses: Vec<String>,
    /// Absent if it came out of one.
    pub parcel: Option<Parcel>,
    /// When its program, its kit and its runtime last changed, as of its build.
    pub stamps: Vec<Option<SystemTime>>,
}

impl Program {
    /// An error if what it runs on has changed since its build, so that a crash is not its fault.
    pub fn check_intact(&self) -> io::Result<()> {
        if self.command.stamps() == self.stamps {
            return Ok(());
        }
        Err(io::Error::other("the build cache, or a language's installation, changed during the run"))
    }
}
