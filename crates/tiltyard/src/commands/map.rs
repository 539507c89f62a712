use std::path::PathBuf;

use anyhow::Result;
use tiltyard_core::{Occasion, Seed, bad_input};

use crate::arguments::GameOptions;
use crate::console::tell;
use crate::{files, finder};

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
    /// Replace FILE if it holds anything else
    #[arg(long)]
    force: bool,
    #[command(flatten)]
    options: GameOptions,
}

pub fn run(Arguments { game, file, seed, force, options }: Arguments) -> Result<()> {
    let game = finder::named(&game)?;
    let options = game.options(&options.settings(game.info())?, Occasion::Match)?;
    // A short seed, since this one is for typing again.
    let seed =
        seed.map_or_else(|| Seed::secret().map(|secret| Seed::from(secret.for_bot(0) % 1_000_000)), Ok)?;
    let table = game.start(&options, &["", ""], seed)?;
    let map = table.map().ok_or_else(|| bad_input!("{} has no terrain or maze", game.info().name))?;
    files::write(&file, &map, |old| force || old == map)?;
    tell(format_args!("Wrote {}, for --seed {seed}.", file.display()));
    Ok(())
}
