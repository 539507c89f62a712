//! A player's choice, and its spelling.

use std::borrow::Cow;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::{Deserialize, Serialize};
use tiltyard_core::{BadInput, text::unknown};

/// What a player does in one turn.
#[derive(Clone, Copy, Debug, PartialEq, Eq, PartialOrd, Ord, Serialize, Deserialize)]
#[serde(into = "String", try_from = "String")]
pub enum Action {
    /// Starts the battle with the Pokémon of this index.
    Pick(usize),
    /// Uses the move of this index, so that `Move(0)` is spelt `move-1`.
    Move(usize),
    /// Attacks when no attack has a use left.
    Struggle,
    /// Changes to the Pokémon of this index.
    Change(usize),
}

impl Action {
    /// The move that doubles Defense for a round.
    pub const DEFEND: Self = Self::Move(3);

    pub(crate) const ATTACKS: [Self; 4] = [Self::Move(0), Self::Move(1), Self::Move(2), Self::Struggle];

    /// Every action, in the order in which legal ones are listed.
    pub(crate) const ALL: [Self; 11] = [
        Self::Pick(0),
        Self::Pick(1),
        Self::Pick(2),
        Self::Move(0),
        Self::Move(1),
        Self::Move(2),
        Self::Struggle,
        Self::DEFEND,
        Self::Change(0),
        Self::Change(1),
        Self::Change(2),
    ];
}

impl From<Action> for String {
    fn from(action: Action) -> Self {
        match action {
            Action::Pick(index) => format!("pick-{index}"),
            Action::Move(index) => format!("move-{}", index + 1),
            Action::Struggle => "struggle".to_owned(),
            Action::Change(index) => format!("change-{index}"),
        }
    }
}

impl TryFrom<String> for Action {
    type Error = BadInput;

    fn try_from(text: String) -> Result<Self, BadInput> {
        let found = Self::ALL.into_iter().find(|&action| String::from(action) == text);
        found.ok_or_else(|| {
            unknown("there is no action", &text, Self::ALL.map(String::from).iter().map(String::as_str))
        })
    }
}

impl JsonSchema for Action {
    fn schema_name() -> Cow<'static, str> {
        "Action".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": "Pick a first Pokémon by index, use a move (move-4 is Defend), or change by index.",
            "type": "string",
            "enum": Self::ALL,
        })
    }
}
