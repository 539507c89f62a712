//! Turning stored uploads into bots.

use std::collections::HashMap;
use std::path::{Path, PathBuf};
use std::sync::{Arc, Mutex, PoisonError, RwLock, RwLockReadGuard};
use std::{fs, io};

use anyhow::anyhow;
use tiltyard_league::Entrant;
use tiltyard_lms::{Submission, unpack_one};
use tiltyard_referee::{Bot, Entry, Unfit, Workshop, choices};

use crate::app::{App, Setup};
use crate::error::{Error, Result};
use crate::lock;
use crate::records::{AccountId, Sitter, Upload};

pub const CACHE: &str = "cache";

pub struct Forge {
    data: PathBuf,
    /// Whoever builds or plays a bot shares this, as the bot's files are in the cache.
    cache: RwLock<()>,
    shop: Mutex<Arc<Shop>>,
    /// The baselines.
    pub house: Vec<Entrant>,
}

pub struct Shop {
    workshop: Workshop<'static>,
    /// By name: the version that was last wanted.
    built: Mutex<HashMap<String, (u32, Arc<Bot>)>>,
}

impl Forge {
    /// It is an error if a baseline does not build.
    pub fn new(setup: &Setup, data: &Path) -> anyhow::Result<Self> {
        let shop = Shop::new(setup, data);
        let describe = |entry: &Entry| match shop.workshop.build(setup.game, entry) {
            Ok(bot) => Ok(Entrant::of(setup.game.info(), &bot, &entry.origin)),
            Err(unfit) => Err(anyhow!("the baseline {} does not build:\n{unfit}", entry.name)),
        };
        let house = setup.baselines.iter().map(describe).collect::<anyhow::Result<_>>()?;
        Ok(Self { data: data.to_owned(), cache: RwLock::default(), shop: Mutex::new(Arc::new(shop)), house })
    }

    /// Bots from the shop may be played for as long as the guard is held.
    pub fn enter(&self) -> (Arc<Shop>, RwLockReadGuard<'_, ()>) {
        let guard = self.cache.read().unwrap_or_else(PoisonError::into_inner);
        (Arc::clone(&lock(&self.shop)), guard)
    }

    /// Looks for compilers anew.
    pub fn start_afresh(&self, setup: &Setup) {
        *lock(&self.shop) = Arc::new(Shop::new(setup, &self.data));
    }

    /// Waits until no bot is in use.
    pub fn empty_cache(&self, setup: &Setup) -> Result<()> {
        let _alone = self.cache.write();
        self.start_afresh(setup);
        Ok(remove(&self.data.join(CACHE))?)
    }
}

impl Shop {
    fn new(setup: &Setup, data: &Path) -> Self {
        let own = setup.baselines.iter().filter_map(Entry::path).chain([data]).map(Path::to_owned);
        let workshop = (setup.workshop)()
            .keeping_private(own.chain(setup.secrets.clone()).collect())
            .caching_in(data.join(CACHE));
        Self { workshop, built: Mutex::default() }
    }

    /// Builds a version under this name. The outer error is the server's own.
    pub fn build(
        &self,
        app: &App,
        account: AccountId,
        number: u32,
        name: &str,
    ) -> Result<Result<Bot, Unfit>> {
        let Setup { game, sandbox, role, each, .. } = app.setup;
        let scratch = sandbox.scratch()?;
        let submission = unpack(&app.records.read(|book| book.uploads(account, number))?, scratch.path())?;
        let entry = Entry::handed_in(name, submission.folder);
        let bot = entry.files(game).and_then(|(_, files)| {
            // Where the final enters every bot of a submission, the first stands for them all here.
            let mut several = if each { choices(game, &files) } else { Vec::new() };
            several.retain(|choice| !choice.is_example);
            let entry = if let [first, _, ..] = &several[..] { entry.choosing(&first.entry) } else { entry };
            self.workshop.build(game, &entry.with_files(files))
        });
        Ok(bot.map(|mut bot| {
            role.inspect(|role| bot.assume_role(role));
            bot
        }))
    }

    /// A version that has been built before, a baseline, or a stock bot that is named as on a command line.
    pub fn bot(&self, app: &App, Sitter { account, version, name }: &Sitter) -> Result<Arc<Bot>> {
        if let Some((_, bot)) = lock(&self.built).get(name).filter(|(kept, _)| kept == version) {
            return Ok(Arc::clone(bot));
        }
        let Setup { game, baselines, .. } = &app.setup;
        let bot = match (account, baselines.iter().find(|entry| entry.name == *name)) {
            (&Some(account), _) => self.build(app, account, *version, name)?,
            (None, Some(entry)) => self.workshop.build(*game, entry),
            (None, None) => self.workshop.build(*game, &Entry::parse(*game, name.as_ref())?),
        };
        let mut bot = bot.map_err(|unfit| Error::host(format!("{name} no longer builds: {unfit}")))?;
        bot.name.clone_from(name);
        let bot = Arc::new(bot);
        lock(&self.built).insert(name.clone(), (*version, Arc::clone(&bot)));
        Ok(bot)
    }
}

/// Unpacks a version within an empty folder, by the rules for a learning system's download.
pub fn unpack(uploads: &[Upload], folder: &Path) -> Result<Submission> {
    let (came, into) = (folder.join("upload"), folder.join("unpacked"));
    [&came, &into].into_iter().try_for_each(fs::create_dir)?;
    uploads.iter().try_for_each(|Upload { name, content }| fs::write(came.join(name), content))?;
    let whole = if let [only] = uploads { came.join(&only.name) } else { came.clone() };
    let submission = unpack_one(&whole, &into).map_err(Error::host)?;
    fs::remove_dir_all(came)?;
    Ok(submission)
}

/// Removes a folder, if it is there.
pub fn remove(folder: &Path) -> io::Result<()> {
    if folder.exists() { fs::remove_dir_all(folder) } else { Ok(()) }
}
