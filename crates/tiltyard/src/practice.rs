//! What `check`, `compare` and `tune` share: a student's own bots, under a tournament's terms.

use std::ffi::OsStr;
use std::path::{Path, PathBuf};

use anyhow::Result;
use tiltyard_core::{AnyGame, BadInput, Occasion, Replay};
use tiltyard_league::give_unique_names;
use tiltyard_referee::{Bot, Entry, tidy_name};
use tiltyard_sandbox::Sandbox;
use tiltyard_workbench::Ring;

use crate::arguments::{Play, build};
use crate::console::tell;
use crate::files;
use crate::show::shell_word;

/// The flags of those commands.
#[derive(clap::Args)]
pub struct Practice {
    /// The folder for what it saves. One whose name begins with a dot is no part of a bot
    #[arg(long, value_name = "DIR", default_value = ".tiltyard")]
    pub out: PathBuf,
    /// Print JSON
    #[arg(long)]
    pub json: bool,
    #[command(flatten)]
    pub play: Play,
}

impl Practice {
    /// Builds the bots that arguments name, under names that tell them apart.
    pub fn build(&self, sandbox: &Sandbox, game: &dyn AnyGame, arguments: &[&OsStr]) -> Result<Vec<Bot>> {
        let parse = |argument: &&OsStr| Entry::parse(game, argument);
        let mut entries = arguments.iter().map(parse).collect::<Result<Vec<_>, _>>()?;
        let names: Vec<String> = entries.iter().map(|entry| entry.name.clone()).collect();
        for (at, (entry, argument)) in entries.iter_mut().zip(arguments).enumerate() {
            if names.iter().filter(|name| **name == entry.name).count() > 1 {
                let again = if arguments[..at].contains(argument) { " again" } else { "" };
                entry.name = tidy_name(argument.to_string_lossy().trim_start_matches("stock:")) + again;
                entry.names_itself = false;
            }
        }
        give_unique_names(&mut entries, &[], game.info().bystanders());
        let workshop = self.play.machine.workshop(sandbox);
        entries.iter().map(|entry| build(&workshop, game, entry)).collect()
    }

    /// The terms of a tournament between these bots.
    pub fn ring<'a>(
        &self,
        sandbox: &'a Sandbox,
        game: &'a dyn AnyGame,
        bots: &[Bot],
    ) -> Result<Ring<'a>, BadInput> {
        let (options, limits) = self.play.terms(game, bots, Occasion::Tournament)?;
        Ok(Ring { game, options, limits, sandbox, jobs: self.play.jobs(game.info(), 2) })
    }

    /// Saves a replay in the folder. That it cannot be saved is no reason to withhold a result.
    pub fn save(&self, name: &str, replay: &Replay) -> Option<PathBuf> {
        let path = self.out.join(name).with_extension("replay");
        let saved =
            files::write_replay(&path, replay).inspect_err(|error| tell(format_args!("warning: {error:#}")));
        saved.ok().map(|()| path)
    }
}

/// A path as one word of a command to paste.
pub fn word(path: impl AsRef<Path>) -> String {
    shell_word(&path.as_ref().to_string_lossy())
}
