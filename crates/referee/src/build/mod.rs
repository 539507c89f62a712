//! Turning an entry into a bot: once, off the clock, confined, and cached by content.

mod bench;
mod cache;
mod cpp;
mod custom;
mod doubts;
mod furniture;
mod java;
mod kit;
mod parcel;
mod python;
mod seal;
mod tools;

use std::path::{Path, PathBuf};
use std::sync::OnceLock;

use memchr::memmem;
use tiltyard_core::AnyGame;
use tiltyard_core::text::{decode, quote};
use tiltyard_sandbox::{Launch, Profile, Sandbox};

use self::bench::Bench;
use self::cache::Cache;
pub use self::doubts::{Doubt, DoubtKind};
pub(crate) use self::furniture::Furniture;
pub use self::kit::Language;
use self::kit::{RULES, Ready, language_of};
pub use self::parcel::Parcel;
use self::tools::Tool;
pub(crate) use self::tools::system_path;
use crate::bot::{Player, Program};
use crate::entry::course::Recipe;
use crate::entry::manifest::{self, Manifest};
use crate::entry::sources::Sources;
use crate::{Bot, Entry, Unfit};

/// Builds bots. It may be shared between threads.
pub struct Workshop<'a> {
    sandbox: &'a Sandbox,
    rules: &'a [u8],
    cache: OnceLock<Result<Cache, Unfit>>,
    cache_folder: Option<PathBuf>,
    tools: [OnceLock<Result<Tool, String>>; 3],
    kits: [OnceLock<Result<Ready, Unfit>>; 3],
    /// Folders that no bot or build may be able to read.
    private: Vec<PathBuf>,
    venv: Option<PathBuf>,
    for_debugger: bool,
}

impl<'a> Workshop<'a> {
    /// A workshop that builds in this sandbox. `rules` is the library of the forward model, for the kits.
    pub fn new(sandbox: &'a Sandbox, rules: &'a [u8]) -> Self {
        Self {
            sandbox,
            rules,
            cache: OnceLock::new(),
            cache_folder: None,
            tools: Default::default(),
            kits: Default::default(),
            private: Vec::new(),
            venv: None,
            for_debugger: false,
        }
    }

    /// Refuses to build anything whose compiler or runtime would have these paths in view.
    pub fn keeping_private(self, private: Vec<PathBuf>) -> Self {
        Self { private, ..self }
    }

    /// Keeps what it builds in this folder, and not in the user's cache.
    pub fn caching_in(self, folder: PathBuf) -> Self {
        Self { cache_folder: Some(folder), ..self }
    }

    /// Runs Python bots in this virtual environment, if there is one.
    pub fn with_venv(self, venv: Option<PathBuf>) -> Self {
        Self { venv, ..self }
    }

    /// Builds so that a debugger can show every variable, at the cost of speed.
    pub fn for_debugger(self) -> Self {
        Self { for_debugger: true, ..self }
    }

    /// The version of a language's tool, once it has built the kit; or why it cannot.
    pub fn check(&self, language: Language) -> Result<&str, Unfit> {
        Ok(&self.ready(language)?.tool.version)
    }

    /// The forward model's library as a file in the cache, for a program that is not a bot.
    pub fn library(&self) -> Result<PathBuf, Unfit> {
        if !self.cache()?.lasts {
            let remedy = "set TILTYARD_CACHE to a folder that you can write to";
            return Err(Unfit::Host(format!("the build cache cannot be used: {remedy}")));
        }
        let mut sources = Sources::of_texts(&[]);
        sources.files.insert(RULES.into(), self.rules.to_vec());
        Ok(self.cached(&sources, &[b"library"], |_| Ok(()))?.join(RULES))
    }

    /// What runs `main` of a module of the Python kit, with a bot's rights and this much memory.
    pub fn python_module(&self, module: &str, memory_mb: u32) -> Result<Launch, Unfit> {
        Ok(python::call(self.ready(Language::Python)?, module).launch(Profile::Bot { memory_mb }))
    }

    /// A place in the cache, which no bot can reach, for a file that only marks something by being there.
    pub fn mark(&self, purpose: &str) -> Result<PathBuf, Unfit> {
        Ok(self.cache()?.place(&[b"mark", purpose.as_bytes()]))
    }

    /// Builds an entry for a game, unless the cache has it.
    pub fn build(&self, game: &dyn AnyGame, entry: &Entry) -> Result<Bot, Unfit> {
        if let Some(stock) = entry.as_stock() {
            return Ok(stock);
        }
        let (name, course, sources) = (entry.name.clone(), game.hooks().course, entry.sources()?);
        let mut advice = Vec::from_iter(sources.stray_links.first().map(|link| {
            let link = quote(&link.to_string_lossy());
            format!("{link} was left out: a link must lead to a file in the bot's folder")
        }));
        let build = || {
            let mut manifest = match sources.files.get(Path::new(manifest::FILE)) {
                Some(file) => Manifest::parse(&decode(file), game.info()).map_err(Unfit::Broken)?,
                None => Manifest::default(),
            };
            manifest.entry = entry.choice.clone().or(manifest.entry);
            let recipe = match course {
                Some(course) => Recipe::for_course(&course, entry, sources, manifest, &mut advice)?,
                None => Recipe::plain(sources, manifest),
            };
            let content = match (&entry.choice, &recipe.class) {
                (Some(choice), None) => format!("{} {choice}", recipe.content),
                _ => recipe.content.clone(),
            };
            let mut program = self.program(&recipe)?;
            program.parcel = Some(self.parcel(&recipe, program.language)?);
            Ok(Bot { name, content, player: Player::Program(Box::new(program)) })
        };
        build().map_err(|unfit| match unfit {
            Unfit::Broken(why) => {
                Unfit::Broken(advice.iter().fold(why, |why, more| format!("{why}\n({more})")))
            }
            unfit => unfit,
        })
    }

