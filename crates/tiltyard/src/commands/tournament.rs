use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use serde_json::json;
use tiltyard_core::text::{count, unknown};
use tiltyard_core::{AnyGame, bad_input};
use tiltyard_grading::{Bans, Config, Contest, Gathering, Intake, Rubric, Sections};
use tiltyard_league::Store;
use tiltyard_lms::{Download, Roster, Teams};
use tiltyard_referee::{Entry, tidy_name};
use tiltyard_sandbox::Sandbox;
use tiltyard_server::Finalists;

use crate::arguments::{Code, Play};
use crate::broker::Broker;
use crate::console::{say, say_json, tell};
use crate::desk::{Desk, read_roster};
use crate::formats::FormatFlags;
use crate::holding::{Held, Holding};
use crate::show::{entries, standings};
use crate::{files, finder};

const MOST_ENTRANTS: usize = 10_000;

/// Rank bots, or a class's download. The same command again plays only what is new or changed
#[derive(clap::Args)]
#[command(after_help = "Examples: tiltyard tournament checkers --from submissions stock:greedy --out results
          tiltyard tournament --config tournament.toml submissions.zip --out results")]
pub struct Arguments {
    /// The game: a name from `tiltyard games`, or a .py file or folder
    game: String,
    /// Bots (files, folders, or stock:NAME), or a download from Canvas, Moodle, Blackboard or Gradescope
    #[arg(value_name = "ENTRANT")]
    entrants: Vec<OsString>,
    /// Enter each file, folder and archive in this folder, or the download that was unpacked there
    #[arg(long, value_name = "FOLDER")]
    from: Vec<PathBuf>,
    /// The folder for results and replays
    #[arg(long, value_name = "DIR", required_unless_present = "dry_run")]
    out: Option<PathBuf>,
    /// Build everything and list who was found, but play and store nothing
    #[arg(long)]
    dry_run: bool,
    /// A bot of the organiser's, for the others to be measured against
    #[arg(long, value_name = "BOT")]
    baseline: Vec<OsString>,
    #[command(flatten)]
    format: FormatFlags,
    /// The class list or gradebook, as CSV
    #[arg(long, value_name = "FILE", help_heading = "The class")]
    roster: Option<PathBuf>,
    /// Hold a contest for each value in this column of the roster
    #[arg(
        long,
        value_name = "COLUMN",
        requires = "roster",
        conflicts_with = "seed_from",
        help_heading = "The class"
    )]
    pub by: Option<String>,
    /// Who is in which team, as CSV
    #[arg(long, value_name = "FILE", help_heading = "The class")]
    pub teams: Option<PathBuf>,
    /// Enter every bot in a submission that holds several
    #[arg(long, help_heading = "The class")]
    pub each: bool,
    /// Where roles are unequal: the one role of every submission that declares none [default: both]
    #[arg(long)]
    role: Option<String>,
    /// Set this bot's results aside and play its matches anew, say after installing a package it needs
    #[arg(long, value_name = "NAME")]
    redo: Vec<String>,
    /// Succeed even if some bots are left out because their language is not installed
    #[arg(long)]
    allow_missing: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Read a class from the server that started this command, and end when that does
    #[arg(long, hide = true)]
    from_server: bool,
    #[command(flatten)]
    play: Play,
    #[command(flatten)]
    broker: Broker,
}

