//! A zip, a tar file or a folder, as one list of entries that can be read in any order.

mod disk;
pub mod path;
mod tarball;

use std::cell::RefCell;
use std::fs::File;
use std::io::{self, BufReader, Read, Seek, SeekFrom, Write};
use std::path::{Path, PathBuf};

use flate2::read::GzDecoder;
use tiltyard_core::text::count;
use zip::read::ZipFileEntry;
use zip::result::ZipError;
use zip::unstable::read::ZipIterable;
use zip::{SUPPORTED_COMPRESSION_METHODS, ZipArchive};

use crate::error::Trouble;

/// Whether this is a file that is named as a zip, tar, tar.gz or tgz.
pub fn is_archive(path: &Path) -> bool {
    path.file_name().is_some_and(|name| path::archive_stem(&name.to_string_lossy()).is_some())
        && path.is_file()
}

pub struct Archive {
    pub entries: Vec<Entry>,
    /// How many bytes had to be unpacked to list the entries.
    pub inflated: u64,
    store: Store,
}

/// Where the contents are. Each is in the order of the entries.
enum Store {
    Zip(RefCell<ZipArchive<BufReader<File>>>),
    /// A tar file can only be read in order, so its files wait end to end in a nameless one.
    Spool(File, Vec<u64>),
    Disk(Vec<PathBuf>),
}

pub struct Entry {
    /// As the archive has it.
    pub name: String,
    /// The name made safe by [`path::confine`]. It is empty for the archive's own top.
    pub path: String,
    pub kind: Kind,
    pub size: u64,
}

#[derive(Clone, Copy, PartialEq)]
pub enum Kind {
    File,
    Folder,
    /// A link, a device or a pipe.
    Link,
    /// A folder that may not be listed.
    Forbidden,
}

/// The most that an archive may hold.
#[derive(Clone, Copy)]
pub struct Room {
    pub bytes: u64,
    pub entries: usize,
}

impl Room {
    pub fn check(self, bytes: u64, entries: usize) -> Result<(), Trouble> {
        let excess = if bytes > self.bytes {
            format!("unpacks to over {} MB, the most for an archive of its size", self.bytes >> 20)
        } else if entries > self.entries {
            format!("has over {}", count(self.entries, "entry", "entries"))
        } else {
            return Ok(());
        };
        Err(Trouble::Refused(format!("{excess}: hand in only what the bot needs")))
    }
}

impl Entry {
    fn new(name: String, kind: Kind, size: u64) -> Self {
        Self { path: path::confine(&name), name, kind, size }
    }
}

impl Archive {
    /// Opens a folder, or an archive of whatever kind its first bytes show. It may use the folder `scratch`.
    pub fn open(path: &Path, room: Room, scratch: &Path) -> Result<Self, Trouble> {
        if path.is_dir() {
            return disk::list(path, room, disk::Reach::All);
        }
        match Packing::of(path)? {
            Packing::Zip(file) => Self::of_zip(file, room),
            Packing::Tar(stream) => {
                let mut spool = tempfile::tempfile_in(scratch).map_err(Trouble::Host)?;
                let tarball::Listing { entries, offsets, inflated } =
                    tarball::list(stream, room, &mut spool)?;
                Ok(Self { entries, inflated, store: Store::Spool(spool, offsets) })
            }
        }
    }

    /// Enough of the entries to tell what kind of download this is, without writing anything.
    pub fn outline(path: &Path, room: Room) -> Result<Vec<Entry>, Trouble> {
        if path.is_dir() {
            return Ok(disk::list(path, room, disk::Reach::LoneFolders)?.entries);
        }
        match Packing::of(path)? {
            Packing::Zip(file) => Ok(Self::of_zip(file, room)?.entries),
            Packing::Tar(stream) => Ok(tarball::list(stream, room, &mut io::sink())?.entries),
        }
    }

    /// One file, as if it were alone in a folder.
    pub fn of_file(path: &Path) -> Result<Self, Trouble> {
        let metadata = path.metadata().map_err(disk::trouble)?;
        let kind = if metadata.is_file() { Kind::File } else { Kind::Link };
        let name = path::decode(path.file_name().unwrap_or_default().as_encoded_bytes());
        let entries = vec![Entry::new(name, kind, metadata.len())];
        Ok(Self { entries, inflated: 0, store: Store::Disk(vec![path.to_owned()]) })
    }

