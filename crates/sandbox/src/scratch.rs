//! The one folder in which a process may write.

use std::path::{Path, PathBuf};
use std::sync::Arc;
use std::sync::atomic::{AtomicU64, Ordering};
use std::{fs, io};

use crate::Bounds;
use crate::os::system::{self, Janitor};

/// A private folder that is removed when the last clone of this is dropped.
#[derive(Clone)]
pub struct Scratch(Arc<Folder>);

struct Folder {
    path: PathBuf,
    #[cfg_attr(windows, expect(dead_code, reason = "it is only kept at work"))]
    janitor: Arc<Janitor>,
}

impl Scratch {
    pub(crate) fn new(janitor: Arc<Janitor>) -> io::Result<Self> {
        static COUNT: AtomicU64 = AtomicU64::new(0);
        let path = janitor.root().join(COUNT.fetch_add(1, Ordering::Relaxed).to_string());
        fs::create_dir(&path)?;
        Ok(Self(Arc::new(Folder { path, janitor })))
    }

    /// Where it is.
    pub fn path(&self) -> &Path {
        &self.0.path
    }

    #[cfg(unix)]
    pub(crate) fn janitor(&self) -> &Janitor {
        &self.0.janitor
    }

    /// Whether its disk is full, so that a process may have failed through no fault of its own.
    pub fn is_on_full_disk(&self) -> bool {
        system::is_disk_full(self.path())
    }

    /// Whether it is within these bounds, with `hidden` bytes that it does not show.
    pub fn is_within(&self, bounds: Bounds, hidden: u64) -> bool {
        self.0.size(bounds.scratch_entries).is_some_and(|size| size + hidden <= bounds.scratch_mb << 20)
    }
}

impl Folder {
    /// Its bytes; `None` if it has more entries than this, or hides some.
    fn size(&self, most_entries: usize) -> Option<u64> {
        let (mut bytes, mut entries) = (0, 0);
        let mut folders = vec![self.path.clone()];
        let hides = |error: &io::Error| {
            matches!(error.kind(), io::ErrorKind::PermissionDenied | io::ErrorKind::InvalidFilename)
        };
        while let Some(folder) = folders.pop() {
            let listing = match fs::read_dir(folder) {
                Ok(listing) => listing,
                Err(error) if hides(&error) => return None,
                Err(_) => continue,
            };
            for entry in listing.flatten() {
                entries += 1;
                match entry.metadata() {
                    _ if entries > most_entries => return None,
                    Ok(metadata) if metadata.is_dir() => folders.push(entry.path()),
                    Ok(metadata) => bytes += system::size_on_disk(&metadata),
                    Err(error) if hides(&error) => return None,
                    Err(_) => {}
                }
            }
        }
        Some(bytes)
    }
}

impl Drop for Folder {
    fn drop(&mut self) {
        if fs::remove_dir(&self.path).is_ok() {
            return;
        }
        // `remove_dir_all` recurses, and stops at a folder without permissions; a bot can arrange
        // for either to matter. The system's tools cope with both.
        if self.size(2000).is_none() || fs::remove_dir_all(&self.path).is_err() {
            system::remove_by_force(&self.path);
        }
    }
}
