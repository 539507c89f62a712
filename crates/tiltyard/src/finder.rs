//! Finding a game: a built-in one by its name, and one in Python by its path or in what was stored.

use std::collections::BTreeMap;
use std::fs::File;
use std::path::{Path, PathBuf};
use std::sync::atomic::{AtomicUsize, Ordering};
use std::sync::{LazyLock, Mutex, PoisonError};

use anyhow::{Result, anyhow, bail};
use serde_json::Value;
use tiltyard_core::{AnyGame, GameSource, bad_input};
use tiltyard_grading::Config;
use tiltyard_guest::{Failure, Guest, Runner, entry_of, gather};
use tiltyard_referee::Workshop;
use tiltyard_sandbox::{Sandbox, Unavailable};

use crate::arguments::workshop;
use crate::console::tell;
use crate::show::indent;

const MOST_PRINTS: usize = 40;

/// Where games in Python run. They are confined wherever that can be done, whatever is asked for bots.
struct Lodge {
    sandbox: &'static Sandbox,
    workshop: Workshop<'static>,
    why_unconfined: Option<&'static str>,
    /// By hash.
    guests: Mutex<BTreeMap<String, &'static Guest>>,
}

static LODGE: LazyLock<Lodge> = LazyLock::new(|| {
    let (sandbox, why_unconfined) = match Sandbox::confining() {
        Ok(sandbox) => (sandbox, None),
        Err(Unavailable(why)) => (Sandbox::off(), Some(why)),
    };
    let sandbox = Box::leak(Box::new(sandbox));
    Lodge { sandbox, workshop: workshop(sandbox), why_unconfined, guests: Mutex::default() }
});

/// The game that a GAME argument means. A built-in game's name comes before a folder of that name.
pub fn named(word: &str) -> Result<&'static dyn AnyGame> {
    match tiltyard_catalog::find(word) {
        Err(_) if is_path(word, word.as_ref()) => {
            Ok(at(word.as_ref())?.map_err(|failure| explain(&failure))?)
        }
        found => Ok(found?),
    }
}

/// A tournament file's game, as a GAME argument.
pub fn word_in(config: &Config) -> Result<String> {
    let (text, path) = (config.game().text()?, config.game().path()?);
    match tiltyard_catalog::find(&text) {
        Ok(game) => Ok(game.info().name.to_owned()),
        Err(_) if is_path(&text, &path) => Ok(std::path::absolute(path)?.to_string_lossy().into_owned()),
        Err(error) => Err(config.game().error(error)),
    }
}

/// Whether two words lead to one Python file.
pub fn is_same_file(one: &Path, other: &Path) -> bool {
    let real = |path| entry_of(path)?.canonicalize().ok();
    real(one).is_some_and(|one| Some(one) == real(other))
}

/// The game in a file or folder, which the user vouches for by naming it; or what is wrong with its code.
pub fn at(path: &Path) -> Result<Result<&'static Guest, Failure>> {
    let source = gather(path)?;
    if let Some(why) = LODGE.why_unconfined.filter(|_| LODGE.find(&source).is_none()) {
        tell(format_args!("warning: the game runs unconfined, with all your rights ({why})"));
        // Without it, only the game's replays are refused.
        let _ = LODGE.voucher(&source).map(File::create);
    }
    LODGE.load(source, print)
}

/// The game of a stored match or tournament. Code that it carries is anybody's.
pub fn stored(name: &str, options: &Value) -> Result<&'static dyn AnyGame> {
    let Some(source) = GameSource::in_options(options).map_err(|error| anyhow!("{error}"))? else {
        return tiltyard_catalog::find(name)
            .map_err(|error| anyhow!("it may need a newer tiltyard: {error}"));
    };
    let is_vouched_for =
        || LODGE.find(&source).is_some() || LODGE.voucher(&source).is_some_and(|it| it.exists());
    if let Some(why) = LODGE.why_unconfined.filter(|_| !is_vouched_for()) {
        bail!(
            "it carries the code of its game, which cannot be confined here: {why}. If you have that very game \
             and trust it, run `tiltyard games GAME` on it once. Or ask for a page, made with `replay --html`"
        );
    }
    let game = sent(source)?;
    if game.info().name != name {
        bail!("it carries the game {}, and not the one that it names: get another copy", game.info().name);
    }
    Ok(game)
}

/// A game that came with a job. The caller has the user's leave to run other people's code.
pub fn sent(source: GameSource) -> Result<&'static dyn AnyGame> {
    Ok(LODGE.load(source, |_| ())?.map_err(|failure| explain(&failure))?)
}

impl Lodge {
    fn find(&self, source: &GameSource) -> Option<&'static Guest> {
        self.guests.lock().unwrap_or_else(PoisonError::into_inner).get(source.hash()).copied()
    }

    fn load(&self, source: GameSource, print: fn(&str)) -> Result<Result<&'static Guest, Failure>> {
        if let Some(game) = self.find(&source) {
            return Ok(Ok(game));
        }
        let launch = self.workshop.python_module(Runner::MODULE, Runner::MEMORY_MB);
        let launch = launch.map_err(|why| anyhow!("a game in Python cannot be run: {why}"))?;
        let hash = source.hash().to_owned();
        let game = match Guest::load(source, Runner { sandbox: self.sandbox, launch, print }) {
            Ok(game) => game,
            Err(failure) => return Ok(Err(failure)),
        };
        if tiltyard_catalog::find(game.info().name).is_ok() {
            bail!(bad_input!("{} is a built-in game: give your class another name", game.info().name));
        }
        let mut guests = self.guests.lock().unwrap_or_else(PoisonError::into_inner);
        Ok(Ok(guests.entry(hash).or_insert_with(|| Box::leak(Box::new(game)))))
    }

    /// The file that is there once the user has had this very source run unconfined.
    fn voucher(&self, source: &GameSource) -> Option<PathBuf> {
        self.workshop.mark(source.hash()).ok()
    }
}

/// Anything else is taken for a built-in game's name, misspelt.
fn is_path(word: &str, path: &Path) -> bool {
    path.exists() || word.contains(['/', '\\', '.'])
}

fn explain(failure: &Failure) -> anyhow::Error {
    anyhow!("the game cannot be loaded:\n{}", indent(&failure.text))
}

/// What a game prints is for its author, who needs no more of it than a screen holds.
fn print(line: &str) {
    static PRINTED: AtomicUsize = AtomicUsize::new(0);
    match PRINTED.fetch_add(1, Ordering::Relaxed) {
        ..MOST_PRINTS => tell(format_args!("game: {line}")),
        MOST_PRINTS => tell("The rest of what the game prints is left out."),
        _ => {}
    }
}
