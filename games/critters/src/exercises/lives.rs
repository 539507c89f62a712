//! What each of the student's critters saw and did in a match.

use std::collections::BTreeMap;

use serde::Deserialize;
use serde_json::value::RawValue;
use tiltyard_core::{AnyTable, BadInput, Game, Next, Replay, Table, bad_input};

use crate::look::{BLACK, Color, Glyph};
use crate::stock::Record;
use crate::view::{Call, Opponent};
use crate::{Action, Attack, Critters, Direction, Options, Verb, View};

/// One critter in one match.
pub struct Life {
    /// Its constructor's argument in JSON, where the course's layer has noted one.
    given: Option<String>,
    pub calls: Vec<Answered>,
}

/// A call, its answer, and how things then stood.
pub struct Answered {
    pub view: View,
    pub verb: Verb,
    /// The critter's look, with any change that came with the answer.
    pub char: Glyph,
    pub color: Color,
    /// The moves that it had made before.
    pub moves: usize,
    /// The fights that its species had finished.
    pub record: Record,
}

impl Life {
    /// Those of seat 0, in a match without a fault or a forfeit.
    pub fn all_in(replay: &Replay) -> Result<Vec<Self>, BadInput> {
        let damaged = |error: &dyn std::fmt::Display| bad_input!("a match cannot be played again: {error}");
        let options = Options::deserialize(&replay.options).map_err(|error| damaged(&error))?;
        let mut table = Table::<Critters>::new(&options, &replay.names(), replay.seed)?;
        let scripts =
            replay.seats.iter().map(|seat| serde_json::from_str::<Vec<&RawValue>>(seat.actions.get()));
        let scripts = scripts.map(|script| script.map(|actions| (0..).zip(actions)));
        let mut scripts = scripts.collect::<Result<Vec<_>, _>>().map_err(|error| damaged(&error))?;
        let student = &replay.seats[0];
        let notes: BTreeMap<_, _> = student.notes.iter().map(|note| (note.turn, &note.text)).collect();

        let (mut lives, mut record) = (BTreeMap::<u32, Self>::new(), Record::default());
        loop {
            match table.next() {
                Next::Over => return Ok(lives.into_values().collect()),
                Next::Tell(seat) => {
                    if let (0, View { opponent: Some(opponent), won, .. }) = (seat, table.game().view(seat)) {
                        record.add(opponent.attack.unwrap_or(Attack::Roar), won == Some(true));
                    }
                }
                Next::Ask(seats) => {
                    let seat = seats.only().expect("one critter is asked at a time");
                    let (turn, action) = scripts[seat].next().ok_or_else(|| damaged(&"it stops short"))?;
                    table.answer(seat, action.get()).map_err(|why| damaged(&why))?;
                    if seat == 0 {
                        let view = table.game().view(seat);
                        let given = || Some(notes.get(&Some(turn))?.strip_prefix("given ")?.to_owned());
                        let life = lives
                            .entry(view.critter)
                            .or_insert_with(|| Self { given: given(), calls: Vec::new() });
                        let action = serde_json::from_str(action.get()).map_err(|error| damaged(&error))?;
                        life.add(view, action, record, &student.name);
                    }
                }
            }
            table.advance();
        }
    }

    fn add(&mut self, view: View, action: Action, record: Record, species: &str) {
        let (char, color, moves) = match self.calls.last() {
            Some(last) => (last.char, last.color, last.moves + usize::from(last.view.call == Call::Move)),
            None => (Glyph::initial(species), BLACK, 0),
        };
        let (char, color) = (action.char.unwrap_or(char), action.color().unwrap_or(color));
        self.calls.push(Answered { view, verb: action.verb(), char, color, moves, record });
    }

    /// What its constructor was given, if that is known.
    pub fn given<'a, T: Deserialize<'a>>(&'a self) -> Option<T> {
        serde_json::from_str(self.given.as_deref()?).ok()
    }

    /// Its answers to `move`.
    pub fn steps(&self) -> impl Iterator<Item = (&Answered, Direction)> {
        self.calls
            .iter()
            .filter_map(|call| if let Verb::Move(to) = call.verb { Some((call, to)) } else { None })
    }

    pub fn path(&self) -> Vec<Direction> {
        self.steps().map(|(_, to)| to).collect()
    }

    /// Its answers to `fight`.
    pub fn fights(&self) -> impl Iterator<Item = (&Answered, &Opponent, Attack)> {
        self.calls.iter().filter_map(|call| match (call.verb, &call.view.opponent) {
            (Verb::Fight(attack), Some(opponent)) => Some((call, opponent, attack)),
            _ => None,
        })
    }

    /// Its calls from its first move on. A bot for the kit need not send a look before that.
    pub fn dressed(&self) -> impl Iterator<Item = &Answered> {
        self.calls.iter().skip_while(|call| call.view.call != Call::Move)
    }
}
