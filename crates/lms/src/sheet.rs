//! Marks, and the new files that carry them to a gradebook.

use std::fmt;
use std::str::FromStr;

use serde::{Deserialize, Serialize};
use tiltyard_core::text::{quote, unknown};
use tiltyard_core::{BadInput, bad_input};

use crate::roster::CANVAS_TOTALS;
use crate::student::list;
use crate::table::{as_text, field, number};
use crate::{Student, System};

/// One student's mark.
#[derive(Clone, Debug, PartialEq)]
pub struct Grade {
    /// Whose it is.
    pub student: Student,
    /// The name of the submission that earned it.
    pub submission: String,
    /// `None` stays blank, and is never written as 0.
    pub mark: Option<f64>,
    /// Why, for the student to read.
    pub reason: String,
}

/// The marks for one assignment.
#[derive(Clone, Copy, Debug)]
pub struct Sheet<'a> {
    /// The title of the assignment's column.
    pub title: &'a str,
    /// The full mark.
    pub out_of: Option<f64>,
    /// Whose ids the students have.
    pub from: System,
    /// One for each student.
    pub grades: &'a [Grade],
}

/// A kind of grade file.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Target {
    /// Everything, for a spreadsheet.
    Csv,
    /// Canvas's gradebook import.
    Canvas,
    /// Moodle's grading worksheet for students from Moodle, and its gradebook import for others.
    Moodle,
    /// Blackboard's Grade Center upload.
    Blackboard,
    /// The layout of Gradescope's own grade export. Gradescope imports no grades.
    Gradescope,
}

/// A new grade file.
#[derive(Clone, Debug, PartialEq)]
pub struct Written {
    /// CSV in UTF-8.
    pub bytes: Vec<u8>,
    /// What the instructor should know before uploading it.
    pub warnings: Vec<String>,
}

impl Target {
    /// Every one.
    pub const ALL: [Self; 5] = [Self::Csv, Self::Canvas, Self::Moodle, Self::Blackboard, Self::Gradescope];

    /// As it is typed.
    pub fn name(self) -> &'static str {
        ["csv", "canvas", "moodle", "blackboard", "gradescope"][self as usize]
    }
}

impl fmt::Display for Target {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        formatter.pad(self.name())
    }
}

impl FromStr for Target {
    type Err = BadInput;

    fn from_str(typed: &str) -> Result<Self, BadInput> {
        let known = Self::ALL.into_iter().find(|target| target.name().eq_ignore_ascii_case(typed));
        known.ok_or_else(|| unknown("there is no kind of grade file", typed, Self::ALL.map(Self::name)))
    }
}

/// A column's title, and its cell for a grade.
type Column<'a> = (&'a str, &'a dyn Fn(&Grade) -> String);

type IdOf = fn(&Student) -> &Option<String>;

fn name(grade: &Grade) -> String {
    as_text(&grade.student.name)
}

fn mark(grade: &Grade) -> String {
    figure(grade.mark)
}

fn reason(grade: &Grade) -> String {
    as_text(&grade.reason)
}

fn id(of: IdOf) -> impl Fn(&Grade) -> String {
    move |grade| as_text(of(&grade.student).as_deref().unwrap_or_default())
}

fn figure(number: Option<f64>) -> String {
    number.map_or(String::new(), |number| number::write(number, '.'))
}

fn line(cells: impl Iterator<Item = String>) -> String {
    cells.map(|cell| field(&cell, ',', false).into_owned()).collect::<Vec<_>>().join(",") + "\r\n"
}

fn header(columns: &[Column]) -> String {
    line(columns.iter().map(|(title, _)| as_text(title.trim())))
}

fn body<'a>(columns: &[Column], grades: impl IntoIterator<Item = &'a Grade>) -> String {
    grades.into_iter().map(|grade| line(columns.iter().map(|(_, cell)| cell(grade)))).collect()
}

