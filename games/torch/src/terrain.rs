//! How fast a sprite walks at each place.

use std::sync::Arc;

use base64::prelude::{BASE64_STANDARD, Engine};
use serde::{Deserialize, Serialize};

use crate::trio::{Lanes, all, lanes};
use crate::{Point, Trio};

/// The width and height of a terrain's image, in pixels. The field is two images wide.
pub const SIDE: usize = 60;
pub const PIXELS: usize = SIDE * SIDE;
pub const SLOWEST: f32 = 0.2;
pub const FASTEST: f32 = 3.5;

/// A pixel's red and blue. Its green and alpha have no effect.
pub type Pixel = [u8; 2];

/// The ground, which is the same in both frames. Clones share it. In JSON it is its pixels, in base64.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub struct Terrain(Arc<Ground>);

#[derive(Debug, PartialEq)]
struct Ground {
    /// The left half of the field, row by row.
    pixels: [Pixel; PIXELS],
    /// The whole field, by row and column.
    speeds: [[f32; 2 * SIDE]; SIDE],
}

impl Terrain {
    pub(crate) fn new(pixels: [Pixel; PIXELS]) -> Self {
        let mut speeds = [[0.0; 2 * SIDE]; SIDE];
        for (row, pixels) in pixels.chunks_exact(SIDE).enumerate() {
            for (column, &[red, blue]) in pixels.iter().enumerate() {
                let speed = (-0.01 * f32::from(blue) + 0.02 * f32::from(red)).clamp(SLOWEST, FASTEST);
                speeds[row][column] = speed;
                speeds[SIDE - 1 - row][2 * SIDE - 1 - column] = speed;
            }
        }
        Self(Arc::new(Ground { pixels, speeds }))
    }

    /// How far a sprite at this point walks in a tick. Off the field, the nearest cell counts.
    pub fn speed(&self, at: Point) -> f32 {
        self.speeds_under(Trio::from(at).on_field()).as_array()[0]
    }

    /// The speed at each of three points that are on the field.
    #[inline]
    pub(crate) fn speeds_under(&self, at: Trio) -> Lanes {
        let cells = at * all(0.1);
        let cells = (cells.y.fast_trunc_int() * (2 * SIDE as i32) + cells.x.fast_trunc_int()).to_array();
        let speed = |sprite: usize| self.0.speeds.as_flattened()[cells[sprite] as usize];
        lanes([speed(0), speed(1), speed(2)])
    }

    /// The speed in each cell of 10 by 10 units, by row and column.
    pub fn speeds(&self) -> &[[f32; 2 * SIDE]; SIDE] {
        &self.0.speeds
    }

    pub(crate) fn pixels(&self) -> &[Pixel; PIXELS] {
        &self.0.pixels
    }
}

impl From<Terrain> for String {
    fn from(terrain: Terrain) -> Self {
        BASE64_STANDARD.encode(terrain.pixels().as_flattened())
    }
}

impl TryFrom<String> for Terrain {
    type Error = &'static str;

    fn try_from(text: String) -> Result<Self, Self::Error> {
        let mut pixels = [[0; 2]; PIXELS];
        match BASE64_STANDARD.decode_slice(text, pixels.as_flattened_mut()) {
            Ok(bytes) if bytes == size_of_val(&pixels) => Ok(Self::new(pixels)),
            _ => Err("a terrain is the red and blue of 3,600 pixels, in base64"),
        }
    }
}
