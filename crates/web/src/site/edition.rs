//! A tournament at one moment, arranged for looking things up.

use std::collections::{HashMap, HashSet};
use std::sync::Mutex;

use serde::Serialize;
use serde_json::{Value, json};
use tiltyard_core::bad_input;
use tiltyard_core::text::printable;
use tiltyard_league::{Absentee, Duel, Key, Leg, Plan, Row, Scoring, Standings, Store};

use super::Disclosure;
use super::names::Names;
use crate::Failure;
use crate::source::lock;

/// The bots along one side of a tile of the cross table.
pub const TILE: usize = 32;

pub struct Edition {
    /// See [`Store::edition`].
    pub number: i64,
    pub plan: Plan,
    disclosure: Disclosure,
    pub names: Names,
    /// Its rows are moved into `bots`.
    standings: Standings,
    /// By entrant.
    pub bots: Vec<Bot>,
    /// Entrants in the order of the table.
    pub order: Vec<usize>,
    pub duels: Vec<Duel>,
    /// Each match's duel, by the number of its key.
    matches: HashMap<u128, usize>,
}

/// An entrant. Pages know it by its name here, and by its id in addresses.
#[derive(Serialize)]
pub struct Bot {
    pub id: String,
    pub name: String,
    #[serde(skip)]
    pub row: Row,
    /// Places in [`Edition::duels`].
    #[serde(skip)]
    duels: Vec<usize>,
}

/// A duel from one side.
#[derive(Clone, Copy)]
pub struct Meeting<'a> {
    pub rival: usize,
    pub score: f32,
    pub legs: &'a [Leg],
}

/// Which matches have a replay that pages can link to.
pub enum Shelf {
    Served,
    Written(HashSet<Key>),
}

impl Shelf {
    pub fn id(&self, leg: &Leg) -> Option<String> {
        let is_here = if let Self::Written(keys) = self { keys.contains(&leg.key) } else { true };
        is_here.then(|| match_id(leg))
    }

    pub fn ids(&self, legs: &[&Leg]) -> Vec<String> {
        legs.iter().filter_map(|leg| self.id(leg)).collect()
    }
}

pub fn match_id(leg: &Leg) -> String {
    format!("{:032x}", u128::from(leg.key))
}

impl Edition {
    pub fn read(
        store: &Mutex<Store>,
        disclosure: Disclosure,
        scoring: Option<Scoring>,
    ) -> Result<Self, Failure> {
        let store = lock(store);
        let (number, mut plans, results) = (store.edition()?, store.plans()?, store.results()?);
        drop(store);
        let names = Names::new(&plans, disclosure.names);
        let mut plan = plans.pop().ok_or_else(|| bad_input!("the tournament has lost its plan"))?;
        plan.scoring = scoring.unwrap_or(plan.scoring);
        let (mut standings, duels) = Standings::with_duels(&plan, &results);
        let mut rows: HashMap<String, Row> =
            standings.rows.drain(..).map(|row| (row.name.clone(), row)).collect();
        let bot = |name: &String| {
            let mut row = rows.remove(name).unwrap_or_default();
            row.name = names.shown(name);
            Bot { id: names.id(name), name: row.name.clone(), row, duels: Vec::new() }
        };
        let mut bots: Vec<Bot> = plan.entrants.iter().map(|entrant| &entrant.name).map(bot).collect();
        let mut matches = HashMap::with_capacity(standings.matches);
        for (place, duel) in duels.iter().enumerate() {
            duel.entrants.into_iter().for_each(|entrant| bots[entrant].duels.push(place));
            matches.extend(duel.legs.iter().map(|leg| (u128::from(leg.key), place)));
        }
        // Equals are in the order of their names here: that of their own would help to unmask them.
        let mut order: Vec<usize> = (0..bots.len()).collect();
        order.sort_by_key(|&entrant| {
            (&plan.entrants[entrant].role, bots[entrant].row.rank, &bots[entrant].name)
        });
        Ok(Self { number, plan, disclosure, names, standings, bots, order, duels, matches })
    }