pub fn run(mut arguments: Arguments) -> Result<()> {
    let finalists =
        arguments.from_server.then(Finalists::hear).transpose().context("the server sent no class")?;
    arguments.play.seed = arguments.play.seed.or(finalists.as_ref().map(|finalists| finalists.seed));
    let (class, bans) = finalists.map(|finalists| (finalists.class, finalists.bans)).unzip();
    let game = finder::named(&arguments.game)?;
    let config = arguments.play.config.as_deref().map(Config::read).transpose()?;
    let (mut holding, sandbox) = (arguments.holding(game, config.as_ref())?, arguments.sandbox()?);
    let roster = arguments.roster.as_deref().map(read_roster).transpose()?;
    let mut intake = arguments.gather(game, config.as_ref(), roster.as_ref(), class, &sandbox)?;
    let matched = roster.as_ref().map(|roster| entries::Mismatch::new(roster, &intake));
    let divided = match arguments.by.as_ref().zip(roster.as_ref()) {
        Some((column, roster)) => {
            intake.divide(roster, column)?.into_iter().map(|(name, all)| (Some(name), all)).collect()
        }
        None => vec![(None, std::mem::take(&mut intake.arrivals))],
    };
    intake.remarks.iter().for_each(tell);

    let Some(out) = arguments.out.as_ref().filter(|_| !arguments.dry_run) else {
        let mut listing = entries::Listing::new(intake.system, matched);
        for (section, arrivals) in divided {
            listing.add(section, holding.build(&sandbox, None, arrivals)?, roster.as_ref());
        }
        return listing.print(arguments.json);
    };
    matched.iter().flat_map(entries::Mismatch::lists).for_each(tell);
    holding.bans = bans.map_or_else(|| look_back(out), Ok)?;
    holding.workers = arguments.broker.venue()?;
    let folders = folders(out, divided.iter().filter_map(|(name, _)| name.as_ref()), arguments.by.is_some())?;
    let (mut all, mut sections) = (Vec::new(), Vec::new());
    for ((section, arrivals), folder) in divided.into_iter().zip(folders) {
        section.iter().for_each(|name| tell(format_args!("Section {name}")));
        let held = holding.hold(&sandbox, &folder, intake.system, arrivals, section.is_none())?;
        match section {
            None => standings::print(&held.store, &held.plan, &folder, &held.report, arguments.json)?,
            Some(name) if arguments.json => {
                let mut table = standings::to_json(&held.store, &held.plan, &held.report)?;
                (table["section"], table["folder"]) = (name.into(), folder.to_string_lossy().into());
                sections.push(table);
            }
            Some(name) => {
                say(format_args!("{}== {name} ==", if all.is_empty() { "" } else { "\n" }))?;
                standings::print(&held.store, &held.plan, &folder, &held.report, false)?;
            }
        }
        all.push(held);
    }
    if !sections.is_empty() {
        say_json(&json!({ "sections": sections }))?;
    }
    all.iter().try_for_each(|held| check_host(held, arguments.allow_missing))
}

impl Arguments {
    /// How its contests are held, once all that can be checked beforehand has been.
    pub fn holding<'a>(&'a self, game: &'static dyn AnyGame, config: Option<&Config>) -> Result<Holding<'a>> {
        let Self { play, format, each, .. } = self;
        play.check_options(game)?;
        format.check(game.info(), !self.baseline.is_empty())?;
        let role =
            self.role.as_deref().map(|role| game.info().find_role(role)).transpose()?.map(|(_, role)| role);
        let rubric = config.filter(|config| config.has_rubric());
        rubric.map(|config| Rubric::check(config, game)).transpose()?;
        let desk = Desk {
            rubric: rubric.and(play.config.as_deref()),
            roster: self.roster.as_deref(),
            venv: play.machine.venv.venv.as_deref(),
        };
        let redo = self.redo.iter().map(|name| tidy_name(name)).collect();
        let (bans, secrets) = (Bans::default(), self.broker.secrets());
        Ok(Holding { game, play, format, role, each: *each, redo, desk, bans, workers: None, secrets })
    }

    pub fn sandbox(&self) -> Result<Sandbox> {
        self.play.machine.sandbox(Code::OtherPeoples)
    }

    pub fn gathering<'a>(&'a self, game: &'a dyn AnyGame) -> Gathering<'a> {
        Gathering {
            game,
            entrants: &self.entrants,
            folders: &self.from,
            baselines: &self.baseline,
            out: self.out.as_deref(),
        }
    }

