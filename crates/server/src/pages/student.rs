//! A student's own page, which the instructor sees with controls of their own.

use std::cmp::Ordering;

use askama::Template;
use tiltyard_core::text::{printable, shorten};
use tiltyard_league::{Entrant, weigh};
use tiltyard_referee::Bot;

use super::handing_in::why_closed;
use super::{Frame, render, to_student};
use crate::error::{Error, Result};
use crate::http::{Reply, Visit};
use crate::records::{Account, Appearance, State, Version};
use crate::time;
use crate::work::{Place, Player};

const VERSIONS_SHOWN: u32 = 10;
const MATCHES_SHOWN: usize = 12;
/// Challenges and forfeits are picked from among this many of the latest matches.
const MATCHES_READ: u32 = 120;
const STOCK: &str = "stock:";

#[derive(Template)]
#[template(path = "student.html")]
struct Page<'a> {
    frame: Frame<'a>,
    address: &'a str,
    upload_mb: u32,
    account: Account,
    shown: String,
    place: Option<Place>,
    ladder_size: usize,
    is_frozen: bool,
    deadline: Option<String>,
    extension: String,
    closed: Option<String>,
    versions: Vec<VersionLine>,
    /// The version that the next page of them comes before.
    older: Option<u32>,
    /// Each a field's value, and its label.
    classmates: Vec<(String, String)>,
    stock: Vec<&'static str>,
    is_challenging: bool,
    is_checking: bool,
    /// Each a heading, and its matches.
    matches: Vec<(&'static str, Vec<MatchLine>)>,
}

struct VersionLine {
    number: u32,
    when: String,
    files: String,
    state: &'static str,
    is_bad: bool,
    is_active: bool,
    is_built: bool,
    report: String,
}

struct MatchLine {
    id: i64,
    when: String,
    version: u32,
    rival: String,
    result: String,
    has_forfeited: bool,
}

pub fn page(visit: &Visit) -> Result<Reply> {
    let (app, id) = (visit.app, visit.part("account")?);
    // Asked first, so that a challenge that ends meanwhile is not missed by a page that has stopped waiting.
    let is_challenging = app.challenges.is_pending(id);
    let page = app.records.read(|book| {
        let (term, account) = (book.term()?, book.account(id)?);
        let versions =
            book.versions(id, visit.form.text("before").parse().unwrap_or(u32::MAX), VERSIONS_SHOWN)?;
        let played = book.appearances(id, term.shows_names, MATCHES_READ)?;
        let lines = |is_wanted: fn(&Appearance) -> bool, most: usize| {
            played
                .iter()
                .filter(|one| is_wanted(one))
                .take(most)
                .map(|one| MatchLine::of(visit, one))
                .collect::<Vec<_>>()
        };
        let mut matches = vec![
            ("Challenges", lines(|one| one.is_challenge, MATCHES_SHOWN / 2)),
            ("Latest forfeits", lines(|one| one.results[one.seat].forfeit.is_some(), MATCHES_SHOWN / 4)),
            ("Latest on the ladder", lines(|one| !one.is_challenge, MATCHES_SHOWN)),
        ];
        matches.retain(|(_, lines)| !lines.is_empty());
        let mut stock: Vec<&str> = app.setup.game.stock().iter().map(|bot| bot.name).collect();
        stock.sort_unstable();
        stock.dedup();
        Ok(Page {
            frame: visit.frame(),
            address: &app.address,
            upload_mb: app.setup.settings.upload_mb,
            shown: account.shown(&term).to_owned(),
            place: app.ladder.place(id),
            ladder_size: app.ladder.size() + app.forge.house.len(),
            is_frozen: term.is_frozen,
            deadline: account.deadline(&term).map(|at| visit.when(at)),
            extension: time::to_field(account.extension, &app.setup.settings.time_zone),
            closed: why_closed(visit, &term, &account),
            is_checking: versions.iter().any(|version| version.verdict.state == State::Queued),
            older: versions.last().map(|oldest| oldest.number).filter(|&number| number > 1),
            versions: versions.into_iter().map(|version| VersionLine::of(visit, &account, version)).collect(),
            classmates: book.rivals(&term, id)?,
            stock,
            is_challenging,
            matches,
            account,
        })
    })?;
    render(page)
}

pub fn challenge(visit: &Visit) -> Result<Reply> {
    let (app, id, wanted) = (visit.app, visit.student()?, visit.form.text("rival"));
    let unknown =
        || Error::bad_input("That rival has no bot to play now: reload the page, and choose another.");
    app.records.write(|book| {
        let player = |account: Account| match account.active.filter(|_| account.disqualified.is_none()) {
            Some(number) => Player::of(book, &account, number).map(Some),
            None => Ok(None),
        };
        let own =
            player(book.account(id)?)?.ok_or_else(|| Error::not_now("You have no bot that may play."))?;
        let rival = match wanted.strip_prefix(STOCK) {
            // By name alone: a stock bot has no clock, and its parameters could make it think for ever.
            Some(name) => {
                let bot = Bot::stock(app.setup.game.choose_stock(name, &[]).map_err(|_| unknown())?);
                Player::of_house(Entrant {
                    name: bot.content.clone(),
                    ..Entrant::of(app.setup.game.info(), &bot, "")
                })
            }
            None => match book.account_by_alias(wanted) {
                Ok(rival) if rival.id != id => player(rival)?.ok_or_else(unknown)?,
                Ok(_) | Err(Error::Missing) => return Err(unknown()),
                Err(error) => return Err(error),
            },
        };
        visit.note_within_limit(
            book,
            if rival.sitter.account.is_some() { "challenged a classmate" } else { "challenged a stock bot" },
        )?;
        app.challenges.add(id, [own, rival])
    })?;
    app.bell.ring();
    Ok(to_student(id))
}

impl State {
    pub(super) fn in_words(self) -> &'static str {
        match self {
            Self::Queued => "Being checked",
            Self::Waiting => "Waiting for the server",
            Self::Broken => "Does not build",
            Self::Forfeits => "Forfeits",
            Self::Passed => "Passed",
        }
    }
}

impl VersionLine {
    fn of(visit: &Visit, account: &Account, Version { number, at, names, verdict }: Version) -> Self {
        Self {
            number,
            when: visit.when(at),
            files: shorten(&names.join(", "), 60).into_owned(),
            state: verdict.state.in_words(),
            is_bad: matches!(verdict.state, State::Broken | State::Forfeits),
            is_active: account.active == Some(number),
            is_built: verdict.content.is_some(),
            report: printable(&verdict.report).into_owned(),
        }
    }
}

impl MatchLine {
    fn of(visit: &Visit, played: &Appearance) -> Self {
        let [own, other] = [played.seat, 1 - played.seat].map(|seat| &played.results[seat]);
        let figures = [(true, own), (false, other)]
            .map(|(is_own, seat)| (is_own, [&[seat.score], &*seat.tiebreaks].concat()));
        let result = match (own.forfeit, visit.app.setup.game.info().role(played.seat), weigh(figures)) {
            (Some(kind), ..) => format!("Forfeit: {}", kind.name()),
            (_, Some(role), _) => format!("Scored {:.2} as {role}", own.score),
            (.., Ordering::Greater) => "Won".to_owned(),
            (.., Ordering::Equal) => "Drew".to_owned(),
            (.., Ordering::Less) => "Lost".to_owned(),
        };
        let Appearance { id, at, version, ref rival, .. } = *played;
        Self {
            id,
            when: visit.when(at),
            version,
            rival: rival.clone(),
            result,
            has_forfeited: own.forfeit.is_some(),
        }
    }
}
