//! Listing a folder as if it were an archive. No link in it is followed.

use std::fs::{self, Metadata};
use std::io::{self, ErrorKind};
use std::path::{Path, PathBuf};

use super::{Archive, Entry, Kind, Room, Store, path};
use crate::error::Trouble;

/// Which folders to look into.
#[derive(Clone, Copy, PartialEq)]
pub enum Reach {
    All,
    /// Only those with no other beside them, which may wrap a download.
    LoneFolders,
}

pub fn list(root: &Path, room: Room, reach: Reach) -> Result<Archive, Trouble> {
    let (mut entries, mut paths) = (Vec::<Entry>::new(), Vec::<PathBuf>::new());
    let mut waiting: Vec<Option<usize>> = vec![None];
    while let Some(parent) = waiting.pop() {
        let children = match (children(parent.map_or(root, |index| &paths[index])), parent) {
            (Err(error), Some(index)) if error.kind() == ErrorKind::PermissionDenied => {
                entries[index].kind = Kind::Forbidden;
                continue;
            }
            (children, _) => children.map_err(trouble)?,
        };
        let prefix = parent.map_or(String::new(), |index| format!("{}/", entries[index].name));
        let is_environment =
            parent.is_some() && children.iter().any(|(path, _)| path.ends_with(path::ENVIRONMENT));
        let mut folders = Vec::new();
        for (path, metadata) in children {
            let name = path::decode(path.file_name().unwrap_or_default().as_encoded_bytes());
            let (kind, size) = match (metadata.is_dir(), metadata.is_file()) {
                (true, _) => (Kind::Folder, 0),
                (_, true) => (Kind::File, metadata.len()),
                _ => (Kind::Link, 0),
            };
            let entry = Entry::new(format!("{prefix}{name}"), kind, size);
            // What lies too deep is refused later, by the entry that is listed here.
            if kind == Kind::Folder && !path::is_litter(&name) && entry.name.len() <= 2 * path::MOST_BYTES {
                folders.push(Some(entries.len()));
            }
            entries.push(entry);
            paths.push(path);
        }
        room.check(0, entries.len())?;
        if !is_environment && (reach == Reach::All || folders.len() == 1) {
            waiting.extend(folders.into_iter().rev());
        }
    }
    Ok(Archive { entries, inflated: 0, store: Store::Disk(paths) })
}

fn children(folder: &Path) -> io::Result<Vec<(PathBuf, Metadata)>> {
    let child =
        |entry: io::Result<fs::DirEntry>| entry.and_then(|entry| Ok((entry.path(), entry.metadata()?)));
    let mut children = fs::read_dir(folder)?.map(child).collect::<io::Result<Vec<_>>>()?;
    children.sort_by(|a, b| a.0.cmp(&b.0));
    Ok(children)
}

/// For an error in opening a path that a user named.
pub fn trouble(error: io::Error) -> Trouble {
    match error.kind() {
        ErrorKind::PermissionDenied => Trouble::forbidden(),
        ErrorKind::NotFound | ErrorKind::NotADirectory => {
            Trouble::Refused("does not exist: check its name".to_owned())
        }
        _ => Trouble::Host(error),
    }
}
