//! Every student's mark, with its reasons.

use anyhow::Result;
use serde::Serialize;
use tiltyard_core::text::quote;
use tiltyard_lms::{Roster, Student};

use super::Marking;
use super::sum::{Case, Line};
use super::words::number;
use crate::class::nobody;
use crate::{Bans, Contest, Rubric};

const NOTHING: &str = "No file was handed in";

/// One student's row.
#[derive(Clone, Debug, Serialize)]
pub struct Mark {
    /// The student, with what the roster adds.
    #[serde(flatten)]
    pub student: Student,
    /// The name of their submission, if they have one.
    pub submission: Option<String>,
    /// Its section.
    pub section: Option<String>,
    /// Whether the download marks it as late.
    pub late: bool,
    /// None where no rule decides.
    pub mark: Option<f64>,
    /// What stands in place of the rules: an override, a disqualification, or that nothing was handed in.
    pub ruling: Option<String>,
    /// Each rule's part.
    pub lines: Vec<Line>,
    /// The student as the download has them.
    #[serde(skip)]
    pub as_handed_in: Student,
    /// The places of the contest and of its standing.
    #[serde(skip)]
    pub(crate) place: Option<(usize, usize)>,
}

impl Mark {
    /// One for each student who handed something in, and then for each other on the roster.
    pub fn all(
        marked: &[(&Contest, &Marking)],
        rubric: &Rubric,
        roster: Option<&Roster>,
    ) -> Result<Vec<Self>> {
        let (mut marks, listed) = (Vec::new(), roster.map_or(&[][..], Roster::students));
        let mut is_seen = vec![false; listed.len()];
        for (at, (contest, marking)) in marked.iter().enumerate() {
            let bans = Bans::of(&contest.store)?;
            for (place, standing) in marking.standings.iter().enumerate() {
                let (name, Some(receipt)) = (&standing.handin.name, &standing.handin.receipt) else {
                    continue;
                };
                let authors = roster.map(|roster| roster.authors(receipt, contest.class.system));
                for own in authors.as_ref().unwrap_or(&receipt.students) {
                    let row = roster
                        .and_then(|roster| roster.find_from(own, contest.class.system).ok()?)
                        .inspect(|&row| is_seen[row] = true);
                    let student = row.map_or_else(|| own.clone(), |row| merge(own, &listed[row]));
                    let (mark, lines) =
                        Case { rubric, student: &student, receipt, findings: &standing.findings }.add_up();
                    let is_empty = receipt.files.is_empty() && standing.handin.files.is_none();
                    let ruling = bans.against(&standing.handin).map(|why| format!("Disqualified: {why}"));
                    let ruling = ruling.or(is_empty.then(|| NOTHING.to_owned()));
                    marks.push(Self {
                        submission: Some(name.clone()),
                        section: contest.section.clone(),
                        late: receipt.late,
                        mark: mark.filter(|_| ruling.is_none()),
                        lines: if ruling.is_none() { lines } else { Vec::new() },
                        ruling,
                        as_handed_in: own.clone(),
                        place: Some((at, place)),
                        student,
                    });
                }
            }
        }
        marks.sort_by_cached_key(|mark| (mark.section.clone(), mark.student.name.to_lowercase()));
        marks.extend(
            listed
                .iter()
                .zip(is_seen)
                .filter(|(_, is_seen)| !is_seen)
                .map(|(student, _)| Self::absent(student)),
        );
        apply_overrides(&mut marks, rubric, roster.is_some())?;
        Ok(marks)
    }

    fn absent(student: &Student) -> Self {
        Self {
            student: student.clone(),
            submission: None,
            section: None,
            late: false,
            mark: None,
            ruling: Some(NOTHING.to_owned()),
            lines: Vec::new(),
            as_handed_in: student.clone(),
            place: None,
        }
    }

    /// Whether it rests on no threshold that the games leave in doubt.
    pub fn is_settled(&self) -> bool {
        self.ruling.is_some() || self.lines.iter().all(|line| line.settled)
    }

    /// All its reasons, in one line.
    pub fn reason(&self) -> String {
        let line = |Line { rule, marks, most, reason, .. }: &Line| {
            let most = most
                .filter(|_| marks.is_some())
                .map_or_else(String::new, |most| format!(" of {}", number(most)));
            format!("{rule}: {}{most}, {reason}.", marks.map_or("no mark".to_owned(), number))
        };
        self.ruling.clone().unwrap_or_else(|| self.lines.iter().map(line).collect::<Vec<_>>().join(" "))
    }
}

fn merge(own: &Student, listed: &Student) -> Student {
    let either = |pick: fn(&Student) -> &Option<String>| pick(own).clone().or_else(|| pick(listed).clone());
    Student {
        name: if listed.name.is_empty() { &own.name } else { &listed.name }.clone(),
        id: either(|student| &student.id),
        sid: either(|student| &student.sid),
        login: either(|student| &student.login),
        email: either(|student| &student.email),
    }
}

fn apply_overrides(marks: &mut [Mark], rubric: &Rubric, has_roster: bool) -> Result<()> {
    let mut done = Vec::new();
    for rule in &rubric.overrides {
        let typed = rule.student.text()?;
        let those =
            |is_meant: &dyn Fn(&Mark) -> bool| (0..marks.len()).filter(|&at| is_meant(&marks[at])).collect();
        let students: Vec<usize> =
            those(&|mark| mark.student.answers_to(&typed) || mark.as_handed_in.answers_to(&typed));
        let team: Vec<usize> = those(&|mark| mark.submission.as_ref() == Some(&typed));
        let meant = match (students.len(), team.len()) {
            (1, _) => students,
            (_, 1..) => team,
            (0, _) if rubric.allows_strays => continue,
            (0, _) => {
                let hint = if has_roster { "" } else { ". For a student with no submission, give --roster" };
                let error = nobody(&typed, marks.iter().map(|mark| &*mark.student.name));
                return Err(rule.student.error(format!("{error}{hint}")));
            }
            _ => {
                return Err(rule
                    .student
                    .error(format!("{} could be several students: give an id", quote(&typed))));
            }
        };
        for at in meant {
            if done.contains(&at) {
                return Err(rule
                    .student
                    .error(format!("{} has two overrides: keep one", marks[at].student.name)));
            }
            done.push(at);
            (marks[at].mark, marks[at].ruling) =
                (Some(rule.mark), Some(format!("Set by the instructor: {}", rule.reason)));
        }
    }
    Ok(())
}
