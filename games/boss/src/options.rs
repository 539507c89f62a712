//! What can be set for a match.

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};
use tiltyard_core::{Kind, Setting, Settings};

use crate::probe::Probe;

pub const SETTINGS: &[Setting] = &[Setting {
    name: "mode",
    kind: Kind::Choice(&["league", "free"]),
    help: "league (the default), or free, where the boss steps any distance and never runs out of shots",
}];

/// Whether the boss has limits.
#[derive(Clone, Copy, Debug, Default, PartialEq, Eq, Serialize, Deserialize, JsonSchema)]
#[serde(rename_all = "lowercase")]
pub enum Mode {
    /// Its step is short, and its shots drain its tank.
    #[default]
    League,
    /// It steps any distance, and may fire in every act.
    Free,
}

/// The options of a match, as its replay stores them.
#[derive(Clone, Copy, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    pub(crate) mode: Mode,
    /// Only the profiler sets this.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub(crate) probe: Option<Probe>,
}

impl Options {
    pub(crate) fn from_settings(settings: &Settings) -> Self {
        let mode = if settings.text("mode") == Some("free") { Mode::Free } else { Mode::League };
        Self { mode, probe: None }
    }
}
