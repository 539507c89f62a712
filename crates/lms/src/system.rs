//! The learning systems.

use std::fmt;

use serde::{Deserialize, Serialize};

/// Where a download or a roster comes from.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum System {
    /// Instructure's Canvas.
    Canvas,
    /// Moodle.
    Moodle,
    /// Blackboard Learn.
    Blackboard,
    /// Gradescope.
    Gradescope,
    /// No system: one folder, repository, archive or file a student.
    Folders,
}

impl fmt::Display for System {
    fn fmt(&self, formatter: &mut fmt::Formatter) -> fmt::Result {
        fmt::Debug::fmt(self, formatter)
    }
}
