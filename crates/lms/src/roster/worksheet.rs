//! Moodle's grading worksheet, whose titles follow the instructor's language, and so is read by its shape:
//!
//! Identifier, Full name, Email address, Status, Group, Grade, Maximum grade, Grade can be changed,
//! Last modified (submission), Online text, Last modified (grade), Feedback comments.
//!
//! Many of those may be missing.

use std::collections::HashSet;

use super::form::holds_only;
use crate::heading::{Heading, Identity};
use crate::student::squeeze;
use crate::table::{FIRST_ROWS, Row, number};

#[derive(Debug)]
pub struct Worksheet {
    identifier: usize,
    pub grade: usize,
    pub maximum: Option<usize>,
    /// Whether the grade can be changed.
    pub open: Option<usize>,
    pub feedback: Option<usize>,
    pub group: Option<usize>,
    /// Whether grades are words, such as "Competent".
    pub has_scale: bool,
}

impl Worksheet {
    pub fn of(titles: &Row, body: &[Row]) -> Option<Self> {
        let squeezed: Vec<String> = titles.cells().map(squeeze).collect();
        let titled = |wanted: &str| squeezed.iter().position(|title| title == wanted);
        let is_date = |cell: &str| !cell.is_empty() && number::read(cell).is_none();
        let holds_dates = |column| body.iter().all(|row| is_date(row.cell(column)));
        let dates =
            dates(titles).filter(|&(submitted, graded)| holds_dates(submitted) && holds_dates(graded));
        let by_title = titled("lastmodifiedgrade");
        let graded = by_title.or(dates.map(|(_, graded)| graded))?;
        let identifier = titled("identifier").or_else(|| {
            let word = |cell: &str| participant(cell).map(|number| cell.len() - number.len());
            let first = word(body.first()?.cell(0)).filter(|&length| length > 0)?;
            holds_only(body, 0, |cell| word(cell) == Some(first) || cell == titles.cell(0)).then_some(0)
        })?;

        let is_maximum = |&column: &usize| {
            holds_only(body, column, |cell| cell == body[0].cell(column))
                && number::read(body[0].cell(column)).is_some()
        };
        let by_shape = dates
            .and_then(|(submitted, _)| (submitted.saturating_sub(3).max(2)..submitted).rfind(is_maximum));
        let maximum = titled("maximumgrade").or(by_shape);
        // "Last modified (grade)" has the title of the grade's own column.
        let named = split_bracket(titles.cell(graded)).and_then(|(_, word)| titled(&squeeze(word)));
        let grade = titled("grade").or(named).or(maximum.and_then(|maximum| maximum.checked_sub(1)));
        let grade = grade.filter(|&grade| grade != identifier)?;
        let after_dates =
            Some(graded + 1).filter(|&next| by_title.is_none() && !titles.cell(next).is_empty());
        Some(Self {
            identifier,
            grade,
            maximum,
            open: titled("gradecanbechanged").or(dates.and_then(|(submitted, _)| submitted.checked_sub(1))),
            feedback: titled("feedbackcomments").or(after_dates).filter(|&feedback| feedback != grade),
            group: titles.cells().position(|title| Heading::of(title) == Some(Heading::Group)),
            // A scale's column lists its words, one a line.
            has_scale: titled("scale").is_some()
                || by_title.is_none() && body.first()?.cell(grade + 1).contains('\n'),
        })
    }

    /// Under blind marking the second column is the status, which has few values, and not the name.
    pub fn identify(&self, body: &[Row], identity: &mut Identity) {
        identity.id = Some(self.identifier);
        let next = self.identifier + 1;
        let values: HashSet<&str> = body.iter().map(|row| row.cell(next)).collect();
        if identity.name.is_empty() && next + 1 < self.grade && 2 * values.len() > body.len() {
            identity.name = vec![next];
        }
    }
}

/// The header of a worksheet, which in another language may have no title that we know.
pub fn header(rows: &[Row]) -> Option<usize> {
    (0..rows.len().min(FIRST_ROWS)).find(|&at| Worksheet::of(&rows[at], &rows[at + 1..]).is_some())
}

/// The number in `Participant 55102`.
pub fn participant(cell: &str) -> Option<&str> {
    let word = cell.trim_end_matches(|c: char| c.is_ascii_digit());
    Some(&cell[word.len()..]).filter(|number| !number.is_empty())
}

/// The two columns "Last modified (...)", which are at most one apart, and near the end.
fn dates(titles: &Row) -> Option<(usize, usize)> {
    let words = |column| split_bracket(titles.cell(column)).map(|(words, _)| words);
    let pairs = (4..titles.width()).flat_map(|first| [(first, first + 1), (first, first + 2)]);
    pairs.rev().find(|&(first, second)| words(first).is_some() && words(first) == words(second))
}

fn split_bracket(title: &str) -> Option<(&str, &str)> {
    title.strip_suffix([')', '）'])?.rsplit_once(['(', '（'])
}
