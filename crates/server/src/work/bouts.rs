//! A bout: two matches between two bots, which are stored together or not at all.

use std::sync::atomic::Ordering::Relaxed;

use tiltyard_core::Seed;
use tiltyard_league::{Company, Entrant, Finished, Format, Lineup, Plan, RankBy, Results, Schedule, Scoring};
use tiltyard_referee::{Bot, Fixture};

use crate::app::{App, Setup};
use crate::error::{Error, Result};
use crate::records::{Account, Book, NewMatch, Sitter, Verdict};

pub const MATCHES: u32 = 2;

/// A bot that can be given a bout.
#[derive(Clone)]
pub struct Player {
    pub sitter: Sitter,
    pub entrant: Entrant,
}

/// A plan in which these pairs have so many matches, and no others have any.
pub fn plan(setup: &Setup, seed: Seed, entrants: Vec<Entrant>, extra: Vec<([usize; 2], u32)>) -> Plan {
    let scoring = Scoring { rank_by: RankBy::Rating, ..Scoring::default() };
    Plan {
        format: Format::Ladder,
        entrants,
        extra,
        scoring,
        ..Plan::new(setup.game.info(), setup.conditions.clone(), seed)
    }
}

/// Plays the bout that follows a pair's `earlier` matches. It has none if the server is stopping.
pub fn play(app: &App, players: [&Player; 2], seed: Seed, earlier: u32) -> Result<Vec<NewMatch>> {
    let Setup { game, conditions, venue, .. } = &app.setup;
    let entrants = players.map(|player| player.entrant.clone()).into();
    let plan = plan(&app.setup, seed, entrants, vec![([0, 1], earlier + MATCHES)]);
    let lineups: Vec<Lineup> =
        Schedule::new(&plan, &Results::new()).lineups().skip(earlier as usize).collect();

    let (shop, _in_use) = app.forge.enter();
    let bots = [shop.bot(app, &players[0].sitter)?, shop.bot(app, &players[1].sitter)?];
    let bystanders = game.info().bystanders().iter().map(|name| game.choose_stock(name, &[]).map(Bot::stock));
    let bystanders = bystanders.collect::<Result<Vec<_>, _>>()?;
    let mut matches = Vec::new();
    for lineup in lineups {
        let seats = if lineup.seat_of(0) == Some(0) { [0, 1] } else { [1, 0] };
        let bots: Vec<&Bot> = seats.iter().map(|&player| &*bots[player]).chain(&bystanders).collect();
        let (options, limits) = (&conditions.options, conditions.limits);
        let fixture = Fixture { game: *game, options, limits, seed: lineup.seed, bots: &bots };
        let mut played = venue.play(&fixture, Company::Shared).map_err(Error::host)?;
        played.replay.seats[2..].iter_mut().for_each(|seat| seat.bystander = true);
        app.metrics.matches.fetch_add(1, Relaxed);
        let sitters = seats.map(|player| players[player].sitter.clone());
        matches.push(NewMatch { sitters, finished: Finished::new(lineup.key, &played, &[false; 2]) });
    }
    // A signal that stops the server may have reached the bots too.
    Ok(if app.is_stopping() { Vec::new() } else { matches })
}

impl Player {
    /// A version that builds.
    pub fn of(book: Book, account: &Account, number: u32) -> Result<Self> {
        let Verdict { content, role, .. } = book.version(account.id, number)?.verdict;
        let (name, content) = (account.alias.clone(), content.ok_or(Error::Missing)?);
        Ok(Self {
            sitter: Sitter::of(account, number),
            entrant: Entrant { name, origin: String::new(), content, role },
        })
    }

    pub fn of_house(entrant: Entrant) -> Self {
        Self { sitter: Sitter::of_house(&entrant.name), entrant }
    }

    /// Two that play only the same role cannot.
    pub fn can_meet(&self, other: &Self) -> bool {
        self.entrant.role.is_none() || self.entrant.role != other.entrant.role
    }
}
