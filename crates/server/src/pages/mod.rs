//! The answers to requests. Their HTML is in `templates/`, which escapes whatever it is given.

pub mod api;
pub mod desk;
pub mod door;
pub mod enrolment;
pub mod finals;
pub mod handing_in;
pub mod matches;
pub mod student;

use askama::Template;

pub use self::matches::Screenings;
use crate::error::{Error, Result};
use crate::http::{Reply, Visit, Who};
use crate::records::{AccountId, Book, Doer};
use crate::time::{self, HOUR};

/// More than anyone does by hand. Without a limit, a script could fill the disk with its log and its challenges.
const MOST_DEEDS_AN_HOUR: u32 = 120;

/// What is around every page.
pub struct Frame<'a> {
    title: &'a str,
    who: Who,
    seal: &'a str,
}

impl Frame<'_> {
    fn is_instructor(&self) -> bool {
        self.who == Who::Instructor
    }

    fn is_member(&self) -> bool {
        self.who != Who::Nobody
    }
}

impl Visit {
    fn frame(&self) -> Frame<'_> {
        Frame { title: self.app.title(), who: self.who, seal: &self.seal }
    }

    fn when(&self, at: i64) -> String {
        time::show(at, &self.app.setup.settings.time_zone)
    }

    /// Logs a student's deed, unless they have done too much.
    fn note_within_limit(&self, book: Book, what: &str) -> Result<()> {
        let most = MOST_DEEDS_AN_HOUR + self.app.setup.settings.uploads_per_hour;
        if book.deeds_since(self.student()?, self.at - HOUR)? >= most {
            return Err(Error::too_many(format!(
                "You have done {most} things within an hour: try again later."
            )));
        }
        book.note(Doer::Student(self.student()?), what)
    }
}

fn render(page: impl Template) -> Result<Reply> {
    page.render().map(Reply::Page).map_err(Error::host)
}

fn to_student(account: AccountId) -> Reply {
    Reply::SeeOther(format!("/students/{account}"))
}

fn to_desk() -> Reply {
    Reply::SeeOther("/desk".to_owned())
}
