//! From a connection to a page: `listener` bounds clients, `guard` applies a route's rule, and `form` reads its body.

mod form;
mod guard;
mod listener;
mod reply;
mod table;

use std::str::FromStr;

pub use self::form::Form;
pub use self::guard::identify;
pub use self::listener::serve;
pub use self::reply::Reply;
pub use self::table::routes;
use crate::app::App;
use crate::error::{Error, Result};
use crate::records::AccountId;

/// Who is asking.
#[derive(Clone, Copy, PartialEq, Eq, Hash)]
pub enum Who {
    Nobody,
    Student(AccountId),
    Instructor,
}

/// A request that its route's rule has let in.
pub struct Visit {
    pub app: &'static App,
    pub who: Who,
    /// What this visitor's forms must carry.
    pub seal: String,
    /// When it began, which is what a deadline goes by.
    pub at: i64,
    /// A body's fields, or else the query's.
    pub form: Form,
    /// The parts of the path that its route names.
    parts: Vec<(String, String)>,
}

impl Visit {
    /// The part of the path that the route has as `{name}`.
    pub fn part<T: FromStr>(&self, name: &str) -> Result<T> {
        let part = self.parts.iter().find(|(own, _)| own == name);
        part.and_then(|(_, text)| text.parse().ok()).ok_or(Error::Missing)
    }

    /// The student who is asking.
    pub fn student(&self) -> Result<AccountId> {
        if let Who::Student(id) = self.who { Ok(id) } else { Err(Error::Missing) }
    }
}
