//! The manual's examples are true.

use serde_json::{Value, json};
use tiltyard_core::{Game, Seed};
use tiltyard_pacman::{Options, Pacman};

use crate::{PACMAN, at, in_maze};

/// The first block of code after these words.
fn block_after(words: &str) -> &'static str {
    let (_, rest) = include_str!("../../README.md").split_once(words).unwrap();
    rest.split("```").nth(1).unwrap().trim_start_matches("json")
}

#[test]
fn the_view_is_the_first_of_a_match() {
    let game = Pacman::new(&Options::default(), &[], Seed::from(0)).unwrap();
    assert_eq!(serde_json::from_str::<Value>(block_after("The **view**")).unwrap(), json!(game.view(PACMAN)));
}

#[test]
fn the_maze_can_be_played() {
    let game = Pacman::new(&in_maze(block_after("## Maze files")).unwrap(), &[], Seed::from(0)).unwrap();
    assert_eq!(game.setup(PACMAN).ghost_starts, [at(1, 1), at(7, 1), at(4, 3), at(1, 1)]);
}
