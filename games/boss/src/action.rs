//! What a bot answers.

use schemars::JsonSchema;
use serde::{Deserialize, Deserializer, Serialize, de::Error};

/// What a ship does in one act. A key that is left out means no step, or no shot.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields, expecting = r#"an object such as {"dx":-2,"fire":true}"#)]
pub struct Action {
    /// The step in pixels: negative is left. One that is too long is cut to the ship's `max_step`.
    #[serde(deserialize_with = "whole_number")]
    pub dx: i32,
    /// Whether to fire. Nothing happens unless the ship's `cooldown` is 0.
    #[serde(deserialize_with = "truth")]
    pub fire: bool,
}

/// Takes `2.0` as well as `2`, since division gives that in Python, and a number of any size.
fn whole_number<'de, D: Deserializer<'de>>(deserializer: D) -> Result<i32, D::Error> {
    match serde_json::Value::deserialize(deserializer)?.as_f64() {
        Some(number) if number.fract() == 0.0 => Ok(number as i32),
        _ => Err(D::Error::custom("dx must be a whole number of pixels")),
    }
}

fn truth<'de, D: Deserializer<'de>>(deserializer: D) -> Result<bool, D::Error> {
    bool::deserialize(deserializer).map_err(|_| D::Error::custom("fire must be true or false"))
}
