use std::path::PathBuf;

use anyhow::Result;
use tiltyard_core::{AnyGame, Kind, Occasion, Seed, Settings, bad_input};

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
    files::write(&file, &map, |old| is_map(game, old))?;
    tell(format_args!("Wrote {}.", file.display()));
    Ok(())
}

/// Whether one of the game's options would take this file.
fn is_map(game: &dyn AnyGame, content: &[u8]) -> bool {
    let info = game.info();
    info.options.iter().filter(|option| matches!(option.kind, Kind::File)).any(|option| {
        let texts = [format!("{}=FILE", option.name)];
        let settings = Settings::parse_with_files(info.name, info.options, &texts, |_| Ok(content.to_vec()));
        settings.is_ok_and(|settings| game.options(&settings, Occasion::Match).is_ok())
    })
}
