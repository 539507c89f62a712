//! The list of built-in games.

use tiltyard_core::text::unknown;
use tiltyard_core::{AnyGame, BadInput, Erased};

/// Every built-in game.
pub const GAMES: &[&dyn AnyGame] = &[
    &Erased::<tiltyard_checkers::Checkers>::GAME, //
    &Erased::<tiltyard_pokemon::Pokemon>::GAME,
];

/// The game with this name.
pub fn find(name: &str) -> Result<&'static dyn AnyGame, BadInput> {
    let game = GAMES.iter().find(|game| game.info().name.eq_ignore_ascii_case(name));
    game.copied().ok_or_else(|| unknown("there is no game", name, GAMES.iter().map(|game| game.info().name)))
}
