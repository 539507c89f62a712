//! Finding the student whom a name or an id means.

use anyhow::Result;
use tiltyard_core::text::{quote, unknown};
use tiltyard_core::{BadInput, bad_input};
use tiltyard_lms::{Receipt, Roster, Student};

use super::{Class, Contest, Handin};

/// The submissions of some contests, with a roster that may know their students by more.
pub struct Search {
    classes: Vec<Class>,
    roster: Option<Roster>,
}

impl Search {
    /// Among all that the marks go by, appeals included.
    pub fn new(contests: &[Contest], roster: Option<Roster>) -> Result<Self> {
        Ok(Self { classes: contests.iter().map(Contest::graded_class).collect::<Result<_>>()?, roster })
    }

    /// The place of the contest, and the submission.
    pub fn find(&self, typed: &str) -> Result<(usize, &Handin), BadInput> {
        self.look_for(typed)?.ok_or_else(|| match self.listed(typed) {
            Some(student) => bad_input!("{} is on the roster, and handed in nothing", student.name),
            None => nobody(typed, self.all().map(|(_, name, _)| name)),
        })
    }

    /// The same, or none if it means nobody who has a submission.
    pub fn look_for(&self, typed: &str) -> Result<Option<(usize, &Handin)>, BadInput> {
        let system = self.classes[0].system;
        let is_meant = |receipt: &Receipt| {
            let listed = |roster: &Roster| {
                let rows = roster
                    .authors(receipt, system)
                    .into_iter()
                    .filter_map(|author| roster.find_from(&author, system).ok()?);
                rows.map(|row| &roster.students()[row]).any(|student| student.answers_to(typed))
            };
            is_by(receipt, typed) || self.roster.as_ref().is_some_and(listed)
        };
        pick(typed, self.all(), is_meant)
    }

    /// The one student of the roster who is meant.
    pub fn listed(&self, typed: &str) -> Option<&Student> {
        let mut meant = self.roster.as_ref()?.students().iter().filter(|student| student.answers_to(typed));
        meant.next().filter(|_| meant.next().is_none())
    }

    fn all(&self) -> impl Iterator<Item = ((usize, &Handin), &str, &Receipt)> {
        self.classes.iter().enumerate().flat_map(|(place, class)| {
            class.graded().map(move |(handin, receipt)| ((place, handin), &*handin.name, receipt))
        })
    }
}

/// Of things that each have a name and a receipt, the one with that very name, or else with the student who is meant.
pub fn pick<'a, T>(
    typed: &str,
    among: impl Iterator<Item = (T, &'a str, &'a Receipt)>,
    is_meant: impl Fn(&Receipt) -> bool,
) -> Result<Option<T>, BadInput> {
    let mut found: Vec<_> = among.filter(|(_, name, receipt)| *name == typed || is_meant(receipt)).collect();
    if found.iter().any(|(_, name, _)| *name == typed) {
        found.retain(|(_, name, _)| *name == typed);
    }
    if let [(_, first, _), (_, second, _), ..] = &found[..] {
        let [typed, first, second] = [typed, first, second].map(quote);
        return Err(bad_input!("{typed} could be {first} or {second}: give one of those names, or an id"));
    }
    Ok(found.pop().map(|(thing, ..)| thing))
}

pub fn is_by(receipt: &Receipt, typed: &str) -> bool {
    receipt.students.iter().any(|student| student.answers_to(typed))
}

pub fn nobody<'a>(typed: &str, names: impl Iterator<Item = &'a str>) -> BadInput {
    unknown("there is no student or submission", typed, names)
}
