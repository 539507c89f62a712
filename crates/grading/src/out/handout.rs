//! What students get of a tournament file: the same settings, and nothing secret.

use std::path::{Path, PathBuf};

use anyhow::Result;
use tiltyard_core::text::slashed;
use tiltyard_core::{AnyGame, Files};
use tiltyard_referee::Entry;
use toml::{Table, Value};

use super::{FileNames, Folder};
use crate::file::{VERSION, is_stock};
use crate::{Config, Field, read_file};

pub const FILE: &str = "tournament.toml";
const GAME_FOLDER: &str = "game";

/// A tournament file that is written anew from values, so that no comment leaks, with the files that it names.
pub struct Bundle {
    pub table: Table,
    pub files: Files,
    folders: FileNames,
    /// The files of secret options, each with its option's name.
    secrets: Vec<(String, Vec<u8>)>,
}

impl Bundle {
    /// The game, its public options, the limits, and these other keys.
    pub fn new(config: &Config, game: &dyn AnyGame, keys: &[&str]) -> Result<Self> {
        let mut bundle = Self {
            table: Table::new(),
            files: Files::new(),
            folders: FileNames::default(),
            secrets: Vec::new(),
        };
        bundle.table.insert("version".into(), VERSION.into());
        for field in ["game", "limits"].iter().chain(keys).filter_map(|key| config.0.get(key)) {
            bundle.table.insert(field.name(), field.to_toml());
        }
        if let Some(source) = game.source() {
            let folder = bundle.folders.for_name(GAME_FOLDER);
            let files = source.files().iter();
            bundle
                .files
                .extend(files.map(|(name, text)| (Path::new(&folder).join(name), text.clone().into())));
            bundle.table.insert("game".into(), argument(game).into());
        }
        let public = config.options(game, false)?;
        for option in config.options(game, true)? {
            if option.is_file && public.iter().all(|open| open.value != option.value) {
                bundle.secrets.push((option.name, read_file(option.value.as_ref(), 16)?));
            }
        }
        let mut options = Table::new();
        for mut option in public {
            if option.is_file {
                let content = read_file(option.value.as_ref(), 16)?;
                let name = Path::new(&option.value).file_name().unwrap_or_default().to_string_lossy();
                option.value = format!("{}/{name}", bundle.folders.for_name(&option.name));
                bundle.files.insert(option.value.clone().into(), content);
            }
            options.insert(option.name, option.value.parse::<i64>().map_or(option.value.into(), Value::from));
        }
        bundle.table.extend((!options.is_empty()).then(|| ("options".into(), options.into())));
        Ok(bundle)
    }

    /// Copies a bot, or any file or folder, into a folder of the bundle, and returns its path there.
    pub fn add(&mut self, game: &dyn AnyGame, field: &Field, folder: &Path) -> Result<String> {
        let path = field.path()?;
        let entry = Entry::parse(game, path.as_os_str()).map_err(|error| field.error(error))?;
        let (_, files) = entry.files(game).map_err(|unfit| field.error(unfit))?;
        let place = folder.join(&entry.origin);
        let root = if path.is_dir() { &place } else { folder };
        if entry.path().is_some_and(|path| field.file().canonicalize().is_ok_and(|own| own.starts_with(path)))
        {
            return Err(
                field.error("that holds this file, with its secrets: name only what may be given out")
            );
        }
        for (file, content) in files {
            if let Some((name, _)) = self.secrets.iter().find(|(_, secret)| *secret == content) {
                let file = Path::new(&field.text()?).join(file);
                return Err(
                    field.error(format!("{} is the secret {name}: move it elsewhere", file.display()))
                );
            }
            if self.files.insert(root.join(&file), content.clone()).is_some_and(|other| other != content) {
                return Err(
                    field.error(format!("two files would be {}: rename one", root.join(file).display()))
                );
            }
        }
        Ok(slashed(&place).to_string_lossy().into_owned())
    }

    pub fn into_files(mut self) -> Files {
        self.files.insert(FILE.into(), self.table.to_string().into_bytes());
        self.files
    }
}

/// Writes the students' folder, and returns its files and what was kept back.
pub fn write_handout(config: &Config, game: &dyn AnyGame, out: &Path) -> Result<(Vec<PathBuf>, Vec<String>)> {
    let mut bundle =
        Bundle::new(config, game, &["games", "draw_points", "rank_by", "role", "each", "packages"])?;
    let secrets = config.0.get("secret").map_or(Ok(&[][..]), Field::members)?;
    let mut kept_back: Vec<String> =
        secrets.iter().map(|secret| format!("the secret {}", secret.name())).collect();
    let mut shared = Vec::new();
    for field in config.0.all("handout") {
        shared.push((field.path()?.canonicalize().ok(), bundle.add(game, field, Path::new(""))?));
    }

    let mut baselines = Vec::new();
    for (field, bot) in config.baselines()? {
        let (text, path) = (field.text()?, Path::new(&bot).canonicalize().ok());
        let copy = shared.iter().find_map(|(source, copy)| {
            Some(
                Path::new(copy)
                    .iter()
                    .chain(path.as_ref()?.strip_prefix(source.as_ref()?).ok()?)
                    .collect::<PathBuf>(),
            )
        });
        match copy {
            _ if is_stock(&text) => baselines.push(text),
            Some(copy) => baselines.push(slashed(&copy).to_string_lossy().into_owned()),
            None => kept_back.push(format!("the baseline {text}, which handout = [...] does not list")),
        }
    }
    bundle
        .files
        .entry("README.md".into())
        .or_insert_with(|| readme(game, &baselines, !secrets.is_empty()).into_bytes());
    bundle.table.extend((!baselines.is_empty()).then(|| ("baselines".into(), baselines.into())));

    let (mut folder, files) = (Folder::open(out, false)?, bundle.into_files());
    files.iter().try_for_each(|(path, content)| folder.write(path, content))?;
    Ok((files.into_keys().collect(), kept_back))
}

/// What names the game in a bundle's folder.
fn argument(game: &dyn AnyGame) -> String {
    game.source().map_or(game.info().name.to_owned(), |source| format!("{GAME_FOLDER}/{}", source.entry()))
}

fn readme(game: &dyn AnyGame, baselines: &[String], has_secrets: bool) -> String {
    let word = |text: &str| if text.contains(' ') { format!("'{text}'") } else { text.to_owned() };
    let (name, argument) = (game.info().name, word(&argument(game)));
    let more = game.source().map_or(0, |_| game.info().bystanders().len());
    let rival =
        word(baselines.first().map_or("stock:random", String::as_str)) + &" stock:random".repeat(more);
    let others = if baselines.is_empty() { " stock:random" } else { "" };
    let secrets = if has_secrets { ", apart from some that stay secret until it is played" } else { "" };
    format!(
        "# The {name} contest

`{FILE}` holds the contest's settings{secrets}. Run these in this folder, with your bot's file or folder for `MYBOT`:

```sh
tiltyard games {argument}
tiltyard match --config {FILE} MYBOT {rival} --watch
tiltyard check --config {FILE} MYBOT
tiltyard tournament --config {FILE} MYBOT{others} --out practice
```

The first lists the game's options and built-in bots, the second shows a match, the third says whether your bot
keeps the contest's limits, and the last ranks it.
"
    )
}
