//! The tournament file: a contest's settings, to keep in version control.

use std::ffi::OsString;
use std::path::Path;

use anyhow::Result;
use tiltyard_core::{AnyGame, Kind, Settings};

use super::{Field, read_file};

/// The version of the tournament file and of the rubric.
pub const VERSION: i64 = 1;
/// The keys of `[limits]`. Each stands for the flag of its name.
const LIMITS: [&str; 5] = ["turn_ms", "bank_ms", "start_ms", "sleep_ms", "memory_mb"];
/// The other keys that stand for flags: those with a word or a number, then those with a path.
const PLAIN: [&str; 10] =
    ["format", "games", "rounds", "budget", "top", "rank_by", "draw_points", "role", "each", "by"];
const PATHS: [&str; 3] = ["seed_from", "roster", "teams"];
const PARTS: [&str; 12] = [
    "version",
    "game",
    "baselines",
    "handout",
    "options",
    "limits",
    "secret",
    "students",
    "rubric",
    "venv",
    "packages",
    "server",
];

/// A tournament file whose keys are all known.
#[derive(Clone, Debug)]
pub struct Config(pub(crate) Field);

impl Config {
    /// Reads a file.
    pub fn read(path: &Path) -> Result<Self> {
        Self::new(Field::read(path)?)
    }

    pub(crate) fn new(file: Field) -> Result<Self> {
        check_version(&file)?;
        file.only(&[&PARTS[..], &PLAIN, &PATHS].concat())?.need("game", "\"checkers\"")?;
        file.get("limits").map(|limits| limits.only(&LIMITS)).transpose()?;
        for student in file.get("students").map_or(Ok(&[][..]), Field::members)? {
            student.only(&["entry", "file", "new"])?;
        }
        Ok(Self(file))
    }

    /// The game's name, or its path.
    pub fn game(&self) -> &Field {
        self.0.get("game").expect("it was checked")
    }

    /// Whether it has a `[rubric]`.
    pub fn has_rubric(&self) -> bool {
        self.0.get("rubric").is_some()
    }

    /// Its `[server]`, whose keys only the server knows.
    pub fn server(&self) -> Option<&Field> {
        self.0.get("server")
    }

    /// The limits, each with the value for the flag of its name.
    pub fn limits(&self) -> Result<Vec<(&Field, OsString)>> {
        let limits = self.0.get("limits").map_or(Ok(&[][..]), Field::members)?;
        limits.iter().map(|limit| Ok((limit, limit.text()?.into()))).collect()
    }

    /// The same for the bots' virtual environment.
    pub fn venv(&self) -> Result<Option<(&Field, OsString)>> {
        self.0.get("venv").map(|field| Ok((field, field.path()?.into()))).transpose()
    }

    /// The same for what `check` must know besides: the students' role, and the packages that they may import.
    pub fn for_check(&self) -> Result<Vec<(&Field, OsString)>> {
        let list = |field: &Field| field.items().iter().map(Field::text).collect::<Result<Vec<_>>>();
        let fields = ["role", "packages"].iter().filter_map(|key| self.0.get(key));
        fields.map(|field| Ok((field, list(field)?.join(",").into()))).collect()
    }

    /// The same for all that only a tournament has, but its baselines.
    pub fn contest(&self) -> Result<Vec<(&Field, OsString)>> {
        let plain = PLAIN.iter().filter_map(|key| self.0.get(key));
        let plain = plain.chain(self.0.get("secret").and_then(|secret| secret.get("seed")));
        let paths = PATHS.iter().filter_map(|key| self.0.get(key));
        let paths = paths.map(|field| Ok((field, field.path()?.into())));
        plain.map(|field| Ok((field, field.text()?.into()))).chain(paths).collect()
    }

    /// The baselines, each as a BOT on the command line.
    pub fn baselines(&self) -> Result<Vec<(&Field, OsString)>> {
        let bot = |field: &Field| {
            let text = field.text()?;
            Ok::<OsString, anyhow::Error>(if is_stock(&text) { text.into() } else { field.path()?.into() })
        };
        self.0.all("baselines").iter().map(|field| Ok((field, bot(field)?))).collect()
    }

    /// The game's options, checked, each with its value. Secret ones replace others of their name.
    pub fn options(&self, game: &dyn AnyGame, with_secrets: bool) -> Result<Vec<GameOption>> {
        let (info, mut options) = (game.info(), Vec::<GameOption>::new());
        let tables = [self.0.get("options"), self.0.get("secret").filter(|_| with_secrets)];
        for table in tables.into_iter().flatten() {
            for field in
                table.members()?.iter().filter(|field| field.name() != "seed" || table.name() != "secret")
            {
                let known = info.options.iter().find(|option| option.name.replace('-', "_") == field.name());
                let is_file = known.is_some_and(|option| matches!(option.kind, Kind::File));
                let name = known.map_or(&*field.key, |option| option.name).to_owned();
                let value =
                    if is_file { field.path()?.to_string_lossy().into_owned() } else { field.text()? };
                let read = |path: &str| {
                    read_file(path.as_ref(), 16)
                        .map_err(|error| tiltyard_core::BadInput(format!("{error:#}")))
                };
                Settings::parse_with_files(info.name, info.options, &[format!("{name}={value}")], read)
                    .map_err(|error| field.error(error))?;
                options.retain(|earlier| earlier.name != name);
                options.push(GameOption { name, value, is_file });
            }
        }
        Ok(options)
    }
}

/// One of a game's options, as `--set` takes it.
#[derive(Debug)]
pub struct GameOption {
    pub name: String,
    pub value: String,
    pub is_file: bool,
}

pub fn is_stock(bot: &str) -> bool {
    bot.get(..6).is_some_and(|start| start.eq_ignore_ascii_case("stock:"))
}

/// A newer file may have keys that are unknown here, and its version is the better message.
pub fn check_version(file: &Field) -> Result<()> {
    let Some(field) = file.get("version") else { return Ok(()) };
    match field.number()? {
        version if version == VERSION as f64 => Ok(()),
        version if version > VERSION as f64 => {
            Err(field.error(format!("version {version} needs a newer tiltyard")))
        }
        _ => Err(field.error(format!("write version = {VERSION}, or leave it out"))),
    }
}
