//! The ladder: the active versions and the baselines, their bouts, and the pages that rank them.

use std::collections::HashMap;
use std::sync::atomic::{AtomicBool, Ordering::SeqCst};
use std::sync::{Arc, Mutex, MutexGuard};
use std::time::{Duration, Instant};

use tiltyard_core::{Replay, Seed};
use tiltyard_league::{Entrant, Key, Results, Row};
use tiltyard_web::{self as web, Archive, Failure, Rung, Site};

use super::bouts::{self, Player};
use super::pairing::Pairer;
use crate::app::{App, Setup};
use crate::error::Result;
use crate::lock;
use crate::records::{Account, AccountId, Badge, Book, FinalState, Records, Sitter, Term};
use crate::time::{DAY, now};

/// Once every bot has had enough matches, there is one bout in this time.
const STROLL: Duration = Duration::from_secs(60);
/// Ranking takes at most one part in this many of a core's time.
const RESTRAINT: u32 = 10;
/// How long matches are kept once they count for nothing.
const KEPT_FOR: i64 = 7 * DAY;

pub struct Ladder {
    pub site: Site,
    /// Whoever stores a bout holds this meanwhile, so that it agrees with the records.
    pairer: Mutex<Pairer>,
    last_bout: Mutex<Instant>,
    /// Whether the field, or the names, may differ from what the pairer has.
    has_changed: AtomicBool,
    /// Whether the pages lack something.
    has_news: AtomicBool,
    rests_until: Mutex<Instant>,
    places: Mutex<HashMap<AccountId, Place>>,
}

/// How a student stands.
#[derive(Clone)]
pub struct Place {
    /// What stands for the bot in the pages' addresses.
    pub id: String,
    pub version: u32,
    pub row: Row,
}

impl Ladder {
    /// It is empty until it has caught up.
    pub fn new(setup: &Setup, records: &Arc<Records>) -> Self {
        let plan = bouts::plan(setup, Seed::from(0), Vec::new(), Vec::new());
        let empty = web::Ladder { edition: 0, plan, results: Results::new(), own_names: None };
        Self {
            site: Site::of_ladder(setup.game, Box::new(Shelves(Arc::clone(records))), empty),
            pairer: Mutex::default(),
            last_bout: Mutex::new(Instant::now()),
            has_changed: AtomicBool::new(true),
            has_news: AtomicBool::new(true),
            rests_until: Mutex::new(Instant::now()),
            places: Mutex::default(),
        }
    }

    pub fn note_change(&self, app: &App) {
        self.has_changed.store(true, SeqCst);
        app.bell.ring();
    }

    pub fn place(&self, account: AccountId) -> Option<Place> {
        lock(&self.places).get(&account).cloned()
    }

    pub fn size(&self) -> usize {
        lock(&self.places).len()
    }

    pub fn play_next(&self, app: &App) -> Result<bool> {
        let term = app.records.read(|book| book.term())?;
        if term.is_frozen || term.final_state == FinalState::Running {
            return Ok(false);
        }
        let bout = {
            let (mut pairer, mut last_bout) = (self.current_pairer(app)?, lock(&self.last_bout));
            let bout = pairer.next(app.setup.settings.ladder_games);
            let bout =
                bout.or_else(|| if last_bout.elapsed() < STROLL { None } else { pairer.next(u32::MAX) });
            let Some(bout) = bout else { return Ok(false) };
            *last_bout = Instant::now();
            bout
        };
        let matches = bouts::play(app, bout.players.each_ref(), term.secret, bout.earlier);
        let mut pairer = lock(&self.pairer);
        let is_stored = matches.and_then(|matches| {
            app.records.write(|book| {
                let counts = !matches.is_empty() && !book.term()?.is_frozen;
                book.add_matches(if counts { &matches } else { &[] }, Some(bout.pair), None).map(|()| counts)
            })
        });
        pairer.finish(&bout, matches!(is_stored, Ok(true)));
        self.has_news.store(true, SeqCst);
        is_stored.map(|_| true)
    }

    /// Ranks the ladder anew, if there is cause to and it is time.
    pub fn catch_up(&self, app: &App) -> Result<()> {
        drop(self.current_pairer(app)?);
        let start = Instant::now();
        if start < *lock(&self.rests_until) || !self.has_news.swap(false, SeqCst) {
            return Ok(());
        }
        let ranked = self.rank(app).inspect_err(|_| self.has_news.store(true, SeqCst));
        *lock(&self.rests_until) = start + RESTRAINT * start.elapsed();
        ranked
    }

    pub fn prune(&self, app: &App) -> Result<()> {
        let _no_bout_is_stored = lock(&self.pairer);
        app.records.write(|book| {
            // Someone who is disqualified may be let back in.
            let mut accounts = book.accounts()?;
            accounts.iter_mut().for_each(|account| account.disqualified = None);
            let field = field(app, book, &book.term()?, &accounts)?;
            book.prune(&field.iter().map(|(badge, _)| *badge).collect(), now() - KEPT_FOR)
        })?;
        self.has_changed.store(true, SeqCst);
        Ok(())
    }

