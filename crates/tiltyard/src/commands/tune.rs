use std::ffi::{OsStr, OsString};
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use tiltyard_core::bad_input;
use tiltyard_core::text::{count, decode};
use tiltyard_referee::with_values;
use tiltyard_workbench::{Engagement, Journal, Space, Tuner, Tuning, stock_bots};

use crate::arguments::Code;
use crate::console::{Progress, say, say_json, tell};
use crate::playing::unless_stopped;
use crate::practice::Practice;
use crate::show::plot;
use crate::show::tuning::Tuned;
use crate::{files, finder};

/// Search the ranges in a bot's bot.toml for its best parameters. The same command again resumes
#[derive(clap::Args)]
#[command(after_help = "Example: tiltyard tune torch mybot --against stock:mixed --budget 2000

A range in bot.toml, under [params], is written in one of these ways:
  weight = { value = 0.5, min = 0.0, max = 2.0 }
  depth = { value = 2, min = 1, max = 4 }
  style = { value = \"calm\", choices = [\"calm\", \"bold\"] }")]
#[command(mut_arg("seed", |seed| seed.help("The seed of all chance [default: 0]")))]
pub struct Arguments {
    /// The game: a name from `tiltyard games`, or a .py file or folder
    game: String,
    /// A folder with bot.toml, or stock:NAME,key=value with each parameter to tune
    bot: OsString,
    /// An opponent to do well against; give it again for more [default: every stock bot]
    #[arg(long, value_name = "BOT")]
    against: Vec<OsString>,
    /// The most matches to play. A quarter are kept for testing the winner
    #[arg(long, value_name = "N", default_value_t = 1000, value_parser = clap::value_parser!(u32).range(1..=10_000_000))]
    budget: u32,
    /// Put the winner's values in bot.toml, if they proved better
    #[arg(long)]
    write: bool,
    #[command(flatten)]
    practice: Practice,
}

pub fn run(Arguments { game, bot, against, budget, write, practice }: Arguments) -> Result<()> {
    let game = finder::named(&game)?;
    practice.play.check_options(game)?;
    let sandbox = practice.play.sandbox(Code::Own)?;
    check_out(&practice.out, bot.as_ref())?;
    let manifest = Path::new(&bot).join("bot.toml");
    let before = files::read(&manifest, 1).ok();
    let arguments: Vec<&OsStr> = [&bot].into_iter().chain(&against).map(OsString::as_os_str).collect();
    let (bots, stock) = (practice.build(&sandbox, game, &arguments)?, stock_bots(game)?);
    let space = Space::of(game, &bots[0])?;
    if write && space.bot.is_stock() {
        return Err(bad_input!("a stock bot has no bot.toml: leave out --write").into());
    }
    let engagements =
        Engagement::all(game.info(), &[space.bot], if against.is_empty() { &stock } else { &bots[1..] });
    if engagements.is_empty() {
        return Err(bad_input!(
            "{} needs an opponent of the other role: give one to --against",
            space.bot.name
        )
        .into());
    }
    let (ring, journal) =
        (practice.ring(&sandbox, game, &bots)?, Journal::open(&practice.out.join("tune.journal"))?);
    let (seed, budget) = (practice.play.seed.unwrap_or(0.into()), budget as usize);
    let tuner =
        Tuner { ring: &ring, space: &space, engagements: &engagements, seed, budget, journal: &journal };

    let (plot_path, progress) = (practice.out.join("tune.svg"), Progress::new("Tuning", budget));
    let draw = |tuning: &Tuning| files::write(&plot_path, plot::of(&space, tuning).as_bytes(), plot::is_one);
    draw(&Tuning::default())?;
    tell(format_args!(
        "Up to {}; {} shows how it goes.",
        count(budget, "match", "matches"),
        plot_path.display()
    ));
    let mut drawn = 0;
    let note = |tuning: &Tuning| {
        progress.set(tuning.matches());
        // Steps that come from the journal take no time, and need no picture each.
        if std::mem::replace(&mut drawn, journal.played()) < drawn && tuning.confirmation.is_none() {
            let _ = draw(tuning);
        }
    };
    let stopped = || {
        progress.clear();
        let played = count(journal.played(), "match", "matches");
        tell(format_args!("Stopped after {played}. None is lost: the same command goes on from here."));
        Ok(())
    };
    let tuning = unless_stopped(|| tuner.run(note), stopped)??;
    progress.clear();
    draw(&tuning)?;

    let mut tuned = Tuned { tuner: &tuner, tuning: &tuning, written: None };
    let written =
        (write && tuned.is_better()).then(|| write_values(manifest, before, &space, &tuned)).transpose();
    tuned.written = written.as_ref().ok().cloned().flatten();
    if practice.json { say_json(&tuned.to_json()) } else { say(tuned.in_words()) }?;
    written.map(drop)
}

/// What it saves would change the bot, and so make every run a new search.
fn check_out(out: &Path, bot: &Path) -> Result<()> {
    let (out, bot) = (std::path::absolute(out)?, std::path::absolute(bot)?);
    let is_seen = |inside: &Path| inside.iter().all(|name| !name.as_encoded_bytes().starts_with(b"."));
    if out.strip_prefix(bot).is_ok_and(is_seen) {
        return Err(bad_input!(
            "--out would become part of the bot: put it outside, or begin its name with a dot"
        )
        .into());
    }
    Ok(())
}

/// Changes nothing in the file but the values, and nothing at all if it is no longer as it was `before`.
fn write_values(path: PathBuf, before: Option<Vec<u8>>, space: &Space, tuned: &Tuned) -> Result<PathBuf> {
    let old = files::read(&path, 1)?;
    let names = space.tunables.iter().map(|tunable| &*tunable.name);
    let new = with_values(&decode(&old), names.zip(tuned.winner()));
    let Some(new) = new.filter(|_| before.as_ref() == Some(&old)) else {
        bail!(
            "{} has changed meanwhile, and is left as it is: copy the values above into it",
            path.display()
        );
    };
    let new = if old.contains(&b'\r') { new.replace('\n', "\r\n") } else { new };
    files::write(&path, new.as_bytes(), |_| true).context("copy the values above by hand")?;
    Ok(path)
}
