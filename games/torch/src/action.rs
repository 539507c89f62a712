//! What a side sends: a list of commands, of which a bad one spoils only itself.

use std::borrow::Cow;
use std::fmt;

use schemars::{JsonSchema, Schema, SchemaGenerator, json_schema};
use serde::de::{Error, SeqAccess, Visitor};
use serde::{Deserialize, Deserializer, Serialize, Serializer};
use serde_json::value::RawValue;
use smallvec::SmallVec;
use tiltyard_core::Illegal;
use tiltyard_core::text::shorten;

use crate::{Point, TEAM};

/// Nine are all that can be of use. With this many at every step, a replay is still small enough to read back.
const MOST_COMMANDS: usize = 100;
/// How many of an action's bad commands its fault describes.
const MOST_DESCRIBED: usize = 3;
const EXAMPLE: &str = r#"[["move",0,x,y],["throw",1,x,y]]"#;

/// What a command tells a sprite to do.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Verb {
    /// Walk to the point, from now on.
    Move,
    /// Throw a bomb at the point.
    Throw,
}

/// An order for a sprite that exists, with a finite point in its owner's frame.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Command {
    verb: Verb,
    sprite: u8,
    aim: Point,
}

impl Command {
    /// `None` if there is no such sprite, or the point is not finite.
    #[inline]
    pub fn new(verb: Verb, sprite: usize, aim: Point) -> Option<Self> {
        (sprite < TEAM && aim.is_finite()).then_some(Self { verb, sprite: sprite as u8, aim })
    }

    #[inline]
    pub(crate) fn verb(self) -> Verb {
        self.verb
    }

    #[inline]
    pub(crate) fn sprite(self) -> usize {
        self.sprite.into()
    }

    #[inline]
    pub(crate) fn aim(self) -> Point {
        self.aim
    }

    /// Reads a command's JSON, or says what is wrong with it.
    ///
    /// Numbers are read from their text. That rounds once, so every `f32` comes back as it was
    /// sent, and a number too big even for a double spoils no other command.
    fn read(json: &str) -> Result<Self, &'static str> {
        let [verb, sprite, x, y]: [&RawValue; 4] = serde_json::from_str(json).map_err(
            |_| r#"a command is a list of four, such as ["move",0,x,y], inside the action's list"#,
        )?;
        let verb = serde_json::from_str(verb.get()).map_err(|_| r#"it must begin with "move" or "throw""#)?;
        let sprite = (0..TEAM).find(|&number| sprite.get().parse() == Ok(number as f64));
        let sprite = sprite.ok_or("the sprite must be 0, 1 or 2")?;
        let [x, y] = [x, y].map(|number| number.get().parse().unwrap_or(f32::NAN));
        Self::new(verb, sprite, Point::new(x, y)).ok_or("x and y must be finite numbers, within 3.4e38 of 0")
    }
}

impl Serialize for Command {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        (self.verb, self.sprite, self.aim.x, self.aim.y).serialize(serializer)
    }
}

/// One side's commands for one step, in order.
#[derive(Clone, Debug, Default, PartialEq, Serialize)]
#[serde(transparent)]
pub struct Action {
    commands: SmallVec<[Command; 3]>,
    /// What was left out when this was read. It is boxed because a match keeps every action.
    #[serde(skip)]
    dropped: Option<Box<Dropped>>,
}

#[derive(Clone, Debug, Default, PartialEq)]
struct Dropped {
    count: usize,
    descriptions: Vec<String>,
}

impl Action {
    /// Adds a command at the end.
    #[inline]
    pub fn push(&mut self, command: Command) {
        self.commands.push(command);
    }

    /// The commands, in order.
    #[inline]
    pub fn commands(&self) -> &[Command] {
        &self.commands
    }

    /// Illegal if any command was dropped; the rest are salvaged.
    pub(crate) fn vet(mut self) -> Result<Self, Illegal<Self>> {
        let Some(dropped) = self.dropped.take() else { return Ok(self) };
        let mut why = dropped.descriptions.join("; ");
        if dropped.count > MOST_DESCRIBED {
            why += &format!("; and {} more", dropped.count - MOST_DESCRIBED);
        }
        Err(Illegal { why, salvaged: Some(self) })
    }

    fn leave_out(&mut self, place: usize, json: &str, why: &str) {
        let dropped = self.dropped.get_or_insert_default();
        dropped.count += 1;
        if dropped.count <= MOST_DESCRIBED {
            dropped.descriptions.push(format!("command {place}, {}, was dropped: {why}", shorten(json, 60)));
        }
    }
}

impl<'de> Deserialize<'de> for Action {
    fn deserialize<D: Deserializer<'de>>(deserializer: D) -> Result<Self, D::Error> {
        deserializer.deserialize_seq(ListReader)
    }
}

struct ListReader;

impl<'de> Visitor<'de> for ListReader {
    type Value = Action;

    fn expecting(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "a list of commands such as {EXAMPLE}, or [] for none")
    }

    fn visit_seq<A: SeqAccess<'de>>(self, mut list: A) -> Result<Action, A::Error> {
        let mut action = Action::default();
        for place in 1.. {
            let Some(json) = list.next_element::<Box<RawValue>>()? else { break };
            if place > MOST_COMMANDS {
                let remedy = "a sprite needs only one move and one throw a step";
                return Err(Error::custom(format!("it has over {MOST_COMMANDS} commands ({remedy})")));
            }
            match Command::read(json.get()) {
                Ok(command) => action.push(command),
                Err(why) => action.leave_out(place, json.get(), why),
            }
        }
        Ok(action)
    }
}

impl JsonSchema for Action {
    fn schema_name() -> Cow<'static, str> {
        "Action".into()
    }

    fn json_schema(_: &mut SchemaGenerator) -> Schema {
        json_schema!({
            "description": format!("Your commands for this step, in order: {EXAMPLE}, or [] for none."),
            "type": "array",
            "maxItems": MOST_COMMANDS,
            "items": {
                "type": "array",
                "prefixItems": [
                    { "description": "Walk to the point, or throw a bomb at it.", "enum": [Verb::Move, Verb::Throw] },
                    { "description": "Your sprite.", "type": "integer", "minimum": 0, "maximum": TEAM - 1 },
                    { "description": "The point's x, in your frame.", "type": "number" },
                    { "description": "The point's y.", "type": "number" },
                ],
                "minItems": 4,
                "maxItems": 4,
            },
        })
    }
}
