//! What a bot finds in its working directory: all that it came with, but for its source.

use std::path::{Path, PathBuf};
use std::{fs, io};

use tiltyard_sandbox::os;

use super::cache::is_program;
use crate::entry::manifest;
use crate::entry::sources::{has_ending, listing};

/// Half of what a scratch folder may hold.
const MOST_ITEMS: usize = 500;
/// A copy can be written to, but is made for every match. A link costs nothing however large the file.
const ROOM_FOR_COPIES: u64 = 1 << 20;
const LEAST_COST_OF_A_COPY: u64 = 16 << 10;

#[derive(Clone, Debug, Default)]
pub struct Furniture {
    copies: Vec<PathBuf>,
    links: Vec<PathBuf>,
}

impl Furniture {
    /// What is at the top of a built folder, but for files with these endings.
    pub fn of(built: &Path, source_endings: &[&str]) -> io::Result<Self> {
        let (mut furniture, mut room) = (Self::default(), ROOM_FOR_COPIES);
        let mut items = listing(built)?;
        items.retain(|(name, _)| name != manifest::FILE && !has_ending(name.as_ref(), source_endings));
        for (name, kind) in items.into_iter().take(MOST_ITEMS) {
            let path = built.join(name);
            let cost = fs::symlink_metadata(&path)?.len().max(LEAST_COST_OF_A_COPY);
            if kind.is_file() && cost <= room && !is_program(&path)? {
                room -= cost;
                furniture.copies.push(path);
            } else {
                furniture.links.push(path);
            }
        }
        Ok(furniture)
    }

    pub fn place_in(&self, scratch: &Path) -> io::Result<()> {
        let place = |path: &Path| scratch.join(path.file_name().unwrap_or_default());
        self.copies.iter().try_for_each(|path| fs::copy(path, place(path)).map(drop))?;
        self.links.iter().try_for_each(|path| os::link(path, &place(path)))
    }
}
