use std::collections::HashSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, bail};
use tiltyard_core::text::{count, quote, shorten, unknown};
use tiltyard_core::{AnyGame, Occasion, bad_input};
use tiltyard_league::{Conditions, Field, Plan, Run, Store, enrol, give_unique_names};
use tiltyard_referee::{Entry, tidy_name};

use crate::arguments::{Code, Play, tell_guesses, workshop};
use crate::console::{Progress, tell};
use crate::formats::FormatFlags;
use crate::playing::play_all;
use crate::show::standings;

const MOST_ENTRANTS: usize = 10_000;

/// Rank bots by a round robin. The same command again plays only what is new or changed
#[derive(clap::Args)]
#[command(after_help = "Example: tiltyard tournament checkers --from submissions stock:greedy --out results")]
pub struct Arguments {
    /// The game; `tiltyard games` lists them
    game: String,
    /// Bots: files, folders, or stock:NAME
    #[arg(value_name = "ENTRANT")]
    entrants: Vec<OsString>,
    /// Enter each file and folder in this folder
    #[arg(long, value_name = "FOLDER")]
    from: Vec<PathBuf>,
    /// The folder for results and replays
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
    /// A bot of the organiser's, for the others to be measured against
    #[arg(long, value_name = "BOT")]
    baseline: Vec<OsString>,
    #[command(flatten)]
    format: FormatFlags,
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
    #[command(flatten)]
    play: Play,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { play, out, format, .. } = &arguments;
    let game = tiltyard_catalog::find(&arguments.game)?;
    let info = game.info();
    play.check_options(game)?;
    format.check(info, !arguments.baseline.is_empty())?;
    let role = arguments.role.as_deref().map(|role| info.find_role(role)).transpose()?.map(|(_, role)| role);
    let mut entries = gather(game, &arguments)?;
    let sandbox = play.sandbox(Code::OtherPeoples)?;

    let store = Store::open_to_play(out)?;
    let earlier = store.latest_plan()?;
    if let Some(other) =
        earlier.as_ref().map(|plan| &plan.conditions.game).filter(|other| *other != info.name)
    {
        bail!("{} holds a tournament of {other}: give another --out for {}", out.display(), info.name);
    }
    let renamed = give_unique_names(
        &mut entries,
        earlier.as_ref().map_or(&[], |plan| &plan.entrants),
        info.bystanders(),
    );
    for entry in renamed.iter().filter(|entry| entry.path().is_some()) {
        tell(format_args!(
            "warning: {} shares its name with another bot, and plays as {}",
            entry.origin,
            quote(&entry.name)
        ));
    }

    let own = entries.split_off(arguments.baseline.len());
    let baselines = entries.iter().map(|entry| entry.name.clone()).collect();
    entries.append(&mut format.admit(own)?);

    let mut redone = earlier.as_ref().map(|plan| plan.redone.clone()).unwrap_or_default();
    for name in arguments.redo.iter().map(|name| tidy_name(name)) {
        if entries.iter().all(|entry| entry.name != name) {
            return Err(
                unknown("there is no entrant", &name, entries.iter().map(|entry| &*entry.name)).into()
            );
        }
        *redone.entry(name).or_default() += 1;
    }

    let private = entries.iter().filter_map(Entry::path).map(Path::to_owned).chain(out.canonicalize());
    let workshop = workshop(&sandbox).keeping_private(private.collect());
    let jobs = play.jobs(info, 2);
    let progress = Progress::new("Building", entries.len());
    let Field { bots, entrants, excluded, waiting, host_failed } =
        enrol(&workshop, game, entries, role, jobs, || progress.add_one());
    progress.clear();
    bots.iter().for_each(tell_guesses);

