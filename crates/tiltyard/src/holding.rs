//! One contest, from its submissions to its last match.

use std::collections::BTreeSet;
use std::path::{Path, PathBuf};

use anyhow::{Result, bail};
use tiltyard_core::text::quote;
use tiltyard_core::{AnyGame, Occasion};
use tiltyard_grading::{Arrival, Bans, Class, Handin};
use tiltyard_league::{Conditions, Field, Plan, Report, Run, Store, Venue, enrol, give_unique_names};
use tiltyard_lms::System;
use tiltyard_referee::Entry;
use tiltyard_sandbox::Sandbox;

use crate::arguments::{Play, tell_guesses, workshop};
use crate::console::{Progress, tell};
use crate::desk::{self, Desk};
use crate::formats::FormatFlags;
use crate::playing::{play_all, play_at};
use crate::show::{indent, standings};

/// All that the contests of one command have in common.
pub struct Holding<'a> {
    pub game: &'static dyn AnyGame,
    pub play: &'a Play,
    pub format: &'a FormatFlags,
    pub role: Option<&'static str>,
    pub each: bool,
    pub redo: Vec<String>,
    pub desk: Desk<'a>,
    pub bans: Bans,
    /// Where matches are played, if not on this machine.
    pub workers: Option<Box<dyn Venue + Send>>,
    /// Files of the organiser's that no bot may read.
    pub secrets: Vec<PathBuf>,
}

/// The submissions of a contest, built.
pub struct Built {
    pub handins: Vec<Handin>,
    pub field: Field,
    baselines: BTreeSet<String>,
}

/// A contest that has been played.
pub struct Held {
    pub store: Store,
    pub plan: Plan,
    pub report: Report,
    pub host_failed: bool,
}

