//! A team's three points side by side, so that one instruction works on them all.
//!
//! Each lane rounds exactly as a lone `f32` does. The fourth lane repeats the third.

use std::array;
use std::ops::{Add, Mul, Sub};

use serde::Serialize;
use wide::f32x4;

use crate::field::CORNER;
use crate::{Point, TEAM};

/// A number for each sprite, or a comparison's yes or no for each.
pub type Lanes = f32x4;

const YES: f32 = f32::from_bits(u32::MAX);
pub const EVERYONE: Lanes = all(YES);

#[inline]
pub const fn all(number: f32) -> Lanes {
    Lanes::splat(number)
}

#[inline]
pub const fn lanes(numbers: [f32; TEAM]) -> Lanes {
    Lanes::new([numbers[0], numbers[1], numbers[2], numbers[2]])
}

/// Yes for this sprite, and no for its teammates.
#[inline]
pub fn only(sprite: usize) -> Lanes {
    static MASKS: [Lanes; TEAM] = [lanes([YES, 0.0, 0.0]), lanes([0.0, YES, 0.0]), lanes([0.0, 0.0, YES])];
    MASKS[sprite]
}

/// The sprites for which the answer is yes, in order.
#[inline]
pub fn chosen(answers: Lanes) -> impl Iterator<Item = usize> {
    (0..TEAM).filter(move |sprite| answers.to_bitmask() >> sprite & 1 == 1)
}

/// A point for each sprite of a team. In JSON it is a list of three `[x, y]`.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(into = "[Point; TEAM]")]
pub struct Trio {
    pub(crate) x: Lanes,
    pub(crate) y: Lanes,
}

impl Trio {
    /// The point of sprite 0, 1 or 2.
    #[inline]
    pub fn get(&self, sprite: usize) -> Point {
        Point::new(self.x.as_array()[sprite], self.y.as_array()[sprite])
    }

    /// These points, but the others where `chosen` says yes.
    #[inline]
    pub(crate) fn except(self, chosen: Lanes, others: impl Into<Self>) -> Self {
        let others = others.into();
        Self { x: chosen.select(others.x, self.x), y: chosen.select(others.y, self.y) }
    }

    #[inline]
    pub(crate) fn flipped(self) -> Self {
        Self::from(CORNER) - self
    }

    #[inline]
    pub(crate) fn squared_distances(self, others: impl Into<Self>) -> Lanes {
        let way = self - others.into();
        way.x * way.x + way.y * way.y
    }

    /// The nearest points on the field.
    #[inline]
    pub(crate) fn on_field(self) -> Self {
        let limit = |lanes: Lanes, most| lanes.fast_max(all(0.0)).fast_min(all(most));
        Self { x: limit(self.x, CORNER.x), y: limit(self.y, CORNER.y) }
    }

    #[inline]
    pub(crate) fn is_finite(self) -> bool {
        (self.x.is_finite() & self.y.is_finite()).all()
    }
}

impl Add for Trio {
    type Output = Self;

    #[inline]
    fn add(self, others: Self) -> Self {
        Self { x: self.x + others.x, y: self.y + others.y }
    }
}

impl Sub for Trio {
    type Output = Self;

    #[inline]
    fn sub(self, others: Self) -> Self {
        Self { x: self.x - others.x, y: self.y - others.y }
    }
}

impl Mul<Lanes> for Trio {
    type Output = Self;

    #[inline]
    fn mul(self, factors: Lanes) -> Self {
        Self { x: self.x * factors, y: self.y * factors }
    }
}

impl From<Point> for Trio {
    #[inline]
    fn from(point: Point) -> Self {
        Self { x: all(point.x), y: all(point.y) }
    }
}

impl From<[Point; TEAM]> for Trio {
    #[inline]
    fn from(points: [Point; TEAM]) -> Self {
        Self { x: lanes(points.map(|point| point.x)), y: lanes(points.map(|point| point.y)) }
    }
}

impl From<Trio> for [Point; TEAM] {
    #[inline]
    fn from(trio: Trio) -> Self {
        array::from_fn(|sprite| trio.get(sprite))
    }
}
