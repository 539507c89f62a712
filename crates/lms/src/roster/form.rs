//! Which system's export a roster is, and which of its columns say who a student is.

use tiltyard_core::text::shorten;
use tiltyard_core::{BadInput, bad_input};

use super::worksheet::Worksheet;
use crate::heading::{Heading, Identity};
use crate::student::{is_digits, squeeze};
use crate::table::Row;

/// Canvas takes no column for an assignment whose title has one of these.
pub const CANVAS_TOTALS: [&str; 8] = [
    "Current Score",
    "Current Points",
    "Current Grade",
    "Final Score",
    "Final Points",
    "Final Grade",
    "Override Score",
    "Override Grade",
];

#[derive(Debug)]
pub enum Form {
    Canvas,
    /// Moodle's, for one assignment.
    Worksheet(Worksheet),
    MoodleGradebook,
    Blackboard,
    Gradescope,
    Plain,
}

impl Form {
    pub fn of(titles: &Row, body: &[Row]) -> Result<(Self, Identity), BadInput> {
        let headings: Vec<_> = titles.cells().map(Heading::of).collect();
        let mut identity =
            Identity::new(|wanted| headings.iter().position(|&heading| heading == Some(wanted)));
        identity.email = identity.email.or_else(|| {
            (0..titles.width())
                .find(|&column| headings[column].is_none() && holds_only(body, column, is_email))
        });
        let form = Self::by_titles(titles, body, &identity);
        match &form {
            Self::Canvas => {}
            Self::Worksheet(worksheet) => worksheet.identify(body, &mut identity),
            _ => identity.sid = identity.id.take().filter(|_| identity.sid.is_none()).or(identity.sid),
        }
        // In any language, these begin with the same columns.
        match form {
            Self::MoodleGradebook if identity.name.is_empty() => identity.name = vec![0, 1],
            Self::Blackboard if identity.name.is_empty() => identity.name = vec![1, 0],
            _ => {}
        }
        if matches!(form, Self::Blackboard) && !identity.columns().any(|column| column == 2) {
            identity.login = identity.login.or(Some(2));
        }
        if identity.columns().next().is_none() || titles.cells().any(is_email) {
            return Err(bad_input!(
                "no column says who the students are: head one Name, Email, Username or Student ID. Line {} has {:?}",
                titles.line,
                shorten(&titles.cells().collect::<Vec<_>>().join(", "), 200),
            ));
        }
        Ok((form, identity))
    }

    fn by_titles(titles: &Row, body: &[Row], identity: &Identity) -> Self {
        let squeezed: Vec<String> = titles.cells().map(squeeze).collect();
        let has = |wanted: &str| squeezed.iter().any(|title| title == wanted);
        let has_column_id = |title: &str| title.rsplit_once('|').is_some_and(|(_, id)| is_digits(id));
        let is_moment =
            |cell: &str| cell.len() == 10 && is_digits(cell) && cell == body[0].cell(titles.width() - 1);
        let ends_with_moment = body.len() > 1 && holds_only(body, titles.width() - 1, is_moment);
        let begins_as_canvas = (has("student") || titles.cell(0) == "LastName") && identity.id <= Some(2);
        let is_canvas = has("id") && has("section") && (begins_as_canvas || has("sisloginid"));
        if let Some(worksheet) = Worksheet::of(titles, body) {
            Self::Worksheet(worksheet)
        } else if is_canvas {
            Self::Canvas
        } else if titles.cells().any(has_column_id) || has("username") && has("lastaccess") {
            Self::Blackboard
        } else if ends_with_moment || titles.cells().any(|title| title.ends_with("(Real)")) {
            Self::MoodleGradebook
        } else if has("sid") && has("email") {
            Self::Gradescope
        } else {
            Self::Plain
        }
    }

    pub fn is_points_row(&self, row: &Row) -> bool {
        matches!(self, Self::Canvas)
            && row.cells().any(|cell| cell.starts_with(['P', 'p']) && squeeze(cell) == "pointspossible")
    }
}

/// Whether a column has some cells that are not empty, and all of them pass.
pub fn holds_only(body: &[Row], column: usize, passes: impl Fn(&str) -> bool) -> bool {
    let mut cells = body.iter().map(|row| row.cell(column)).filter(|cell| !cell.is_empty()).peekable();
    cells.peek().is_some() && cells.all(passes)
}

pub fn is_email(cell: &str) -> bool {
    cell.split_once('@').is_some_and(|(mailbox, host)| !mailbox.is_empty() && host.contains('.'))
        && !cell.contains(' ')
}
