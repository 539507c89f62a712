//! Finding an assignment's column, whose title each system adds to.

use tiltyard_core::text::{nearest, quote, unknown};
use tiltyard_core::{BadInput, bad_input};

use super::Roster;
use super::form::{CANVAS_TOTALS, Form};
use crate::heading::Heading;
use crate::student::{is_digits, title_key};
use crate::table::{Row, number};

/// Where marks go.
pub struct Column {
    pub index: usize,
    /// Whether it must be added, before the column that is there now.
    pub is_new: bool,
    pub feedback: Option<usize>,
}

impl Roster {
    pub(super) fn existing_column(&self, title: &str) -> Result<usize, BadInput> {
        let titles = self.titles().cells().filter(|title| !title.is_empty());
        self.titled(title)?.ok_or_else(|| unknown("there is no column", title, titles))
    }

    pub(super) fn column_for(&self, title: &str, warnings: &mut Vec<String>) -> Result<Column, BadInput> {
        if let Form::Worksheet(worksheet) = &self.form {
            if worksheet.has_scale {
                return Err(bad_input!("the assignment is graded on a scale: set its grade's type to Point"));
            }
            return Ok(Column { index: worksheet.grade, is_new: false, feedback: worksheet.feedback });
        }
        let titles = self.titles();
        let one_assignment =
            || self.titled("Total Score").ok()?.filter(|_| matches!(self.form, Form::Gradescope));
        let Some(index) = self.titled(title)?.or_else(one_assignment) else {
            let guess = nearest(title, titles.cells().map(|own| self.bare(own)));
            if let Some(guess) = guess {
                warnings.push(format!(
                    "the column {} was added: did you mean {}?",
                    quote(title),
                    quote(guess)
                ));
            } else if self.system().is_some() {
                warnings.push(format!("no column is titled {}, so one was added", quote(title)));
            }
            let totals =
                titles.cells().position(is_canvas_total).filter(|_| matches!(self.form, Form::Canvas));
            return Ok(Column { index: totals.unwrap_or(titles.width()), is_new: true, feedback: None });
        };
        let is_read_only = self.points_row().is_some_and(|row| row.cell(index).contains("read only"));
        if is_read_only || Heading::of(titles.cell(index)).is_some() {
            return Err(bad_input!(
                "the column {} is not for marks: choose another title",
                quote(titles.cell(index))
            ));
        }
        let feedback = titles.cell(index).rsplit_once(" (").map(|(item, _)| format!("{item} (Feedback)"));
        let feedback = titles.cells().position(|title| Some(title) == feedback.as_deref());
        Ok(Column { index, is_new: false, feedback: feedback.filter(|&feedback| feedback != index) })
    }

    /// What the file says that a student's mark in this column is out of.
    pub(super) fn maximum(&self, column: &Column, row: &Row) -> Option<f64> {
        let title = self.titles().cell(column.index);
        let cell = match &self.form {
            _ if column.is_new => return None,
            Form::Worksheet(worksheet) => row.cell(worksheet.maximum?),
            Form::Canvas => self.points_row()?.cell(column.index),
            Form::Blackboard => {
                title.rsplit_once('[')?.1.split_once(':')?.1.trim().split([' ', ']']).next()?
            }
            _ if self.titles().cell(column.index + 1).ends_with("Max Points") => row.cell(column.index + 1),
            _ => return None,
        };
        number::read(cell)
    }

    pub(super) fn points_row(&self) -> Option<&Row> {
        self.table.rows[self.header..].iter().take(4).find(|row| self.form.is_points_row(row))
    }

    /// The column with this whole title, or else with this title and what its system adds.
    fn titled(&self, title: &str) -> Result<Option<usize>, BadInput> {
        let wanted = title_key(title);
        let search = |shorten: &dyn Fn(&str) -> String| -> Vec<(usize, &str)> {
            self.titles()
                .cells()
                .enumerate()
                .filter(|(_, own)| !own.is_empty() && shorten(own) == wanted)
                .collect()
        };
        let without_kind = |own: &str| match self.bare(own).split_once(": ") {
            Some((_, item)) if matches!(self.form, Form::MoodleGradebook) => title_key(item),
            _ => String::new(),
        };
        let searches = [search(&title_key), search(&|own| title_key(self.bare(own))), search(&without_kind)];
        match searches.iter().find(|found| !found.is_empty()).map(Vec::as_slice) {
            Some([(_, one), (_, other), ..]) => Err(bad_input!(
                "{} could be the column {} or {}: give its whole title, or rename one",
                quote(title),
                quote(one),
                quote(other),
            )),
            found => Ok(found.map(|found| found[0].0)),
        }
    }

    /// A title without the id, the maximum or the way of showing it.
    fn bare<'a>(&self, title: &'a str) -> &'a str {
        let bracket = title.strip_suffix(')').and_then(|title| title.rsplit_once(" ("));
        match (&self.form, bracket) {
            (Form::Canvas, Some((bare, id))) if is_digits(id) => bare,
            (Form::MoodleGradebook, Some((_, "Percentage" | "Letter" | "Feedback"))) => title,
            (Form::MoodleGradebook, Some((bare, _))) => bare,
            (Form::Blackboard, _) => {
                let title = title.rsplit_once('|').map_or(title, |(bare, _)| bare);
                title.rsplit_once('[').map_or(title, |(bare, _)| bare).trim_end()
            }
            _ => title,
        }
    }
}

fn is_canvas_total(title: &str) -> bool {
    CANVAS_TOTALS.iter().any(|total| title.contains(total))
}
