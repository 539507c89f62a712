//! The list of built-in games.

#[cfg(test)]
mod conformance;

use tiltyard_core::text::unknown;
use tiltyard_core::{AnyGame, BadInput, Erased};

/// Lists the games, and puts each through the conformance suite.
macro_rules! catalog {
    ($($name:ident: $game:ty,)*) => {
        /// Every built-in game.
        pub const GAMES: &[&dyn AnyGame] = &[$(&Erased::<$game>::GAME),*];

        $(#[cfg(test)] conformance::suite!($name, $game);)*
    };
}

catalog! {
    checkers: tiltyard_checkers::Checkers,
    pokemon: tiltyard_pokemon::Pokemon,
    torch: tiltyard_torch::Torch,
    critters: tiltyard_critters::Critters,
    boss: tiltyard_boss::Boss,
    pacman: tiltyard_pacman::Pacman,
}

/// The game with this name.
pub fn find(name: &str) -> Result<&'static dyn AnyGame, BadInput> {
    let game = GAMES.iter().find(|game| game.info().name.eq_ignore_ascii_case(name));
    game.copied().ok_or_else(|| unknown("there is no game", name, GAMES.iter().map(|game| game.info().name)))
}
