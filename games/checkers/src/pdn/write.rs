//! Writing a match as PDN.

use serde::Deserialize;
use tiltyard_core::text::is_unprintable;
use tiltyard_core::{BadInput, Erased, Replay, Table, bad_input, rerun};

use super::meanings;
use crate::ending::Verdict;
use crate::options::Record;
use crate::{Checkers, Options, Position, Route, Rules};

const LINE_WIDTH: usize = 79;

pub fn write(replay: &Replay) -> Result<String, BadInput> {
    let outcome = rerun(&Erased::<Checkers>::GAME, replay, |_| {})?.outcome();
    let options = Options::deserialize(&replay.options).map_err(damaged)?;
    let is_open = matches!(options.record, Some(Record { result: None, .. }))
        && Verdict::of(&outcome) == Verdict::BothLost;
    let forfeits: Vec<&str> =
        replay.seats.iter().filter_map(|seat| Some(seat.forfeit.as_ref()?.kind.name())).collect();

    let mut text = String::new();
    let mut tag = |name: &str, value: &str| text += &format!("[{name} \"{}\"]\n", escape(value));
    tag("Event", "tiltyard match");
    for (side, name) in ["Black", "White"].into_iter().zip(replay.names()) {
        tag(side, name);
    }
    tag("Result", if is_open { "*" } else { Verdict::of(&outcome).pdn() });
    tag("GameType", "21");
    if let Some(position) = options.fen {
        tag("SetUp", "1");
        tag("FEN", &position.to_string());
    }
    if options.rules == Rules::Ece141 {
        tag("Rules", "ece141");
    }
    match forfeits.as_slice() {
        [] => tag("Termination", &outcome.reason),
        kinds => tag("Termination", &format!("{} ({})", outcome.reason, kinds.join(", "))),
    }
    Ok(text + "\n" + &wrap(&movetext(replay, &options)?))
}

fn damaged(error: serde_json::Error) -> BadInput {
    bad_input!("this replay is damaged ({error}): get another copy")
}

/// The moves, each with its number where it has one, and the game's separator.
fn movetext(replay: &Replay, options: &Options) -> Result<Vec<String>, BadInput> {
    let table = Table::<Checkers>::new(options, &replay.names(), replay.seed)?;
    let mut scripts = Vec::new();
    for seat in &replay.seats {
        let actions: Vec<Option<Route>> = serde_json::from_str(seat.actions.get()).map_err(damaged)?;
        scripts.push(actions.into_iter().flatten());
    }
    let mut opening = table.game().opening().iter().copied();
    let mut position = options.fen.unwrap_or(Position::START);
    let mut words = Vec::new();
    while let Some(route) = opening.next().or_else(|| scripts[position.mover.seat()].next()) {
        let written = notate(route, &position, options.rules);
        // As in published problems, the numbers go with whichever side moves first.
        let is_numbered = words.len().is_multiple_of(2);
        words.push(if is_numbered { format!("{}. {written}", words.len() / 2 + 1) } else { written });
        position = position.after(route);
    }
    words.push("*".into());
    Ok(words)
}

/// A move by its ends alone, unless that could mean another.
fn notate(route: Route, position: &Position, rules: Rules) -> String {
    let mut legal = Vec::new();
    position.moves(rules, &mut legal);
    if route.legs() > 1 && meanings(&[route.start(), route.end()], &legal) == [route] {
        format!("{}x{}", route.start().number(), route.end().number())
    } else {
        route.to_string()
    }
}

fn escape(value: &str) -> String {
    value.replace('\\', "\\\\").replace('"', "\\\"").replace(is_unprintable, " ")
}

fn wrap(words: &[String]) -> String {
    let mut lines: Vec<String> = Vec::new();
    for word in words {
        match lines.last_mut() {
            Some(line) if line.len() + 1 + word.len() <= LINE_WIDTH => line.extend([" ", word]),
            _ => lines.push(word.clone()),
        }
    }
    lines.join("\n") + "\n"
}
