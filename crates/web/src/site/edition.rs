//! A tournament at one moment, arranged for looking things up.

use std::collections::{HashMap, HashSet};
use std::sync::{Arc, Mutex};

use serde::Serialize;
use serde_json::{Value, json};
use tiltyard_core::bad_input;
use tiltyard_core::text::printable;
use tiltyard_league::{
    Absentee, Duel, Format, Heat, Key, Leg, Placing, Plan, Results, Row, Scoring, Standings, Store,
};

use super::names::Names;
use super::{Disclosure, Ladder};
use crate::Failure;
use crate::source::lock;

/// The bots along one side of a tile of the cross table.
pub const TILE: usize = 32;
const DOCUMENTS_KEPT: usize = 1000;

pub struct Edition {
    /// See [`Store::edition`].
    pub number: i64,
    pub plan: Plan,
    pub disclosure: Disclosure,
    pub names: Names,
    /// Its rows are moved into `bots`.
    pub standings: Standings,
    /// By entrant.
    pub bots: Vec<Bot>,
    /// Entrants in the order of the table.
    pub order: Vec<usize>,
    pub duels: Vec<Duel>,
    /// Where each match is, by the number of its key.
    matches: HashMap<u128, Place>,
    /// By path. One that is empty has yet to be made.
    documents: Mutex<HashMap<String, Arc<Mutex<Vec<u8>>>>>,
}

#[derive(Clone, Copy)]
enum Place {
    Duel(u32),
    Heat(u32),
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
    /// Places in [`Standings::heats`], and how it did there.
    #[serde(skip)]
    heats: Vec<(usize, Placing)>,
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
    pub fn id(&self, key: Key) -> Option<String> {
        let is_here = if let Self::Written(keys) = self { keys.contains(&key) } else { true };
        is_here.then(|| match_id(key))
    }

    pub fn ids(&self, keys: &[Key]) -> Vec<String> {
        keys.iter().filter_map(|&key| self.id(key)).collect()
    }
}

