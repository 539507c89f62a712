//! The languages that have kits, and what each must provide.

use std::path::{Path, PathBuf};
use std::{fs, io};

use super::bench::Bench;
use super::tools::Tool;
use super::{cpp, java, python};
use crate::Unfit;
use crate::bot::Command;
use crate::entry::sources::Sources;

/// A language that has a kit.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Language {
    /// Python 3.9 or later.
    Python,
    /// Java 11 or later.
    Java,
    /// C++17.
    Cpp,
}

impl Language {
    /// All of them.
    pub const ALL: [Self; 3] = [Self::Python, Self::Java, Self::Cpp];

    /// Its name.
    pub fn name(self) -> &'static str {
        self.kit().name
    }

    /// The kit's source: each file's path and text.
    pub fn kit_files(self) -> &'static [(&'static str, &'static str)] {
        self.kit().files
    }

    pub(super) fn kit(self) -> &'static Kit {
        match self {
            Self::Python => &python::KIT,
            Self::Java => &java::KIT,
            Self::Cpp => &cpp::KIT,
        }
    }
}

/// How bots in one language are built and run.
pub struct Kit {
    pub name: &'static str,
    pub endings: &'static [&'static str],
    /// The kit's own source.
    pub files: &'static [(&'static str, &'static str)],
    pub find_tool: fn() -> Result<Tool, String>,
    /// Builds the kit, whose files are on the bench.
    pub prepare: fn(&Tool, &mut Bench) -> Result<(), Unfit>,
    /// Builds a bot, whose files are on the bench.
    pub build: fn(&Ready, &mut Bench, &Sources, entry: Option<&str>) -> Result<(), Unfit>,
    /// The command that runs what was built. `rules` is the forward model, if the bot may fork.
    pub run: fn(&Ready, built: &Path, rules: Option<PathBuf>) -> io::Result<Command>,
}

/// A kit that has been built with this host's tool.
pub struct Ready {
    pub tool: Tool,
    pub folder: PathBuf,
    /// Whether bots are built with it to be debugged.
    pub for_debugger: bool,
}

/// The forward model's library, in every kit's folder.
pub const RULES: &str = if cfg!(windows) {
    "tiltyard_sim.dll"
} else if cfg!(target_os = "macos") {
    "libtiltyard_sim.dylib"
} else {
    "libtiltyard_sim.so"
};

/// The language of the files, or `None` if there is no source.
pub fn language_of(sources: &Sources, entry: Option<&str>) -> Result<Option<Language>, Unfit> {
    let files = |language: &Language| sources.ending_in(language.kit().endings);
    let mut found: Vec<Language> =
        Language::ALL.into_iter().filter(|language| files(language).next().is_some()).collect();
    if found.len() > 1 {
        // Most likely a bot and its scripts.
        let has_act = |content: &[u8]| memchr::memmem::find(content, b" act(").is_some();
        found.retain(|language| match entry {
            Some(entry) => files(language)
                .any(|(path, _)| path.ends_with(entry) || path.with_extension("").ends_with(entry)),
            None => files(language).any(|(_, file)| has_act(file)),
        });
        if found.len() != 1 {
            let why =
                "it has source in several languages: name the bot's file with entry = \"FILE\" in bot.toml";
            return Err(Unfit::Broken(why.to_owned()));
        }
    }
    Ok(found.pop())
}

/// What a kit's build step left in `.entry`: whether the bot uses the kit, and its file or class.
pub fn entry_point(built: &Path) -> io::Result<(bool, String)> {
    let text = fs::read_to_string(built.join(".entry"))?;
    let (style, name) = text.split_once('\n').ok_or(io::ErrorKind::InvalidData)?;
    Ok((style.trim_end() == "act", name.to_owned()))
}
