//! Disqualification. It goes by the students, so that no new name, team or section lifts it.

use anyhow::{Result, bail};
use serde::{Deserialize, Serialize};
use tiltyard_league::{Absentee, Plan, Record, Store};
use tiltyard_lms::Student;

use super::{Arena, Contest, Handin};

/// Who is disqualified. Every section of a tournament has the same list.
#[derive(Clone, Default, PartialEq, Serialize, Deserialize)]
pub struct Bans(Vec<Ban>);

#[derive(Clone, PartialEq, Serialize, Deserialize)]
struct Ban {
    students: Vec<Student>,
    why: String,
}

impl Record for Bans {
    const KIND: &'static str = "disqualified";
}

impl FromIterator<(Vec<Student>, String)> for Bans {
    fn from_iter<All: IntoIterator<Item = (Vec<Student>, String)>>(all: All) -> Self {
        Self(all.into_iter().map(|(students, why)| Ban { students, why }).collect())
    }
}

impl Ban {
    fn covers(&self, handin: &Handin) -> bool {
        let mut authors = handin.receipt.iter().flat_map(|receipt| &receipt.students);
        authors.any(|author| self.students.iter().any(|student| student.is(author)))
    }
}

impl Bans {
    /// Those of a tournament.
    pub fn of(store: &Store) -> Result<Self> {
        Ok(store.latest_record()?.unwrap_or_default())
    }

    /// Makes them a tournament's.
    pub fn adopt(&self, store: &Store) -> Result<()> {
        if Self::of(store)? != *self {
            store.add_record(self)?;
        }
        Ok(())
    }

    /// Why a submission is disqualified, if it is.
    pub fn against(&self, handin: &Handin) -> Option<&str> {
        self.0.iter().find(|ban| ban.covers(handin)).map(|ban| &*ban.why)
    }

    /// Moves the bots of those who are disqualified among a plan's excluded.
    pub fn enforce(&self, plan: &mut Plan, handins: &[Handin]) {
        for (handin, why) in handins.iter().filter_map(|handin| Some((handin, self.against(handin)?))) {
            handin.withdraw(plan);
            let absent =
                |name: &str| Absentee { name: name.to_owned(), reason: format!("disqualified: {why}") };
            plan.excluded.extend(handin.entrants().map(absent));
        }
        plan.excluded.sort_by(|a, b| a.name.cmp(&b.name));
    }
}

impl Contest {
    /// Disqualifies a submission's students, or with no reason lets them back in; then plays what that calls for.
    pub fn disqualify(
        contests: &mut [Self],
        handin: &Handin,
        why: Option<&str>,
        arena: &Arena,
    ) -> Result<()> {
        let before = Bans::of(&contests[0].store)?;
        let mut bans = before.clone();
        bans.0.retain(|ban| !ban.covers(handin));
        match why.zip(handin.receipt.as_ref()) {
            Some((why, receipt)) => {
                bans.0.push(Ban { students: receipt.students.clone(), why: why.to_owned() })
            }
            None if bans == before => bail!("{} is not disqualified", handin.name),
            None => {}
        }
        for Self { store, plan: earlier, class, .. } in contests.iter_mut() {
            let mut plan = earlier.clone();
            for back in class
                .handins
                .iter()
                .filter(|one| before.against(one).is_some() && bans.against(one).is_none())
            {
                back.withdraw(&mut plan);
                arena.enter(&mut plan, class, back.entries(store)?)?;
            }
            bans.enforce(&mut plan, &class.handins);
            if plan != *earlier {
                plan.follow(earlier, &store.results()?);
                // Nothing changes until the matches are there, so an interrupted command can be given again.
                arena.finish(store, &plan, class)?;
                store.adopt(&plan)?;
                *earlier = plan;
            }
        }
        contests.iter().rev().try_for_each(|contest| bans.adopt(&contest.store))
    }
}
