use anyhow::{Context, Result};

use crate::arguments::GameOptions;
use crate::console::say;

/// Count the move sequences of a given length in checkers
#[derive(clap::Args)]
#[command(after_help = "Example: tiltyard perft 9 --fen B:W21-32:B1-12")]
pub struct Arguments {
    /// The length, in plies
    depth: u32,
    /// The position to count from [default: the start]
    #[arg(long)]
    fen: Option<String>,
    #[command(flatten)]
    options: GameOptions,
}

pub fn run(Arguments { depth, fen, mut options }: Arguments) -> Result<()> {
    let found = tiltyard_catalog::GAMES.iter().find_map(|game| Some((game.info(), game.hooks().perft?)));
    let (game, perft) = found.context("no game counts its moves")?;
    options.set.extend(fen.map(|fen| format!("fen={fen}")));
    say(perft(&options.settings(game)?, depth)?)
}