    fn of_zip(file: File, room: Room) -> Result<Self, Trouble> {
        // Counted first, since `ZipArchive` holds every entry in memory.
        let mut reader = BufReader::new(file);
        room.check(0, ZipIterable::try_new(&mut reader, Default::default())?.len())?;
        let zip = ZipArchive::new(reader)?;
        let entry = |index| {
            let entry = zip.by_index_data(index)?;
            let kind = match (entry.is_dir(), entry.is_symlink()) {
                (true, _) => Kind::Folder,
                (_, true) => Kind::Link,
                _ => Kind::File,
            };
            // `name` is UTF-8 wherever that is valid, declared or not, and otherwise CP437.
            Ok(Entry::new(entry.name()?.into_owned(), kind, entry.size()))
        };
        let entries = (0..zip.len()).map(entry).collect::<Result<_, ZipError>>()?;
        Ok(Self { entries, inflated: 0, store: Store::Zip(RefCell::new(zip)) })
    }

    /// Lends a reader of one entry's contents.
    pub fn read<T>(
        &self,
        index: usize,
        reading: impl FnOnce(&mut dyn Read) -> Result<T, Trouble>,
    ) -> Result<T, Trouble> {
        let size = self.entries[index].size;
        match &self.store {
            // One byte too many shows a size that was understated, and asking for it checks the CRC.
            Store::Zip(zip) => {
                let mut zip = zip.borrow_mut();
                check_method(&zip.by_index_data(index)?)?;
                reading(&mut zip.by_index(index)?.take(size.saturating_add(1)))
            }
            Store::Spool(spool, offsets) => {
                let mut spool: &File = spool;
                spool.seek(SeekFrom::Start(offsets[index]))?;
                reading(&mut spool.take(size))
            }
            Store::Disk(paths) => reading(&mut File::open(&paths[index]).map_err(disk::trouble)?.take(size)),
        }
    }

    /// Copies one entry, which must be of the size that was declared.
    pub fn copy(&self, index: usize, to: &mut impl Write) -> Result<(), Trouble> {
        let copied = self.read(index, |from| Ok(io::copy(from, to)?))?;
        if copied == self.entries[index].size { Ok(()) } else { Err(Trouble::damaged("its size is wrong")) }
    }
}

enum Packing {
    Zip(File),
    Tar(Box<dyn Read>),
}

impl Packing {
    /// By content, since browsers unzip a tar.gz without renaming it, and students rename a .rar.
    fn of(path: &Path) -> Result<Self, Trouble> {
        let mut file = File::open(path).map_err(disk::trouble)?;
        let mut start = Vec::new();
        (&mut file).take(262).read_to_end(&mut start)?;
        file.rewind()?;
        let refuse = |what: &str| Err(Trouble::Refused(format!("is {what}: pack the files again as a .zip")));
        match start.as_slice() {
            [_, ..] if start.get(257..) == Some(b"ustar") => Ok(Self::Tar(Box::new(BufReader::new(file)))),
            [b'P', b'K', ..] => Ok(Self::Zip(file)),
            [0x1F, 0x8B, ..] => Ok(Self::Tar(Box::new(GzDecoder::new(file)))),
            [b'R', b'a', b'r', b'!', ..] => refuse("really a RAR archive"),
            [b'7', b'z', 0xBC, 0xAF, ..] => refuse("really a 7-Zip archive"),
            [] => refuse("empty"),
            _ => refuse("not the archive that its name says"),
        }
    }
}

fn check_method(entry: &ZipFileEntry) -> Result<(), Trouble> {
    let why = if entry.encrypted() {
        "is encrypted: zip it again without a password"
    } else if !SUPPORTED_COMPRESSION_METHODS.contains(&entry.compression()) {
        "is compressed in a rare way: zip it again with the usual method, Deflate"
    } else {
        return Ok(());
    };
    Err(Trouble::Refused(why.to_owned()))
}

impl From<ZipError> for Trouble {
    fn from(error: ZipError) -> Self {
        match error {
            ZipError::Io(error) => error.into(),
            error => Self::damaged(error),
        }
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn a_full_disk_is_the_hosts_fault() {
        let archive = Archive::of_file(concat!(env!("CARGO_MANIFEST_DIR"), "/Cargo.toml").as_ref()).unwrap();
        let mut full = File::options().write(true).open("/dev/full").unwrap();
        assert!(matches!(archive.copy(0, &mut full), Err(Trouble::Host(_))));
    }
}
