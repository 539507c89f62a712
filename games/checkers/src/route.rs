//! A move, as the squares that the piece stands on.

use std::{borrow::Cow, fmt, str::FromStr};

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize, Serializer};
use tiltyard_core::{BadInput, bad_input, text::quote};

use crate::square::{Ascii, Square};

/// A piece can only ever reach nine of the squares on which a victim may stand.
const MOST_SQUARES: usize = 10;

/// A whole move: `9-13`, or `9x18x27` with every landing square.
// Six bits a square, the last square lowest.
#[derive(Clone, Copy, PartialEq, Eq, Hash, Deserialize)]
#[serde(try_from = "String")]
pub struct Route(u64);

impl Route {
    /// The beginning of a move.
    #[inline]
    pub(crate) fn at(start: Square) -> Self {
        Self(start.0.into())
    }

    /// A step to the square this many bits away.
    #[inline]
    pub(crate) fn step(start: Square, bits: i64) -> Self {
        Self(Self::at(start).then(start).0.wrapping_add_signed(bits))
    }

    /// This route and one more step or hop.
    #[inline]
    pub(crate) fn then(self, landing: Square) -> Self {
        Self(self.0 << 6 | u64::from(landing.0))
    }

    /// This route less its last leg, if it has one.
    #[inline]
    pub(crate) fn without_end(self) -> Option<Self> {
        (self.0 >> 6 != 0).then_some(Self(self.0 >> 6))
    }

    #[inline]
    pub(crate) fn start(self) -> Square {
        self.back(self.legs())
    }

    #[inline]
    pub(crate) fn end(self) -> Square {
        self.back(0)
    }

    /// The number of hops, or 1 for a step.
    #[inline]
    pub(crate) fn legs(self) -> u32 {
        self.0.ilog2() / 6
    }

    #[inline]
    pub(crate) fn is_capture(self) -> bool {
        self.back(0).0.abs_diff(self.back(1).0) > 9
    }

    pub(crate) fn squares(self) -> impl Iterator<Item = Square> {
        (0..=self.legs()).rev().map(move |legs| self.back(legs))
    }

    /// The squares jumped over, in order.
    pub(crate) fn victims(self) -> impl Iterator<Item = Square> {
        let hops = if self.is_capture() { self.legs() } else { 0 };
        (0..hops).rev().map(move |legs| self.back(legs + 1).halfway_to(self.back(legs)))
    }

    /// The square this many legs before the end.
    #[inline]
    pub(crate) fn back(self, legs: u32) -> Square {
        Square((self.0 >> (6 * legs)) as u8 & 63)
    }

    fn text(self) -> Ascii<{ 3 * MOST_SQUARES }> {
        let mut text = Ascii::new();
        text.push_square(self.start());
        for square in self.squares().skip(1) {
            text.push(if self.is_capture() { b'x' } else { b'-' });
            text.push_square(square);
        }
        text
    }
}

impl FromStr for Route {
    type Err = BadInput;

    /// Reads exactly what `Display` writes. Whether the move is legal is another matter.
    fn from_str(text: &str) -> Result<Self, BadInput> {
        let mut squares = text.split(['-', 'x']).take(MOST_SQUARES).map(Square::parse);
        squares
            .try_fold(Self(0), |route, square| Some(route.then(square?)))
            .filter(|route| route.legs() > 0 && route.text().as_str() == text)
            .ok_or_else(|| bad_input!("{} is not a move: write 9-13 or 9x18x27", quote(text)))
    }
}

impl TryFrom<String> for Route {
    type Error = BadInput;

    fn try_from(text: String) -> Result<Self, BadInput> {
        text.parse()
    }
}

impl fmt::Display for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.text().as_str())
    }
}

impl fmt::Debug for Route {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        fmt::Display::fmt(self, f)
    }
}

impl Serialize for Route {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.text().as_str())
    }
}

impl JsonSchema for Route {
    fn schema_name() -> Cow<'static, str> {
        "Route".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "A whole move in square numbers: a step such as \"9-13\", or a capture with \
                            every landing square, such as \"9x18x27\".",
            "type": "string",
            "pattern": "^[0-9]{1,2}(-[0-9]{1,2}|(x[0-9]{1,2})+)$",
        })
    }
}