impl Sheet<'_> {
    /// A new file, for when there is no roster to fill.
    pub fn write(&self, target: Target) -> Result<Written, BadInput> {
        self.check(target == Target::Canvas)?;
        let mut warnings = Vec::new();
        let text = match target {
            Target::Csv => self.csv(),
            Target::Canvas => self.canvas(&mut warnings),
            Target::Moodle if self.from == System::Moodle => self.worksheet(&mut warnings)?,
            Target::Moodle => self.moodle_gradebook(&mut warnings)?,
            Target::Blackboard => self.blackboard(&mut warnings)?,
            Target::Gradescope => self.gradescope(&mut warnings),
        };
        Ok(Written { bytes: text.into_bytes(), warnings })
    }

    pub(crate) fn check(&self, is_for_canvas: bool) -> Result<(), BadInput> {
        let is_wild = |number: Option<f64>| number.is_some_and(|number| !number.is_finite());
        if self.title.trim().is_empty() {
            Err(bad_input!("the marks' column has no title: give it one"))
        } else if let Some(total) =
            CANVAS_TOTALS.iter().find(|total| is_for_canvas && self.title.contains(*total))
        {
            Err(bad_input!("Canvas ignores a column whose title has {}: choose another title", quote(total)))
        } else if let Some(grade) = self.grades.iter().find(|grade| is_wild(grade.mark)) {
            Err(bad_input!("the mark of {} is not a number: check the rubric", grade.student.describe()))
        } else if is_wild(self.out_of) {
            Err(bad_input!("the full mark is not a number: check the rubric"))
        } else {
            Ok(())
        }
    }

    fn csv(&self) -> String {
        let own_id = if self.from == System::Moodle { "Moodle participant" } else { "Canvas ID" };
        let ids: [(&str, IdOf); 4] = [
            (own_id, |s| &s.id),
            ("Student ID", |s| &s.sid),
            ("Username", |s| &s.login),
            ("Email", |s| &s.email),
        ];
        let ids = ids.into_iter().filter(|&(_, of)| self.holders(of) > 0);
        let ids: Vec<_> = ids.map(|(title, of)| (title, id(of))).collect();
        let mut columns: Vec<Column> = vec![("Name", &name)];
        columns.extend(ids.iter().map(|(title, cell)| -> Column { (title, cell) }));
        let submission = |grade: &Grade| as_text(&grade.submission);
        columns.extend::<[Column; 3]>([
            ("Submission", &submission),
            (self.title, &mark),
            ("Reason", &reason),
        ]);
        // Excel takes a file without the mark for the system's code page.
        format!("\u{FEFF}{}{}", header(&columns), body(&columns, self.grades))
    }

    fn canvas(&self, warnings: &mut Vec<String>) -> String {
        let canvas_id: IdOf = if self.from == System::Canvas { |student| &student.id } else { |_| &None };
        let ids: [IdOf; 3] = [canvas_id, |student| &student.sid, |student| &student.login];
        let unknown: Vec<_> = self.students().filter(|one| ids.iter().all(|of| of(one).is_none())).collect();
        if !unknown.is_empty() {
            let unknown = list(unknown);
            warnings.push(format!(
                "Canvas has only a name to find these by, so better fill its gradebook: {unknown}"
            ));
        }
        let [user, sis_user, login] = ids.map(id);
        let student = |grade: &Grade| name(grade).replace("Points Possible", "points possible");
        let columns: [Column; 6] = [
            ("Student", &student),
            ("ID", &user),
            ("SIS User ID", &sis_user),
            ("SIS Login ID", &login),
            ("Section", &|_| String::new()),
            (self.title, &mark),
        ];
        let points = self.out_of.map(|_| format!("Points Possible,,,,,{}\r\n", figure(self.out_of)));
        header(&columns) + &points.unwrap_or_default() + &body(&columns, self.grades)
    }

    fn worksheet(&self, warnings: &mut Vec<String>) -> Result<String, BadInput> {
        let grades = self.known_by(|student| &student.id, "participant id", warnings)?;
        warnings.push(
            "this worksheet is right only if Moodle is in English and students did not hand in as groups: \
             otherwise fill the one that Moodle gives"
                .to_owned(),
        );
        let is_skipped = |mark: f64| mark < 0.0 || self.out_of.is_some_and(|maximum| mark > maximum);
        let skipped: Vec<_> = grades.iter().filter(|grade| grade.mark.is_some_and(is_skipped)).collect();
        if !skipped.is_empty() {
            warnings.push(format!("{OUT_OF_RANGE}: {}", list(skipped.iter().map(|grade| &grade.student))));
        }
        let identifier = |grade: &Grade| format!("Participant {}", id(|student| &student.id)(grade));
        let columns: [Column; 5] = [
            ("Identifier", &identifier),
            ("Full name", &name),
            ("Grade", &mark),
            ("Last modified (grade)", &|_| "-".to_owned()),
            ("Feedback comments", &|grade| grade.mark.map_or(String::new(), |_| reason(grade))),
        ];
        Ok(header(&columns) + &body(&columns, grades))
    }

    fn moodle_gradebook(&self, warnings: &mut Vec<String>) -> Result<String, BadInput> {
        let keys: [(&str, IdOf); 3] =
            [("ID number", |s| &s.sid), ("Username", |s| &s.login), ("Email address", |s| &s.email)];
        let (title, key) = keys.into_iter().max_by_key(|&(_, of)| self.holders(of)).unwrap_or(keys[0]);
        let grades = self.known_by(key, &title.to_lowercase(), warnings)?;
        let (key, feedback) = (id(key), format!("{} (Feedback)", self.title.trim()));
        let columns: [Column; 4] =
            [(title, &key), ("Full name", &name), (self.title, &mark), (&feedback, &reason)];
        Ok(header(&columns) + &body(&columns, grades))
    }

    /// Nothing but the username, since Blackboard offers to make a grade column of any that it does not know.
    fn blackboard(&self, warnings: &mut Vec<String>) -> Result<String, BadInput> {
        let grades = self.known_by(|student| &student.login, "username", warnings)?;
        if !self.title.contains('|') {
            warnings.push(
                "Blackboard will make a new column: to use one that it has, fill its own download".to_owned(),
            );
        }
        let columns: [Column; 2] = [("Username", &id(|student| &student.login)), (self.title, &mark)];
        Ok(header(&columns) + &body(&columns, grades))
    }

    fn gradescope(&self, warnings: &mut Vec<String>) -> String {
        warnings.push(
            "Gradescope imports no grades: this file is for whatever reads its grade export".to_owned(),
        );
        let columns: [Column; 6] = [
            ("Name", &name),
            ("SID", &id(|student| &student.sid)),
            ("Email", &id(|student| &student.email)),
            ("Total Score", &mark),
            ("Max Points", &|_| figure(self.out_of)),
            ("Status", &|grade| if grade.mark.is_some() { "Graded" } else { "Ungraded" }.to_owned()),
        ];
        header(&columns) + &body(&columns, self.grades)
    }

    fn students(&self) -> impl Iterator<Item = &Student> {
        self.grades.iter().map(|grade| &grade.student)
    }

    fn holders(&self, of: IdOf) -> usize {
        self.students().filter(|student| of(student).is_some()).count()
    }

    /// The grades of those who have the id that an import needs. One unknown student can abort it.
    fn known_by(&self, of: IdOf, what: &str, warnings: &mut Vec<String>) -> Result<Vec<&Grade>, BadInput> {
        let (known, unknown): (Vec<_>, Vec<_>) =
            self.grades.iter().partition(|grade| of(&grade.student).is_some());
        if known.is_empty() && !unknown.is_empty() {
            return Err(bad_input!(
                "no student's {what} is known: download the gradebook, and give it as the roster"
            ));
        } else if !unknown.is_empty() {
            let unknown: Vec<_> = unknown.iter().map(|grade| grade.student.describe()).collect();
            warnings.push(format!("these have no {what}, and are not in the file: {}", unknown.join("; ")));
        }
        Ok(known)
    }
}

pub const OUT_OF_RANGE: &str =
    "Moodle will skip these without a word, as their marks are negative or above the maximum";
