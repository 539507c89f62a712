//! The three species, their moves, and the damage that they do.

use std::borrow::Cow;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::Action;

const POWERS: [u32; 4] = [88, 84, 180, 0];
const STRUGGLE: Move = Move { name: Cow::Borrowed("Struggle"), element: Type::None, power: 50 };

/// Every team, in order of index.
pub static SPECIES: [Species; 3] = [
    species("Bulbasaur", Type::Grass, Type::Fire, [128, 79, 79, 75], ["Tackle", "Vinewhip", "Razorleaf"]),
    species("Charmander", Type::Fire, Type::Water, [123, 82, 73, 94], ["Scratch", "Ember", "Flamethrower"]),
    species("Squirtle", Type::Water, Type::Grass, [127, 78, 95, 73], ["Tackle", "Bubble", "Watergun"]),
];

/// The type of a Pokémon or a move.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Type {
    None,
    Grass,
    Fire,
    Water,
}

/// What never changes about a Pokémon.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Species {
    /// Its name.
    pub name: Cow<'static, str>,
    /// Its type.
    #[serde(rename = "type")]
    pub element: Type,
    /// Moves of this type do it double damage.
    pub weak_to: Type,
    /// Its hit points at the start.
    pub hp: u32,
    /// Its Attack.
    pub attack: u32,
    /// Its Defense.
    pub defense: u32,
    /// The faster Pokémon attacks first.
    pub speed: u32,
    /// The moves of the actions move-1 to move-4.
    pub moves: [Move; 4],
    /// What it may use once no attack has a use left.
    pub struggle: Move,
}

/// What never changes about a move.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Move {
    /// Its name.
    pub name: Cow<'static, str>,
    /// Its type.
    #[serde(rename = "type")]
    pub element: Type,
    /// Its power; 0 for Defend.
    pub power: u32,
}

const fn species(
    name: &'static str,
    element: Type,
    weak_to: Type,
    [hp, attack, defense, speed]: [u32; 4],
    [plain, typed, ultimate]: [&'static str; 3],
) -> Species {
    let moves = [
        Move { name: Cow::Borrowed(plain), element: Type::None, power: POWERS[0] },
        Move { name: Cow::Borrowed(typed), element, power: POWERS[1] },
        Move { name: Cow::Borrowed(ultimate), element, power: POWERS[2] },
        Move { name: Cow::Borrowed("Defend"), element: Type::None, power: POWERS[3] },
    ];
    Species {
        name: Cow::Borrowed(name),
        element,
        weak_to,
        hp,
        attack,
        defense,
        speed,
        moves,
        struggle: STRUGGLE,
    }
}

impl Species {
    /// The move with which this action attacks, if it is an attack.
    pub(crate) fn attack_of(&self, action: Action) -> Option<&Move> {
        match action {
            Action::Move(index) if action != Action::DEFEND => Some(&self.moves[index]),
            Action::Struggle => Some(&self.struggle),
            _ => None,
        }
    }

    /// The games' formula at level 50, with no resistance, bonus or chance.
    pub(crate) fn damage(&self, attack: &Move, target: &Species, defended: bool) -> u32 {
        let defense = target.defense * if defended { 2 } else { 1 };
        let plain = 22 * attack.power * self.attack / defense / 50 + 2;
        plain * if attack.element == target.weak_to { 2 } else { 1 }
    }
}
