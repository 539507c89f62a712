//! What bots are shown.

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};

use crate::Attack;
use crate::look::{Color, Glyph};

/// The facts that hold for the whole match.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Setup {
    /// The number of columns. The world wraps round both ways.
    pub width: u32,
    /// The number of rows.
    pub height: u32,
    /// How long the match lasts.
    pub rounds: u32,
    /// How many critters each species starts with.
    pub population: u32,
    /// The name of each species, by seat. Two may have the same name.
    pub species: Vec<String>,
}

/// One call to one of your critters.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct View {
    /// What is wanted.
    pub(crate) call: Call,
    /// The round, from 1.
    pub(crate) round: u32,
    /// Which of your critters this is: a number below the population, which it keeps for life.
    pub(crate) critter: u32,
    #[serde(flatten)]
    pub(crate) place: Place,
    /// The other critter, in `fight` and `result`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) opponent: Option<Opponent>,
    /// Whether your critter won, in `result`. If not, it is dead.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) won: Option<bool>,
}

/// What a critter is asked or told.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Call {
    /// Answer with a direction.
    Move,
    /// The critter is about to be attacked: answer "show", with any change to its look.
    Look,
    /// Answer with an attack.
    Fight,
    /// A fight is over. This is told, and takes no answer.
    Result,
}

/// Where a critter stands.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Place {
    /// Its column; east is x + 1.
    pub x: u32,
    /// Its row; south is y + 1.
    pub y: u32,
    /// The critters in the eight cells round it, by direction: "north", "northeast" and so on. Empty cells are left out.
    #[schemars(with = "BTreeMap<String, Neighbor>")]
    pub neighbors: Neighbors,
}

/// The cells round a critter, clockwise from the north.
#[derive(Clone, Debug, Default)]
pub struct Neighbors(pub [Option<Neighbor>; 8]);

impl Serialize for Neighbors {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let names = ["north", "northeast", "east", "southeast", "south", "southwest", "west", "northwest"];
        serializer.collect_map(names.iter().zip(&self.0).filter(|(_, cell)| cell.is_some()))
    }
}

/// A critter as others see it.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
pub struct Neighbor {
    /// Its true species: an index into the setup's `species`. Your own is your seat.
    pub species: u8,
    /// The character that it last showed.
    #[schemars(with = "String")]
    pub char: Glyph,
}

/// The other critter in a fight.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct Opponent {
    #[serde(flatten)]
    pub seen: Neighbor,
    /// The colour that it shows: red, green and blue.
    pub color: Color,
    #[serde(flatten)]
    pub place: Place,
    /// Its attack, in `result`.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub attack: Option<Attack>,
}
