//! Listing a tar file within bounds.

use std::cell::Cell;
use std::io::{self, Read, Write};

use tar::EntryType;

use super::{Entry, Kind, Room, path};
use crate::error::Trouble;

/// The `tar` crate holds a long name in memory however long it is, so headers are metered.
const MOST_HEADER_BYTES: u64 = 1 << 20;

#[derive(Default)]
pub struct Listing {
    pub entries: Vec<Entry>,
    /// Where each entry's contents begin in the spool.
    pub offsets: Vec<u64>,
    pub inflated: u64,
}

/// Lists the entries, and writes their contents end to end to `spool`.
pub fn list(stream: impl Read, room: Room, spool: &mut impl Write) -> Result<Listing, Trouble> {
    let allowed = Cell::new(MOST_HEADER_BYTES);
    let mut tar = tar::Archive::new(Metered { stream, allowed: &allowed });
    let mut listing = Listing::default();
    let mut offset = 0;
    for entry in tar.entries()? {
        let mut entry = entry?;
        let size = entry.size();
        listing.inflated = (listing.inflated + MOST_HEADER_BYTES - allowed.get()).saturating_add(size);
        room.check(listing.inflated, listing.entries.len() + 1)?;
        allowed.set(size + 1);
        if io::copy(&mut entry, spool)? != size {
            return Err(Trouble::damaged("it ends too soon"));
        }
        allowed.set(MOST_HEADER_BYTES);
        let kind = match entry.header().entry_type() {
            EntryType::Regular | EntryType::Continuous | EntryType::GNUSparse => Some(Kind::File),
            EntryType::Directory => Some(Kind::Folder),
            // `git archive` begins with one.
            EntryType::XGlobalHeader => None,
            _ => Some(Kind::Link),
        };
        if let Some(kind) = kind {
            listing.entries.push(Entry::new(path::decode(&entry.path_bytes()), kind, size));
            listing.offsets.push(offset);
        }
        offset += size;
    }
    // Gzip's checksum comes after the padding.
    io::copy(&mut tar.into_inner().stream.take(MOST_HEADER_BYTES), &mut io::sink())?;
    Ok(listing)
}

struct Metered<'a, R> {
    stream: R,
    allowed: &'a Cell<u64>,
}

impl<R: Read> Read for Metered<'_, R> {
    fn read(&mut self, buffer: &mut [u8]) -> io::Result<usize> {
        if self.allowed.get() == 0 {
            return Err(io::Error::other("a header is too long"));
        }
        let read = (&mut self.stream).take(self.allowed.get()).read(buffer)?;
        self.allowed.set(self.allowed.get() - read as u64);
        Ok(read)
    }
}
