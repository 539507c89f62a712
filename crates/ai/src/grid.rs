//! A rectangle of tiles, each a wall or a floor with a cost.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::{Move, Moves};

/// A place on a grid.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
pub struct Tile {
    /// The column, from 0 on the left.
    pub x: usize,
    /// The row, from 0 at the top.
    pub y: usize,
}

impl Tile {
    /// The square of the straight-line distance, which orders tiles as the distance does.
    #[inline]
    pub fn squared_distance(self, other: Self) -> usize {
        self.x.abs_diff(other.x).pow(2) + self.y.abs_diff(other.y).pow(2)
    }
}

/// Walls, and floors that cost something to step onto. Methods expect tiles that are on the grid.
#[derive(Clone, Debug)]
pub struct Grid {
    pub(crate) width: usize,
    height: usize,
    wraps: bool,
    /// By a tile's index; 0 for a wall.
    pub(crate) costs: Vec<u8>,
    /// The least cost of any floor.
    cheapest: u8,
    /// Where each of the four steps leads from each tile: back to that tile, if it is blocked.
    pub(crate) neighbours: Vec<[usize; 4]>,
}

impl Grid {
    /// A grid with walls beyond its edges. `cost` is the price of stepping onto a tile; 0 makes it a wall.
    pub fn new(width: usize, height: usize, cost: impl FnMut(Tile) -> u8) -> Self {
        Self::build(width, height, false, cost)
    }

    /// A grid where a step over an edge arrives at the opposite edge, if that is 2 or more tiles away.
    pub fn wrapping(width: usize, height: usize, cost: impl FnMut(Tile) -> u8) -> Self {
        Self::build(width, height, true, cost)
    }

    fn build(width: usize, height: usize, wraps: bool, cost: impl FnMut(Tile) -> u8) -> Self {
        let tiles = (0..height).flat_map(|y| (0..width).map(move |x| Tile { x, y }));
        let costs: Vec<u8> = tiles.clone().map(cost).collect();
        let cheapest = costs.iter().copied().filter(|&cost| cost > 0).min().unwrap_or(0);
        let mut grid = Self { width, height, wraps, costs, cheapest, neighbours: Vec::new() };
        grid.neighbours = tiles.map(|tile| grid.around(tile).map(|next| grid.index(next))).collect();
        grid
    }

    /// Where the four steps lead from a tile.
    fn around(&self, from @ Tile { x, y }: Tile) -> [Tile; 4] {
        let over_edge = |size, stopped, wrapped| if self.wraps && size > 2 { wrapped } else { stopped };
        let before = |at, size| if at > 0 { at - 1 } else { over_edge(size, at, size - 1) };
        let after = |at, size| if at + 1 < size { at + 1 } else { over_edge(size, at, 0) };
        let beside = [
            Tile { x, y: before(y, self.height) },
            Tile { x: before(x, self.width), y },
            Tile { x, y: after(y, self.height) },
            Tile { x: after(x, self.width), y },
        ];
        beside.map(|to| if self.is_floor(from) && self.is_floor(to) { to } else { from })
    }

    /// The number of columns.
    pub fn width(&self) -> usize {
        self.width
    }

    /// The number of rows.
    pub fn height(&self) -> usize {
        self.height
    }

    /// Whether an actor can stand here. Any tile may be asked about.
    #[inline]
    pub fn is_floor(&self, tile: Tile) -> bool {
        tile.x < self.width && tile.y < self.height && self.costs[self.index(tile)] > 0
    }

    /// Every floor tile, row by row.
    pub fn floor(&self) -> impl Iterator<Item = Tile> + Clone {
        (0..self.costs.len()).filter(|&index| self.costs[index] > 0).map(|index| self.tile(index))
    }

    /// Where a move ends. A step into a wall ends where it began.
    #[inline]
    pub fn after(&self, from: Tile, step: Move) -> Tile {
        self.neighbours[self.index(from)].get(step as usize).map_or(from, |&index| self.tile(index))
    }

    /// The steps from here that no wall blocks.
    #[inline]
    pub fn open(&self, from: Tile) -> Moves {
        let index = self.index(from);
        Move::STEPS.into_iter().filter(|&step| self.neighbours[index][step as usize] != index).collect()
    }

    /// What a route between two tiles would cost with no walls and only the cheapest floor.
    pub(crate) fn least_cost(&self, from: Tile, to: Tile) -> u32 {
        let span = |gap: usize, size: usize| if self.wraps { gap.min(size - gap) } else { gap };
        let steps = span(from.x.abs_diff(to.x), self.width) + span(from.y.abs_diff(to.y), self.height);
        steps as u32 * u32::from(self.cheapest)
    }

    #[inline]
    pub(crate) fn index(&self, tile: Tile) -> usize {
        tile.y * self.width + tile.x
    }

    #[inline]
    pub(crate) fn tile(&self, index: usize) -> Tile {
        Tile { x: index % self.width, y: index / self.width }
    }
}
