//! The champion's parameters. All the defaults but that of `nodes` come from `tiltyard tune`, by the
//! command in the game's README.

use tiltyard_core::{Kind, Setting, Settings};

/// Writes each parameter once: as a field, and as a setting whose help ends with its default.
macro_rules! params {
    ($($name:ident = $default:literal in $least:literal..=$most:literal, $help:literal;)*) => {
        pub const PARAMS: &[Setting] = &[$(Setting {
            name: stringify!($name),
            kind: Kind::Integer($least, $most),
            help: concat!($help, " (", $default, ")"),
        }),*];

        pub struct Params {
            $(#[doc = $help] pub $name: f32,)*
        }

        impl Params {
            pub fn new(settings: &Settings) -> Self {
                Self { $($name: settings.integer(stringify!($name)).unwrap_or($default) as f32,)* }
            }
        }
    };
}

params! {
    nodes = 48 in 1..=10_000, "the most forks that it plays for one decision";
    hit = 28 in 12..=60, "the worth of a hit on a flag, where a sprite's full energy is 100";
    life = 30 in 0..=150, "the worth of a sprite's being whole";
    haste = 6 in 2..=50, "the worth of 100 ticks of a sprite's travel";
    doubt = 12 in 0..=30, "what an unusual throw must gain on a fork";
    resolve = 11 in 0..=150, "what a change of roles must gain on a fork";
    horizon = 244 in 200..=900, "the ticks for which it tries roles";
    footing = 47 in 0..=200, "how much it cares to stand on fast ground: ticks of walking, at a speed of 1";
    spacing = 88 in 60..=240, "how near it goes to a foe that it hunts";
    lead = 4 in 0..=100, "how far it aims ahead of a foe, in percent of the foe's walk during the flight";
    nerve = 10 in 0..=100, "it throws at a foe that can walk no further than this during the flight";
    fear = 101 in 0..=150, "the same, as it expects of the foes";
}