    fn program(&self, Recipe { sources, manifest, class, guesses, .. }: &Recipe) -> Result<Program, Unfit> {
        let mut manifest = manifest.clone();
        let language =
            if manifest.run.is_empty() { language_of(sources, manifest.entry.as_deref())? } else { None };
        let (command, built) = match language {
            Some(language) => {
                let (kit, ready) = (language.kit(), self.ready(language)?);
                let key = [ready.folder.as_os_str().as_encoded_bytes(), &[self.for_debugger.into()]];
                let built = self.cached(sources, &key, |bench| {
                    (kit.build)(ready, bench, sources, manifest.entry.as_deref())
                })?;
                // Snapshots cost time at every turn, so only a bot that mentions forks gets them.
                let forks =
                    sources.ending_in(kit.endings).any(|(_, file)| memmem::find(file, b"fork").is_some());
                (
                    (kit.run)(ready, &built, forks.then(|| ready.folder.join(RULES)))
                        .map_err(cache::damaged)?,
                    built,
                )
            }
            None => {
                if manifest.run.is_empty() {
                    manifest.run = vec![custom::only_executable(sources)?];
                }
                custom::build(self, sources, &manifest)?
            }
        };
        let hidden = match language {
            Some(Language::Cpp) => &cpp::WITH_HEADERS,
            other => other.map_or(&[][..], |language| language.kit().endings),
        };
        let furniture = Furniture::of(&built, hidden).map_err(cache::damaged)?;
        let command = command.reading(&built);
        let about = match language {
            Some(language) => {
                let entry = class.clone().or_else(|| Some(kit::entry_point(&built).ok()?.1));
                let first =
                    || Some(sources.ending_in(language.kit().endings).next()?.0.display().to_string());
                format!("{}, {}", language.name(), entry.or_else(first).unwrap_or_default())
            }
            None => manifest.run.join(" "),
        };
        Ok(Program {
            stamps: command.stamps(),
            command,
            furniture,
            params: manifest.params.into(),
            tunables: manifest.tunables,
            doubts: language.map(|language| doubts::find(language, sources, &built)).unwrap_or_default(),
            language,
            roles: manifest.roles,
            class: class.clone(),
            about,
            guesses: guesses.clone(),
            parcel: None,
        })
    }

    fn tool(&self, language: Language) -> Result<&Tool, Unfit> {
        let tool = self.tools[language as usize].get_or_init(|| match (language, &self.venv) {
            (Language::Python, Some(venv)) => python::tool_of_venv(venv),
            _ => (language.kit().find_tool)(),
        });
        let tool = tool.as_ref().map_err(|advice| Unfit::Missing(advice.clone()))?;
        self.check_view(&tool.command.readable).map(|()| tool)
    }

    fn check_view(&self, readable: &[PathBuf]) -> Result<(), Unfit> {
        for folder in readable.iter().filter(|_| self.sandbox.confines()) {
            if let Some(path) = self.private.iter().find(|path| path.starts_with(folder)) {
                let (path, folder) = (path.display(), folder.display());
                return Err(Unfit::Host(format!(
                    "bots can read {folder}, and so could read {path}: move it elsewhere"
                )));
            }
        }
        Ok(())
    }

    fn ready(&self, language: Language) -> Result<&Ready, Unfit> {
        let prepare = || {
            let (kit, tool) = (language.kit(), self.tool(language)?);
            let mut sources = Sources::of_texts(kit.files);
            sources.files.insert(RULES.into(), self.rules.to_vec());
            let key = [tool.version.as_bytes(), tool.command.program.as_os_str().as_encoded_bytes()];
            match self.cached(&sources, &key, |bench| (kit.prepare)(tool, bench)) {
                Ok(folder) => Ok(Ready { tool: tool.clone(), folder, for_debugger: self.for_debugger }),
                Err(Unfit::Broken(why)) => {
                    let program = tool.command.program.display();
                    Err(Unfit::Missing(format!(
                        "{program} cannot build the {} kit; mend or replace it:\n{why}",
                        kit.name
                    )))
                }
                Err(unfit) => Err(unfit),
            }
        };
        self.kits[language as usize].get_or_init(prepare).as_ref().map_err(Clone::clone)
    }

    fn cache(&self) -> Result<&Cache, Unfit> {
        self.cache
            .get_or_init(|| Cache::open(self.sandbox, self.cache_folder.clone()))
            .as_ref()
            .map_err(Clone::clone)
    }

    /// The folder that these steps leave, given these sources and whatever else `key` stands for.
    fn cached(
        &self,
        sources: &Sources,
        key: &[&[u8]],
        steps: impl Fn(&mut Bench) -> Result<(), Unfit>,
    ) -> Result<PathBuf, Unfit> {
        self.check_view(tiltyard_sandbox::system_folders())?;
        let cache = self.cache()?;
        // What was built unconfined may hold a rival's source.
        let folder =
            cache.place(&[key, &[sources.hash().as_bytes(), &[self.sandbox.confines().into()]]].concat());
        let attempt = || {
            let mut bench = Bench::new(self.sandbox, sources)?;
            steps(&mut bench)?;
            cache.store(bench.folder(), &folder)
        };
        let mut tries = 0;
        while !cache.has(&folder)? {
            tries += 1;
            match attempt() {
                Err(Unfit::Host(_)) if tries < 3 => {}
                // A part of the compiler may have been killed from outside. Any source can print the same.
                Err(Unfit::Broken(why)) if tries < 3 && why.contains("Killed") => {}
                result => return result.map(|()| folder),
            }
        }
        Ok(folder)
    }
}
