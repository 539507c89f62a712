//! The gradebook, worksheet or class list that an instructor downloaded.

mod column;
mod fill;
mod form;
mod worksheet;

use std::cmp::Reverse;
use std::collections::HashMap;

use tiltyard_core::text::quote;
use tiltyard_core::{BadInput, bad_input};

use crate::directory::Directory;
use crate::heading::Identity;
use crate::student::{are_akin, id_key, squeeze};
use crate::table::{FIRST_ROWS, Row, Table, number};
use crate::{Receipt, Student, System};
pub use fill::Filled;
pub use form::CANVAS_TOTALS;
use form::Form;

/// A table with a row for each student.
#[derive(Debug)]
pub struct Roster {
    table: Table,
    /// The header's position among the table's rows.
    header: usize,
    form: Form,
    directory: Directory,
    /// Each student's row.
    rows: Vec<usize>,
    /// In Moodle's worksheet for a team assignment, the students of each group, by its squeezed name.
    groups: HashMap<String, Vec<usize>>,
}

impl Roster {
    /// Reads a CSV or tab-separated file in any common encoding.
    pub fn read(bytes: &[u8]) -> Result<Self, BadInput> {
        let table = Table::read(bytes)?;
        let likeness = |&at: &usize| (table.rows[at].headings(), table.rows[at].filled(), Reverse(at));
        let header = worksheet::header(&table.rows)
            .or_else(|| (0..table.rows.len().min(FIRST_ROWS)).max_by_key(likeness))
            .unwrap_or(0);
        let (titles, body) = (&table.rows[header], &table.rows[header + 1..]);
        let (form, identity) = Form::of(titles, body)?;

        let (mut students, mut rows, mut groups) = (Vec::new(), Vec::new(), HashMap::<_, Vec<_>>::new());
        for (at, row) in (header + 1..).zip(body) {
            if row.cells().skip(titles.width()).any(|cell| !cell.is_empty()) {
                return Err(bad_input!(
                    "line {} has more cells than the header in line {}: put quotes around any cell that holds {:?}",
                    row.line,
                    titles.line,
                    table.delimiter,
                ));
            }
            let is_aside =
                form.is_points_row(row) || row.cells().eq(titles.cells()) || is_footer(row, &identity);
            let Some(mut student) = identity.student(|column| row.cell(column)).filter(|_| !is_aside) else {
                continue;
            };
            if let Form::Worksheet(worksheet) = &form {
                student.id = student.id.and_then(|cell| worksheet::participant(&cell).map(str::to_owned));
                let group = worksheet.group.map(|column| squeeze(row.cell(column)));
                group.into_iter().for_each(|group| groups.entry(group).or_default().push(students.len()));
            }
            students.push(student);
            rows.push(at);
        }
        if students.is_empty() {
            return Err(bad_input!(
                "it has no students under its header in line {}: export it again",
                titles.line
            ));
        }
        groups.remove("");
        Ok(Self { table, header, form, directory: Directory::new(students), rows, groups })
    }

    /// The system whose export this is, if any.
    pub fn system(&self) -> Option<System> {
        match self.form {
            Form::Canvas => Some(System::Canvas),
            Form::Worksheet(_) | Form::MoodleGradebook => Some(System::Moodle),
            Form::Blackboard => Some(System::Blackboard),
            Form::Gradescope => Some(System::Gradescope),
            Form::Plain => None,
        }
    }

    /// One for each student's row.
    pub fn students(&self) -> &[Student] {
        &self.directory.students
    }

    /// The student's position in [`Self::students`], or an error if several rows fit.
    ///
    /// An `id` could be Canvas's or Moodle's, so it counts only with a like name. [`Self::find_from`] is surer.
    pub fn find(&self, student: &Student) -> Result<Option<usize>, BadInput> {
        let is_akin = |&found: &usize| are_akin(&self.students()[found].name, &student.name);
        match self.system().map(|system| self.find_from(student, system)) {
            Some(Ok(Some(found))) if student.id.is_none() || is_akin(&found) || self.is_group(student) => {
                Ok(Some(found))
            }
            _ => self.find_from(student, System::Folders),
        }
    }

    /// The same for a student of a download from this system. For a team in Moodle, it is the first member.
    pub fn find_from(&self, student: &Student, from: System) -> Result<Option<usize>, BadInput> {
        match self.search(student, from) {
            Found::Students(found) => Ok(found.first().copied()),
            Found::Doubt(found) => Err(self.doubt(student, &found)),
        }
    }

