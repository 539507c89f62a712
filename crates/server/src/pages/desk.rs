//! The instructor's page, and the orders that it sends.

use askama::Template;
use tiltyard_referee::tidy_name;

use super::finals::Final;
use super::{Frame, render, to_desk, to_student};
use crate::error::{Error, Result};
use crate::http::{Reply, Visit};
use crate::records::{Account, Book, Deed, Doer, FinalState, State, Term};
use crate::time;
use crate::work::Place;

const DEEDS_SHOWN: u32 = 200;

#[derive(Template)]
#[template(path = "desk.html")]
struct Desk<'a> {
    frame: Frame<'a>,
    term: Term,
    deadline: String,
    zone: &'a str,
    class: Vec<Line>,
    handed_in: usize,
    waiting: u32,
    finale: Final,
}

struct Line {
    account: Account,
    /// Its latest version's number, and what became of that.
    latest: Option<(u32, &'static str)>,
    extension: Option<String>,
    place: Option<Place>,
}

#[derive(Template)]
#[template(path = "log.html")]
struct Log<'a> {
    frame: Frame<'a>,
    /// Each with its time in words.
    deeds: Vec<(String, Deed)>,
    older: Option<i64>,
}

pub fn page(visit: &Visit) -> Result<Reply> {
    let (app, zone) = (visit.app, &visit.app.setup.settings.time_zone);
    app.records.read(|book| {
        let line = |account: Account| {
            let latest = book.versions(account.id, u32::MAX, 1)?.pop();
            Ok(Line {
                latest: latest.map(|version| (version.number, version.verdict.state.in_words())),
                extension: account.extension.map(|at| visit.when(at)),
                place: app.ladder.place(account.id),
                account,
            })
        };
        let (term, class) =
            (book.term()?, book.accounts()?.into_iter().map(line).collect::<Result<Vec<_>>>()?);
        render(Desk {
            frame: visit.frame(),
            deadline: time::to_field(term.deadline, zone),
            zone: zone.iana_name().unwrap_or("the server's time zone"),
            handed_in: class.iter().filter(|line| line.latest.is_some()).count(),
            waiting: book.count_versions(State::Waiting)?,
            finale: Final::of(app, term.final_state),
            term,
            class,
        })
    })
}

pub fn log(visit: &Visit) -> Result<Reply> {
    let before = visit.form.text("before").parse().unwrap_or(i64::MAX);
    let deeds = visit.app.records.read(|book| book.deeds(before, DEEDS_SHOWN))?;
    let older = deeds.get(DEEDS_SHOWN as usize - 1).map(|deed| deed.id);
    let deeds = deeds.into_iter().map(|deed| (visit.when(deed.at), deed)).collect();
    render(Log { frame: visit.frame(), deeds, older })
}

pub fn set_deadline(visit: &Visit) -> Result<Reply> {
    let deadline = time::deadline(visit.form.text("deadline"), &visit.app.setup.settings.time_zone)?;
    let what = deadline
        .map_or("removed the deadline".to_owned(), |at| format!("set the deadline to {}", visit.when(at)));
    order(visit, &what, |book| book.change_term(|term| term.deadline = deadline))
}

pub fn set_ladder(visit: &Visit) -> Result<Reply> {
    let show_names = |shows_names| move |book: Book| book.change_term(|term| term.shows_names = shows_names);
    match visit.form.text("order") {
        "freeze" => order(visit, "froze the ladder", |book| book.set_frozen(true)),
        "thaw" => order(visit, "let the ladder go on", |book| book.set_frozen(false)),
        "own-names" => order(visit, "showed students' own names", show_names(true)),
        "made-up-names" => order(visit, "showed made-up names", show_names(false)),
        _ => Err(Error::bad_input("That is no order for the ladder: use the buttons on its card.")),
    }
}

pub fn extend(visit: &Visit) -> Result<Reply> {
    let until = time::deadline(visit.form.text("until"), &visit.app.setup.settings.time_zone)?;
    let what = until
        .map_or("removed the extension".to_owned(), |at| format!("gave an extension to {}", visit.when(at)));
    order_about(visit, &what, |book, account| book.set_extension(account.id, until))
}

pub fn disqualify(visit: &Visit) -> Result<Reply> {
    let why = match (visit.form.text("order"), visit.form.text("why")) {
        ("lift", _) => None,
        (_, "") => return Err(Error::bad_input("Give a reason. The student is shown it.")),
        (_, why) => Some(tidy_name(why)),
    };
    let what =
        why.as_ref().map_or("lifted the disqualification".to_owned(), |why| format!("disqualified: {why}"));
    order_about(visit, &what, |book, account| book.set_disqualified(account.id, why.as_deref()))
}

pub fn erase_student(visit: &Visit) -> Result<Reply> {
    order(visit, "erased a student", |book| {
        let account = book.account(visit.part("account")?)?;
        confirm_erasure(visit, book)?;
        book.erase_account(account.id)
    })
}

pub fn erase_term(visit: &Visit) -> Result<Reply> {
    order(visit, "erased the term", |book| confirm_erasure(visit, book).and_then(|()| book.erase_term()))
}

fn confirm_erasure(visit: &Visit, book: Book) -> Result<()> {
    if !visit.form.text("confirm").eq_ignore_ascii_case("erase") {
        Err(Error::bad_input("Nothing was erased. It cannot be undone, so type the word erase to confirm."))
    } else if book.term()?.final_state == FinalState::Running {
        Err(Error::not_now("Nothing was erased, as the final is being played: wait for it."))
    } else {
        Ok(())
    }
}

/// Makes a change, and logs it.
pub fn order(visit: &Visit, what: &str, change: impl FnOnce(Book) -> Result<()>) -> Result<Reply> {
    visit.app.records.write(|book| change(book).and_then(|()| book.note(Doer::Instructor(None), what)))?;
    visit.app.ladder.note_change(visit.app);
    Ok(to_desk())
}

/// The same for the route's `{account}`.
pub fn order_about(
    visit: &Visit,
    what: &str,
    change: impl FnOnce(Book, Account) -> Result<()>,
) -> Result<Reply> {
    let id = visit.part("account")?;
    visit.app.records.write(|book| {
        change(book, book.account(id)?).and_then(|()| book.note(Doer::Instructor(Some(id)), what))
    })?;
    visit.app.ladder.note_change(visit.app);
    Ok(to_student(id))
}