    fn current_pairer(&self, app: &App) -> Result<MutexGuard<'_, Pairer>> {
        let mut pairer = lock(&self.pairer);
        if self.has_changed.swap(false, SeqCst) {
            let renew = app.records.read(|book| {
                let field = field(app, book, &book.term()?, &book.accounts()?)?;
                let met = book.meetings(&badges(&field))?;
                pairer.set_field(field, met);
                Ok(())
            });
            renew.inspect_err(|_| self.has_changed.store(true, SeqCst))?;
            self.has_news.store(true, SeqCst);
        }
        Ok(pairer)
    }

    fn rank(&self, app: &App) -> Result<()> {
        let (field, ladder) = app.records.read(|book| {
            let (term, accounts) = (book.term()?, book.accounts()?);
            let field = field(app, book, &term, &accounts)?;
            let badges = badges(&field);
            let places: HashMap<Badge, usize> = badges.iter().copied().zip(0..).collect();
            let mut extra: Vec<_> = book
                .meetings(&badges)?
                .into_iter()
                .map(|(pair, count)| (pair.map(|badge| places[&badge]), count))
                .collect();
            extra.sort_unstable();
            let entrants = field.iter().map(|(_, player)| player.entrant.clone()).collect();
            let mut plan = bouts::plan(&app.setup, term.secret, entrants, extra);
            plan.baselines = app.forge.house.iter().map(|entrant| entrant.name.clone()).collect();
            let own_names =
                term.shows_names.then(|| accounts.into_iter().map(|one| (one.alias, one.name)).collect());
            // It differs after a restart too.
            let edition = jiff::Timestamp::now().as_microsecond();
            Ok((field, web::Ladder { edition, plan, results: book.results(&badges)?, own_names }))
        })?;
        self.site.show(ladder, |rows| self.note_places(app, &field, rows));
        Ok(())
    }

    /// It comes before the pages change, since a bot's page is made once and has its history.
    fn note_places(&self, app: &App, field: &[(Badge, Player)], rows: Vec<(String, Row)>) {
        let sitters = || field.iter().map(|(_, player)| &player.sitter);
        let rated = sitters().zip(&rows).filter(|(_, (_, row))| row.matches > 0);
        lock(&self.pairer)
            .set_ratings(&rated.map(|(sitter, (_, row))| (&*sitter.name, row.rating)).collect());

        let place = |(sitter, (id, row)): (&Sitter, _)| {
            Some((sitter.account?, Place { id, version: sitter.version, row }))
        };
        let places: HashMap<AccountId, Place> = sitters().zip(rows).filter_map(place).collect();
        let before = std::mem::replace(&mut *lock(&self.places), places.clone());
        let has_played = |(account, place): &(&AccountId, &Place)| {
            let progress = |place: &Place| (place.version, place.row.matches);
            place.row.matches > 0 && before.get(account).map(progress) != Some(progress(place))
        };
        let news: Vec<_> = places.iter().filter(has_played).collect();
        // The pages are right without these, and so a full disk keeps no server from starting.
        let note = |book: Book| {
            news.iter().try_for_each(|(id, place)| book.note_rating(**id, place.version, &place.row))
        };
        app.records.write(note).unwrap_or_else(|error| app.metrics.note_failure("noting ratings", error));
    }
}

/// Who is on the ladder, in order of name.
fn field(app: &App, book: Book, term: &Term, accounts: &[Account]) -> Result<Vec<(Badge, Player)>> {
    let students =
        accounts.iter().filter_map(|account| Some(Player::of(book, account, account.ranked(term)?)));
    let house = app.forge.house.iter().cloned().map(Player::of_house);
    let mut players = students.chain(house.map(Ok)).collect::<Result<Vec<_>>>()?;
    players.sort_by(|a, b| a.sitter.name.cmp(&b.sitter.name));
    let terms = term.secret.derive(&[b"badge", &serde_json::to_vec(&app.setup.conditions)?]);
    let badge = |Entrant { name, content, .. }: &Entrant| {
        let hash = terms.derive(&[name.as_bytes(), content.as_bytes()]);
        Badge::from_le_bytes(*hash.bytes().first_chunk().expect("a seed has 32 bytes"))
    };
    Ok(players.into_iter().map(|player| (badge(&player.entrant), player)).collect())
}

fn badges(field: &[(Badge, Player)]) -> Vec<Badge> {
    field.iter().map(|(badge, _)| *badge).collect()
}

struct Shelves(Arc<Records>);

impl Archive for Shelves {
    fn replay(&self, key: Key) -> Result<Option<Replay>, Failure> {
        Ok(Some(self.0.read(|book| book.replay(book.match_id(key)?))?))
    }

    fn history(&self, entrant: &str) -> Result<Vec<Rung>, Failure> {
        Ok(self.0.read(|book| book.history(entrant))?)
    }
}