    fn gather(
        &self,
        game: &dyn AnyGame,
        config: Option<&Config>,
        roster: Option<&Roster>,
        class: Option<Download>,
        sandbox: &Sandbox,
    ) -> Result<Intake> {
        let mut intake = Intake::new(sandbox.scratch().context("cannot make a temporary folder")?);
        intake.gather(&self.gathering(game))?;
        class.into_iter().for_each(|class| intake.add_unpacked(class));
        if let Some(path) = &self.teams {
            let teams = Teams::read(&files::read(path, 16)?).map_err(|error| anyhow!("{error}"));
            teams
                .and_then(|teams| intake.join_teams(&teams, roster))
                .with_context(|| path.display().to_string())?;
        }
        config.map(|config| intake.apply_fixes(game, config)).transpose()?;

        let entries = || intake.arrivals.iter().map(|arrival| &arrival.entry);
        let out = self
            .out
            .as_ref()
            .map(|out| out.canonicalize().or_else(|_| std::path::absolute(out)))
            .transpose()?;
        let holds_out =
            |entry: &&Entry| entry.path().zip(out.as_ref()).is_some_and(|(path, out)| out.starts_with(path));
        if let Some(entry) = entries().find(holds_out) {
            return Err(bad_input!(
                "--out is inside {}, which could then read it: put it elsewhere",
                entry.origin
            )
            .into());
        }
        // With sections, each takes only the names that are its own.
        let is_known = |name: &String| entries().any(|entry| name.starts_with(&entry.name));
        if let Some(name) = self.redo.iter().map(|name| tidy_name(name)).find(|name| !is_known(name)) {
            return Err(unknown("there is no entrant", &name, entries().map(|entry| &*entry.name)).into());
        }
        match intake.arrivals.len() {
            few if few < 2 - usize::from(self.dry_run || self.each) => {
                Err(bad_input!("a tournament needs two entrants or more: name them, or give --from FOLDER")
                    .into())
            }
            many if many > MOST_ENTRANTS => {
                bail!("there are {many} entrants, and at most {MOST_ENTRANTS} can play")
            }
            _ => Ok(intake),
        }
    }
}

/// Who is disqualified from the folder's tournament, if that may be run again.
fn look_back(out: &Path) -> Result<Bans> {
    let sections = Sections::read(out)?.map(|all| all.sections);
    let is_divided = sections.is_some();
    let folders =
        sections.map_or(vec![out.to_owned()], |all| all.iter().map(|one| out.join(&one.folder)).collect());
    // One that was stopped before it began has nothing to look back on.
    let earlier: Vec<Contest> =
        folders.iter().flat_map(|folder| Contest::open_all(folder, false)).flatten().collect();
    // Students could change sections, and so leave their frozen marks behind.
    if is_divided && earlier.iter().any(|contest| contest.check_published().is_ok()) {
        bail!(
            "the sections' marks are published: enter a new bot with `tiltyard appeal`, or first give grade --unpublish"
        );
    }
    earlier.first().map_or(Ok(Bans::default()), |contest| Bans::of(&contest.store))
}

/// The folder of each section, or the only one.
fn folders<'a>(
    out: &Path,
    sections: impl Iterator<Item = &'a String>,
    is_divided: bool,
) -> Result<Vec<PathBuf>> {
    let shown = out.display();
    match (is_divided, Sections::read(out)?) {
        (false, None) => Ok(vec![out.to_owned()]),
        (false, Some(_)) => {
            bail!("{shown} holds a contest for each section: give --by again, or another --out")
        }
        (true, None) if Store::open(out).is_ok() => {
            bail!("{shown} holds one contest for all: give another --out for --by")
        }
        (true, _) => {
            Ok(Sections::write(out, sections)?.sections.iter().map(|one| out.join(&one.folder)).collect())
        }
    }
}

pub fn check_host(Held { plan, report, host_failed, .. }: &Held, allow_missing: bool) -> Result<()> {
    if report.unplayed.iter().any(|game| game.reason.starts_with("the game ")) {
        bail!(
            "the game failed in some matches, and no bot was scored for it. Mend the game, and run the same command to \
             play all anew; or if a bot set it off on purpose, see `tiltyard disqualify`"
        );
    } else if !report.unplayed.is_empty() {
        bail!("the host failed some matches, and no bot was scored for it: run the same command again");
    }
    if *host_failed || !plan.waiting.is_empty() && !allow_missing {
        let waiting = count(plan.waiting.len(), "bot has", "bots have");
        bail!("{waiting} not played, through the host's fault: mend that, then run the same command again");
    }
    Ok(())
}
