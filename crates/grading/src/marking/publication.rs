//! Frozen marks, and appeals against the frozen field.

use std::collections::BTreeMap;

use anyhow::{Context, Result, bail};
use serde::{Deserialize, Serialize};
use tiltyard_league::{Plan, Record, Store};

use super::finding::Finding;
use super::settle::FurtherGames;
use super::{Marking, Standing, find};
use crate::{Arena, Arrival, Class, Contest, Handin, Rubric};

/// All that the marks rested on when they were published, and the appeals since.
#[derive(Clone, Serialize, Deserialize)]
pub struct Publication {
    pub rules: serde_json::Value,
    pub plan: Plan,
    pub class: Class,
    pub further: FurtherGames,
    /// By submission, then by test.
    pub findings: BTreeMap<String, Vec<Finding>>,
    /// By submission.
    pub appeals: BTreeMap<String, Appeal>,
}

/// A submission that took its place in a copy of the frozen field.
#[derive(Clone, Serialize, Deserialize)]
pub struct Appeal {
    pub handin: Handin,
    pub plan: Plan,
    pub findings: Vec<Finding>,
}

/// The last of these counts, so none takes a publication back.
#[derive(Serialize, Deserialize)]
struct Published(Option<Publication>);

impl Record for Published {
    const KIND: &'static str = "published";
}

impl Publication {
    pub fn of(store: &Store) -> Result<Option<Self>> {
        Ok(store.latest_record::<Published>()?.and_then(|published| published.0))
    }

    pub fn check_rules(&self, rubric: &Rubric) -> Result<()> {
        if self.rules != rubric.wording {
            bail!(
                "the marks were published under other rules than this rubric's, and are frozen. Put the rules back, and \
                 change one student's mark with [[override]]; or give --unpublish to mark everyone anew"
            );
        }
        Ok(())
    }
}

impl Marking {
    /// Freezes what the games say.
    pub fn publish(&mut self, contest: &Contest, rubric: &Rubric) -> Result<()> {
        if !self.is_published {
            let findings =
                self.standings.iter().map(|one| (one.handin.name.clone(), one.findings.clone())).collect();
            contest.store.add_record(&Published(Some(Publication {
                rules: rubric.wording.clone(),
                plan: contest.plan.clone(),
                class: contest.class.clone(),
                further: self.further.clone(),
                findings,
                appeals: BTreeMap::new(),
            })))?;
        }
        self.is_published = true;
        Ok(())
    }
}

impl Contest {
    /// Lets the marks follow the tournament again. Returns the submissions whose appeals thereby lapse.
    pub fn unpublish(&self) -> Result<Vec<String>> {
        let Some(publication) = Publication::of(&self.store)? else { return Ok(Vec::new()) };
        self.store.add_record(&Published(None))?;
        Ok(publication.appeals.into_keys().collect())
    }

    /// Plays a submission against the frozen field, in place of any of its name.
    pub fn appeal(&self, arrival: Arrival, rubric: &Rubric, arena: &Arena) -> Result<()> {
        let mut publication = self.publication()?;
        publication.check_rules(rubric)?;
        let (mut plan, mut class) = (publication.plan.clone(), publication.class.clone());
        let (mut handins, entries) =
            Handin::register(arena.game, Some(&self.store), vec![arrival], class.each)?;
        let name = handins[0].name.clone();
        if class.handins.iter().any(|other| other.name == name && other.receipt.is_none()) {
            bail!("{name} is the name of a baseline: give the student another, such as their id");
        }
        class.handins.extract_if(.., |old| old.name == name).for_each(|old| old.withdraw(&mut plan));
        let bots = arena.enter(&mut plan, &class, entries)?;
        handins[0].note_classes(&bots);
        class.handins.push(handins[0].clone());
        plan.follow(&publication.plan, &self.store.results()?);

        let further = publication.further.within(&plan);
        arena.finish(&self.store, &Plan { extra: further, ..plan.clone() }, &class)?;
        let (_, mut findings) =
            find(&self.store, &plan, &class, &publication.further, &[&handins[0]], rubric, arena)?;
        publication
            .appeals
            .insert(name, Appeal { handin: handins.remove(0), plan, findings: findings.remove(0) });
        Ok(self.store.add_record(&Published(Some(publication)))?)
    }

    /// Takes an appeal back.
    pub fn withdraw_appeal(&self, name: &str) -> Result<()> {
        let mut publication = self.publication()?;
        publication.appeals.remove(name).with_context(|| format!("{name} has made no appeal"))?;
        Ok(self.store.add_record(&Published(Some(publication)))?)
    }

    /// Each submission that is graded, with the plan that counts for it. Findings are there once published.
    pub fn standings(&self) -> Result<Vec<Standing>> {
        let Some(Publication { plan, class, further, mut findings, mut appeals, .. }) =
            Publication::of(&self.store)?
        else {
            let further = self.store.latest_record()?.unwrap_or_default();
            return Ok(Standing::all(&self.plan, &self.class, &further));
        };
        let mut all = Standing::all(&plan, &class, &further);
        for standing in &mut all {
            standing.findings = findings.remove(&standing.handin.name).unwrap_or_default();
        }
        all.retain(|standing| !appeals.contains_key(&standing.handin.name));
        while let Some((_, Appeal { handin, mut plan, findings })) = appeals.pop_first() {
            plan.extra = further.within(&plan);
            all.push(Standing { handin, plan: plan.into(), findings });
        }
        Ok(all)
    }

    /// The latest class, with the submissions that came by appeal and any that only the published marks still have.
    pub(crate) fn graded_class(&self) -> Result<Class> {
        let mut class = self.class.clone();
        for Standing { handin, .. } in self.standings()? {
            class.handins.retain(|other| other.name != handin.name);
            class.handins.push(handin);
        }
        Ok(class)
    }

    /// An error unless its marks are published.
    pub fn check_published(&self) -> Result<()> {
        self.publication().map(drop)
    }

    fn publication(&self) -> Result<Publication> {
        Publication::of(&self.store)?.context(
            "the marks are not published, so nothing is frozen yet. Enter the bot by running the tournament again, \
             or first give grade --publish",
        )
    }
}