    pub fn bot(&self, id: &str) -> Result<usize, Failure> {
        self.bots.iter().position(|bot| bot.id == id).ok_or(Failure::Missing)
    }

    /// A match that counts. Those of earlier plans are not part of the site.
    pub fn leg(&self, id: &str) -> Result<&Leg, Failure> {
        let find = || {
            let key = u128::from_str_radix(id, 16).ok()?;
            self.duels[*self.matches.get(&key)?].legs.iter().find(|leg| u128::from(leg.key) == key)
        };
        find().ok_or(Failure::Missing)
    }

    pub fn meetings(&self, entrant: usize) -> impl Iterator<Item = Meeting<'_>> {
        self.bots[entrant].duels.iter().map(move |&place| {
            let Duel { entrants, scores, legs } = &self.duels[place];
            let side = usize::from(entrants[1] == entrant);
            Meeting { rival: entrants[1 - side], score: scores[side], legs }
        })
    }

    /// The first matches between the same two bots.
    pub fn series(&self, &Leg { seats: [first, second], .. }: &Leg) -> Vec<&Leg> {
        self.meetings(first)
            .filter(|meeting| meeting.rival == second)
            .flat_map(|meeting| meeting.legs)
            .take(20)
            .collect()
    }

    pub fn overview(&self, shelf: &Shelf) -> Value {
        let row = |&entrant: &usize| {
            let mut row = json!(self.bots[entrant].row);
            row["id"] = json!(self.bots[entrant].id);
            row
        };
        let absentee = |(absent, in_short): (&Absentee, &str)| {
            let reason = if self.disclosure.errors { printable(&absent.reason) } else { in_short.into() };
            (self.names.shown(&absent.name), reason.into_owned())
        };
        let excluded =
            self.plan.excluded.iter().map(|absent| (absent, "It is excluded from this tournament."));
        let waiting =
            self.plan.waiting.iter().map(|absent| (absent, "Left out for now, through no fault of its own."));
        let mut absent: Vec<(String, String)> = excluded.chain(waiting).map(absentee).collect();
        absent.sort();
        let written = if let Shelf::Written(keys) = shelf { Some(keys.len()) } else { None };
        json!({
            "edition": self.number,
            "served": written.is_none(),
            "matches": self.standings.matches,
            "scheduled": self.standings.scheduled,
            "ranked_by": self.plan.scoring.rank_by,
            "aliases": !self.disclosure.names,
            "replays": written.filter(|&written| written < self.matches.len()),
            "tile": TILE,
            "rows": self.order.iter().map(row).collect::<Value>(),
            "absent": absent.iter().map(|(name, reason)| json!({ "name": name, "reason": reason })).collect::<Value>(),
        })
    }

    /// One tile of the cross table.
    pub fn tile(&self, down: usize, across: usize, shelf: &Shelf) -> Result<Value, Failure> {
        #[derive(Default, Serialize)]
        struct Cell {
            score: f32,
            games: u32,
            replay: Option<String>,
        }

        let stretch = |number| self.order.chunks(TILE).nth(number).ok_or(Failure::Missing);
        let (rows, columns) = (stretch(down)?, stretch(across)?);
        let line = |&entrant: &usize| {
            let mut cells: Vec<Option<Cell>> = columns.iter().map(|_| None).collect();
            for Meeting { rival, score, legs } in self.meetings(entrant) {
                let Some(column) = columns.iter().position(|&other| other == rival) else { continue };
                let cell = cells[column].get_or_insert_default();
                (cell.score, cell.games) = (cell.score + score, cell.games + 1);
                cell.replay = cell.replay.take().or_else(|| legs.iter().find_map(|leg| shelf.id(leg)));
            }
            cells
        };
        let bots =
            |entrants: &[usize]| entrants.iter().map(|&entrant| &self.bots[entrant]).collect::<Vec<_>>();
        Ok(
            json!({ "rows": bots(rows), "columns": bots(columns), "cells": rows.iter().map(line).collect::<Vec<_>>() }),
        )
    }
}
