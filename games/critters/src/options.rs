//! What can be set for a match, and the size of world that follows.

use serde::{Deserialize, Serialize};
use tiltyard_core::{BadInput, Kind, Occasion, Setting, Settings, bad_input, text::count};

pub const ROUNDS: u32 = 1000;
pub const POPULATION: u32 = 25;
const MOST_SIDE: u32 = 1000;
/// The most critters times rounds, which bounds a match's time and its replay.
const MOST_MOVES: u64 = 10_000_000;
/// A world is ten of these steps across unless it has to grow, which it does a step at a time.
const MATCH_STEP: [u32; 2] = [6, 5];
const DUEL_STEP: [u32; 2] = [5, 4];

/// Three cells are the fewest that give a critter eight different neighbours.
const SIDE: Kind = Kind::Integer(3, MOST_SIDE as i64);

pub const SETTINGS: &[Setting] = &[
    Setting { name: "width", kind: SIDE, help: "columns (60, or 50 in a tournament; more if crowded)" },
    Setting { name: "height", kind: SIDE, help: "rows (50, or 40 in a tournament; more if crowded)" },
    Setting { name: "rounds", kind: Kind::Integer(1, 100_000), help: "how long the match lasts (1000)" },
    Setting { name: "population", kind: Kind::Integer(1, 1000), help: "critters of each species (25)" },
];

/// The options of a match, as its replay stores them.
#[derive(Clone, Copy, Debug, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    #[serde(skip_serializing_if = "Option::is_none")]
    width: Option<u32>,
    #[serde(skip_serializing_if = "Option::is_none")]
    height: Option<u32>,
    pub(crate) rounds: u32,
    pub(crate) population: u32,
    /// Whether a side that is not given starts from a tournament's smaller world.
    duel: bool,
}

impl Default for Options {
    fn default() -> Self {
        Self { width: None, height: None, rounds: ROUNDS, population: POPULATION, duel: false }
    }
}

impl Options {
    pub(crate) fn from_settings(settings: &Settings, occasion: Occasion) -> Self {
        let given = |name| settings.integer(name).map(|number| number as u32);
        Self {
            width: given("width"),
            height: given("height"),
            rounds: given("rounds").unwrap_or(ROUNDS),
            population: given("population").unwrap_or(POPULATION),
            duel: occasion == Occasion::Tournament,
        }
    }

    /// The width and height of the world for this many species, or why they cannot play.
    pub(crate) fn size(&self, species: usize) -> Result<[u32; 2], BadInput> {
        self.check_ranges()?;
        let critters = species * self.population as usize;
        let crowd = || {
            format!("{} ({species} species of {})", count(critters, "critter", "critters"), self.population)
        };
        if critters as u64 * u64::from(self.rounds) > MOST_MOVES {
            return Err(bad_input!(
                "{} for {} could take over {}: lower rounds or population",
                crowd(),
                count(self.rounds as usize, "round", "rounds"),
                count(MOST_MOVES as usize, "move", "moves"),
            ));
        }
        let [across, down] = if self.duel { DUEL_STEP } else { MATCH_STEP };
        let side = |given: Option<u32>, grown: u32| given.unwrap_or(grown.min(MOST_SIDE));
        let after = |steps| [side(self.width, across * steps), side(self.height, down * steps)];
        let is_roomy = |&[width, height]: &[u32; 2]| (width * height) as usize >= 4 * critters;
        let [width, height] = (10..MOST_SIDE).map(after).find(is_roomy).unwrap_or(after(MOST_SIDE));
        if critters > (width * height) as usize {
            return Err(bad_input!(
                "{} do not fit in {width} x {height} cells: raise width or height, or lower population",
                crowd()
            ));
        }
        Ok([width, height])
    }

    /// Options from a replay have not been through [`Settings`], so they go through it here.
    fn check_ranges(&self) -> Result<(), BadInput> {
        let values = [self.width, self.height, Some(self.rounds), Some(self.population)];
        let typed = |(setting, value): (&Setting, Option<u32>)| Some(format!("{}={}", setting.name, value?));
        let texts: Vec<String> = SETTINGS.iter().zip(values).filter_map(typed).collect();
        Settings::parse("critters", SETTINGS, &texts).map(drop)
    }
}
