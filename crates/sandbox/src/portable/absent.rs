//! What only Linux has, as it is where nothing is confined.

use std::path::PathBuf;

/// A match's own core. Here the system places threads as it likes.
pub enum Core {}

impl Core {
    /// Always `None`.
    pub fn claim() -> Option<Self> {
        None
    }
}

/// What every confined process may read.
pub fn system_folders() -> &'static [PathBuf] {
    &[]
}

/// Trying each protection, of which there are none.
pub mod trial {
    use std::ffi::OsString;
    use std::io;
    use std::path::Path;

    use crate::Sandbox;

    /// Says that nothing is stopped.
    pub fn run_all(_: &Sandbox, _: &Path, _: &[&str]) -> io::Result<Vec<(&'static str, bool)>> {
        Ok(vec![("do anything that you can", false)])
    }

    /// Always `None`, since [`run_all`] starts nothing.
    pub fn attempt(_: &[OsString]) -> Option<i32> {
        None
    }
}
