//! From a roster to private links, which are shown once and never again.

use std::collections::{HashMap, HashSet};

use askama::Template;
use base64::prelude::{BASE64_STANDARD, Engine};
use tiltyard_core::text::count;
use tiltyard_lms::{Download, Receipt, Roster, Submission, Teams, as_text};
use tiltyard_web::made_up_name;

use super::desk::order_about;
use super::{Frame, render};
use crate::error::{Error, Result};
use crate::http::{Reply, Visit};
use crate::records::{Account, Book, Doer, Paper};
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

/// Those who are enrolled already keep their links.
pub fn enrol(visit: &Visit) -> Result<Reply> {
    let (links, missing) = visit.app.records.write(|book| {
        let (term, earlier) = (book.term()?, book.accounts()?);
        let class = read_class(visit, book, &earlier)?;
        let house = visit.app.forge.house.iter().map(|entrant| entrant.name.clone());
        let mut taken: HashSet<String> =
            earlier.iter().map(|account| account.alias.clone()).chain(house).collect();
        let mut unseen: HashMap<&str, &Account> =
            earlier.iter().map(|account| (&*account.name, account)).collect();
        let mut links = Vec::new();
        for Submission { name, receipt, .. } in &class {
            match unseen.remove(&**name) {
                Some(account) => book.set_students(account.id, &receipt.students)?,
                None => {
                    let account = book.add_account(
                        name,
                        &made_up_name(term.secret, name, &mut taken),
                        &receipt.students,
                    )?;
                    links.push(Link::new(visit, book, account)?);
                }
            }
        }
        book.note(
            Doer::Instructor(None),
            &format!("uploaded a roster, which gave {}", count(links.len(), "link", "links")),
        )?;
        let missing =
            earlier.iter().map(|account| &account.name).filter(|name| unseen.contains_key(name.as_str()));
        Ok((links, missing.cloned().collect()))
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

/// One submission for each team and each other student, under the name that it has had before, if any.
fn read_class(visit: &Visit, book: Book, earlier: &[Account]) -> Result<Vec<Submission>> {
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
    let mut class = Download::of_roster(&roster).map_err(about(Paper::Roster))?;
    if let Some(teams) = paper(Paper::Teams)? {
        Teams::read(&teams)
            .and_then(|teams| class.join_teams(&teams, Some(&roster)))
            .map_err(about(Paper::Teams))?;
    }
    let receipt = |account: &Account| Receipt { students: account.students.clone(), ..Receipt::default() };
    let receipts: Vec<Receipt> = earlier.iter().map(receipt).collect();
    class.keep_names(earlier.iter().map(|account| &*account.name).zip(&receipts));
    Ok(class.submissions)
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
