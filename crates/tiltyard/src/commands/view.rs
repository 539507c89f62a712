use std::io::IsTerminal;
use std::path::{Path, PathBuf};
use std::sync::Arc;

use anyhow::{Context, Result, anyhow};
use tiltyard_core::bad_input;
use tiltyard_league::Store;
use tiltyard_web::{Disclosure, Recording, Site, Source};

use crate::arguments::Ranking;
use crate::console::say;
use crate::finder;
use crate::stored::read_one;
use crate::window::{Window, stop_flag, wait_for};

/// Watch a replay, or a tournament even while it runs, in a browser
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tiltyard view game.replay
  tiltyard view results --projector --anonymous")]
pub struct Arguments {
    /// A replay, a PDN file, or a tournament's folder
    path: PathBuf,
    /// In a PDN file: this game, from 1
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..))]
    game: u32,
    /// In a tournament: show the bots' notes, logs and drawings, which are private
    #[arg(long)]
    log: bool,
    /// In a tournament: show what `report` would, under the same made-up names
    #[arg(long)]
    anonymous: bool,
    /// In a tournament: open the countdown, without first showing the standings
    #[arg(long)]
    projector: bool,
    #[command(flatten)]
    ranking: Ranking,
    #[command(flatten)]
    window: Window,
}

pub fn run(Arguments { path, game, log, anonymous, projector, ranking, window }: Arguments) -> Result<()> {
    if !Store::is_at(&path) && (anonymous || projector) {
        return Err(bad_input!(
            "--anonymous and --projector are for a tournament's folder, and {} is not one",
            path.display()
        )
        .into());
    }
    let server = window.serve()?;
    let source: Arc<dyn Source> = if Store::is_at(&path) {
        Arc::new(site(
            &path,
            &ranking,
            Disclosure { names: !anonymous, errors: log || !anonymous, private: log },
        )?)
    } else {
        let replay = read_one(&path, game as usize)?;
        let recording = finder::stored(&replay.game, &replay.options)
            .and_then(|game| Recording::new(game, replay, true).map_err(|error| anyhow!("{error}")));
        Arc::new(recording.with_context(|| path.display().to_string())?)
    };
    let stop = stop_flag()?;
    window.open_at(&server, source, if projector { "#/projector" } else { "" });
    // A person has just been told it, and a script needs it alone.
    if !std::io::stdout().is_terminal() {
        say(server.address())?;
    }
    wait_for(&stop);
    Ok(())
}

pub fn site(folder: &Path, ranking: &Ranking, disclosure: Disclosure) -> Result<Site> {
    let (store, plan) = Store::open(folder)?;
    let scoring = Some(ranking.over(plan.scoring)).filter(|&scoring| scoring != plan.scoring);
    let game = finder::stored(&plan.conditions.game, &plan.conditions.options);
    Ok(Site::new(game.with_context(|| folder.display().to_string())?, store, disclosure, scoring)?)
}
