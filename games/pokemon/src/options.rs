//! The limits that an organiser may lower.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tiltyard_core::{BadInput, Kind, Setting, Settings, bad_input};

const MOST: Options = Options { changes: 3, uses: [35, 15, 1, 1] };

/// In the order of [`Options::limits`].
pub const SETTINGS: &[Setting] = &[
    limit("changes", MOST.changes, "how often each player may change Pokémon (3)"),
    limit("move1_uses", MOST.uses[0], "how often each Pokémon may use its plain attack (35)"),
    limit("move2_uses", MOST.uses[1], "how often each Pokémon may use its typed attack (15)"),
    limit("move3_uses", MOST.uses[2], "how often each Pokémon may use its strongest attack (1)"),
    limit("move4_uses", MOST.uses[3], "how often each Pokémon may defend (1)"),
];

const fn limit(name: &'static str, most: u8, help: &'static str) -> Setting {
    Setting { name, kind: Kind::Integer(0, most as i64), help }
}

/// What each side has at the start of a battle.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// Each player's changes.
    pub changes: u8,
    /// Each Pokémon's uses of move-1 to move-4.
    pub uses: [u8; 4],
}

impl Default for Options {
    fn default() -> Self {
        MOST
    }
}

impl Options {
    fn limits(&mut self) -> impl Iterator<Item = &mut u8> {
        std::iter::once(&mut self.changes).chain(&mut self.uses)
    }

    pub(crate) fn from_settings(settings: &Settings) -> Self {
        let mut options = MOST;
        for (setting, limit) in SETTINGS.iter().zip(options.limits()) {
            *limit = settings.integer(setting.name).map_or(*limit, |number| number as u8);
        }
        options
    }

    pub(crate) fn check(mut self) -> Result<(), BadInput> {
        for ((setting, limit), most) in SETTINGS.iter().zip(self.limits()).zip(Self::default().limits()) {
            if limit > most {
                return Err(bad_input!("{} is a whole number from 0 to {most}, not {limit}", setting.name));
            }
        }
        Ok(())
    }
}
