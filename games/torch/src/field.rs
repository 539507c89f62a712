//! Points on the field, and the two frames in which they are given.

use std::ops::{Add, Mul, Sub};

use serde::{Deserialize, Serialize};
use tiltyard_core::Seat;

use crate::BLUE;

/// A sprite this near its destination has arrived.
pub const EPSILON: f32 = 0.0001;
/// The corner opposite (0, 0).
pub const CORNER: Point = Point::new(1200.0 - EPSILON, 600.0 - EPSILON);
/// A side's own flag, in its own frame.
pub const HOME: Point = Point::new(100.0, 450.0);
/// The other side's flag.
pub const GOAL: Point = HOME.flipped();

/// A place, or the way from one to another. In JSON it is `[x, y]`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(from = "[f32; 2]", into = "[f32; 2]")]
pub struct Point {
    /// Grows to the right.
    pub x: f32,
    /// Grows downward.
    pub y: f32,
}

impl Point {
    /// The point with these coordinates.
    #[inline]
    pub const fn new(x: f32, y: f32) -> Self {
        Self { x, y }
    }

    /// The same place in the other side's frame. It rounds, so flipping twice may move a point.
    #[inline]
    pub const fn flipped(self) -> Self {
        Self::new(CORNER.x - self.x, CORNER.y - self.y)
    }

    /// Converts from this seat's frame to blue's, or back.
    #[inline]
    pub(crate) fn flipped_for(self, seat: Seat) -> Self {
        if seat == BLUE { self } else { self.flipped() }
    }

    /// The square of the distance to another point.
    #[inline]
    pub fn squared_distance(self, other: Self) -> f32 {
        let way = self - other;
        way.x * way.x + way.y * way.y
    }

    #[inline]
    pub(crate) fn distance(self, other: Self) -> f32 {
        self.squared_distance(other).sqrt()
    }

    /// The way to another point, at a length of 1; or of 0, if it is the same point.
    #[inline]
    pub(crate) fn heading(self, to: Self) -> Self {
        (to - self) * (1.0 / self.distance(to).max(EPSILON))
    }

    #[inline]
    pub(crate) fn is_finite(self) -> bool {
        self.x.is_finite() && self.y.is_finite()
    }
}

impl Add for Point {
    type Output = Self;

    #[inline]
    fn add(self, other: Self) -> Self {
        Self::new(self.x + other.x, self.y + other.y)
    }
}

impl Sub for Point {
    type Output = Self;

    #[inline]
    fn sub(self, other: Self) -> Self {
        Self::new(self.x - other.x, self.y - other.y)
    }
}

impl Mul<f32> for Point {
    type Output = Self;

    #[inline]
    fn mul(self, factor: f32) -> Self {
        Self::new(self.x * factor, self.y * factor)
    }
}

impl From<[f32; 2]> for Point {
    fn from([x, y]: [f32; 2]) -> Self {
        Self { x, y }
    }
}

impl From<Point> for [f32; 2] {
    fn from(point: Point) -> Self {
        [point.x, point.y]
    }
}
