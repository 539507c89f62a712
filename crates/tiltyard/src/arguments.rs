//! Flags that several commands share.

use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow, bail};
use clap::builder::{PathBufValueParser, TypedValueParser};
use clap::{Args, ValueEnum, value_parser};
use serde_json::Value;
use tiltyard_core::{AnyGame, BadInput, Clock, Info, Occasion, Seed, Settings};
use tiltyard_league::{RankBy, Scoring};
use tiltyard_referee::{Bot, Entry, Limits, Unfit, Workshop};
use tiltyard_sandbox::{Sandbox, Unavailable};

use crate::{console, files};

/// A day: more than any match needs.
const MOST_MS: i64 = 86_400_000;

#[derive(Args)]
pub struct GameOptions {
    /// Set one of the game's options; `tiltyard games GAME` lists them
    #[arg(long, value_name = "OPTION=VALUE")]
    pub set: Vec<String>,
}

impl GameOptions {
    pub fn settings(&self, game: &Info) -> Result<Settings, BadInput> {
        let read =
            |path: &str| files::read(Path::new(path), 16).map_err(|error| BadInput(format!("{error:#}")));
        Settings::parse_with_files(game.name, game.options, &self.set, read)
    }
}

/// How matches are played.
#[derive(Args)]
pub struct Play {
    /// Take the game, and the settings that are not given here, from a tournament file
    #[arg(long, value_name = "FILE")]
    pub config: Option<PathBuf>,
    #[command(flatten)]
    pub options: GameOptions,
    /// The seed of all chance [default: a long secret]
    #[arg(long, value_name = "N")]
    pub seed: Option<Seed>,
    /// CPU time added to a bot's bank each turn [default: the game's]
    #[arg(long, value_name = "MS", help_heading = "Limits", value_parser = value_parser!(u32).range(..=MOST_MS))]
    turn_ms: Option<u32>,
    /// What the bank starts with, and the most it holds [default: the game's]
    #[arg(long, value_name = "MS", help_heading = "Limits", value_parser = value_parser!(u32).range(..=MOST_MS))]
    bank_ms: Option<u32>,
    /// Time for a bot to start [default: 10000]
    #[arg(long, value_name = "MS", help_heading = "Limits", value_parser = value_parser!(u32).range(1..=MOST_MS))]
    start_ms: Option<u32>,
    /// Time a bot may sleep while its answers are due, in a whole match [default: 10000]
    #[arg(long, value_name = "MS", help_heading = "Limits", value_parser = value_parser!(u32).range(1..=MOST_MS))]
    sleep_ms: Option<u32>,
    /// A bot's memory [default: 512]
    #[arg(long, value_name = "MB", help_heading = "Limits", value_parser = value_parser!(u32).range(32..=1 << 20))]
    memory_mb: Option<u32>,
    #[command(flatten)]
    pub machine: Machine,
}

/// How the host is used.
#[derive(Args)]
pub struct Machine {
    /// Matches or builds at once [default: as many as cores and free memory allow]
    #[arg(long, value_name = "N", value_parser = value_parser!(u16).range(1..=1024))]
    pub jobs: Option<u16>,
    /// Run bots and builds unconfined: only for code that you trust
    #[arg(long)]
    pub no_sandbox: bool,
    #[command(flatten)]
    pub venv: Venv,
}

#[derive(Args, Default)]
pub struct Venv {
    /// Run Python bots in this virtual environment, so that they can import its packages
    #[arg(long, value_name = "DIR", value_parser = PathBufValueParser::new().try_map(find_venv))]
    pub venv: Option<PathBuf>,
}

fn find_venv(folder: PathBuf) -> Result<PathBuf, &'static str> {
    let found = std::path::absolute(folder).ok().filter(|folder| folder.join("pyvenv.cfg").is_file());
    found.ok_or("that is no virtual environment: name the folder that `python3 -m venv` made")
}

/// Whose bots a command is meant for.
#[derive(PartialEq)]
pub enum Code {
    Own,
    OtherPeoples,
}

impl Play {
    /// Refuses options that are wrong, before any time is spent on building.
    pub fn check_options(&self, game: &dyn AnyGame) -> Result<(), BadInput> {
        game.options(&self.options.settings(game.info())?, Occasion::Match).map(drop)
    }

    /// The options and limits for these bots: the user's, then those of a course that any of them
    /// was written for, then the game's.
    pub fn terms(
        &self,
        game: &dyn AnyGame,
        bots: &[Bot],
        occasion: Occasion,
    ) -> Result<(Value, Limits), BadInput> {
        let info = game.info();
        let (mut options, mut usual) = (GameOptions { set: self.options.set.clone() }, Limits::of(info));
        let written_for = game.hooks().course.zip(bots.iter().find(|bot| bot.is_from_course()));
        if let Some((course, bot)) = written_for {
            let (given, mut flags) = (options.settings(info)?, Vec::new());
            let is_open = |setting: &&&str| setting.split_once('=').is_some_and(|(key, _)| !given.has(key));
            for setting in course.settings.iter().filter(is_open) {
                options.set.push((*setting).to_owned());
                flags.push(format!("--set {setting}"));
            }
            if let Some(clock) = course.clock {
                usual.clock = clock;
                flags.extend(self.turn_ms.is_none().then(|| format!("--turn-ms {}", clock.turn_ms)));
                flags.extend(self.bank_ms.is_none().then(|| format!("--bank-ms {}", clock.bank_ms)));
            }
            if !flags.is_empty() {
                let (bot, course, flags) = (&bot.name, course.name, flags.join(" "));
                console::tell(format_args!(
                    "{bot} is written for {course}, so the course's settings apply: {flags}"
                ));
            }
        }
        Ok((game.options(&options.settings(info)?, occasion)?, self.limits(usual)))
    }

