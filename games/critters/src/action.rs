//! A critter's answer: a word, and perhaps a new look.

use std::borrow::Cow;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{self, MapAccess, value::MapAccessDeserializer};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use tiltyard_core::text::unknown;

use crate::look::{Color, Glyph};

/// Where a critter can move.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Direction {
    /// To y - 1.
    North,
    /// To y + 1.
    South,
    /// To x + 1.
    East,
    /// To x - 1.
    West,
    /// Nowhere.
    Center,
}

/// How a critter can fight.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Attack {
    /// Beats scratch.
    Roar,
    /// Beats roar.
    Pounce,
    /// Beats pounce.
    Scratch,
}

impl Attack {
    pub(crate) const ALL: [Self; 3] = [Self::Roar, Self::Pounce, Self::Scratch];

    /// The attack that beats this one.
    pub(crate) fn counter(self) -> Self {
        Self::ALL[(self as usize + 1) % 3]
    }
}

/// What an answer does, apart from changing the critter's look.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq)]
pub enum Verb {
    /// Answers the call `move`.
    Move(Direction),
    /// Answers the call `fight`.
    Fight(Attack),
    /// Answers the call `look`.
    #[default]
    Show,
}

impl Verb {
    pub(crate) const MOVES: [Self; 5] = [
        Self::Move(Direction::North),
        Self::Move(Direction::South),
        Self::Move(Direction::East),
        Self::Move(Direction::West),
        Self::Move(Direction::Center),
    ];

    fn all() -> impl Iterator<Item = Self> {
        Self::MOVES.into_iter().chain(Attack::ALL.map(Self::Fight)).chain([Self::Show])
    }

    pub(crate) fn word(self) -> &'static str {
        match self {
            Self::Move(direction) => ["north", "south", "east", "west", "center"][direction as usize],
            Self::Fight(attack) => ["roar", "pounce", "scratch"][attack as usize],
            Self::Show => "show",
        }
    }

    fn parse<E: de::Error>(word: &str) -> Result<Self, E> {
        let found = Self::all().find(|verb| verb.word() == word);
        found.ok_or_else(|| E::custom(unknown("a critter cannot", word, Self::all().map(Self::word))))
    }
}

impl Serialize for Verb {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.word())
    }
}

impl<'de> Deserialize<'de> for Verb {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        Self::parse(&String::deserialize(deserializer)?)
    }
}

/// An answer to a call. The derived form is the object; a bare word stands for one without a look.
#[derive(Clone, Copy, Debug, Default, Serialize, Deserialize)]
#[serde(remote = "Self", default, deny_unknown_fields)]
pub struct Action {
    /// What the critter does.
    #[serde(rename = "do")]
    pub verb: Verb,
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) char: Option<Glyph>,
    #[serde(skip_serializing_if = "Option::is_none", alias = "colour")]
    pub(crate) color: Option<Color>,
}

/// Looks are ignored, so that a listed word is legal whatever look comes with it.
impl PartialEq for Action {
    fn eq(&self, other: &Self) -> bool {
        self.verb == other.verb
    }
}

impl From<Verb> for Action {
    #[inline]
    fn from(verb: Verb) -> Self {
        Self { verb, char: None, color: None }
    }
}

impl Serialize for Action {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match self {
            Self { verb, char: None, color: None } => verb.serialize(serializer),
            _ => Self::serialize(self, serializer),
        }
    }
}

impl<'de> Deserialize<'de> for Action {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_any(WordOrObject)
    }
}

struct WordOrObject;

impl<'de> de::Visitor<'de> for WordOrObject {
    type Value = Action;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(r#"a word such as "north", or an object with "do", "char" and "color""#)
    }

    fn visit_str<E: de::Error>(self, word: &str) -> Result<Action, E> {
        Verb::parse(word).map(Action::from)
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Action, A::Error> {
        Action::deserialize(MapAccessDeserializer::new(map))
    }
}

impl JsonSchema for Action {
    fn schema_name() -> Cow<'static, str> {
        "Action".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let word = json_schema!({"type": "string", "enum": Verb::all().collect::<Vec<_>>()});
        json_schema!({
            "description": "One of the legal words, alone or as `do` beside the critter's new `char` or `color`.",
            "oneOf": [word, {
                "type": "object",
                "properties": {
                    "do": word,
                    "char": generator.subschema_for::<Option<String>>(),
                    "color": generator.subschema_for::<Option<Color>>(),
                },
                "additionalProperties": false,
            }],
        })
    }
}
