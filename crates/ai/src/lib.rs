//! What stock bots share. Nothing here knows any game.
//!
//! - [`alphabeta`]: search for two players who take turns and see everything.
//! - [`behaviour`]: the four kinds of behaviour, as parts that combine.
//! - [`Grid`]: weighted tiles, with A* ([`Grid::route`]) and distance maps ([`Grid::distances`]).
//! - [`matrix`]: equilibria of games in which two players choose at once.
//! - [`mcts`]: a bot for any game that lists its actions and has forks.
//! - [`planning`]: hill climbing and beam search over plans.
//! - [`profile`]: measuring which kind of behaviour a bot has.
//! - [`roshambo`]: reading a rival at rock, paper, scissors.
//! - [`travel`]: quickest ways over open ground whose speed varies.

pub mod alphabeta;
pub mod behaviour;
mod grid;
pub mod matrix;
pub mod mcts;
mod moves;
mod paths;
pub mod planning;
pub mod profile;
pub mod roshambo;
pub mod travel;

pub use grid::{Grid, Tile};
pub use moves::{Move, Moves};
pub use paths::Distances;
