use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Result, bail};
use tiltyard_core::Occasion;
use tiltyard_core::text::count;
use tiltyard_league::in_order;
use tiltyard_referee::{Bot, Fixture, Unplayed};

use crate::arguments::{Code, Play, build_bots, workshop};
use crate::console::{say, tell};
use crate::files;
use crate::show::{Detail, Series, summary};

/// Play one match, or several with the same seats
#[derive(clap::Args)]
#[command(after_help = "Example: tiltyard match checkers mybot.py stock:greedy --show")]
pub struct Arguments {
    /// The game; `tiltyard games` lists them
    game: String,
    /// The bots, by seat: files, folders, or stock:NAME
    #[arg(value_name = "BOT")]
    bots: Vec<OsString>,
    /// Play this many matches, on successive seeds
    #[arg(long, value_name = "N", default_value_t = 1, value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    games: u32,
    /// Save the replay; several are numbered FILE-1, FILE-2, ...
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    #[command(flatten)]
    detail: Detail,
    #[command(flatten)]
    play: Play,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { play, detail, games, .. } = &arguments;
    let game = tiltyard_catalog::find(&arguments.game)?;
    let info = game.info();
    info.check_seats(arguments.bots.len())?;
    play.check_options(game)?;
    let sandbox = play.sandbox(Code::Own)?;
    let workshop = workshop(&sandbox);
    let bots = build_bots(&workshop, game, &arguments.bots)?;
    let (options, limits) = play.terms(game, &bots, Occasion::Match)?;
    let bots: Vec<&Bot> = bots.iter().collect();

    let first_seed = play.seed_or_secret()?;
    let play_one = |index: usize| {
        let seed = first_seed.plus(index as u64);
        (index + 1, Fixture { game, options: &options, limits, seed, bots: &bots }.play(&sandbox))
    };
    let jobs = play.jobs(info, bots.iter().filter(|bot| !bot.is_stock()).count());
    let (mut series, mut unplayed) = (Series::default(), 0);
    in_order(0..*games as usize, jobs, play_one, |(number, outcome)| {
        let replay = match outcome {
            Ok(played) => played.replay,
            Err(Unplayed::BadInput(error)) => return Err(error.into()),
            Err(Unplayed::Host(error)) => {
                tell(format_args!("match {number} is unplayed: {error}"));
                unplayed += 1;
                return Ok(());
            }
        };
        let path = arguments.replay.as_ref().map(|path| files::numbered(path, number, *games as usize));
        let saved = path.map_or(Ok(()), |path| files::write_replay(&path, &replay));
        series.add(&replay);
        match *games > 1 && detail.is_plain() {
            true => say(format_args!("{number}. {}", summary::headline(info, &replay))),
            false => detail.print(game, &replay),
        }?;
        saved
    })?;
    if *games > 1 && !detail.json {
        say(format_args!("\n{}Seeds from {first_seed}", series.table(info)))?;
    }
    if unplayed > 0 {
        bail!("the host failed {}, through no bot's fault", count(unplayed, "match", "matches"));
    }
    Ok(())
}
