//! Playing through the games of a PDN file.

use serde_json::value::to_raw_value;
use tiltyard_core::text::{count, quote, shorten};
use tiltyard_core::{BadInput, Game, Occasion, Replay, SeatRecord, Seed, Settings, Transcript, bad_input};

use super::entry::{Entry, entries};
use super::meanings;
use super::token::{Fault, JOINERS, verdict};
use crate::options::{Opening, Record};
use crate::square::Square;
use crate::{Checkers, Color, Options, Position, Route, Rules};

/// The largest public archive has 12 MB and 23,000 games.
const MOST_BYTES: usize = 64 << 20;
const MOST_GAMES: usize = 200_000;

/// The settings `rules` and `fen` stand in for the tags that a game lacks.
pub fn read(text: &str, settings: &Settings) -> Result<Vec<Transcript>, BadInput> {
    let defaults = Options::from_settings(settings, Occasion::Match)?;
    if text.len() > MOST_BYTES {
        return Err(bad_input!("this PDN file is over {} MB: split it", MOST_BYTES >> 20));
    }
    let entries: Vec<Entry> = entries(text).take(MOST_GAMES + 1).collect();
    match entries.len() {
        0 => Err(bad_input!("there is no game in this file: PDN has tags or moves, such as 1. 11-15 23-19")),
        1..=MOST_GAMES => Ok(entries.iter().map(|entry| transcribe(entry, defaults)).collect()),
        _ => Err(bad_input!("this PDN file has over {}: split it", count(MOST_GAMES, "game", "games"))),
    }
}

fn transcribe(entry: &Entry, defaults: Options) -> Transcript {
    play(entry, defaults).unwrap_or_else(|BadInput(why)| Transcript {
        plies: 0,
        fen: String::new(),
        error: Some(why),
        replay: None,
    })
}

/// Fails only if the game cannot even start.
fn play(entry: &Entry, defaults: Options) -> Result<Transcript, BadInput> {
    let rules = entry.tag("Rules").and_then(Rules::named).unwrap_or(defaults.rules);
    let fen = start(entry)?.or(defaults.fen);

    let mut position = fen.unwrap_or(Position::START);
    let mut routes = Vec::new();
    let mut error = entry.fault.map(Fault::message);
    for written in &entry.moves {
        match resolve(written, &position, rules) {
            Ok(route) => {
                position = position.after(route);
                routes.push(route);
            }
            Err(why) => {
                error = Some(format!("{} is {why}", shorten(&written.replace(char::is_whitespace, ""), 40)));
                break;
            }
        }
    }

    let plies = routes.len() as u32;
    let record = Record { plies, result: entry.tag("Result").and_then(verdict).or(entry.end) };
    let options = Options { rules, opening: Opening::Start, fen, record: Some(record) };
    Ok(Transcript {
        plies,
        fen: position.to_string(),
        error: error.map(|why| format!("at ply {}, {why}", plies + 1)),
        replay: Some(replay(entry, &options, &routes)?),
    })
}

/// The position that the tags set up, if they do.
fn start(entry: &Entry) -> Result<Option<Position>, BadInput> {
    if let Some(kind) = entry.tag("GameType")
        && kind.split(',').next().map(str::trim) != Some("21")
    {
        return Err(bad_input!(
            "GameType {} is not English checkers: only type 21 can be played",
            quote(kind)
        ));
    }
    let Some(fen) = entry.tag("FEN") else { return Ok(None) };
    let position: Position = fen.parse()?;
    // Where the side to move is unknown, the first move shows it.
    let first = entry.moves.first().and_then(|written| squares_of(written)?.first().copied());
    let is_golds = fen.starts_with('?') && first.is_some_and(|square| position.rival & square.bit() != 0);
    Ok(Some(if is_golds { position.passed() } else { position }))
}

fn squares_of(written: &str) -> Option<Vec<Square>> {
    written.split(JOINERS).map(|number| Square::parse(number.trim())).collect()
}

/// The move that was meant, or the end of a sentence that says why there is none.
fn resolve(written: &str, position: &Position, rules: Rules) -> Result<Route, String> {
    let squares = squares_of(written).ok_or("illegal: the squares of English checkers are 1 to 32")?;
    let mut legal = Vec::new();
    position.moves(rules, &mut legal);
    let list = |routes: &[Route], between| {
        let routes: Vec<String> = routes.iter().map(Route::to_string).collect();
        shorten(&routes.join(between), 400).into_owned()
    };
    let mover = position.mover;
    match meanings(&squares, &legal).as_slice() {
        [] if legal.is_empty() => Err(format!("illegal: the game is over, as {mover} cannot move")),
        [] if position.own & squares[0].bit() == 0 => {
            let side = if mover == Color::Blue { "Black" } else { "White" };
            Err(format!("illegal: {mover} ({side}) is to move, and has no piece on {}", squares[0].number()))
        }
        [] => Err(format!("illegal: the legal moves are {}", list(&legal, ", "))),
        // Which way a king went round a loop makes no difference.
        [first, rest @ ..] if rest.iter().all(|&route| position.after(route) == position.after(*first)) => {
            Ok(*first)
        }
        routes => Err(format!("ambiguous: write {}", list(routes, " or "))),
    }
}

fn replay(entry: &Entry, options: &Options, routes: &[Route]) -> Result<Replay, BadInput> {
    let seed = Seed::from(0);
    let names = ["Black", "White"].map(|side| entry.tag(side).unwrap_or(side));
    let mut game = Checkers::new(options, &names, seed)?;
    let mut actions = [Vec::new(), Vec::new()];
    for &route in routes {
        actions[game.position().mover.seat()].push(route);
        game.apply(&[Some(route)]);
    }
    let outcome = game.outcome();
    let seats = names.iter().zip(actions).zip(outcome.scores).map(|((name, actions), result)| SeatRecord {
        result,
        actions: to_raw_value(&actions).expect("routes are plain data"),
        turns: actions.len() as u32,
        ..SeatRecord::new(name)
    });
    let options = serde_json::to_value(options).expect("options are plain data");
    let mut replay = Replay::new(&Checkers::INFO, options, seed, seats.collect());
    replay.reason = outcome.reason;
    Ok(replay)
}
