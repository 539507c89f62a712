//! What a user names as a bot, before it is built.

pub(crate) mod choices;
pub(crate) mod course;
pub(crate) mod manifest;
pub(crate) mod neighbours;
pub(crate) mod params;
pub(crate) mod sources;

use std::ffi::OsStr;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::{fs, io};

use tiltyard_core::text::{is_unprintable, nearest, quote};
use tiltyard_core::{AnyGame, BadInput, Files, StockBot, StockInfo, bad_input};
use unicode_normalization::UnicodeNormalization;

use self::sources::Sources;
use crate::{Bot, Unfit};

const LINK: &str =
    "it is a symbolic link, which could lead to a rival: copy the files, or name it as an entrant";

/// A stock bot, or a file or folder that should hold a bot.
#[derive(Clone, Debug)]
pub struct Entry {
    /// The name that it goes by, unless another entry has it too.
    pub name: String,
    /// Its file's name, or the stock bot with its parameters.
    pub origin: String,
    /// Whether `bot.toml` gave the name, in which case it may be somebody else's.
    pub names_itself: bool,
    /// The class that is meant, should its files hold one of this name for a course.
    pub(crate) class: Option<String>,
    /// What stands in for `entry` in its `bot.toml`.
    pub(crate) choice: Option<String>,
    pub(crate) source: Source,
}

#[derive(Clone, Debug)]
pub(crate) enum Source {
    Stock(StockBot),
    Path(PathBuf),
    Files(Arc<Files>),
    /// Nothing that may be built, and why.
    Refused(String),
}

impl Entry {
    /// Reads a command-line argument: `stock:NAME,key=value`, or a path.
    pub fn parse(game: &dyn AnyGame, argument: &OsStr) -> Result<Self, BadInput> {
        let text = argument.to_string_lossy();
        match text.split_once(':') {
            Some((prefix, rest)) if prefix.eq_ignore_ascii_case("stock") => Self::stock(game, rest),
            _ => Self::open_among(&game.stock(), argument),
        }
    }

    /// Reads a command-line argument that is a path.
    pub fn open(argument: &OsStr) -> Result<Self, BadInput> {
        Self::open_among(&[], argument)
    }

    /// `stock` is what may have been meant instead.
    fn open_among(stock: &[StockInfo], argument: &OsStr) -> Result<Self, BadInput> {
        let text = argument.to_string_lossy();
        match Path::new(argument).canonicalize() {
            Ok(path) => Ok(Self::at(Path::new(argument).file_name().or(path.file_name()), path.clone())),
            Err(error) if error.kind() == io::ErrorKind::NotFound => Err(not_found(stock, &text)),
            Err(error) => Err(bad_input!("cannot open {}: {error}", quote(&text))),
        }
    }

    /// One entry for each thing in a folder, in order of name, leaving out what operating systems
    /// and editors put there. Where the folder is laid out as the game's course has it, its
    /// framework and the bots' other files are left out too, and their names are returned.
    pub fn all_in(game: &dyn AnyGame, folder: &Path) -> io::Result<(Vec<Self>, Vec<String>)> {
        let folder = folder.canonicalize()?;
        let entry = |(name, kind): (std::ffi::OsString, fs::FileType)| match kind.is_symlink() {
            true => Self::named(&name, false, Source::Refused(LINK.to_owned())),
            false => Self::at(Some(&name), folder.join(&name)),
        };
        let entries = sources::listing(&folder)?.into_iter().map(entry).collect();
        Ok(match game.hooks().course {
            Some(course) => neighbours::sort_out(&course, &folder, entries),
            None => (entries, Vec::new()),
        })
    }

    /// A student's folder, or why there is none, under a name that nothing in it can change.
    pub fn handed_in(name: &str, folder: Result<PathBuf, String>) -> Self {
        Self::new(name, name, folder.map_or_else(Source::Refused, Source::Path))
    }

    /// The same, made of these files and no others.
    pub fn with_files(self, files: Files) -> Self {
        Self { source: Source::Files(Arc::new(files)), ..self }
    }

    /// Files that [`Entry::files`] once gave.
    pub fn of_files(name: &str, files: Files) -> Self {
        Self::new(name, name, Source::Files(Arc::new(files)))
    }

    /// The same, with this file or class as its bot, whatever its `bot.toml` says.
    pub fn choosing(self, entry: &str) -> Self {
        Self { choice: Some(entry.to_owned()), class: None, ..self }
    }

    /// What [`Entry::choosing`] was given.
    pub fn choice(&self) -> Option<&str> {
        self.choice.as_deref()
    }

