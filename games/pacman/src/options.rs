//! What can be set for a match.

use serde::{Deserialize, Serialize};
use tiltyard_core::{BadInput, Kind, Setting, Settings};

use crate::Ghost;
use crate::maze::Maze;
use crate::probe::Probe;

pub const SETTINGS: &[Setting] = &[
    Setting {
        name: "ghost",
        kind: Kind::Choice(&["all", "orange", "pink", "blue", "red"]),
        help: "which ghost the ghosts' bot steers: all (the default), or one beside the other three stock ones",
    },
    Setting { name: "maze", kind: Kind::File, help: "a text maze to play instead of the standard one" },
];

/// The options of a match, as its replay stores them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// The only ghost that the bot steers, unless it steers all.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) ghost: Option<Ghost>,
    /// The text of the maze, unless it is the standard one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) maze: Option<String>,
    /// Only the profiler sets this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) probe: Option<Probe>,
}

impl Options {
    pub(crate) fn from_settings(settings: &Settings) -> Result<Self, BadInput> {
        let maze = settings.file("maze").map(Maze::from_file).transpose()?.map(|maze| maze.to_string());
        Ok(Self { ghost: settings.text("ghost").and_then(Ghost::named), maze, probe: None })
    }
}
