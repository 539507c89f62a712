//! Checkers, tested through the traits that the rest of tiltyard uses.

mod bots;
mod champion;
mod coach;
mod draws;
mod fen;
mod game;
mod moves;
mod mutations;
mod pdn_in;
mod pdn_out;
mod plain;

use tiltyard_checkers::{Checkers, Options, Route};
use tiltyard_core::{AnyGame, BadInput, Erased, Game, Next, Occasion, Replay, Settings, Transcript};

const CHECKERS: &dyn AnyGame = &Erased::<Checkers>::GAME;
const RULE_SETS: [&str; 2] = ["rules=standard", "rules=ece141"];
const START: &str = "B:W21,22,23,24,25,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,11,12";

fn settings(texts: &[&str]) -> Settings {
    Settings::parse("checkers", Checkers::INFO.options, texts).unwrap()
}

fn options(texts: &[&str]) -> Options {
    Checkers::options(&settings(texts), Occasion::Match).unwrap()
}

fn start(texts: &[&str]) -> Checkers {
    Checkers::new(&options(texts), &["a", "b"], 1.into()).unwrap()
}

fn legal(game: &Checkers) -> Vec<Route> {
    let Next::Ask(seats) = game.next() else { return Vec::new() };
    let mut routes = Vec::new();
    seats.iter().for_each(|seat| game.legal(seat, &mut routes));
    routes
}

fn spell(routes: &[Route]) -> String {
    routes.iter().map(Route::to_string).collect::<Vec<_>>().join(" ")
}

/// Plays moves, each of which must be legal in a game that is not over.
fn play(game: &mut Checkers, moves: &str) {
    for text in moves.split_whitespace() {
        let route = text.parse().unwrap();
        assert!(legal(game).contains(&route), "{text} in {}", game.position());
        game.apply(&[Some(route)]);
    }
}

/// The scores and the reason of a game that must be over.
fn ending(game: &Checkers) -> ([f64; 2], String) {
    assert_eq!(game.next(), Next::Over);
    let outcome = game.outcome();
    ([0, 1].map(|seat| outcome.scores[seat].score), outcome.reason)
}

fn read(text: &str) -> Result<Vec<Transcript>, BadInput> {
    (Checkers::HOOKS.notation.unwrap().read)(text, &Settings::default())
}

/// The only game of a text.
fn read_one(text: &str) -> Transcript {
    let [game] = read(text).unwrap().try_into().unwrap_or_else(|_| panic!("not one game in {text}"));
    game
}

fn write(replay: &Replay) -> String {
    replay.verify(CHECKERS).unwrap();
    (Checkers::HOOKS.notation.unwrap().write)(replay).unwrap()
}
