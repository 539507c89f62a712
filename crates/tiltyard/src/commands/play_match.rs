use std::ffi::OsString;
use std::path::PathBuf;

use anyhow::{Result, bail};
use tiltyard_core::text::count;
use tiltyard_core::{AnyGame, Occasion};
use tiltyard_league::in_order;
use tiltyard_referee::{Bot, Fixture, Unplayed};
use tiltyard_sandbox::Sandbox;
use tiltyard_web::{Event, Host, Server};

use super::play::explain;
use crate::arguments::{Code, Play, build_bots};
use crate::console::{say, tell};
use crate::show::{Detail, Series, summary};
use crate::window::{Window, stop_flag, wait_for};
use crate::{files, finder};

/// Play one match, or several with the same seats
#[derive(clap::Args)]
#[command(mut_group("window", |window| window.requires("watch")), after_help = "Example: tiltyard match checkers mybot.py stock:greedy --show")]
pub struct Arguments {
    /// The game: a name from `tiltyard games`, or a .py file or folder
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
    /// Watch it in a browser while it is played
    #[arg(long, conflicts_with = "games")]
    watch: bool,
    #[command(flatten)]
    detail: Detail,
    #[command(flatten)]
    play: Play,
    #[command(flatten)]
    window: Window,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { play, detail, games, .. } = &arguments;
    let game = finder::named(&arguments.game)?;
    let info = game.info();
    info.check_seats(arguments.bots.len())?;
    play.check_options(game)?;
    let server = arguments.watch.then(|| arguments.window.serve()).transpose()?;
    let sandbox = play.sandbox(Code::Own)?;
    let workshop = play.machine.workshop(&sandbox);
    let bots = build_bots(&workshop, game, &arguments.bots)?;
    let (options, limits) = play.terms(game, &bots, Occasion::Match)?;
    let bots: Vec<&Bot> = bots.iter().collect();

    let first_seed = play.seed_or_secret()?;
    if let Some(server) = &server {
        let fixture = Fixture { game, options: &options, limits, seed: first_seed, bots: &bots };
        return watch(&arguments, game, &fixture, &sandbox, server);
    }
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

/// The match runs at full speed, as any does. The page follows at its own, and stays until Ctrl-C.
fn watch(
    arguments: &Arguments,
    game: &'static dyn AnyGame,
    fixture: &Fixture,
    sandbox: &Sandbox,
    server: &Server,
) -> Result<()> {
    let (mut host, stop) = (Host::begin(game, fixture, sandbox, None).map_err(explain)?, stop_flag()?);
    arguments.window.open(server, host.live());
    let Event::Ended(replay) = host.run(&stop).map_err(explain)? else {
        bail!("the match was stopped before its end, so it has no result");
    };
    let saved = arguments.replay.as_ref().map_or(Ok(()), |path| files::write_replay(path, &replay));
    arguments.detail.print(game, &replay)?;
    saved.map(|()| wait_for(&stop))
}