pub fn match_id(key: Key) -> String {
    format!("{:032x}", u128::from(key))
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
        Ok(Self::new(number, plan, &results, names, disclosure))
    }

    pub fn of_ladder(Ladder { edition, plan, results, own_names }: Ladder) -> Self {
        let disclosure = Disclosure { names: own_names.is_some(), ..Disclosure::default() };
        let names = Names::given(plan.seed, own_names.unwrap_or_default());
        Self::new(edition, plan, &results, names, disclosure)
    }

    fn new(number: i64, plan: Plan, results: &Results, names: Names, disclosure: Disclosure) -> Self {
        let (mut standings, duels) = Standings::with_duels(&plan, results);
        let mut rows: HashMap<String, Row> =
            standings.rows.drain(..).map(|row| (row.name.clone(), row)).collect();
        let bot = |name: &String| {
            let mut row = rows.remove(name).unwrap_or_default();
            row.name = names.shown(name);
            Bot { id: names.id(name), name: row.name.clone(), row, duels: Vec::new(), heats: Vec::new() }
        };
        let mut bots: Vec<Bot> = plan.entrants.iter().map(|entrant| &entrant.name).map(bot).collect();
        let mut matches = HashMap::with_capacity(standings.matches);
        for (place, duel) in duels.iter().enumerate() {
            duel.entrants.into_iter().for_each(|entrant| bots[entrant].duels.push(place));
            matches.extend(duel.legs.iter().map(|leg| (u128::from(leg.key), Place::Duel(place as u32))));
        }
        for (place, heat) in standings.heats.iter().enumerate() {
            heat.placings.iter().for_each(|&placing| bots[placing.entrant].heats.push((place, placing)));
            matches.insert(heat.key.into(), Place::Heat(place as u32));
        }
        // Equals are in the order of their names here: that of their own would help to unmask them.
        let mut order: Vec<usize> = (0..bots.len()).collect();
        order.sort_by_key(|&entrant| {
            let Bot { name, row, .. } = &bots[entrant];
            (&plan.entrants[entrant].role, row.rank == 0, row.rank, name)
        });
        let documents = Mutex::default();
        Self { number, plan, disclosure, names, standings, bots, order, duels, matches, documents }
    }

    /// A document that is made once, however many ask for it. Others wait while it is made.
    pub fn kept(
        &self,
        path: &[&str],
        make: impl FnOnce() -> Result<Vec<u8>, Failure>,
    ) -> Result<Vec<u8>, Failure> {
        let place = {
            let mut documents = lock(&self.documents);
            if documents.len() >= DOCUMENTS_KEPT {
                documents.clear();
            }
            Arc::clone(documents.entry(path.join("/")).or_default())
        };
        let mut document = lock(&place);
        if document.is_empty() {
            *document = make()?;
        }
        Ok(document.clone())
    }

    pub fn bot(&self, id: &str) -> Result<usize, Failure> {
        self.bots.iter().position(|bot| bot.id == id).ok_or(Failure::Missing)
    }

    /// A match that counts. Those of earlier plans are not part of the site.
    pub fn key(&self, id: &str) -> Result<Key, Failure> {
        let find = || {
            let number = u128::from_str_radix(id, 16).ok()?;
            match *self.matches.get(&number)? {
                Place::Heat(place) => Some(self.standings.heats[place as usize].key),
                Place::Duel(place) => {
                    let mut keys = self.duels[place as usize].legs.iter().map(|leg| leg.key);
                    keys.find(|&key| u128::from(key) == number)
                }
            }
        };
        find().ok_or(Failure::Missing)
    }

    /// Every match that counts.
    pub fn keys(&self) -> impl Iterator<Item = Key> {
        let legs = self.duels.iter().flat_map(|duel| &duel.legs);
        self.standings.heats.iter().map(|heat| heat.key).chain(legs.map(|leg| leg.key))
    }

    pub fn heats(&self, entrant: usize) -> impl Iterator<Item = (&Heat, &Placing)> {
        self.bots[entrant].heats.iter().map(|(place, placing)| (&self.standings.heats[*place], placing))
    }

    pub fn meetings(&self, entrant: usize) -> impl Iterator<Item = Meeting<'_>> {
        self.bots[entrant].duels.iter().map(move |&place| {
            let Duel { entrants, scores, legs } = &self.duels[place];
            let side = usize::from(entrants[1] == entrant);
            Meeting { rival: entrants[1 - side], score: scores[side], legs }
        })
    }

    /// The first matches between the same two bots as this one, unless it is a melee's.
    pub fn series(&self, key: Key) -> Vec<Key> {
        let Some(&Place::Duel(place)) = self.matches.get(&key.into()) else { return Vec::new() };
        let [first, second] = self.duels[place as usize].entrants;
        let meetings = self.meetings(first).filter(|meeting| meeting.rival == second);
        meetings.flat_map(|meeting| meeting.legs).map(|leg| leg.key).take(20).collect()
    }

    /// The entrants along the top of the cross table. In a gauntlet no other is anyone's rival.
    pub fn columns(&self) -> Vec<usize> {
        let is_rival =
            |&entrant: &usize| self.plan.format != Format::Gauntlet || self.bots[entrant].row.baseline;
        self.order.iter().copied().filter(is_rival).collect()
    }

    pub fn overview(&self, shelf: &Shelf) -> Value {
        let row = |&entrant: &usize| {
            let mut row = json!(self.bots[entrant].row);
            row["id"] = json!(self.bots[entrant].id);
            let reached = self.standings.bracket.as_ref().zip(self.bots[entrant].row.round);
            row["reached"] = json!(reached.map(|(bracket, round)| bracket.title(round)));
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
            "format": self.plan.format.name(),
            "games": self.plan.games,
            "stages": self.stages(),
            "matches": self.standings.matches,
            "scheduled": self.standings.scheduled,
            "ranked_by": self.plan.scoring.rank_by,
            "aliases": !self.disclosure.names,
            "replays": written.filter(|&written| written < self.matches.len()),
            "tile": TILE,
            "columns": self.columns().len(),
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

        let rivals = self.columns();
        let (rows, columns) = (self.order.chunks(TILE).nth(down), rivals.chunks(TILE).nth(across));
        let (rows, columns) = rows.zip(columns).ok_or(Failure::Missing)?;
        let line = |&entrant: &usize| {
            let mut cells: Vec<Option<Cell>> = columns.iter().map(|_| None).collect();
            let in_heats = self.heats(entrant).flat_map(|(heat, placing)| heat.scores(placing));
            let in_heats = in_heats.map(|(rival, score)| Meeting { rival, score, legs: &[] });
            for Meeting { rival, score, legs } in self.meetings(entrant).chain(in_heats) {
                let Some(column) = columns.iter().position(|&column| column == rival) else { continue };
                let cell = cells[column].get_or_insert_default();
                (cell.score, cell.games) = (cell.score + score, cell.games + 1);
                cell.replay = cell.replay.take().or_else(|| legs.iter().find_map(|leg| shelf.id(leg.key)));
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
