//! The maze as a graph, with the distance between any two tiles.

use std::cell::OnceCell;

use tiltyard_ai::{Grid, Move, Tile};
use tiltyard_core::Rng;

/// A floor tile's number. The largest maze has 4,096.
pub type Spot = u16;

pub struct Atlas {
    pub grid: Grid,
    /// By spot: row by row.
    tiles: Vec<Tile>,
    /// Where an actor can be an act later: the open neighbours, then the spot itself.
    options: Vec<Vec<Spot>>,
    /// Each row is worked out when first needed, as a large maze has too many to do at once.
    distances: Vec<OnceCell<Vec<u16>>>,
}

impl Atlas {
    pub fn new(grid: Grid) -> Self {
        let tiles: Vec<Tile> = grid.floor().collect();
        let distances = vec![OnceCell::new(); tiles.len()];
        let mut atlas = Self { grid, tiles, options: Vec::new(), distances };
        let options = |&tile: &Tile| {
            let steps = atlas.grid.open(tile).iter().chain([Move::Stay]);
            steps.map(|step| atlas.spot(atlas.grid.after(tile, step))).collect()
        };
        atlas.options = atlas.tiles.iter().map(options).collect();
        atlas
    }

    pub fn tiles(&self) -> &[Tile] {
        &self.tiles
    }

    pub fn spot(&self, floor: Tile) -> Spot {
        self.tiles.partition_point(|tile| (tile.y, tile.x) < (floor.y, floor.x)) as Spot
    }

    #[inline]
    pub fn options(&self, from: Spot) -> &[Spot] {
        &self.options[usize::from(from)]
    }

    #[inline]
    pub fn neighbours(&self, from: Spot) -> &[Spot] {
        let options = self.options(from);
        &options[..options.len() - 1]
    }

    /// The steps between this spot and each other.
    #[inline]
    pub fn distances(&self, from: Spot) -> &[u16] {
        self.distances[usize::from(from)].get_or_init(|| {
            let map = self.grid.distances([self.tiles[usize::from(from)]]);
            self.tiles.iter().map(|&tile| map.of(tile).map_or(u16::MAX, |steps| steps as u16)).collect()
        })
    }

    /// The next spot on a shortest path.
    #[inline]
    pub fn towards(&self, from: Spot, goal: Spot) -> Spot {
        let distances = self.distances(goal);
        let is_nearer = |&next: &Spot| distances[usize::from(next)] < distances[usize::from(from)];
        self.neighbours(from).iter().copied().find(is_nearer).unwrap_or(from)
    }

    /// The end of a random walk that turns back only at a dead end.
    pub fn wander(&self, from: Spot, steps: usize, rng: &mut Rng) -> Spot {
        let (mut before, mut here) = (from, from);
        for _ in 0..steps {
            let mut onward = self.neighbours(here).iter().copied().filter(|&next| next != before);
            let way = rng.below(onward.clone().count().max(1));
            (before, here) = (here, onward.nth(way).unwrap_or(before));
        }
        here
    }

    /// The move from a spot to one of its options.
    pub fn step(&self, from: Spot, to: Spot) -> Move {
        let [from, to] = [from, to].map(|spot| self.tiles[usize::from(spot)]);
        self.grid.open(from).iter().find(|&step| self.grid.after(from, step) == to).unwrap_or(Move::Stay)
    }
}
