use std::path::PathBuf;

use anyhow::Result;
use tiltyard_guest::TEMPLATE;

use crate::console::say;
use crate::files;
use crate::practice::word;

/// Start a game of your own in Python, with a bot and a tournament file
#[derive(clap::Args)]
#[command(after_help = "Example: tiltyard new-game mygame")]
pub struct Arguments {
    /// The folder to put it in. No file there is ever overwritten
    #[arg(value_name = "DIR")]
    folder: PathBuf,
}

pub fn run(Arguments { folder }: Arguments) -> Result<()> {
    let files: Vec<_> = TEMPLATE.iter().map(|&(name, text)| (name.into(), text.into())).collect();
    files::write_new(&folder, &files)?;
    let [game, bot, config] = ["game.py", "bot.py", "tournament.toml"].map(|name| word(folder.join(name)));
    say(format_args!(
        "Your game is {game}: for now, a game of dice. Try it, then make it your own:

    tiltyard check-game {game}
    tiltyard match {game} {bot} stock:random --watch
    tiltyard tournament --config {config} {bot} --out results
    tiltyard grade results"
    ))
}