    /// These limits, but for those that the user gave.
    pub fn limits(&self, usual: Limits) -> Limits {
        Limits {
            clock: Clock {
                turn_ms: self.turn_ms.unwrap_or(usual.clock.turn_ms),
                bank_ms: self.bank_ms.unwrap_or(usual.clock.bank_ms),
            },
            start_ms: self.start_ms.unwrap_or(usual.start_ms),
            sleep_ms: self.sleep_ms.unwrap_or(usual.sleep_ms),
            memory_mb: self.memory_mb.unwrap_or(usual.memory_mb),
        }
    }

    /// How many matches to play at once, if each has this many processes.
    pub fn jobs(&self, game: &Info, processes: usize) -> usize {
        self.machine.jobs(processes, self.limits(Limits::of(game)).memory_mb)
    }

    pub fn seed_or_secret(&self) -> Result<Seed> {
        Ok(self.seed.map_or_else(Seed::secret, Ok)?)
    }

    pub fn sandbox(&self, code: Code) -> Result<Sandbox> {
        self.machine.sandbox(code)
    }
}

impl Machine {
    /// These flags, for another command in another folder.
    pub fn words(&self) -> Vec<OsString> {
        let jobs = self.jobs.map(|jobs| format!("--jobs={jobs}").into());
        let venv = self.venv.venv.iter().flat_map(|venv| ["--venv".into(), venv.into()]);
        jobs.into_iter().chain(self.no_sandbox.then(|| "--no-sandbox".into())).chain(venv).collect()
    }

    pub fn workshop<'a>(&self, sandbox: &'a Sandbox) -> Workshop<'a> {
        workshop(sandbox).with_venv(self.venv.venv.clone())
    }

    /// How many matches to play at once, if each has this many processes of this size.
    pub fn jobs(&self, processes: usize, memory_mb: u32) -> usize {
        let cores = std::thread::available_parallelism().map_or(1, usize::from);
        let each = (processes as u64 * u64::from(memory_mb)) << 20;
        let room = tiltyard_sandbox::available_memory().and_then(|free| free.checked_div(each));
        self.jobs.map_or(room.map_or(cores, |room| cores.min(room.max(1) as usize)), usize::from)
    }

    pub fn sandbox(&self, code: Code) -> Result<Sandbox> {
        let why = match Sandbox::confining() {
            _ if self.no_sandbox => "--no-sandbox",
            Ok(sandbox) => return Ok(sandbox),
            Err(Unavailable(why)) if code == Code::Own => why,
            Err(Unavailable(why)) => {
                bail!(
                    "bots cannot be confined here: {why}. If you trust every bot, give --no-sandbox instead"
                )
            }
        };
        console::tell(format_args!("warning: bots run unconfined, with all your rights ({why})"));
        Ok(Sandbox::off())
    }
}

/// Where bots are built.
pub fn workshop(sandbox: &Sandbox) -> Workshop<'_> {
    Workshop::new(sandbox, include_bytes!(concat!(env!("OUT_DIR"), "/sim")))
}

/// Builds the bots that arguments name. Every argument is checked before any is built.
pub fn build_bots(
    workshop: &Workshop,
    game: &dyn AnyGame,
    arguments: &[impl AsRef<OsStr>],
) -> Result<Vec<Bot>> {
    let entries: Result<Vec<Entry>, _> =
        arguments.iter().map(|bot| Entry::parse(game, bot.as_ref())).collect();
    entries?.iter().map(|entry| build(workshop, game, entry)).collect()
}

pub fn build(workshop: &Workshop, game: &dyn AnyGame, entry: &Entry) -> Result<Bot> {
    tell_if_part_of_a_bot(entry);
    workshop.build(game, entry).inspect(tell_guesses).map_err(|unfit| match unfit {
        Unfit::Broken(why) => anyhow!("{} does not build:\n{}", entry.name, crate::show::indent(&why)),
        Unfit::Missing(why) | Unfit::Host(why) => anyhow!("cannot build {}: {why}", entry.name),
    })
}

pub fn tell_if_part_of_a_bot(entry: &Entry) {
    if entry.path().is_some_and(|path| path.is_file() && path.with_file_name("bot.toml").is_file()) {
        console::tell(format_args!(
            "warning: {} is taken alone, without the bot.toml and the other files beside it: name its folder instead",
            entry.origin
        ));
    }
}

pub fn tell_guesses(bot: &Bot) {
    bot.guesses().iter().for_each(|guess| console::tell(format_args!("{}: {guess}", bot.name)));
}

/// How results become ranks.
#[derive(Args)]
pub struct Ranking {
    /// What decides the order [default: the format's own, or what the tournament last used]
    #[arg(long, value_name = "FIGURE")]
    rank_by: Option<Figure>,
    /// The points for a draw, from 0 to 1 [default: 0.5, or what the tournament last used]
    #[arg(long, value_name = "POINTS", value_parser = draw_points)]
    draw_points: Option<f64>,
}

#[derive(Clone, Copy, ValueEnum)]
enum Figure {
    Points,
    Rating,
    Score,
}

impl Ranking {
    pub fn over(&self, stored: Scoring) -> Scoring {
        let rank_by = self.rank_by.map(|figure| match figure {
            Figure::Points => RankBy::Points,
            Figure::Rating => RankBy::Rating,
            Figure::Score => RankBy::Score,
        });
        Scoring { draw: self.draw_points.unwrap_or(stored.draw), rank_by: rank_by.unwrap_or(stored.rank_by) }
    }
}

fn draw_points(text: &str) -> Result<f64, &'static str> {
    let points = text.trim().replace(',', ".").parse().ok().filter(|points| (0.0..=1.0).contains(points));
    points.ok_or("give a number from 0 to 1")
}
