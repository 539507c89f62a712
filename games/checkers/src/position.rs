//! Where the pieces stand, and whose move it is.

use std::fmt;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tiltyard_core::Seat;

use crate::Route;
use crate::square::{BACK_ROWS, DARK, Square};

/// A side. Blue starts on squares 1 to 12 and is Black in FEN and PDN; gold is White.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Hash, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
#[expect(missing_docs, reason = "documented variants would turn the schema's plain enum into a oneOf")]
pub enum Color {
    Blue,
    Gold,
}

impl Color {
    pub(crate) const NAMES: [&str; 2] = ["blue", "gold"];

    pub(crate) fn of(seat: Seat) -> Self {
        if seat == 0 { Self::Blue } else { Self::Gold }
    }

    #[inline]
    pub(crate) fn seat(self) -> Seat {
        self as Seat
    }

    #[inline]
    pub(crate) fn rival(self) -> Self {
        if self == Self::Blue { Self::Gold } else { Self::Blue }
    }
}

impl fmt::Display for Color {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(Self::NAMES[self.seat()])
    }
}

/// The pieces and the side to move. As text it is a FEN.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "String")]
pub struct Position {
    /// The pieces of the side to move.
    pub(crate) own: u64,
    pub(crate) rival: u64,
    pub(crate) kings: u64,
    pub(crate) mover: Color,
}

impl Position {
    /// The start of a game.
    pub const START: Self = Self::new(DARK & 0xFF_FFFF, DARK & (0xFF_FFFF << 40), 0, Color::Blue);

    pub(crate) const fn new(blue: u64, gold: u64, kings: u64, mover: Color) -> Self {
        match mover {
            Color::Blue => Self { own: blue, rival: gold, kings, mover },
            Color::Gold => Self { own: gold, rival: blue, kings, mover },
        }
    }

    pub(crate) fn pieces(&self, color: Color) -> u64 {
        if color == self.mover { self.own } else { self.rival }
    }

    /// How many pieces the side to move has, and how many its rival.
    pub fn counts(&self) -> [u32; 2] {
        [self.own, self.rival].map(u64::count_ones)
    }

    #[inline]
    pub(crate) fn empty(&self) -> u64 {
        DARK ^ self.own ^ self.rival
    }

    /// The same pieces, with the other side to move.
    #[inline]
    pub(crate) fn passed(&self) -> Self {
        Self { own: self.rival, rival: self.own, kings: self.kings, mover: self.mover.rival() }
    }

    /// The position after a legal move.
    #[inline]
    pub fn after(&self, route: Route) -> Self {
        if !route.is_capture() {
            return self.after_step(route.back(1), route.end());
        }
        let (mut victims, mut landings, mut rest) = (0, 0, route);
        while let Some(earlier) = rest.without_end() {
            victims |= earlier.end().halfway_to(rest.end()).bit();
            landings |= rest.end().bit();
            rest = earlier;
        }
        let (start, end) = (rest.end().bit(), route.end().bit());
        let is_king = (self.kings & start) | (landings & BACK_ROWS) != 0;
        let kings = self.kings & !(start | victims) | if is_king { end } else { 0 };
        Self { own: self.own ^ start ^ end, rival: self.rival & !victims, kings, ..*self }.passed()
    }

    #[inline]
    pub(crate) fn after_step(&self, start: Square, end: Square) -> Self {
        let both = start.bit() | end.bit();
        let carried = if self.kings & start.bit() != 0 { both } else { end.bit() & BACK_ROWS };
        Self { own: self.own ^ both, kings: self.kings ^ carried, ..*self }.passed()
    }
}