    /// Those who handed something in. For a team, Moodle's download has only the group's name.
    pub fn authors(&self, receipt: &Receipt, from: System) -> Vec<Student> {
        let members = |student: &Student| match self.groups.get(&squeeze(&student.name)) {
            Some(rows) if from == System::Moodle => {
                rows.iter().map(|&row| self.students()[row].clone()).collect()
            }
            _ => vec![student.clone()],
        };
        receipt.students.iter().flat_map(members).collect()
    }

    /// Each student's cell in a column.
    pub fn column(&self, title: &str) -> Result<Vec<String>, BadInput> {
        let column = self.existing_column(title)?;
        Ok(self.student_rows().map(|row| row.cell(column).to_owned()).collect())
    }

    /// Each student's number in a column. A blank, which Moodle writes as `-`, is `None`.
    pub fn numbers(&self, title: &str) -> Result<Vec<Option<f64>>, BadInput> {
        let column = self.existing_column(title)?;
        let decimal_mark = self.decimal_mark(column);
        let read = |row: &Row| {
            let cell = row.cell(column);
            let place = || format!("line {}: {} under {}", row.line, quote(cell), quote(title));
            match number::read(cell) {
                None if matches!(cell, "" | "-") => Ok(None),
                None => Err(bad_input!("{} is not a number: write one, or leave it blank", place())),
                Some(_) if number::grouping_mark(cell).is_some_and(|mark| mark != decimal_mark) => {
                    Err(bad_input!("{} could be in thousands: write it with at most two decimals", place()))
                }
                number => Ok(number),
            }
        };
        self.student_rows().map(read).collect()
    }

    /// Whether the students' `id`s are of the same kind as in that system's downloads.
    pub(crate) fn shares_ids_with(&self, system: System) -> bool {
        matches!((&self.form, system), (Form::Canvas, System::Canvas) | (Form::Worksheet(_), System::Moodle))
    }

    pub(crate) fn directory(&self) -> &Directory {
        &self.directory
    }

    fn is_group(&self, student: &Student) -> bool {
        !self.groups.is_empty() && self.groups.contains_key(&squeeze(&student.name))
    }

    fn search(&self, student: &Student, from: System) -> Found {
        // A team's number is its group's, which may by chance be some participant's too.
        if from == System::Moodle && self.is_group(student) {
            return Found::Students(self.groups[&squeeze(&student.name)].clone());
        }
        let found = if student.surest_id().is_some() {
            let id = student.id.clone().filter(|_| self.shares_ids_with(from));
            self.directory.find(&Student { id, ..student.clone() })
        } else {
            // A folder may be named by any id but a participant's, which no student knows.
            let is_participant = |&found: &usize| {
                self.shares_ids_with(System::Moodle)
                    && self.students()[found].id == Some(id_key(&student.name))
            };
            self.directory
                .find_typed(&student.name)
                .into_iter()
                .filter(|found| !is_participant(found))
                .collect()
        };
        if found.len() > 1 { Found::Doubt(found) } else { Found::Students(found) }
    }

    fn doubt(&self, student: &Student, found: &[usize]) -> BadInput {
        let lines: Vec<_> = found.iter().take(10).map(|&found| self.row(found).line.to_string()).collect();
        bad_input!(
            "{} could be the student in line {} of the roster: no id that both files have tells them apart",
            student.describe(),
            lines.join(" or "),
        )
    }

    fn titles(&self) -> &Row {
        &self.table.rows[self.header]
    }

    fn row(&self, student: usize) -> &Row {
        &self.table.rows[self.rows[student]]
    }

    fn student_rows(&self) -> impl Iterator<Item = &Row> {
        self.rows.iter().map(|&row| &self.table.rows[row])
    }

    /// As in that column, or else in the others, or else as goes with the delimiter.
    fn decimal_mark(&self, column: usize) -> char {
        let body = || self.table.rows[self.header + 1..].iter();
        let mut cells = body().map(|row| row.cell(column)).chain(body().flat_map(Row::cells));
        cells.find_map(number::decimal_mark).unwrap_or(if self.table.delimiter == ';' { ',' } else { '.' })
    }
}

/// Whether all that a row has for a student is a word such as "Total", or a rule of dashes.
fn is_footer(row: &Row, identity: &Identity) -> bool {
    let words: String = identity.columns().map(|column| squeeze(row.cell(column))).collect();
    // A spreadsheet adds up student numbers too.
    let word = words.trim_matches(|c: char| c.is_ascii_digit());
    words.is_empty()
        || ["total", "totals", "average", "summe", "gesamt", "moyenne", "promedio"].contains(&word)
}

enum Found {
    /// None, one, or a team's.
    Students(Vec<usize>),
    /// One of these.
    Doubt(Vec<usize>),
}
