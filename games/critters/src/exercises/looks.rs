//! Characters and colours.

use tiltyard_core::text::count;

use super::Finding;
use super::chance::Share;
use super::lives::{Answered, Life};
use crate::look::{BLACK, Color, Glyph};
use crate::stock::{GRAY, GREEN, ORANGE};
use crate::view::Call;

pub fn character(lives: &[Life], model: &str) -> Finding {
    let wanted = Glyph::initial(model);
    let Some(call) = lives.iter().flat_map(Life::dressed).find(|call| call.char != wanted) else {
        return Ok(format!("always {}", quoted(wanted)));
    };
    let hint =
        if call.char == Glyph::initial("?") { " That is what shows when no string is returned." } else { "" };
    Err(format!(
        "{} it shows {}, where it should show {}.{hint}",
        when(call),
        quoted(call.char),
        quoted(wanted)
    ))
}

pub fn gray(lives: &[Life]) -> Finding {
    match lives.iter().flat_map(Life::dressed).find(|call| call.color != GRAY) {
        Some(call) => Err(mismatch(call, "gray")),
        None => Ok("always gray".to_owned()),
    }
}

pub fn mouse(lives: &[Life]) -> Finding {
    let mut chosen = Vec::new();
    for life in lives {
        let Some(first) = life.dressed().next() else { continue };
        let (own, why) = match life.given() {
            Some(given) => (given, "the colour that its constructor was given"),
            None => {
                chosen.push(first.color);
                (first.color, "the colour that it had at first")
            }
        };
        if let Some(call) = life.dressed().find(|call| call.color != own) {
            return Err(mismatch(call, &format!("{}, {why}", name(own))));
        }
    }
    // A bot that is given no colours must draw its own.
    for (channel, part) in ["red", "green", "blue"].into_iter().enumerate() {
        let bright = Share::of(chosen.iter().map(|color| color[channel] >= 128));
        if bright.is_far_from_one_in(2) {
            let problem = match chosen.iter().all(|color| *color == chosen[0]) {
                true => format!("Every one is {}", name(chosen[0])),
                false => format!("The {part} in their colours was 128 or more {bright}"),
            };
            return Err(format!(
                "{problem}, where each Mouse has a random colour: its constructor's argument."
            ));
        }
    }
    Ok("each keeps a colour of its own".to_owned())
}

/// When a Tiger's colour changes, which the handout leaves open.
#[derive(Clone, Copy)]
enum Alternation {
    /// With each move. It is read before the move, as the course does.
    ReadBefore,
    /// The same, but read after the move, as a bot for the kit may send it.
    ReadAfter,
    /// Read before each move and at no other time, as a bot for the kit may send it.
    OnlyBefore,
    /// Whenever it is read.
    EachReading,
}

impl Alternation {
    /// The first call whose colour is not the one that this gives, and that colour.
    fn first_slip(self, lives: &[Life]) -> Option<(&Answered, Color)> {
        lives.iter().flat_map(|life| readings(life).enumerate()).find_map(|(read_before, call)| {
            let changes = match (self, call.view.call, call.moves) {
                (Self::EachReading, ..) => read_before,
                (Self::ReadAfter, Call::Move, moves) => moves + 1,
                (Self::OnlyBefore, Call::Look, moves @ 1..) => moves - 1,
                (_, Call::Move, moves) | (_, Call::Look, moves @ 1..) => moves,
                _ => return None,
            };
            let wanted = [ORANGE, BLACK][changes % 2];
            (call.color != wanted).then_some((call, wanted))
        })
    }
}

pub fn tiger(lives: &[Life]) -> Finding {
    let others = [Alternation::ReadAfter, Alternation::OnlyBefore, Alternation::EachReading];
    match Alternation::ReadBefore.first_slip(lives) {
        Some((call, wanted)) if others.iter().all(|other| other.first_slip(lives).is_some()) => {
            let rule = "a Tiger is orange after an even number of moves, and black after an odd number";
            Err(mismatch(call, &format!("{}: {rule}", name(wanted))))
        }
        _ => Ok("orange and black in turn".to_owned()),
    }
}

/// The calls at which the course reads a critter's colour: all but a defender's `fight`.
fn readings(life: &Life) -> impl Iterator<Item = &Answered> {
    let mut is_defending = false;
    life.calls.iter().filter(move |call| !std::mem::replace(&mut is_defending, call.view.call == Call::Look))
}

pub fn chameleon(lives: &[Life]) -> Finding {
    let mut changes = 0;
    for life in lives {
        let mut last_met = None;
        for call in &life.calls {
            if let Some(opponent) = &call.view.opponent {
                last_met = Some(opponent.color);
            } else if call.view.call == Call::Move && call.color != last_met.unwrap_or(GREEN) {
                return Err(match last_met {
                    Some(color) => mismatch(call, &format!("{}, as its own last opponent was", name(color))),
                    None => mismatch(call, "green, since it has not fought yet"),
                });
            }
        }
        changes += life.fights().count();
    }
    Ok(format!("green, and then its last opponent's, through {}", count(changes, "fight", "fights")))
}

fn mismatch(call: &Answered, wanted: &str) -> String {
    format!("{} it is {}, where it should be {wanted}.", when(call), name(call.color))
}

fn when(call: &Answered) -> String {
    match call.moves {
        0 => "Before its first move".to_owned(),
        moves => format!("After {}", count(moves, "move", "moves")),
    }
}

pub fn quoted(char: Glyph) -> String {
    serde_json::json!(char).to_string()
}

fn name(color: Color) -> String {
    let names = [(GRAY, "gray"), (BLACK, "black"), (ORANGE, "orange"), (GREEN, "green")];
    let [red, green, blue] = color;
    let known = names.iter().find(|(known, _)| *known == color);
    known.map_or_else(|| format!("({red}, {green}, {blue})"), |(_, name)| (*name).to_owned())
}
