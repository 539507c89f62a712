use std::collections::HashSet;
use std::ffi::OsString;
use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicBool, Ordering};

use anyhow::{Context, Result, bail};
use signal_hook::consts::{SIGINT, SIGTERM};
use tiltyard_core::text::{count, quote, shorten, unknown};
use tiltyard_core::{AnyGame, Occasion, Seating, bad_input};
use tiltyard_league::{Conditions, Estimate, Field, Plan, Report, Run, Store, enrol, give_unique_names};
use tiltyard_referee::{Entry, tidy_name};
use tiltyard_sandbox::Sandbox;

use crate::arguments::{Code, Play, Ranking, tell_guesses, workshop};
use crate::console::{Progress, tell};
use crate::show::{standings, units};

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
    /// Who meets whom
    #[arg(long, default_value = "round-robin", value_parser = ["round-robin"])]
    format: String,
    /// Matches in each pairing; seats alternate
    #[arg(long, value_name = "N", default_value_t = 2, value_parser = clap::value_parser!(u32).range(1..=100_000))]
    games: u32,
    /// Where roles are unequal: the one role of every submission that declares none [default: both]
    #[arg(long)]
    role: Option<String>,
    /// Set this bot's results aside and play its matches anew, say after installing a package it needs
    #[arg(long, value_name = "NAME")]
    redo: Vec<String>,
    /// Succeed even if some bots are left out because their language is not installed
    #[arg(long)]
    allow_missing: bool,
    #[command(flatten)]
    ranking: Ranking,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    play: Play,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { play, out, games, .. } = &arguments;
    let game = tiltyard_catalog::find(&arguments.game)?;
    let info = game.info();
    play.check_options(game)?;
    let unequal_roles = matches!(info.seating, Seating::Roles(_));
    if unequal_roles && games % 2 == 1 {
        return Err(bad_input!("in {} entrants play both roles, so --games must be even", info.name).into());
    }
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
    let plan = Plan {
        conditions: Conditions {
            game: info.name.to_owned(),
            rules: info.rules_version,
            options,
            limits,
            sandboxed,
        },
        seed: match store.first_plan()? {
            Some(first) => play.seed.unwrap_or(first.seed),
            None => play.seed_or_secret()?,
        },
        games: *games,
        unequal_roles,
        scoring: arguments.ranking.over(earlier.as_ref().map(|plan| plan.scoring).unwrap_or_default()),
        entrants,
        redone,
        excluded,
        waiting,
    };
    if plan.schedule().next().is_none() {
        let lack = if bots.len() < 2 { "two bots that build" } else { "a bot for each role" };
        let hint = if arguments.from.is_empty() { " (a folder of several is given with --from)" } else { "" };
        bail!(
            "there is no match to play: a tournament needs {lack}{hint}\n{}",
            standings::absentees(&plan).trim_end()
        );
    }
    let run = Run::new(game, &plan, &bots, store.results()?)?;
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
    let mut entries =
        arguments.entrants.iter().map(|bot| Entry::parse(game, bot)).collect::<Result<Vec<_>, _>>()?;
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

fn play_all(run: Run, sandbox: &Sandbox, store: &Store, jobs: usize) -> Result<Report> {
    let Estimate { matches, usual_time, worst_time, usual_bytes, worst_bytes } = run.estimate(jobs);
    if matches == 0 {
        return Ok(Report::default());
    }
    tell(format_args!("{} to play, {jobs} at a time.", count(matches, "match", "matches")));
    if !worst_time.is_zero() {
        let (usual, worst) = (units::time(usual_time), units::time(worst_time));
        tell(format_args!("Time: about {usual} if every bot uses its whole clock; {worst} at worst."));
    }
    tell(format_args!("Disk: about {}; {} at worst.", units::bytes(usual_bytes), units::bytes(worst_bytes)));

    let stop = Arc::new(AtomicBool::new(false));
    for signal in [SIGINT, SIGTERM] {
        // The first asks for a stop between commits, and a second is obeyed at once.
        signal_hook::flag::register_conditional_default(signal, stop.clone())?;
        signal_hook::flag::register(signal, stop.clone())?;
    }
    let progress = Progress::new("Playing", matches);
    let report = run.play(sandbox, store, jobs, |report| {
        progress.set(report.played + report.unplayed.len());
        if stop.load(Ordering::Relaxed) {
            progress.clear();
            let played = count(report.played, "match", "matches");
            tell(format_args!(
                "Stopped after {played}. Nothing stored is lost: the same command goes on from here."
            ));
            // The bots end with this process, and matches in progress are not scored.
            std::process::exit(1);
        }
    });
    stop.store(true, Ordering::Relaxed);
    Ok(report?)
}
