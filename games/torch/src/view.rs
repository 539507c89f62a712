//! What bots and spectators are shown.

pub(crate) mod show;

use std::array;

use arrayvec::ArrayVec;
use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tiltyard_core::Seat;

use crate::bomb::{Bomb, MOST_FLYING};
use crate::team::Row;
use crate::trio::Lanes;
use crate::{GOAL, HOME, Point, State, TEAM, Terrain, Trio};

/// The field, which is the same for both sides: each sees itself start on the left.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
#[serde(into = "Briefing", from = "Briefing")]
pub struct Setup {
    /// The ground.
    pub terrain: Terrain,
}

/// A [`Setup`] in JSON. It is spelt out only when it is sent, which keeps forks cheap.
#[derive(Serialize, Deserialize, JsonSchema)]
#[schemars(inline)]
struct Briefing {
    /// Your flag: `[x, y]`.
    home: [f32; 2],
    /// The flag to destroy: `[x, y]`.
    goal: [f32; 2],
    /// How far a sprite at (x, y) walks in a tick: `speeds[int(y / 10)][int(x / 10)]`, in 60 rows of 120.
    speeds: Vec<Vec<f32>>,
    /// The image from which the speeds follow: each pixel's red and blue byte, row by row, in base64.
    #[schemars(with = "String")]
    pixels: Terrain,
}

impl From<Setup> for Briefing {
    fn from(Setup { terrain }: Setup) -> Self {
        let speeds = terrain.speeds().iter().map(Vec::from).collect();
        Self { home: HOME.into(), goal: GOAL.into(), speeds, pixels: terrain }
    }
}

impl From<Briefing> for Setup {
    fn from(briefing: Briefing) -> Self {
        Self { terrain: briefing.pixels }
    }
}

/// What you see, in your own frame: you start on the left, x runs to 1200, and y down to 600.
#[derive(Clone, Debug, PartialEq, Serialize, JsonSchema)]
pub struct View {
    /// The steps that have gone before, including any for which you were skipped.
    pub step: u32,
    /// Your sprites, each `[x, y, energy]`. A sprite with energy below 0 is broken.
    #[schemars(with = "[[f32; 3]; TEAM]")]
    pub own: Squad,
    /// Where each of your sprites is bound: `[x, y]`.
    #[schemars(with = "[[f32; 2]; TEAM]")]
    pub destinations: Trio,
    /// The other side's sprites, each `[x, y, energy]`.
    #[schemars(with = "[[f32; 3]; TEAM]")]
    pub foe: Squad,
    /// Where each bomb in the air will land, whoever threw it: `[x, y]`.
    #[schemars(with = "Vec<[f32; 2]>")]
    pub targets: ArrayVec<Point, MOST_FLYING>,
    /// The energy of your flag, then of the other side's. A flag falls below 0.
    pub flags: [f32; 2],
}

impl View {
    #[inline]
    pub(crate) fn new(state: &State, seat: Seat) -> Self {
        let (own, foe) = (&state.teams[seat], &state.teams[1 - seat]);
        let mut view = Self {
            step: state.step,
            own: Squad { at: own.at, energy: own.energy },
            destinations: own.destinations,
            foe: Squad { at: foe.at.flipped(), energy: foe.energy },
            targets: ArrayVec::new(),
            flags: [state.flags[seat], state.flags[1 - seat]],
        };
        // Only a snapshot that was tampered with leads to more.
        view.targets.extend(state.flying.iter().take(MOST_FLYING).map(|bomb| bomb.target.flipped_for(seat)));
        view
    }
}

/// A team as anyone can see it.
#[derive(Clone, Copy, Debug, PartialEq, Serialize)]
#[serde(into = "[[f32; 3]; TEAM]")]
pub struct Squad {
    pub(crate) at: Trio,
    pub(crate) energy: Lanes,
}

impl Squad {
    /// Sprite 0, 1 or 2.
    #[inline]
    pub fn get(&self, sprite: usize) -> Sighting {
        Sighting { at: self.at.get(sprite), energy: self.energy.as_array()[sprite] }
    }
}

impl From<Squad> for [[f32; 3]; TEAM] {
    fn from(squad: Squad) -> Self {
        array::from_fn(|sprite| squad.get(sprite)).map(|Sighting { at, energy }| [at.x, at.y, energy])
    }
}

/// One sprite of a [`Squad`].
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Sighting {
    /// Where it is, in the frame of the side that sees it.
    pub at: Point,
    /// At most 1, and below 0 while it is broken.
    pub energy: f32,
}

/// The field between two steps.
#[derive(Clone, Debug, PartialEq, Serialize)]
pub struct Frame {
    step: u32,
    /// Blue's, then red's.
    sprites: Vec<Row>,
    flags: [f32; 2],
    bombs: Vec<Bomb>,
    /// Each `[x, y, flown]`, in blue's frame.
    blasts: Vec<[f32; 3]>,
    /// How far each blast's bomb had flown when it landed.
    #[serde(skip)]
    blast_lengths: Vec<f32>,
}

impl Frame {
    pub(crate) fn new(state: &State) -> Self {
        Self {
            step: state.step,
            sprites: state.teams.map(<[Row; TEAM]>::from).concat(),
            flags: state.flags,
            bombs: state.flying.clone(),
            blasts: state.blasts.iter().map(|bomb| [bomb.target.x, bomb.target.y, bomb.flown]).collect(),
            blast_lengths: state.blasts.iter().map(|bomb| bomb.length).collect(),
        }
    }
}
