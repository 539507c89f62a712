//! From a roster to private links, which are shown once and never again.

use std::collections::HashSet;

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};
use tiltyard_core::text::count;
use tiltyard_lms::{Download, Roster, Submission, Teams, as_text};
use tiltyard_web::made_up_name;

use super::desk::order_about;
use super::{Frame, render};
use crate::error::{Error, Result};
use crate::http::{Reply, Visit};
use crate::records::{Account, Book, Doer, Paper};
use crate::roll::Roll;
use crate::token::Token;

const MOST_STUDENTS: usize = 10_000;

#[derive(Template)]
#[template(path = "links.html")]
struct Links<'a> {
    frame: Frame<'a>,
    links: Vec<Link>,
    /// A CSV of them, in base64.
    file: String,
    /// Those who were enrolled before, and are not in this roster.
    missing: Vec<String>,
}

struct Link {
    name: String,
    emails: String,
    address: String,
}

/// An account keeps its link unless its members change.
pub fn enrol(visit: &Visit) -> Result<Reply> {
    let (links, missing) = visit.app.records.write(|book| {
        let with_work =
            |account: Account| book.latest_version(account.id).map(|latest| (account, latest > 0));
        let earlier = book.accounts()?.into_iter().map(with_work).collect::<Result<Vec<_>>>()?;
        let (roster, class) = read_class(visit, book)?;
        let Roll { kept, dissolved, missing } = Roll::call(&roster, &class, &earlier)?;
        dissolved.iter().try_for_each(|account| book.remove_account(account.id))?;

        let house = visit.app.forge.house.iter().map(|entrant| entrant.name.clone());
        let mut aliases = earlier.iter().map(|(account, _)| account.alias.clone()).chain(house).collect();
        let mut names: HashSet<String> = book.accounts()?.into_iter().map(|account| account.name).collect();
        let (secret, mut links) = (book.term()?.secret, Vec::new());
        for (Submission { name, receipt, .. }, kept) in class.iter().zip(kept) {
            let id = match kept {
                Some((account, true)) => {
                    book.set_students(account.id, &account.name, &receipt.students)?;
                    continue;
                }
                Some((account, false)) => {
                    names.remove(&account.name);
                    book.set_students(account.id, &free_name(name, &mut names), &receipt.students)?;
                    account.id
                }
                None => {
                    let alias = made_up_name(secret, name, &mut aliases);
                    book.add_account(&free_name(name, &mut names), &alias, &receipt.students)?
                }
            };
            links.push(Link::new(visit, book, book.account(id)?)?);
        }
        let what = format!("uploaded a roster, which gave {}", count(links.len(), "link", "links"));
        book.note(Doer::Instructor(None), &what)?;
        Ok((links, missing.iter().map(|account| account.name.clone()).collect()))
    })?;
    visit.app.ladder.note_change(visit.app);
    show(visit, links, missing)
}

pub fn new_link(visit: &Visit) -> Result<Reply> {
    let mut links = Vec::new();
    order_about(visit, "made a new link", |book, account| {
        Link::new(visit, book, account).map(|link| links.push(link))
    })?;
    show(visit, links, Vec::new())
}

pub fn revoke(visit: &Visit) -> Result<Reply> {
    order_about(visit, "revoked the link", |book, account| book.set_token(account.id, None))
}

/// One submission for each team and each other student.
fn read_class(visit: &Visit, book: Book) -> Result<(Roster, Vec<Submission>)> {
    let about = |paper: Paper| move |error| Error::bad_input(format!("The {} file: {error}", paper.name()));
    let paper = |paper: Paper| match visit.form.files(paper.name()).first() {
        Some(file) => book.keep_paper(paper, &file.content).map(|()| Some(file.content.clone())),
        None => book.paper(paper),
    };
    let roster = paper(Paper::Roster)?
        .ok_or_else(|| Error::bad_input("Choose a roster: a CSV with a row for each student."))?;
    let roster = Roster::read(&roster).map_err(about(Paper::Roster))?;
    if roster.students().len() > MOST_STUDENTS {
        return Err(Error::too_large(format!(
            "A server takes at most {MOST_STUDENTS} students: give each class its own."
        )));
    }
    if let Some(column) = &visit.app.setup.sections {
        roster.column(column).map_err(about(Paper::Roster))?;
    }
    let mut class = Download::of_roster(&roster).map_err(about(Paper::Roster))?;
    if let Some(teams) = paper(Paper::Teams)? {
        Teams::read(&teams)
            .and_then(|teams| class.join_teams(&teams, Some(&roster)))
            .map_err(about(Paper::Teams))?;
    }
    Ok((roster, class.submissions))
}

/// This name, with a number if it is taken. Then that is.
fn free_name(name: &str, taken: &mut HashSet<String>) -> String {
    let numbered = (2..).map(|number| format!("{name} {number}"));
    let free = [name.to_owned()].into_iter().chain(numbered).find(|name| taken.insert(name.clone()));
    free.expect("the numbers never run out")
}

fn show(visit: &Visit, links: Vec<Link>, missing: Vec<String>) -> Result<Reply> {
    let cell = |text: &String| format!("\"{}\"", as_text(text).replace('"', "\"\""));
    let row = |link: &Link| [&link.name, &link.emails, &link.address].map(cell).join(",") + "\r\n";
    let file = BASE64_STANDARD
        .encode("\u{FEFF}Name,Email,Link\r\n".to_owned() + &links.iter().map(row).collect::<String>());
    render(Links { frame: visit.frame(), links, file, missing })
}

impl Link {
    /// It ends the account's earlier one.
    fn new(visit: &Visit, book: Book, Account { id, name, students, .. }: Account) -> Result<Self> {
        let token = Token::new()?;
        book.set_token(id, Some(&token))?;
        let emails: Vec<String> = students.into_iter().filter_map(|student| student.email).collect();
        Ok(Self { name, emails: emails.join("; "), address: token.link(&visit.app.address) })
    }
}
