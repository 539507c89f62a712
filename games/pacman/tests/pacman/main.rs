//! PacMan, through its public face.

mod champion;
mod coach;
mod manual;
mod mazes;
mod profile;
mod rules;
mod stock;
mod table;

use tiltyard_ai::Tile;
use tiltyard_core::{BadInput, Game, Occasion, Settings};
use tiltyard_pacman::{Options, Pacman};

const PACMAN: usize = 0;
const GHOSTS: usize = 1;

/// `maze=...` in the texts stands for a file with these bytes.
fn settings(texts: &[&str], maze: &[u8]) -> Settings {
    Settings::parse_with_files("pacman", Pacman::INFO.options, texts, |_| Ok(maze.to_vec())).unwrap()
}

fn options(texts: &[&str]) -> Options {
    Pacman::options(&settings(texts, b""), Occasion::Match).unwrap()
}

fn in_maze(maze: impl AsRef<[u8]>) -> Result<Options, BadInput> {
    Pacman::options(&settings(&["maze=FILE"], maze.as_ref()), Occasion::Match)
}

fn at(x: usize, y: usize) -> Tile {
    Tile { x, y }
}
