//! Putting marks into a roster.

use tiltyard_core::BadInput;
use tiltyard_core::text::{count, quote};

use super::column::Column;
use super::form::Form;
use super::{Found, Roster};
use crate::sheet::OUT_OF_RANGE;
use crate::student::{are_akin, list, squeeze};
use crate::table::{Edit, Row, as_text, number};
use crate::{Grade, Sheet, Student, System};

/// "No", squeezed, in Moodle's commonest languages.
const NO: [&str; 7] = ["no", "nein", "non", "nao", "nee", "nej", "nie"];

/// A roster with marks in it.
#[derive(Clone, Debug, PartialEq)]
pub struct Filled {
    /// The file.
    pub bytes: Vec<u8>,
    /// What the instructor should know before uploading it.
    pub warnings: Vec<String>,
    /// The roster's students who have no grade.
    pub no_submission: Vec<Student>,
    /// The students whose grade has no row, or no sure one.
    pub no_student: Vec<Student>,
}

/// What a student's row is to get.
#[derive(Clone, Copy)]
enum Due<'a> {
    Nothing,
    Grade(&'a Grade),
    /// A grade may be this student's, or another's.
    Doubt,
}

/// Students of whom there is one thing to say.
#[derive(Default)]
struct Remarks<'a>(Vec<(String, Vec<&'a Student>)>);

impl<'a> Remarks<'a> {
    fn add(&mut self, remark: &str, student: &'a Student) {
        match self.0.iter_mut().find(|(known, _)| known == remark) {
            Some((_, students)) => students.push(student),
            None => self.0.push((remark.to_owned(), vec![student])),
        }
    }

    fn into_warnings(self) -> impl Iterator<Item = String> {
        self.0.into_iter().map(|(remark, students)| format!("{remark}: {}", list(students)))
    }
}

impl Roster {
    /// The same file with the marks in the sheet's column, which is added if need be.
    ///
    /// Every other byte stays, and so does a cell that has `EX`, or whose mark is blank.
    pub fn fill(&self, sheet: &Sheet) -> Result<Filled, BadInput> {
        sheet.check(matches!(self.form, Form::Canvas))?;
        let mut warnings = Vec::new();
        let column = self.column_for(sheet.title, &mut warnings)?;
        let (dues, no_student) = self.assign(sheet, &mut warnings);
        let decimal_mark = self.decimal_mark(column.index);

        let mut remarks = Remarks::default();
        let mut edits = Vec::new();
        for ((student, row), due) in self.students().iter().zip(self.student_rows()).zip(&dues) {
            let mut values = match due {
                Due::Grade(grade) => {
                    self.values(grade, row, &column, decimal_mark, |what| remarks.add(what, student))
                }
                _ => Vec::new(),
            };
            if column.is_new && values.is_empty() {
                values.push((column.index, String::new()));
            }
            edits.extend(self.table.edit(row, &values, column.is_new.then_some(column.index)));
        }
        if column.is_new {
            edits.extend(self.head_new_column(sheet, column.index, decimal_mark));
        }
        warnings.extend(remarks.into_warnings());
        if let (Some(ours), Some(theirs)) = (sheet.out_of, self.maximum(&column, self.row(0)))
            && ours != theirs
        {
            warnings.push(format!("the marks are out of {ours}, but the roster's column is out of {theirs}"));
        }
        if let Some(system) = self.system().filter(|_| self.header > 0) {
            let above = count(self.header, "line", "lines");
            warnings
                .push(format!("{system} reads titles from the first line: delete the {above} above them"));
        }
        let absent = self.students().iter().zip(dues).filter(|(_, due)| matches!(due, Due::Nothing));
        let no_submission = absent.map(|(student, _)| student.clone()).collect();
        Ok(Filled { bytes: self.table.save(edits), warnings, no_submission, no_student })
    }

