//! The grid, and the critters on it.

use tiltyard_core::{Rng, Seat};

use crate::look::{BLACK, Color, Glyph};
use crate::view::{Neighbor, Neighbors, Place};
use crate::{Action, Direction};

/// A critter's place in [`World::critters`].
pub type Id = usize;

/// The content of a cell that holds no [`Id`].
const EMPTY: u32 = u32::MAX;

/// A critter, living or not. A dead one keeps its last cell and look, for the calls that end its fight.
#[derive(Clone, Copy, Debug)]
pub struct Critter {
    /// Its number within its species.
    pub number: u32,
    pub x: u32,
    pub y: u32,
    pub seen: Neighbor,
    pub color: Color,
    pub is_alive: bool,
}

impl Critter {
    #[inline]
    pub fn seat(&self) -> Seat {
        self.seen.species.into()
    }

    /// Takes on whatever look comes with an answer.
    #[inline]
    pub fn dress(&mut self, action: &Action) {
        if let Some(char) = action.char {
            self.seen.char = char;
        }
        if let Some(color) = action.color {
            self.color = color;
        }
    }
}

#[derive(Clone, Debug)]
pub struct World {
    pub width: u32,
    pub height: u32,
    pub critters: Vec<Critter>,
    /// Row by row.
    cells: Vec<u32>,
}

impl World {
    /// Puts each species in turn on random empty cells, of which there must be enough.
    pub fn new([width, height]: [u32; 2], species: &[String], population: u32, rng: &mut Rng) -> Self {
        let mut cells = vec![EMPTY; (width * height) as usize];
        let mut critters = Vec::with_capacity(species.len() * population as usize);
        for (seat, name) in species.iter().enumerate() {
            let seen = Neighbor { species: seat as u8, char: Glyph::initial(name) };
            for number in 0..population {
                let cell = loop {
                    let cell = rng.below(cells.len());
                    if cells[cell] == EMPTY {
                        break cell;
                    }
                };
                cells[cell] = critters.len() as u32;
                let (x, y) = (cell as u32 % width, cell as u32 / width);
                critters.push(Critter { number, x, y, seen, color: BLACK, is_alive: true });
            }
        }
        Self { width, height, critters, cells }
    }

    #[inline]
    fn index(&self, [x, y]: [u32; 2]) -> usize {
        (y * self.width + x) as usize
    }

    #[inline]
    pub fn occupant(&self, cell: [u32; 2]) -> Option<Id> {
        Some(self.cells[self.index(cell)]).filter(|&id| id != EMPTY).map(|id| id as Id)
    }

    /// The cell that a critter's move leads to.
    #[inline]
    pub fn target(&self, id: Id, direction: Direction) -> [u32; 2] {
        let Critter { x, y, .. } = self.critters[id];
        let ([west, east], [north, south]) = (either_side(x, self.width), either_side(y, self.height));
        // A table and not a match, as the direction cannot be predicted.
        [[x, north], [x, south], [east, y], [west, y], [x, y]][direction as usize]
    }

    #[inline]
    pub fn place(&self, id: Id) -> Place {
        let Critter { x, y, .. } = self.critters[id];
        let ([west, east], [north, south]) = (either_side(x, self.width), either_side(y, self.height));
        let around = [
            [x, north],
            [east, north],
            [east, y],
            [east, south],
            [x, south],
            [west, south],
            [west, y],
            [west, north],
        ];
        let mut neighbors = Neighbors([None; 8]);
        for (neighbor, cell) in neighbors.0.iter_mut().zip(around) {
            if let Some(id) = self.occupant(cell) {
                *neighbor = Some(self.critters[id].seen);
            }
        }
        Place { x, y, neighbors }
    }

    /// Moves a living critter to a cell that no other holds.
    #[inline]
    pub fn relocate(&mut self, id: Id, cell: [u32; 2]) {
        self.vacate(id);
        let index = self.index(cell);
        self.cells[index] = id as u32;
        let critter = &mut self.critters[id];
        [critter.x, critter.y] = cell;
    }

    /// Takes a critter off the grid, if it is still there.
    pub fn remove(&mut self, id: Id) {
        if std::mem::take(&mut self.critters[id].is_alive) {
            self.vacate(id);
        }
    }

    #[inline]
    fn vacate(&mut self, id: Id) {
        let index = self.index([self.critters[id].x, self.critters[id].y]);
        self.cells[index] = EMPTY;
    }
}

/// The coordinates before and after this one, on an axis that wraps.
#[inline]
fn either_side(at: u32, length: u32) -> [u32; 2] {
    [if at == 0 { length - 1 } else { at - 1 }, if at + 1 == length { 0 } else { at + 1 }]
}
