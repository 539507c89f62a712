//! Results as people read them.

mod account;
pub mod audit;
mod bracket;
pub mod checkup;
pub mod comparison;
mod course;
pub mod entries;
pub mod marks;
pub mod plot;
pub mod review;
pub mod standings;
pub mod summary;
mod table;
pub mod tuning;
pub mod units;

use anyhow::Result;
use tiltyard_core::{AnyGame, Replay};

pub use self::summary::Series;
pub use self::table::Table;
use crate::console::{say, say_json};

/// How much of a match to print.
#[derive(clap::Args)]
pub struct Detail {
    /// Print each position, with the bots' notes and faults
    #[arg(long, conflicts_with = "json")]
    pub show: bool,
    /// Print what the bots printed, turn by turn
    #[arg(long)]
    pub log: bool,
    /// Print JSON, a line a match
    #[arg(long)]
    pub json: bool,
}

impl Detail {
    pub fn is_plain(&self) -> bool {
        !(self.show || self.log || self.json)
    }

    pub fn print(&self, game: &dyn AnyGame, replay: &Replay) -> Result<()> {
        if self.json {
            return say_json(&summary::to_json(replay, self.log));
        }
        if self.show {
            account::print_positions(game, replay, self.log)?;
        } else if self.log {
            account::print_logs(replay)?;
        }
        say(summary::in_full(game.info(), replay, !self.log))
    }
}

/// The text set in from the margin, so that a bot's words cannot pass for ours.
pub fn indent(text: &str) -> String {
    text.lines().map(|line| format!("    {line}").trim_end().to_owned()).collect::<Vec<_>>().join("\n")
}

/// The text as one word of a shell command that is safe to paste.
pub fn shell_word(text: &str) -> String {
    let punctuation = if cfg!(windows) { r"-_./\:=" } else { "-_./,=@" };
    let plain = text.chars().all(|c| c.is_alphanumeric() || punctuation.contains(c));
    match plain {
        true => text.to_owned(),
        // Both of Windows' shells know double quotes, which no file's name there can hold.
        false if cfg!(windows) => format!("\"{}\"", text.replace('"', "\"\"")),
        false => format!("'{}'", text.replace('\'', r"'\''")),
    }
}
