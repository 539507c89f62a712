//! A species written to beat the champion, which has seat 0. Like a student's bot, it reads and writes JSON.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::json;
use tiltyard_ai::roshambo::Throw;
use tiltyard_core::{AnyTable, Game, Rng, Seat, Table};
use tiltyard_critters::Critters;

use crate::heads::{Fight, Head, Meeting};

const ATTACKS: [&str; 3] = ["roar", "pounce", "scratch"];
/// Each side, and the two corners beside it.
const SIDES: [[&str; 3]; 4] = [
    ["north", "northwest", "northeast"],
    ["west", "northwest", "southwest"],
    ["south", "southwest", "southeast"],
    ["east", "northeast", "southeast"],
];

/// How a learner does all but fight the champion.
#[derive(Clone, Copy, PartialEq)]
pub enum Legs {
    /// It knows the stock species' attacks, sweeps in long lines, and goes for any rival that it sees.
    Own,
    /// A second champion does it, and never tires of hunting the first.
    Borrowed,
}

#[derive(Deserialize)]
struct View<'a> {
    call: &'a str,
    critter: usize,
    #[serde(borrow)]
    neighbors: BTreeMap<&'a str, Other<'a>>,
    opponent: Option<Other<'a>>,
    won: Option<bool>,
}

#[derive(Clone, Copy, Deserialize)]
struct Other<'a> {
    species: Seat,
    char: char,
    attack: Option<&'a str>,
}

pub struct Learner {
    seat: Seat,
    head: Head,
    legs: Legs,
    rng: Rng,
    /// By critter: an index into [`SIDES`].
    headings: BTreeMap<usize, usize>,
    /// By seat: the attack that each other species is expected to use.
    expected: Vec<Throw>,
    is_defending: bool,
    pending: Option<(Meeting, Throw)>,
    past: Vec<Fight>,
    /// Its fights with the champion that it has lost, and won.
    pub record: [u32; 2],
}

impl Learner {
    pub fn new(table: &Table<Critters>, seat: Seat, head: Head, legs: Legs, rng: Rng) -> Self {
        let usual = |name: &String| match name.as_str() {
            "Elephant" | "Chameleon" => 1,
            "Mouse" => 2,
            _ => 0,
        };
        let expected = table.game().setup(seat).species.iter().map(usual).collect();
        let (headings, past) = Default::default();
        Self {
            seat,
            head,
            legs,
            rng,
            headings,
            expected,
            is_defending: false,
            pending: None,
            past,
            record: [0; 2],
        }
    }

    /// Takes the call that is due to it.
    pub fn play(&mut self, table: &mut Table<Critters>) {
        let mut text = Vec::new();
        table.write_view(self.seat, &mut text);
        let view: View = serde_json::from_slice(&text).expect("a view has these keys");
        match self.answer(&view) {
            Some(answer) => table.answer(self.seat, &answer).expect("a learner's answers are legal"),
            None => table.consult_stock(self.seat),
        }
        table.advance();
    }

    /// None for a tell, and for whatever is left to borrowed legs.
    fn answer(&mut self, view: &View) -> Option<String> {
        let as_stone = |word: &str| json!({"do": word, "char": "S", "color": [128, 128, 128]}).to_string();
        let walks = self.legs == Legs::Own;
        match (view.call, view.opponent) {
            ("move", _) => {
                self.is_defending = false;
                walks.then(|| format!("\"{}\"", self.step(view)))
            }
            ("look", _) => {
                self.is_defending = true;
                let is_champion = |side| view.neighbors.get(side).is_some_and(|other| other.species == 0);
                (walks || SIDES.iter().any(|[side, ..]| is_champion(side))).then(|| as_stone("show"))
            }
            ("fight", Some(Other { species: 0, char, .. })) => {
                let meeting = Meeting { char, is_defending: self.is_defending };
                let ours = (self.head)(&self.past, meeting, &mut self.rng);
                self.pending = Some((meeting, ours));
                Some(as_stone(ATTACKS[ours]))
            }
            ("fight", Some(other)) => {
                walks.then(|| as_stone(ATTACKS[(self.expected[other.species] + 1) % 3]))
            }
            (_, other) => {
                let Other { species, attack, .. } = other?;
                let theirs = ATTACKS.iter().position(|&word| Some(word) == attack)?;
                self.expected[species] = theirs;
                let (meeting, ours) = self.pending.take()?;
                self.past.push(Fight { meeting, ours, theirs });
                self.record[usize::from(view.won?)] += 1;
                None
            }
        }
    }

    fn step(&mut self, view: &View) -> &'static str {
        let heading = self.headings.entry(view.critter).or_insert(view.critter % 2);
        if self.rng.below(25) == 0 {
            *heading = 1 - *heading;
        }
        let is_rival = |place| view.neighbors.get(place).is_some_and(|other| other.species != self.seat);
        let is_free = |place| !view.neighbors.contains_key(place);
        let sides = || SIDES.iter().cycle().skip(*heading).take(SIDES.len());
        let attack = sides().find(|[side, ..]| is_rival(side));
        let approach =
            || sides().find(|[side, left, right]| is_free(side) && (is_rival(left) || is_rival(right)));
        let march = || sides().find(|[side, ..]| is_free(side));
        attack.or_else(approach).or_else(march).map_or("center", |[side, ..]| side)
    }
}
