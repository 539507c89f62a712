//! The files that an instructor writes.

mod config;
mod field;

use std::fs::File;
use std::io::{self, Read};
use std::path::Path;

use anyhow::{Context, Result};

pub use self::config::Config;
pub(crate) use self::config::{VERSION, check_version, is_stock};
pub use self::field::Field;

/// A file's content, unless it is larger than any real one.
pub fn read_file(path: &Path, most_mb: u64) -> Result<Vec<u8>> {
    let read = || {
        let (file, most, mut bytes) = (File::open(path)?, most_mb << 20, Vec::new());
        // A pipe or a device has no length until it is read.
        if file.metadata()?.len() > most || file.take(most + 1).read_to_end(&mut bytes)? as u64 > most {
            return Err(io::Error::other(format!("it is over {most_mb} MB, so it must be the wrong file")));
        }
        Ok(bytes)
    };
    read().with_context(|| format!("cannot read {}", path.display()))
}
