use std::path::PathBuf;

use anyhow::Result;
use tiltyard_core::{Occasion, Seed, bad_input};

use crate::arguments::GameOptions;
use crate::console::tell;
use crate::files;

/// Write the terrain or maze of a match to a file, to look at, edit, or give back with --set
#[derive(clap::Args)]
#[command(after_help = "Example: tiltyard map torch terrain.png --seed 7")]
pub struct Arguments {
    /// The game
    game: String,
    /// The file to write
    file: PathBuf,
    /// The match's seed [default: a new one]
    #[arg(long, value_name = "N")]
    seed: Option<Seed>,
    #[command(flatten)]
    options: GameOptions,
}

pub fn run(Arguments { game, file, seed, options }: Arguments) -> Result<()> {
    let game = tiltyard_catalog::find(&game)?;
    let options = game.options(&options.settings(game.info())?, Occasion::Match)?;
    let table = game.start(&options, &["", ""], seed.map_or_else(Seed::secret, Ok)?)?;
    let map = table.map().ok_or_else(|| bad_input!("{} has no terrain or maze", game.info().name))?;
    files::write(&file, &map)?;
    tell(format_args!("Wrote {}.", file.display()));
    Ok(())
}
