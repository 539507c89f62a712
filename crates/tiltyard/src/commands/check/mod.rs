mod like;

use std::ffi::OsString;
use std::sync::{Mutex, PoisonError};

use anyhow::{Result, anyhow, bail};
use tiltyard_core::{AnyGame, bad_input};
use tiltyard_referee::{Bot, Entry, Unfit};
use tiltyard_sandbox::Sandbox;
use tiltyard_workbench::{Checkup, stock_bots};

use super::play::explain;
use crate::arguments::{Code, tell_guesses, tell_if_part_of_a_bot};
use crate::console::{Progress, say, say_json};
use crate::finder;
use crate::playing::unless_stopped;
use crate::practice::{Practice, word};
use crate::show::checkup::{Checked, Findings};

/// See whether a bot builds and behaves under a tournament's limits, before you hand it in
#[derive(clap::Args)]
#[command(after_help = "Examples: tiltyard check checkers mybot
          tiltyard check critters tiger.py --like tiger

The exit status is 1 if a tournament would exclude the bot, or it would forfeit.")]
#[command(mut_arg("seed", |seed| seed.help("The seed of all chance [default: 0]")))]
pub struct Arguments {
    /// The game: a name from `tiltyard games`, or a .py file or folder
    game: String,
    /// A file, a folder, or stock:NAME
    bot: OsString,
    /// An opponent; give it again for more [default: every stock bot]
    #[arg(long, value_name = "BOT")]
    against: Vec<OsString>,
    /// Matches against each opponent, in each role
    #[arg(long, value_name = "N", default_value_t = 4, value_parser = clap::value_parser!(u16).range(1..=10_000))]
    games: u16,
    /// Where roles are unequal: the one to check [default: each that the bot plays]
    #[arg(long)]
    pub role: Option<String>,
    /// The Python packages that the course has, as they are imported; give it empty for none
    #[arg(long, value_name = "NAME,...", value_delimiter = ',')]
    pub packages: Option<Vec<String>>,
    /// Instead, check your version of this stock bot against its description
    #[arg(long, value_name = "NAME", conflicts_with_all = ["set", "games", "role", "against"])]
    like: Option<String>,
    #[command(flatten)]
    pub practice: Practice,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { bot, like, practice, .. } = &arguments;
    let game = finder::named(&arguments.game)?;
    if let Some(model) = like {
        return like::run(game, bot, model, practice);
    }
    practice.play.check_options(game)?;
    let role = arguments.role.as_deref().map(|role| game.info().find_role(role)).transpose()?;
    let (entry, sandbox) = (Entry::parse(game, bot)?, practice.play.sandbox(Code::Own)?);
    tell_if_part_of_a_bot(&entry);
    let workshop = practice.play.machine.workshop(&sandbox);
    let findings = match workshop.build(game, &entry).inspect(tell_guesses) {
        Ok(bot) => arguments.examine(game, &sandbox, bot, role.map(|(_, role)| role))?,
        Err(Unfit::Broken(why)) => Findings::of_broken(&entry.name, &why),
        Err(unfit) => return Err(anyhow!("cannot build {}: {unfit}", entry.name)),
    };
    arguments.print(&findings)?;
    findings.failure().map_or(Ok(()), |failure| bail!("{failure}"))
}

impl Arguments {
    fn examine(
        &self,
        game: &dyn AnyGame,
        sandbox: &Sandbox,
        mut bot: Bot,
        role: Option<&str>,
    ) -> Result<Findings> {
        let (info, practice) = (game.info(), &self.practice);
        let rivals = match &self.against.iter().map(OsString::as_os_str).collect::<Vec<_>>()[..] {
            [] => stock_bots(game)?,
            named => practice.build(sandbox, game, named)?,
        };
        if let Some(role) = role.filter(|role| !bot.plays(role)) {
            return Err(
                bad_input!("{} cannot play as {role}: it is written for the other role", bot.name).into()
            );
        }
        role.inspect(|role| bot.assume_role(role));
        let ring = practice.ring(sandbox, game, std::slice::from_ref(&bot))?;
        let mut plan =
            Checkup::plan(info, &bot, &rivals, practice.play.seed.unwrap_or(0.into()), self.games.into());
        plan.retain(|trials| trials.iter().all(|(one, _)| role.is_none() || role == info.role(one.seat)));
        if plan.iter().all(Vec::is_empty) {
            return Err(bad_input!(
                "{} needs an opponent of the other role: give one to --against",
                bot.name
            )
            .into());
        }

        let progress = Progress::new("Checking", plan.iter().map(Vec::len).sum());
        let findings = |checkup: &Checkup| {
            progress.clear();
            let saved =
                checkup.trouble.example.as_ref().and_then(|(replay, _)| practice.save("check", replay));
            let (argument, packages) = (&word(&self.bot), self.packages.as_deref());
            Checked {
                ring: &ring,
                bot: &bot,
                argument,
                venv: practice.play.machine.venv.venv.as_deref(),
                packages,
                checkup,
                saved,
            }
            .findings()
        };
        let (mut checkup, so_far) = (Checkup::default(), Mutex::new(Checkup::default()));
        let so_far = || so_far.lock().unwrap_or_else(PoisonError::into_inner);
        let note = |checkup: &Checkup| {
            progress.set(checkup.trouble.matches);
            so_far().clone_from(checkup);
        };
        let play = || plan.iter().try_for_each(|trials| checkup.play(&ring, &bot, trials, note));
        unless_stopped(play, || self.print(&findings(&so_far()).cut_short()))?.map_err(explain)?;
        Ok(findings(&checkup))
    }

    fn print(&self, findings: &Findings) -> Result<()> {
        if self.practice.json { say_json(findings) } else { say(findings) }
    }
}
