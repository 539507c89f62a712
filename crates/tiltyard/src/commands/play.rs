use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use tiltyard_core::text::unknown;
use tiltyard_core::{AnyGame, BadInput, Occasion, Replay, Seat, bad_input};
use tiltyard_referee::{Bot, Bout, Fixture, Unplayed};
use tiltyard_web::{Event, Host};

use crate::arguments::{Code, Play, build_bots};
use crate::console::{say, tell};
use crate::show::summary;
use crate::window::{Window, stop_flag};
use crate::{files, finder, menu};

/// Play against a bot yourself, with no clock
#[derive(clap::Args)]
#[command(mut_arg("jobs", |jobs| jobs.hide(true)), after_help = "Examples:
  tiltyard play torch mybot.py
  tiltyard play checkers stock:greedy --as gold --terminal")]
pub struct Arguments {
    /// The game: a name from `tiltyard games`, or a .py file or folder
    game: String,
    /// Your rival: a file, a folder, or stock:NAME
    bot: OsString,
    /// Your seat, such as gold or red [default: the first]
    #[arg(long = "as", value_name = "SEAT")]
    seat: Option<String>,
    /// Play here by numbered menu, in checkers, pokemon and games in Python
    #[arg(long, conflicts_with = "window")]
    terminal: bool,
    /// Where to save the game [default: GAME-1.replay, or the next number that is free]
    #[arg(long, value_name = "FILE")]
    replay: Option<PathBuf>,
    #[command(flatten)]
    play: Play,
    #[command(flatten)]
    window: Window,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { play, window, terminal, .. } = &arguments;
    let game = finder::named(&arguments.game)?;
    let seat = find_seat(game, arguments.seat.as_deref())?;
    if *terminal && !game.showing().has_menu {
        return Err(bad_input!("{} has no menu of moves: leave out --terminal", game.info().name).into());
    }
    play.check_options(game)?;
    arguments.replay.iter().try_for_each(|path| files::check_replay(path))?;
    let server = (!terminal).then(|| window.serve()).transpose()?;
    let sandbox = play.sandbox(Code::Own)?;
    let workshop = play.machine.workshop(&sandbox);
    let mut bots = build_bots(&workshop, game, &[&arguments.bot])?;
    let (options, limits) = play.terms(game, &bots, Occasion::Match)?;
    // The person's actions take the place of this bot's.
    bots.insert(seat, Bot::stock(game.choose_stock("random", &[])?));
    bots[seat].name = "human".to_owned();
    for name in game.info().bystanders() {
        bots.push(Bot::stock(game.choose_stock(name, &[])?));
    }
    let bots: Vec<&Bot> = bots.iter().collect();
    let fixture = Fixture { game, options: &options, limits, seed: play.seed_or_secret()?, bots: &bots };

    let (stop, mut named) = (stop_flag()?, arguments.replay.clone());
    let stem = named.clone().unwrap_or_else(|| format!("{}.replay", game.info().name).into());
    // A game that is rewound after its end has several ends, and each is kept.
    let mut conclude = |replay: &Replay| -> Result<String> {
        let path = save(replay, &named.take().unwrap_or_else(|| files::next_free(&stem)))?;
        let saved = format!("Saved as {}", path.display());
        say(format_args!("{}\n{saved}", summary::in_full(game.info(), replay, false)))?;
        Ok(saved)
    };
    let Some(server) = server else {
        let replay = menu::play(Bout::begin(&fixture, &sandbox).map_err(explain)?, seat, &stop)?;
        return replay.map_or(Ok(()), |replay| conclude(&replay).map(drop));
    };
    let mut host = Host::begin(game, &fixture, &sandbox, Some(seat)).map_err(explain)?;
    window.open(&server, host.live());
    loop {
        match host.run(&stop).map_err(explain)? {
            Event::Ended(replay) => host.live().announce(&conclude(&replay)?),
            Event::Deserted => tell(format_args!(
                "The page is closed or hidden, so the game waits. Go on at {}, or press Ctrl-C to save it and stop.",
                server.address()
            )),
            Event::Stopped => return Ok(()),
        }
    }
}

/// Keeps a fault of the command line apart from the host's.
pub fn explain(unplayed: Unplayed) -> anyhow::Error {
    match unplayed {
        Unplayed::BadInput(error) => error.into(),
        Unplayed::Host(error) => {
            anyhow::anyhow!("the host failed the match, through no bot's fault: {error}")
        }
    }
}

fn find_seat(game: &dyn AnyGame, typed: Option<&str>) -> Result<Seat, BadInput> {
    let (info, playable) = (game.info(), game.showing().playable);
    let name = |&seat: &Seat| info.seat_name(seat).unwrap_or_default();
    let found =
        playable.iter().find(|seat| typed.is_none_or(|typed| name(seat).eq_ignore_ascii_case(typed.trim())));
    found.copied().ok_or_else(|| match typed {
        Some(typed) if !playable.is_empty() => {
            unknown("a person cannot play as", typed, playable.iter().map(name))
        }
        _ if game.source().is_some() => {
            bad_input!("a person chooses from a list, and {} lists no actions", info.name)
        }
        _ => bad_input!("{0} has no seat for a person: watch it with `match {0} BOT... --watch`", info.name),
    })
}

/// A game that someone has sat through is not to be lost to a folder that cannot be written.
fn save(replay: &Replay, path: &Path) -> Result<PathBuf> {
    let Err(error) = files::write_replay(path, replay) else { return Ok(path.to_owned()) };
    let spare = tempfile::Builder::new().prefix("tiltyard-").suffix(".replay").tempfile();
    let Ok((_, spare)) = spare.and_then(|spare| Ok(spare.keep()?)) else { bail!(error) };
    tell(format_args!("warning: {error:#}"));
    files::write_replay(&spare, replay).map(|()| spare)
}