    /// What each student is due, and the students whose grades go to nobody.
    fn assign<'a>(&self, sheet: &Sheet<'a>, warnings: &mut Vec<String>) -> (Vec<Due<'a>>, Vec<Student>) {
        let mut dues = vec![Due::Nothing; self.rows.len()];
        let mut claims: Vec<Vec<&Grade>> = vec![Vec::new(); self.rows.len()];
        let mut no_student = Vec::new();
        let mut remarks = Remarks::default();
        for grade in sheet.grades {
            match self.search(&grade.student, sheet.from) {
                Found::Students(found) if found.is_empty() => no_student.push(grade.student.clone()),
                Found::Students(found) => found.into_iter().for_each(|found| claims[found].push(grade)),
                Found::Doubt(found) => {
                    warnings
                        .push(format!("{}, so enter that mark by hand", self.doubt(&grade.student, &found)));
                    found.into_iter().for_each(|found| dues[found] = Due::Doubt);
                    no_student.push(grade.student.clone());
                }
            }
        }
        if !sheet.grades.is_empty() && no_student.len() == sheet.grades.len() {
            warnings.push("no submission has a row: is the roster of this class and assignment?".to_owned());
        }
        for (found, grades) in claims.into_iter().enumerate() {
            let (student, Some(&first)) = (&self.students()[found], grades.first()) else { continue };
            if let Some(other) =
                grades.iter().find(|one| (&one.submission, one.mark) != (&first.submission, first.mark))
            {
                let (line, one, other) =
                    (self.row(found).line, quote(&first.submission), quote(&other.submission));
                warnings.push(format!("both {one} and {other} fit line {line}, so enter that mark by hand"));
                no_student.extend(grades.iter().map(|grade| grade.student.clone()));
                dues[found] = Due::Doubt;
                continue;
            }
            dues[found] = Due::Grade(first);
            let is_unlike = |grade: &&Grade| !are_akin(&grade.student.name, &student.name);
            let may_be_team =
                matches!(sheet.from, System::Canvas | System::Moodle) && !self.is_group(&first.student);
            if may_be_team && grades.iter().all(is_unlike) {
                let remark = "these got the mark of a submission in another name; if it is a team's, give a teams file";
                remarks.add(remark, student);
            }
        }
        warnings.extend(remarks.into_warnings());
        (dues, no_student)
    }

    /// The cells of a row that a grade changes, in order.
    fn values(
        &self,
        grade: &Grade,
        row: &Row,
        column: &Column,
        decimal_mark: char,
        mut remark: impl FnMut(&str),
    ) -> Vec<(usize, String)> {
        let old = if column.is_new { "" } else { row.cell(column.index) };
        let Some(mark) = grade.mark else {
            if number::read(old).is_some() {
                remark("these now have no mark, and their old one was left in the file");
            }
            return Vec::new();
        };
        if old.eq_ignore_ascii_case("EX") {
            remark("these are excused, and were left so");
            return Vec::new();
        }
        let new = number::write(mark, decimal_mark);
        if let Form::Worksheet(worksheet) = &self.form {
            if mark < 0.0
                || self.maximum(column, row).is_some_and(|maximum| number::read(&new) > Some(maximum))
            {
                remark(OUT_OF_RANGE);
            }
            if worksheet.open.is_some_and(|open| NO.contains(&squeeze(row.cell(open)).as_str())) {
                remark("Moodle will skip these without a word, as their grades are locked");
            }
        }
        let mut values = Vec::new();
        if number::read(old) != number::read(&new) {
            if number::read(old).is_some() {
                remark("these had another mark, which was replaced");
            }
            values.push((column.index, new));
        }
        let reason = as_text(grade.reason.trim());
        if let Some(feedback) = column.feedback.filter(|&at| !reason.is_empty() && row.cell(at) != reason) {
            if !row.cell(feedback).is_empty() {
                remark("these had other feedback, which was replaced");
            }
            values.push((feedback, reason));
        }
        values.sort();
        values
    }

    /// The new column's cells in the header, and in the other rows under it that are not a student's.
    fn head_new_column(&self, sheet: &Sheet, index: usize, decimal_mark: char) -> Vec<Edit> {
        let others = (self.header..self.table.rows.len()).filter(|row| self.rows.binary_search(row).is_err());
        let edit = |row: &Row| {
            let value = match sheet.out_of {
                _ if row.cells().eq(self.titles().cells()) => as_text(sheet.title.trim()),
                Some(maximum) if self.form.is_points_row(row) => number::write(maximum, decimal_mark),
                _ => String::new(),
            };
            self.table.edit(row, &[(index, value)], Some(index))
        };
        others.flat_map(|row| edit(&self.table.rows[row])).collect()
    }
}
