//! Adding a rubric up for one student.

use serde::Serialize;
use tiltyard_core::text::count;
use tiltyard_lms::{Receipt, Student};

use super::finding::{Finding, Worth};
use super::words::{number, percent, rounded};
use crate::Rubric;
use crate::rubric::{Kind, Moment, Penalty, Rule};

/// One rule's part in a mark.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Line {
    /// The rule's place in the rubric.
    #[serde(skip)]
    pub place: usize,
    /// Its name.
    pub rule: String,
    /// What it adds, or takes off; none if it decides nothing.
    pub marks: Option<f64>,
    /// The most that it could add, if that is fixed.
    pub most: Option<f64>,
    /// Why.
    pub reason: String,
    /// False where other games could well have gone the other way.
    pub settled: bool,
}

pub struct Case<'a> {
    pub rubric: &'a Rubric,
    pub student: &'a Student,
    pub receipt: &'a Receipt,
    /// By test.
    pub findings: &'a [Finding],
}

impl Case<'_> {
    /// The mark, unless a rule lacks what it needs or none decides anything; and its lines.
    pub fn add_up(&self) -> (Option<f64>, Vec<Line>) {
        let (mut sum, mut lines, mut state) = (0.0, Vec::new(), Worth::Silent);
        for (place, rule) in self.rubric.rules.iter().enumerate() {
            let Some(finding) = self.apply(rule, sum) else { continue };
            let marks = if let Worth::Marks(marks) = finding.worth { Some(rounded(marks)) } else { None };
            // Taking something off decides nothing by itself.
            let only_lowers = matches!(rule.kind, Kind::Late { .. } | Kind::Cap(_)) && marks.is_some();
            if finding.worth > state && !only_lowers {
                state = finding.worth;
            }
            sum += marks.unwrap_or(0.0);
            let (rule, most) = (rule.name.clone(), self.most(rule));
            lines.push(Line { place, rule, marks, most, reason: finding.reason, settled: !finding.is_open });
        }
        (matches!(state, Worth::Marks(_)).then(|| rounded(sum.max(0.0))), lines)
    }

    /// None for a penalty or a cap that does not bite.
    fn apply(&self, rule: &Rule, so_far: f64) -> Option<Finding> {
        match &rule.kind {
            Kind::Test(test) => self.findings.get(*test).cloned(),
            Kind::Best(rules) => self.best(rules),
            Kind::Given { roster, marks, field } => {
                let file = field.text().unwrap_or_default();
                Some(match roster.find(self.student).map(|row| marks[row?]) {
                    Ok(Some(marks)) => Finding::new(Worth::Marks(marks), "given by the instructor"),
                    Ok(None) => Finding::new(Worth::Unknown, format!("{file} has no mark for this student")),
                    Err(_) => Finding::new(
                        Worth::Unknown,
                        format!("{file} has several rows that could be this student's"),
                    ),
                })
            }
            &Kind::Late { penalty, deadline, per_day } => self.late(penalty, deadline, per_day, so_far),
            &Kind::Cap(cap) => (so_far > cap)
                .then(|| Finding::new(Worth::Marks(cap - so_far), format!("at most {}", number(cap)))),
        }
    }

    fn best(&self, rules: &[Rule]) -> Option<Finding> {
        let all: Vec<_> = rules.iter().filter_map(|rule| Some((rule, self.apply(rule, 0.0)?))).collect();
        let (rule, best) =
            all.iter().reduce(|best, next| if next.1.worth > best.1.worth { next } else { best })?;
        let could_beat = |rule: &Rule| self.most(rule).is_none_or(|most| Worth::Marks(most) > best.worth);
        let is_open = best.is_open || all.iter().any(|(rule, finding)| finding.is_open && could_beat(rule));
        Some(Finding { is_open, ..Finding::new(best.worth, format!("{}: {}", rule.name, best.reason)) })
    }

    /// A deadline goes by the time of handing in, where the download has that, and else by its flag.
    fn late(
        &self,
        penalty: Penalty,
        deadline: Option<Moment>,
        per_day: bool,
        so_far: f64,
    ) -> Option<Finding> {
        let submitted = self.receipt.submitted.as_deref().and_then(Moment::parse);
        let (times, when) = match submitted.zip(deadline).map(|(at, deadline)| at.days_after(deadline)) {
            Some(Some(0)) => return None,
            Some(None) => {
                let why = "the download's time is in UTC: give the deadline its zone, as in \"2026-03-02 23:59-05:00\"";
                return Some(Finding::new(Worth::Unknown, why));
            }
            Some(Some(days)) => (
                if per_day { days as f64 } else { 1.0 },
                format!("{} late", count(days as usize, "day", "days")),
            ),
            None if !self.receipt.late => return None,
            None if per_day => {
                return Some(Finding::new(
                    Worth::Unknown,
                    "it is late, and the download does not say by how much",
                ));
            }
            None => (1.0, "late".to_owned()),
        };
        let (off, reason) = match penalty {
            Penalty::Marks(marks) => (marks * times, format!("handed in {when}")),
            Penalty::Share(share) => (
                so_far * share * times,
                format!("handed in {when}: {} off", percent((share * times).min(1.0))),
            ),
        };
        Some(Finding::new(Worth::Marks(-off.min(so_far.max(0.0))), reason))
    }

    fn most(&self, rule: &Rule) -> Option<f64> {
        match &rule.kind {
            Kind::Test(test) => Some(self.rubric.tests[*test].marks),
            Kind::Best(rules) => {
                rules.iter().try_fold(0.0, |most: f64, rule| Some(most.max(self.most(rule)?)))
            }
            _ => None,
        }
    }
}
