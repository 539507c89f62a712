//! What stock bots share. Nothing here knows any game.
//!
//! - [`alphabeta`]: search for two players who take turns and see everything.
//! - [`behaviour`]: the four kinds of behaviour, as parts that combine.
//! - [`Grid`]: weighted tiles, with A* ([`Grid::route`]) and distance maps ([`Grid::distances`]).
//! - [`matrix`]: equilibria of games in which two players choose at once.
//! - [`planning`]: hill climbing and beam search over plans.
//! - [`profile`]: measuring which kind of behaviour a bot has.
//! - [`roshambo`]: reading a rival at rock, paper, scissors.

pub mod alphabeta;
pub mod behaviour;
mod grid;
pub mod matrix;
mod moves;
mod paths;
pub mod planning;
pub mod profile;
pub mod roshambo;

pub use grid::{Grid, Tile};
pub use moves::{Move, Moves};
pub use paths::Distances;
