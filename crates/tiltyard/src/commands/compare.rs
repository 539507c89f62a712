use std::ffi::{OsStr, OsString};
use std::sync::{Mutex, PoisonError};

use anyhow::Result;
use clap::value_parser;
use tiltyard_workbench::{Comparison, Matchup, Tally, stock_bots};

use super::play::explain;
use crate::arguments::Code;
use crate::console::{Progress, say, say_json};
use crate::finder;
use crate::playing::unless_stopped;
use crate::practice::Practice;
use crate::show::comparison::{Compared, so_far};

/// Find out whether one bot is stronger than another, in as few games as that takes
#[derive(clap::Args)]
#[command(after_help = "Examples: tiltyard compare checkers mybot stock:greedy
          tiltyard compare torch new old --against stock:mixed")]
pub struct Arguments {
    /// The game: a name from `tiltyard games`, or a .py file or folder
    game: String,
    /// The bot of which the verdict speaks: a file, a folder, or stock:NAME
    a: OsString,
    /// The other
    b: OsString,
    /// Stop after this many games, even if that is too few to tell
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(2..))]
    games: Option<u32>,
    /// The least difference that must not be missed. Half the margin takes four times the games
    #[arg(long, value_name = "ELO", default_value_t = Tally::MARGIN, value_parser = value_parser!(u32).range(1..=300))]
    margin: u32,
    /// Have each play this opponent, and not the other [default for bots of one role, or ranked by score: the stock bots]
    #[arg(long, value_name = "BOT")]
    against: Vec<OsString>,
    #[command(flatten)]
    practice: Practice,
}

pub fn run(Arguments { game, a, b, games, margin, against, practice }: Arguments) -> Result<()> {
    let game = finder::named(&game)?;
    let (info, play) = (game.info(), &practice.play);
    play.check_options(game)?;
    let sandbox = play.sandbox(Code::Own)?;
    let arguments: Vec<&OsStr> = [&a, &b].into_iter().chain(&against).map(OsString::as_os_str).collect();
    let (bots, stock) = (practice.build(&sandbox, game, &arguments)?, stock_bots(game)?);
    let matchup = Matchup::new(info, [&bots[0], &bots[1]], &bots[2..], &stock)?;
    let (ring, seed) = (practice.ring(&sandbox, game, &bots)?, play.seed_or_secret()?);

    let (comparison, progress) =
        (Mutex::new(Comparison::new(info, margin)), Progress::open_ended("Comparing"));
    let comparison = || comparison.lock().unwrap_or_else(PoisonError::into_inner);
    let report = || {
        let (names, comparison) = ([&*bots[0].name, &bots[1].name], &*comparison());
        progress.clear();
        let compared = Compared::new(names, &matchup, comparison, (margin, seed), &practice);
        if practice.json { say_json(&compared.to_json()) } else { say(compared.in_words()) }
    };
    let take = |legs| {
        let mut comparison = comparison();
        comparison.add(info, &matchup, legs);
        progress.note(so_far(&comparison.tally));
        !comparison.tally.is_over()
    };
    let most_pairs = games.unwrap_or(u32::MAX) as usize / 2;
    let played = unless_stopped(|| matchup.play(&ring, seed, most_pairs, take), report)?;
    if played.is_ok() || comparison().tally.games > 0 {
        report()?;
    }
    played.map_err(explain)
}
