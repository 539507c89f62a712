//! The tiles of a maze, with the dots that lie on them.

use std::sync::Arc;

use serde::{Deserialize, Serialize, Serializer};
use tiltyard_ai::Tile;

pub const WALL: u8 = b'#';
pub const DOT: u8 = b'.';
pub const EMPTY: u8 = b'-';

/// Rows of equal length made of `#`, `.` and `-`. Its JSON is a list of strings. Copies share
/// their tiles until one of them changes, so a view costs no copying.
#[derive(Clone, Debug, PartialEq, Eq, Deserialize)]
#[serde(try_from = "Vec<String>")]
pub struct Board {
    width: usize,
    dots: u32,
    tiles: Arc<[u8]>,
}

impl Board {
    /// The tiles must be whole rows of the three marks.
    pub(crate) fn new(width: usize, tiles: Vec<u8>) -> Self {
        Self { width, dots: tiles.iter().filter(|&&mark| mark == DOT).count() as u32, tiles: tiles.into() }
    }

    pub(crate) fn size(&self) -> (usize, usize) {
        (self.width, self.tiles.len() / self.width)
    }

    /// The rows, from the top.
    pub fn rows(&self) -> impl Iterator<Item = &str> {
        self.tiles.chunks(self.width).map(|row| std::str::from_utf8(row).expect("the marks are ASCII"))
    }

    #[inline]
    pub(crate) fn mark(&self, tile: Tile) -> u8 {
        self.tiles[tile.y * self.width + tile.x]
    }

    /// How many dots there are.
    pub fn dot_count(&self) -> u32 {
        self.dots
    }

    /// The tiles that hold a dot.
    pub fn dots(&self) -> impl Iterator<Item = Tile> + Clone {
        let dotted = self.tiles.iter().enumerate().filter(|&(_, &mark)| mark == DOT);
        dotted.map(|(index, _)| Tile { x: index % self.width, y: index / self.width })
    }

    /// Removes the dot from this tile, if it has one.
    pub(crate) fn eat(&mut self, tile: Tile) {
        if self.mark(tile) == DOT {
            Arc::make_mut(&mut self.tiles)[tile.y * self.width + tile.x] = EMPTY;
            self.dots -= 1;
        }
    }

    /// Whether eating dots could turn that board into this one.
    pub(crate) fn comes_from(&self, start: &Self) -> bool {
        let follows = |(&now, &then)| now == then || (now, then) == (EMPTY, DOT);
        self.size() == start.size() && self.tiles.iter().zip(&*start.tiles).all(follows)
    }
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.collect_seq(self.rows())
    }
}

impl TryFrom<Vec<String>> for Board {
    type Error = &'static str;

    fn try_from(rows: Vec<String>) -> Result<Self, Self::Error> {
        let width = rows.first().map_or(0, String::len);
        let is_row =
            |row: &String| row.len() == width && row.bytes().all(|mark| matches!(mark, WALL | DOT | EMPTY));
        if width == 0 || !rows.iter().all(is_row) {
            return Err("a board is rows of equal length, made of #, . and -");
        }
        Ok(Self::new(width, rows.concat().into_bytes()))
    }
}
