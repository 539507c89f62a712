//! A maze that can be played, and the ways through it.

use tiltyard_ai::{Grid, Tile};

use crate::Board;
use crate::board::WALL;

/// The text of the maze that is played unless another is set.
pub const STANDARD: &str = include_str!("standard.txt");

/// A maze whose starts are on its floor.
#[derive(Debug)]
pub struct Maze {
    /// With every dot.
    pub board: Board,
    /// The ways through it, teleports included.
    pub grid: Grid,
    /// The same without the teleports.
    pub unwrapped: Grid,
    pub pacman: Tile,
    pub ghosts: [Tile; 4],
}

impl Maze {
    pub fn new(board: Board, pacman: Tile, ghosts: [Tile; 4]) -> Self {
        let (width, height) = board.size();
        let cost = |tile| u8::from(board.mark(tile) != WALL);
        let (grid, unwrapped) = (Grid::wrapping(width, height, cost), Grid::new(width, height, cost));
        Self { board, grid, unwrapped, pacman, ghosts }
    }

    /// Pink's destinations on one side: the teleport points there or, if there are none, the floor
    /// nearest that side's two corners.
    pub fn posts(&self, west: bool) -> Vec<Tile> {
        let (width, height) = self.board.size();
        let (x, opposite) = if west { (0, width - 1) } else { (width - 1, 0) };
        let wraps =
            |tile: &Tile| self.grid.is_floor(*tile) && self.grid.is_floor(Tile { x: opposite, ..*tile });
        let teleports: Vec<Tile> = (0..height).map(|y| Tile { x, y }).filter(wraps).collect();
        if !teleports.is_empty() {
            return teleports;
        }
        [0, height - 1].into_iter().filter_map(|y| nearest(self.grid.floor(), Tile { x, y })).collect()
    }
}

/// The first of the tiles that are nearest this one in a straight line.
pub fn nearest(tiles: impl Iterator<Item = Tile>, to: Tile) -> Option<Tile> {
    tiles.min_by_key(|tile| tile.squared_distance(to))
}
