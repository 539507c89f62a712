//! What a page reads from.

use std::io::{self, Write};

use flate2::{Compression, write::GzEncoder};
use serde::Serialize;
use tiltyard_core::{AnyGame, BadInput};
use tiltyard_league::StoreError;

/// The documents behind a page. Paths and contents are internal, and `browser/types.d.ts` describes them.
pub trait Source: Send + Sync {
    /// The game whose drawing the page needs.
    fn game(&self) -> &dyn AnyGame;

    /// Which page it opens as.
    fn kind(&self) -> Kind;

    /// The gzipped JSON at a path, which is given in its parts.
    fn document(&self, path: &[&str]) -> Result<Vec<u8>, Failure>;

    /// Takes a person's order, and answers with a document.
    fn order(&self, _json: &[u8]) -> Result<Vec<u8>, Failure> {
        Err(Failure::Missing)
    }
}

/// What a page shows.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Kind {
    /// The match at `match/0`.
    Match,
    /// A tournament.
    Tournament,
}

/// Why there is no document or page.
#[derive(Debug, thiserror::Error)]
pub enum Failure {
    /// The source has nothing at that path.
    #[error("There is no such page here. Check the address.")]
    Missing,
    /// A replay or an order is wrong.
    #[error(transparent)]
    BadInput(#[from] BadInput),
    /// A tournament's folder cannot be read.
    #[error(transparent)]
    Store(#[from] StoreError),
    /// The host failed.
    #[error(transparent)]
    Host(#[from] io::Error),
}

pub fn pack(document: &impl Serialize) -> Vec<u8> {
    gzip(&serde_json::to_vec(document).expect("documents are plain data"))
}

pub fn gzip(json: &[u8]) -> Vec<u8> {
    let mut packer = GzEncoder::new(Vec::new(), Compression::new(4));
    packer.write_all(json).and_then(|()| packer.finish()).expect("memory takes every write")
}

/// The number in one part of a path.
pub fn number(part: &str) -> Result<usize, Failure> {
    part.parse().map_err(|_| Failure::Missing)
}

/// Takes a lock whatever became of its last holder: each holds it only to read or to add.
pub fn lock<T>(mutex: &std::sync::Mutex<T>) -> std::sync::MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(std::sync::PoisonError::into_inner)
}