    let (options, limits) = play.terms(game, &bots, Occasion::Tournament)?;
    let sandboxed = sandbox.confines();
    let conditions =
        Conditions { game: info.name.to_owned(), rules: info.rules_version, options, limits, sandboxed };
    let seed = match store.first_plan()? {
        Some(first) => play.seed.unwrap_or(first.seed),
        None => play.seed_or_secret()?,
    };
    let mut plan =
        Plan { entrants, baselines, redone, excluded, waiting, ..Plan::new(info, conditions, seed) };
    let results = store.results()?;
    format.shape(&mut plan, earlier.as_ref(), &results)?;
    if !plan.has_matches() {
        let lack = if bots.len() < 2 { "two bots that build" } else { "a bot for each role" };
        let hint = if arguments.from.is_empty() { " (a folder of several is given with --from)" } else { "" };
        bail!(
            "there is no match to play: a tournament needs {lack}{hint}\n{}",
            standings::absentees(&plan).trim_end()
        );
    }
    let run = Run::new(game, &plan, &bots, results)?;
    earlier.inspect(|earlier| warn_of_changes(earlier, &plan));
    store.adopt(&plan)?;
    let report = play_all(run, &sandbox, &store, jobs)?;

    standings::print(&store, &plan, out, &report, arguments.json)?;
    if !report.unplayed.is_empty() {
        bail!("the host failed some matches, and no bot was scored for it: run the same command again");
    }
    if host_failed || !plan.waiting.is_empty() && !arguments.allow_missing {
        let waiting = count(plan.waiting.len(), "bot has", "bots have");
        bail!("{waiting} not played, through the host's fault: mend that, then run the same command again");
    }
    Ok(())
}

/// The entries that the arguments name, each once.
fn gather(game: &dyn AnyGame, arguments: &Arguments) -> Result<Vec<Entry>> {
    let named = arguments.baseline.iter().chain(&arguments.entrants);
    let mut entries = named.map(|bot| Entry::parse(game, bot)).collect::<Result<Vec<_>, _>>()?;
    let out = arguments.out.canonicalize().ok();
    for folder in &arguments.from {
        let (mut found, others) = Entry::all_in(game, folder)
            .map_err(|error| bad_input!("cannot read the folder {}: {error}", folder.display()))?;
        if !others.is_empty() {
            let others = shorten(&others.join(", "), 2000).into_owned();
            tell(format_args!(
                "Not entered, as they belong to the course or to another file's bot: {others}"
            ));
        }
        found.retain(|entry| {
            !out.as_ref().zip(entry.path()).is_some_and(|(out, path)| Store::is_part(out, path))
        });
        if found.is_empty() {
            bail!("{} has no bots in it: put one file or folder for each entrant there", folder.display());
        }
        entries.append(&mut found);
    }
    let mut seen = HashSet::new();
    entries
        .retain(|entry| entry.path().is_none_or(|path| seen.insert((path.to_owned(), entry.name.clone()))));
    let absolute_out = std::path::absolute(&arguments.out).context("cannot find --out")?;
    let holds_out = |path: &Path| out.as_ref().unwrap_or(&absolute_out).starts_with(path);
    match entries.len() {
        0 | 1 => {
            Err(bad_input!("a tournament needs two entrants or more: name them, or give --from FOLDER")
                .into())
        }
        many if many > MOST_ENTRANTS => {
            bail!("there are {many} entrants, and at most {MOST_ENTRANTS} can play")
        }
        _ => match entries.iter().find(|entry| entry.path().is_some_and(holds_out)) {
            Some(entry) => Err(bad_input!(
                "--out is inside {}, which could then read it: put it elsewhere",
                entry.origin
            )
            .into()),
            None => Ok(entries),
        },
    }
}

fn warn_of_changes(earlier: &Plan, plan: &Plan) {
    let (before, now) = (&earlier.conditions, &plan.conditions);
    let changes = [
        ("rules", before.rules != now.rules),
        ("options", before.options != now.options),
        ("limits", before.limits != now.limits),
        ("sandbox", before.sandboxed != now.sandboxed),
        ("seed", earlier.seed != plan.seed),
    ];
    let changed: Vec<&str> = changes.iter().filter(|(_, changed)| *changed).map(|(what, _)| *what).collect();
    if !changed.is_empty() {
        tell(format_args!(
            "warning: the last run had other settings ({}). Its matches are kept, and count again if you go back to them",
            changed.join(", ")
        ));
    }
}
