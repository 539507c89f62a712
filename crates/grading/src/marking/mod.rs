//! From games to marks.
//!
//! Each of a rubric's tests gives a *finding* on each submission. Publishing freezes those. Adding
//! them up with lateness, the instructor's own marks and overrides is done afresh each time.

mod evidence;
mod examiner;
mod exercises;
mod finding;
mod mark;
mod publication;
mod settle;
mod sum;
mod words;

use std::rc::Rc;

use anyhow::{Result, bail};
use tiltyard_league::{Plan, Store};

use self::evidence::Evidence;
use self::examiner::Examiner;
use self::exercises::Exercises;
use self::finding::{Finding, Worth};
pub use self::mark::Mark;
use self::publication::Publication;
use self::settle::FurtherGames;
pub use self::sum::Line;
use crate::{Arena, Bans, Class, Contest, Handin, Rubric};

/// The findings on one contest.
pub struct Marking {
    /// One for each submission that is graded.
    pub standings: Vec<Standing>,
    /// Whether they are frozen.
    pub is_published: bool,
    /// Whether the tournament has been played on since they were.
    pub is_behind: bool,
    further: FurtherGames,
}

/// One submission's place in a contest.
pub struct Standing {
    /// The submission.
    pub handin: Handin,
    /// Has every match that counts for it.
    pub plan: Rc<Plan>,
    findings: Vec<Finding>,
}

impl Standing {
    fn all(plan: &Plan, class: &Class, further: &FurtherGames) -> Vec<Self> {
        let plan = Rc::new(Plan { extra: further.within(plan), ..plan.clone() });
        class
            .graded()
            .map(|(handin, _)| Self { handin: handin.clone(), plan: plan.clone(), findings: Vec::new() })
            .collect()
    }
}

impl Marking {
    /// The published findings, or else fresh ones.
    pub fn new(contest: &Contest, rubric: &Rubric, settle: Option<u32>, arena: &Arena) -> Result<Self> {
        let Some(publication) = Publication::of(&contest.store)? else {
            return Self::afresh(contest, rubric, settle, arena);
        };
        publication.check_rules(rubric)?;
        if settle.is_some() {
            bail!("the marks are published, and so frozen: give --unpublish as well to settle them");
        }
        let (is_behind, further) = (publication.class != contest.class, publication.further);
        Ok(Self { standings: contest.standings()?, is_published: true, is_behind, further })
    }

    /// The findings as the tournament now is. `settle` is the most further matches for each open threshold.
    pub fn afresh(contest: &Contest, rubric: &Rubric, settle: Option<u32>, arena: &Arena) -> Result<Self> {
        let Contest { store, plan, class, .. } = contest;
        let handins: Vec<&Handin> = class.graded().map(|(handin, _)| handin).collect();
        let mut further: FurtherGames = store.latest_record()?.unwrap_or_default();
        loop {
            let (evidence, findings) = find(store, plan, class, &further, &handins, rubric, arena)?;
            let (before, edition) = (further.clone(), store.edition()?);
            if let Some(bound) = settle {
                further.extend(&evidence, findings.iter().flatten(), bound);
                if further != before {
                    store.add_record(&further)?;
                }
                arena.finish(store, &Plan { extra: further.within(plan), ..plan.clone() }, class)?;
            }
            if further == before && store.edition()? == edition {
                let mut standings = Standing::all(plan, class, &further);
                standings
                    .iter_mut()
                    .zip(findings)
                    .for_each(|(standing, findings)| standing.findings = findings);
                return Ok(Self { standings, is_published: false, is_behind: false, further });
            }
        }
    }
}

/// The findings on these submissions, each by test.
fn find<'a>(
    store: &Store,
    plan: &'a Plan,
    class: &Class,
    further: &FurtherGames,
    handins: &[&Handin],
    rubric: &Rubric,
    arena: &Arena,
) -> Result<(Evidence<'a>, Vec<Vec<Finding>>)> {
    let evidence = Evidence::new(plan, &further.within(plan), &store.results()?);
    if !evidence.is_finished {
        bail!("the tournament is not finished: run its command again, and then grade it");
    }
    let exercises = Exercises::run(store, plan, handins, &rubric.tests, arena)?;
    let examiner = Examiner::new(&evidence, class, &exercises);
    let bans = Bans::of(store)?;
    // Should it be let back in once this is frozen, it must not keep the zero of a bot that does not play.
    let absent = Finding::new(
        Worth::Unknown,
        "it was disqualified when the marks were published: `tiltyard appeal` plays it",
    );
    let of = |handin: &&Handin| match bans.against(handin) {
        Some(_) => Ok(vec![absent.clone(); rubric.tests.len()]),
        None => rubric.tests.iter().map(|test| examiner.examine(test, handin)).collect(),
    };
    let findings = handins.iter().map(of).collect::<Result<_>>()?;
    Ok((evidence, findings))
}
