//! What a sprite means to do. Forks play both sides by plans.

use crate::{Point, TEAM};

/// A plan for each sprite of a side.
pub type Plans = [Plan; TEAM];

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Plan {
    pub role: Role,
    /// While it lasts, it overrides the role, and dodging too.
    pub detour: Option<Detour>,
    pub aim: Aim,
}

/// Where a sprite goes. In any role it dodges, and shells the flag when it can.
#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Role {
    /// To a post in reach of the other flag.
    Raid,
    /// After the nearest foe.
    Hunt,
    /// Home, and after foes that come there.
    Guard,
    /// Nowhere, to gain energy.
    Rest,
    /// Straight to this point.
    Walk(Point),
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Detour {
    pub to: Point,
    /// The step at which it ends.
    pub until: u32,
}

#[derive(Clone, Copy, Debug, PartialEq)]
pub enum Aim {
    /// At a foe that cannot get away, or else at the flag.
    Usual,
    /// No throw.
    Hold,
    /// This far from where a foe stands: where it may dodge to, or so as to drive it.
    Beside { foe: usize, offset: Point },
}

impl Role {
    /// Those that a sprite may keep for long.
    pub const LASTING: [Self; 4] = [Self::Raid, Self::Hunt, Self::Guard, Self::Rest];
}

impl From<Role> for Plan {
    fn from(role: Role) -> Self {
        Self { role, detour: None, aim: Aim::Usual }
    }
}
