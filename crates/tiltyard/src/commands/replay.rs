use std::path::PathBuf;

use anyhow::{Context, Result, anyhow, bail};
use serde_json::value::RawValue;
use tiltyard_core::text::{count, decode};
use tiltyard_core::{AnyGame, Notation, Replay, bad_input, rerun};
use tiltyard_league::Store;
use tiltyard_web::{Recording, is_page};

use crate::arguments::GameOptions;
use crate::console::{say, say_json, tell};
use crate::rerun::Rerun;
use crate::show::{Detail, summary};
use crate::stored::{Matches, check_number, notation_of, refuse_names};
use crate::{files, finder};

/// Look at a replay, a tournament's matches or a PDN file, and check them
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tiltyard replay game.replay --verify
  tiltyard replay results ada bo --game 1 --show
  tiltyard replay game.replay --html game.html
  tiltyard replay game.replay --rerun mybot --turn 12 --debug
  tiltyard replay archive.pdn --json")]
pub struct Arguments {
    /// A replay, a PDN file, or a tournament's folder
    path: PathBuf,
    /// In a tournament: only the matches of this bot, or between these two
    #[arg(value_name = "NAME", num_args = ..=2)]
    names: Vec<String>,
    /// Only this one of the matches, from 1
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    game: Option<u32>,
    /// Play the actions again under the rules, and fail unless they give the stored result
    #[arg(long)]
    verify: bool,
    /// Print one JSON state a line, the start first
    #[arg(long, conflicts_with_all = ["show", "log", "pdn"])]
    frames: bool,
    /// Print the match as PDN
    #[arg(long, conflicts_with_all = ["show", "log", "json"])]
    pdn: bool,
    /// Write the match to a replay file; logs, notes and drawings are private, and go in only with --log
    #[arg(long, value_name = "FILE")]
    save: Option<PathBuf>,
    /// Write the match as one web page that needs no other file; what is private goes in only with --log
    #[arg(long, value_name = "FILE")]
    html: Option<PathBuf>,
    #[command(flatten)]
    detail: Detail,
    #[command(flatten)]
    options: GameOptions,
    #[command(flatten)]
    rerun: Rerun,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let path = &arguments.path;
    if Store::is_at(path) {
        return from_tournament(&arguments);
    }
    refuse_names(path, &arguments.names)?;
    let bytes = files::read(path, Replay::MOST_BYTES as u64 >> 20)?;
    let done = match (Replay::decode(&bytes), notation_of(path)) {
        (Ok(replay), _) => {
            arguments.choose(vec![replay]).and_then(|mut one| arguments.print(one.remove(0).1, 1, 1))
        }
        (Err(_), Some((game, notation))) => from_notation(&arguments, game, notation, &decode(&bytes)),
        (Err(error), None) => Err(anyhow!("{error}")),
    };
    done.with_context(|| path.display().to_string())
}

fn from_notation(arguments: &Arguments, game: &dyn AnyGame, notation: Notation, text: &str) -> Result<()> {
    let transcripts = (notation.read)(text, &arguments.options.settings(game.info())?)
        .map_err(|error| anyhow!("{error}"))?;
    let transcripts = arguments.choose(transcripts)?;
    let (total, broken) =
        (transcripts.len(), transcripts.iter().filter(|(_, game)| game.error.is_some()).count());
    for (number, transcript) in transcripts {
        let problem = transcript.error.as_ref().map(|error| format!("; {error}")).unwrap_or_default();
        let line = format!(
            "{number}. {}, ending at {}{problem}",
            count(transcript.plies as usize, "ply", "plies"),
            transcript.fen
        );
        if arguments.frames
            || arguments.pdn
            || arguments.detail.show
            || arguments.save.is_some()
            || arguments.html.is_some()
            || arguments.rerun.rerun.is_some()
        {
            transcript.error.inspect(|_| tell(format_args!("warning: game {line}")));
            transcript.replay.map_or(Ok(()), |replay| arguments.print(replay, number, total))?;
        } else if arguments.detail.json {
            say_json(&transcript)?;
        } else {
            say(line)?;
        }
    }
    if arguments.verify && broken > 0 {
        bail!("{} of {total} cannot be played through", count(broken, "game", "games"));
    }
    Ok(())
}

fn from_tournament(arguments: &Arguments) -> Result<()> {
    let matches = Matches::of(&arguments.path, &arguments.names)?;
    let chosen = arguments.choose(matches.keys.clone())?;
    for &(number, _) in &chosen {
        arguments
            .print(matches.replay(number)?, number, chosen.len())
            .with_context(|| format!("match {number}"))?;
    }
    Ok(())
}

impl Arguments {
    /// The matches with their numbers: all, or the one that `--game` names.
    fn choose<T>(&self, matches: Vec<T>) -> Result<Vec<(usize, T)>> {
        let wanted = self.game.map(|number| number as usize);
        wanted.map_or(Ok(()), |number| check_number(number, matches.len()))?;
        Ok((1..).zip(matches).filter(|(number, _)| wanted.is_none_or(|one| one == *number)).collect())
    }

    fn print(&self, mut replay: Replay, number: usize, total: usize) -> Result<()> {
        let game = finder::stored(&replay.game, &replay.options)?;
        if let Some(bot) = &self.rerun.rerun {
            return match total {
                1 => self.rerun.run(bot, game, &replay, self.detail.json),
                _ => {
                    Err(bad_input!("--rerun takes one match, and here are {total}: choose with --game N")
                        .into())
                }
            };
        }
        if self.verify || self.frames || self.pdn || self.detail.show {
            replay.verify(game).map_err(|error| anyhow!("the replay does not verify: {error}"))?;
        }
        if let Some(path) = &self.html {
            let recording =
                Recording::new(game, replay.clone(), self.detail.log).map_err(|error| anyhow!("{error}"))?;
            files::write(&files::numbered(path, number, total), recording.to_html()?.as_bytes(), is_page)?;
        }
        if let Some(path) = &self.save {
            if !self.detail.log {
                replay.withhold_private();
            }
            files::write_replay(&files::numbered(path, number, total), &replay)?;
        }
        if self.frames {
            let mut printed = Ok(());
            rerun(game, &replay, |table| {
                if let Some(frame) = table.frame().filter(|_| printed.is_ok()) {
                    printed =
                        RawValue::from_string(frame).map_err(Into::into).and_then(|frame| say_json(&frame));
                }
            })?;
            return printed;
        }
        if self.pdn {
            let notation = game.hooks().notation.filter(|notation| notation.extension == "pdn");
            let notation =
                notation.ok_or_else(|| bad_input!("{} has no PDN: try --show or --frames", replay.game))?;
            say((notation.write)(&replay)?)?;
            return if total > 1 { say("") } else { Ok(()) };
        }
        if total > 1 && self.detail.is_plain() {
            let verified = if self.verify { " Verified." } else { "" };
            return say(format_args!("{number}. {}{verified}", summary::headline(game.info(), &replay)));
        }
        self.detail.print(game, &replay)?;
        if self.verify && !self.detail.json {
            say("Verified: the actions give this result.")?;
        }
        Ok(())
    }
}