impl Holding<'_> {
    /// Builds the arrivals and plays them. Without `needs_matches`, a contest with nothing to play is
    /// stored all the same, so that its students are not lost.
    pub fn hold(
        &self,
        sandbox: &Sandbox,
        out: &Path,
        system: System,
        arrivals: Vec<Arrival>,
        needs_matches: bool,
    ) -> Result<Held> {
        let (game, play, info) = (self.game, self.play, self.game.info());
        let store = Store::open_to_play(out)?;
        let earlier = store.latest_plan()?;
        if let Some(other) =
            earlier.as_ref().map(|plan| &plan.conditions.game).filter(|other| *other != info.name)
        {
            bail!("{} holds a tournament of {other}: give another --out for {}", out.display(), info.name);
        }
        let Built { handins, field, baselines } = self.build(sandbox, Some((&store, out)), arrivals)?;
        let Field { mut bots, entrants, excluded, waiting, host_failed } = field;

        let (options, limits) = play.terms(game, &bots, Occasion::Tournament)?;
        let (rules, sandboxed) = (info.rules_version, sandbox.confines());
        let conditions = Conditions { game: info.name.to_owned(), rules, options, limits, sandboxed };
        let seed = match store.first_plan()? {
            Some(first) => play.seed.unwrap_or(first.seed),
            None => play.seed_or_secret()?,
        };
        let mut redone = earlier.as_ref().map(|plan| plan.redone.clone()).unwrap_or_default();
        for handin in &handins {
            let names = handin
                .entrants()
                .filter(|name| self.redo.iter().any(|redo| redo == name || *redo == handin.name));
            names.for_each(|name| *redone.entry(name.to_owned()).or_default() += 1);
        }
        let mut plan =
            Plan { entrants, baselines, redone, excluded, waiting, ..Plan::new(info, conditions, seed) };
        self.bans.enforce(&mut plan, &handins);
        bots.retain(|bot| plan.entrants.binary_search_by(|entrant| entrant.name.cmp(&bot.name)).is_ok());
        let results = store.results()?;
        let is_contested = plan.entrants.len() > plan.baselines.len() + 1;
        match self.format.shape(info, &mut plan, earlier.as_ref(), &results) {
            Err(error) if !needs_matches && !is_contested => tell(format_args!("warning: {error}")),
            shaped => shaped?,
        }
        if !plan.has_matches() {
            let lack = if bots.len() < 2 { "two bots that build" } else { "a bot for each role" };
            let hint = if handins.len() < 3 { " (a folder of several is given with --from)" } else { "" };
            if needs_matches {
                bail!(
                    "there is no match to play: a tournament needs {lack}{hint}\n{}",
                    standings::absentees(&plan).trim_end()
                );
            }
            tell(format_args!("warning: there is no match to play, as that needs {lack}"));
        }

        let run = Run::new(game, &plan, &bots, results)?;
        earlier.inspect(|earlier| warn_of_changes(earlier, &plan));
        Class { system, role: self.role.map(str::to_owned), each: self.each, handins }.adopt(&store)?;
        self.desk.remember(&store, out)?;
        self.bans.adopt(&store)?;
        store.adopt(&plan)?;
        let report = match &self.workers {
            Some(workers) => play_at(run, &**workers, &store, " on the workers that are here now")?,
            None => play_all(run, sandbox, &store, play.jobs(info, 2))?,
        };
        Ok(Held { store, plan, report, host_failed })
    }

    /// Names and builds the arrivals. A store keeps their files.
    pub fn build(
        &self,
        sandbox: &Sandbox,
        out: Option<(&Store, &Path)>,
        mut arrivals: Vec<Arrival>,
    ) -> Result<Built> {
        let (game, store) = (self.game, out.map(|(store, _)| store));
        let earlier = store
            .map(Store::latest_plan)
            .transpose()?
            .flatten()
            .map(|plan| plan.entrants)
            .unwrap_or_default();
        if let Some(class) = store.map(Store::latest_record::<Class>).transpose()?.flatten() {
            class.pass_on_names(&mut arrivals)?;
        }
        let mut entries: Vec<Entry> = arrivals.iter().map(|arrival| arrival.entry.clone()).collect();
        for entry in give_unique_names(&mut entries, &earlier, game.info().bystanders())
            .iter()
            .filter(|entry| !entry.is_stock())
        {
            tell(format_args!(
                "warning: {} shares its name with another bot, and plays as {}",
                entry.origin,
                quote(&entry.name)
            ));
        }
        let private = entries.iter().filter_map(Entry::path).map(Path::to_owned).chain(self.secrets.clone());
        let venv = out.map(|(store, out)| desk::venv(store, out, self.desk.venv)).transpose()?;
        let workshop = workshop(sandbox)
            .with_venv(venv.unwrap_or(self.desk.venv.map(Path::to_owned)))
            .keeping_private(private.chain(out.and_then(|(_, out)| out.canonicalize().ok())).collect());

        arrivals
            .iter_mut()
            .zip(&entries)
            .for_each(|(arrival, entry)| arrival.entry.name.clone_from(&entry.name));
        let baselines: BTreeSet<String> =
            arrivals.iter().filter(|one| one.is_baseline).map(|one| one.entry.name.clone()).collect();
        let (mut handins, mut entries) = Handin::register(game, store, arrivals, self.each)?;
        let others = entries.extract_if(.., |entry| !baselines.contains(&entry.name)).collect();
        entries.append(&mut self.format.admit(others)?);
        let admitted = entries.iter().map(|entry| &*entry.name).collect();
        handins.iter_mut().for_each(|handin| handin.keep_to(&admitted));

        let progress = Progress::new("Building", entries.len());
        let field =
            enrol(&workshop, game, entries, self.role, self.play.jobs(game.info(), 2), || progress.add_one());
        progress.clear();
        if let Some(absent) =
            field.excluded.iter().chain(&field.waiting).find(|absent| baselines.contains(&absent.name))
        {
            bail!("the baseline {} does not build:\n{}", absent.name, indent(&absent.reason));
        }
        field.bots.iter().for_each(tell_guesses);
        handins.iter_mut().for_each(|handin| handin.note_classes(&field.bots));
        Ok(Built { handins, field, baselines })
    }
}

fn warn_of_changes(earlier: &Plan, plan: &Plan) {
    let (before, now) = (&earlier.conditions, &plan.conditions);
    let is_edited = before.options.get("source") != now.options.get("source");
    let changes = [
        ("rules", before.rules != now.rules),
        ("the game's files", is_edited),
        ("options", before.options != now.options && !is_edited),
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
