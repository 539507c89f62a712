//! A critter's answer: a word, and perhaps a new look.

use std::borrow::Cow;
use std::fmt;
use std::num::NonZeroU64;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{self, MapAccess, value::MapAccessDeserializer};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use tiltyard_core::text::unknown;

use crate::look::{Color, Glyph};
use crate::view::Call;

/// The spelling of each of [`Verb::ALL`].
static WORDS: [&str; 9] = ["north", "south", "east", "west", "center", "roar", "pounce", "scratch", "show"];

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
    /// In order of [`code`](Self::code).
    const ALL: [Self; 9] = [
        Self::Move(Direction::North),
        Self::Move(Direction::South),
        Self::Move(Direction::East),
        Self::Move(Direction::West),
        Self::Move(Direction::Center),
        Self::Fight(Attack::Roar),
        Self::Fight(Attack::Pounce),
        Self::Fight(Attack::Scratch),
        Self::Show,
    ];

    #[inline]
    const fn code(self) -> u8 {
        match self {
            Self::Move(direction) => direction as u8,
            Self::Fight(attack) => 5 + attack as u8,
            Self::Show => 8,
        }
    }

    pub(crate) fn word(self) -> &'static str {
        WORDS[usize::from(self.code())]
    }

    fn parse<E: de::Error>(word: &str) -> Result<Self, E> {
        let found = WORDS.iter().position(|&known| known == word).map(|code| Self::ALL[code]);
        found.ok_or_else(|| E::custom(unknown("a critter cannot", word, WORDS)))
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

/// An answer to a call.
///
/// It is packed into two words, which travel in registers: as separate bytes it was slow to copy.
#[derive(Clone, Copy, Debug)]
pub struct Action {
    /// The verb's code, whether there is a colour, the colour, and a byte that is never zero.
    head: NonZeroU64,
    pub(crate) char: Option<Glyph>,
}

impl Action {
    #[inline]
    pub(crate) fn new(verb: Verb, char: Option<Glyph>, color: Option<Color>) -> Self {
        let [red, green, blue] = color.unwrap_or_default();
        let bytes = [verb.code(), color.is_some().into(), red, green, blue, 0, 0, 1];
        Self { head: NonZeroU64::new(u64::from_le_bytes(bytes)).expect("its last byte is 1"), char }
    }

    /// What the critter does.
    #[inline]
    pub fn verb(self) -> Verb {
        (const { &Verb::ALL })[usize::from(self.head.get() as u8)]
    }

    #[inline]
    pub(crate) fn color(self) -> Option<Color> {
        let [_, has_color, red, green, blue, ..] = self.head.get().to_le_bytes();
        (has_color == 1).then_some([red, green, blue])
    }

    /// The bare words that answer a call.
    #[inline]
    pub(crate) fn listed(call: Call, out: &mut Vec<Self>) {
        let bare = |&verb: &Verb| Self::new(verb, None, None);
        match call {
            Call::Move => out.extend(Verb::ALL[..5].iter().map(bare)),
            Call::Fight => out.extend(Verb::ALL[5..8].iter().map(bare)),
            Call::Look | Call::Result => out.push(bare(&Verb::Show)),
        }
    }
}

/// Looks are ignored, so that a listed word is legal whatever look comes with it.
impl PartialEq for Action {
    fn eq(&self, other: &Self) -> bool {
        self.verb() == other.verb()
    }
}

/// An answer in JSON, unless it is a bare word.
#[derive(Default, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
struct Object {
    #[serde(rename = "do")]
    verb: Verb,
    #[serde(skip_serializing_if = "Option::is_none")]
    char: Option<Glyph>,
    #[serde(skip_serializing_if = "Option::is_none", alias = "colour", deserialize_with = "color")]
    color: Option<Color>,
}

fn color<'de, D: Deserializer<'de>>(deserializer: D) -> Result<Option<Color>, D::Error> {
    Option::deserialize(deserializer)
        .map_err(|_| de::Error::custom("color must be three whole numbers from 0 to 255"))
}

impl Serialize for Action {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        match (self.char, self.color()) {
            (None, None) => self.verb().serialize(serializer),
            (char, color) => Object { verb: self.verb(), char, color }.serialize(serializer),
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
        Ok(Action::new(Verb::parse(word)?, None, None))
    }

    fn visit_map<A: MapAccess<'de>>(self, map: A) -> Result<Action, A::Error> {
        let Object { verb, char, color } = Object::deserialize(MapAccessDeserializer::new(map))?;
        Ok(Action::new(verb, char, color))
    }
}

impl JsonSchema for Action {
    fn schema_name() -> Cow<'static, str> {
        "Action".into()
    }

    fn json_schema(generator: &mut SchemaGenerator) -> Schema {
        let word = json_schema!({"type": "string", "enum": WORDS});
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
