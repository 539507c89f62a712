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
    pub fn dress(&mut self, action: Action) {
        if let Some(char) = action.char {
            self.seen.char = char;
        }
        if let Some(color) = action.color() {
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

    /// The content of the eight cells round a critter, clockwise from the north.
    #[inline]
    fn around(&self, id: Id) -> [u32; 8] {
        let Critter { x, y, .. } = self.critters[id];
        let [west, east] = [wrap(x, -1, self.width), wrap(x, 1, self.width)];
        let [north, south] = [wrap(y, -1, self.height), wrap(y, 1, self.height)];
        let columns = [x, east, east, east, x, west, west, west];
        let rows = [north, north, y, south, south, south, y, north];
        std::array::from_fn(|at| self.cells[self.index([columns[at], rows[at]])])
    }

    #[inline]
    pub fn is_alone(&self, id: Id) -> bool {
        self.around(id).into_iter().fold(EMPTY, |all, cell| all & cell) == EMPTY
    }

    pub fn place(&self, id: Id) -> Place {
        let Critter { x, y, .. } = self.critters[id];
        let around = self.around(id);
        let seen = |at: usize| self.critters.get(around[at] as Id).map(|other| other.seen);
        Place { x, y, neighbors: Neighbors(std::array::from_fn(seen)) }
    }

    /// Moves a critter one cell, or names the other that holds it.
    #[inline]
    pub fn step(&mut self, id: Id, direction: Direction) -> Option<Id> {
        let Critter { x, y, .. } = self.critters[id];
        let [dx, dy] = const { &[[0, -1], [0, 1], [1, 0], [-1, 0], [0, 0]] }[direction as usize];
        let target = [wrap(x, dx, self.width), wrap(y, dy, self.height)];
        // With its own cell emptied first, staying put needs no branch of its own.
        self.vacate(id);
        let occupant = self.cells[self.index(target)];
        if occupant == EMPTY {
            self.settle(id, target);
            return None;
        }
        self.settle(id, [x, y]);
        Some(occupant as Id)
    }

    /// Moves a living critter to a cell that no other holds.
    pub fn relocate(&mut self, id: Id, cell: [u32; 2]) {
        self.vacate(id);
        self.settle(id, cell);
    }

    #[inline]
    fn settle(&mut self, id: Id, cell: [u32; 2]) {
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

/// A coordinate after a step of -1, 0 or 1, on an axis that wraps.
#[inline]
fn wrap(at: u32, step: i32, length: u32) -> u32 {
    let to = at.wrapping_add_signed(step);
    if to == length { 0 } else { to.min(length - 1) }
}