    /// The bot, if it is a stock bot and so needs no building.
    pub fn as_stock(&self) -> Option<Bot> {
        let Source::Stock(stock) = &self.source else { return None };
        Some(Bot { name: self.name.clone(), ..Bot::stock(stock.clone()) })
    }

    /// Why it cannot be built, if that is known without trying.
    pub fn refusal(&self) -> Option<&str> {
        if let Source::Refused(why) = &self.source { Some(why) } else { None }
    }

    /// Whether it is built in.
    pub fn is_stock(&self) -> bool {
        matches!(self.source, Source::Stock(_))
    }

    /// The same, meaning its class of this name, in any case, if it has one.
    pub fn preferring(self, class: &str) -> Self {
        Self { class: Some(class.to_owned()), ..self }
    }

    /// Where its files are, with links resolved.
    pub fn path(&self) -> Option<&Path> {
        if let Source::Path(path) = &self.source { Some(path) } else { None }
    }

    fn stock(game: &dyn AnyGame, text: &str) -> Result<Self, BadInput> {
        let mut words = text.split(',').map(str::trim).filter(|word| !word.is_empty());
        let kind = words.next().unwrap_or_default();
        let (names, params): (Vec<&str>, Vec<&str>) = words.partition(|word| word.starts_with("name="));
        let stock = game.choose_stock(kind, &params)?;
        let name = names.last().map_or(stock.name(), |word| &word["name=".len()..]);
        Ok(Self { origin: stock.to_string(), ..Self::new(name, "", Source::Stock(stock.clone())) })
    }

    fn at(file_name: Option<&OsStr>, path: PathBuf) -> Self {
        let declared = manifest::declared_name(&path);
        let entry = Self::named(file_name.unwrap_or_default(), path.is_dir(), Source::Path(path));
        match declared {
            Some(name) if name != entry.name => Self { name, names_itself: true, ..entry },
            _ => entry,
        }
    }

    fn named(file_name: &OsStr, is_folder: bool, source: Source) -> Self {
        let stem = Path::new(file_name).file_stem().filter(|_| !is_folder).unwrap_or(file_name);
        Self::new(&stem.to_string_lossy(), &file_name.to_string_lossy(), source)
    }

    fn new(name: &str, origin: &str, source: Source) -> Self {
        let (name, origin) = (tidy_name(name), tidy_name(origin));
        Self { name, origin, names_itself: false, class: None, choice: None, source }
    }

    pub(crate) fn sources(&self) -> Result<Sources, Unfit> {
        match &self.source {
            Source::Stock(_) => Ok(Sources::default()),
            Source::Path(path) => Sources::read(path),
            Source::Files(files) => Ok(Sources::of(Files::clone(files))),
            Source::Refused(why) => Err(Unfit::Broken(why.clone())),
        }
    }
}

/// A name that is safe to show on one line, and equal to any that looks the same: macOS stores
/// accents apart from their letters.
pub fn tidy_name(name: &str) -> String {
    let visible = name.nfc().filter(|c| !matches!(c, '\u{200B}' | '\u{2060}' | '\u{FEFF}'));
    let name: String = visible.map(|c| if is_unprintable(c) { ' ' } else { c }).take(80).collect();
    let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
    if name.is_empty() { "unnamed".to_owned() } else { name }
}

fn not_found(stock: &[StockInfo], text: &str) -> BadInput {
    let path = Path::new(text);
    let folder = path.parent().unwrap_or(Path::new(""));
    let files = sources::listing(&Path::new(".").join(folder)).unwrap_or_default();
    let files = files.iter().filter_map(|(name, _)| name.to_str());
    let stock = stock.iter().find(|stock| stock.name.eq_ignore_ascii_case(text));
    let guess = stock.map(|stock| format!("stock:{}", stock.name)).or_else(|| {
        let file = nearest(path.file_name()?.to_str()?, files)?;
        Some(folder.join(file).display().to_string())
    });
    match guess {
        Some(guess) => {
            bad_input!("there is no file or folder {}: did you mean {}?", quote(text), quote(&guess))
        }
        None => {
            bad_input!("there is no file or folder {}; a built-in bot is written stock:NAME", quote(text))
        }
    }
}

#[cfg(test)]
mod tests {
    use super::tidy_name;

    #[test]
    fn names_are_composed_and_on_one_line() {
        assert_eq!(tidy_name("Zoe\u{308}"), "Zoë");
        assert_eq!(tidy_name(" a\n\x1b[2Jb\u{202E}\u{200B} "), "a [2Jb");
        assert_eq!(tidy_name("\t"), "unnamed");
    }
}
