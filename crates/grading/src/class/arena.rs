//! Building and playing again, after the tournament, from the files that it kept.

use anyhow::{Result, anyhow, bail};
use tiltyard_core::AnyGame;
use tiltyard_league::{Absentee, Field, Plan, Report, Run, Standings, Store, enrol};
use tiltyard_referee::{Bot, Entry, Workshop};
use tiltyard_sandbox::Sandbox;

use super::{Class, Handin};

/// So many submissions' files are in memory at a time.
const BATCH: usize = 32;

/// Where further matches are played.
pub struct Arena<'a> {
    /// The tournament's game.
    pub game: &'static dyn AnyGame,
    /// A sandbox as the tournament had, with its workshop; or why there is none. Much needs neither.
    pub tools: Result<(&'a Sandbox, &'a Workshop<'a>), &'a str>,
    /// Matches or builds at once.
    pub jobs: usize,
    /// Plays a run in front of the user.
    pub play: &'a dyn Fn(Run, &Sandbox, &Store) -> Result<Report>,
    /// Shows a task of so many steps for as long as what it returns is kept, which is called after each.
    pub progress: &'a dyn Fn(&'static str, usize) -> Box<dyn Fn() + Sync>,
}

impl<'a> Arena<'a> {
    pub(crate) fn tools(&self, plan: &Plan) -> Result<(&'a Sandbox, &'a Workshop<'a>)> {
        if plan.conditions.rules != self.game.info().rules_version {
            bail!("the tournament had other rules than this tiltyard has: use the version that played it");
        }
        self.tools.map_err(|why| anyhow!("{why}"))
    }

    /// Plays what the plan lacks.
    pub(crate) fn finish(&self, store: &Store, plan: &Plan, class: &Class) -> Result<()> {
        let results = store.results()?;
        if Standings::new(plan, &results).is_finished() {
            return Ok(());
        }
        let bots = self.rebuild(store, plan, class)?;
        let run = Run::new(self.game, plan, &bots, results).map_err(|error| anyhow!("{error}"))?;
        match (self.play)(run, self.tools(plan)?.0, store)?.unplayed.first() {
            Some(game) => bail!("the host failed a match ({}): run the same command again", game.reason),
            None => Ok(()),
        }
    }

    /// Builds a submission's entries, and puts them into a plan that lacks them.
    pub(crate) fn enter(&self, plan: &mut Plan, class: &Class, entries: Vec<Entry>) -> Result<Vec<Bot>> {
        let mut field =
            enrol(self.tools(plan)?.1, self.game, entries, class.role.as_deref(), self.jobs, || {});
        if let Some(Absentee { name, reason }) = field.waiting.first() {
            bail!("cannot build {name}: {reason}");
        }
        plan.entrants.append(&mut field.entrants);
        plan.entrants.sort_by(|a, b| a.name.cmp(&b.name));
        plan.excluded.append(&mut field.excluded);
        plan.excluded.sort_by(|a, b| a.name.cmp(&b.name));
        Ok(field.bots)
    }

    /// The bots of a plan's entrants, in their order.
    fn rebuild(&self, store: &Store, plan: &Plan, class: &Class) -> Result<Vec<Bot>> {
        let (workshop, step) = (self.tools(plan)?.1, (self.progress)("Building", plan.entrants.len()));
        let entrant = |name: &str| plan.entrants.iter().find(|entrant| entrant.name == name);
        let mut bots = Vec::new();
        for handins in class.handins.chunks(BATCH) {
            let mut entries = Vec::new();
            for handin in handins {
                match entrant(&handin.name).filter(|entrant| entrant.is_stock()) {
                    Some(stock) => {
                        entries.push(Entry::parse(self.game, stock.content.as_ref())?);
                        entries.last_mut().into_iter().for_each(|entry| entry.name.clone_from(&stock.name));
                    }
                    None => entries.extend(
                        handin.entries(store)?.into_iter().filter(|one| entrant(&one.name).is_some()),
                    ),
                }
            }
            let Field { bots: built, excluded, waiting, .. } =
                enrol(workshop, self.game, entries, None, self.jobs, &*step);
            if let Some(Absentee { name, reason }) = excluded.iter().chain(&waiting).next() {
                bail!("{name} played in the tournament, and cannot be built now: {reason}");
            }
            bots.extend(built);
        }
        bots.sort_by(|a, b| a.name.cmp(&b.name));
        let played = plan.entrants.iter().map(|entrant| (&entrant.name, &entrant.content));
        if !bots.iter().map(|bot| (&bot.name, &bot.content)).eq(played) {
            bail!("the files that were kept are not those that played: run the tournament command again");
        }
        for (bot, entrant) in bots.iter_mut().zip(&plan.entrants) {
            entrant.role.iter().for_each(|role| bot.assume_role(&role.name));
        }
        Ok(bots)
    }
}

impl Handin {
    /// Takes its bots out of a plan altogether.
    pub(crate) fn withdraw(&self, plan: &mut Plan) {
        let is_other = |name: &str| self.entrants().all(|own| own != name);
        plan.entrants.retain(|entrant| is_other(&entrant.name));
        plan.excluded.retain(|absent| is_other(&absent.name));
        plan.waiting.retain(|absent| is_other(&absent.name));
    }
}
