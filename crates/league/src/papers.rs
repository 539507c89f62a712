//! What a tournament keeps beside its matches: the entrants' files, and records that others make of it.

use rusqlite::params;
use serde::Serialize;
use serde::de::DeserializeOwned;
use tiltyard_core::Files;

use crate::{Store, StoreError};

pub const SCHEMA: &str = "
CREATE TABLE files (hash TEXT NOT NULL, path BLOB NOT NULL, content BLOB NOT NULL, UNIQUE (hash, path)) STRICT;
CREATE TABLE records (id INTEGER PRIMARY KEY, kind TEXT NOT NULL, record TEXT NOT NULL) STRICT;
";

/// A kind of fact that is stored with a tournament, as JSON.
pub trait Record: Serialize + DeserializeOwned {
    /// Its name in the store.
    const KIND: &'static str;
}

impl Store {
    /// Keeps sets of files, each under a hash of its own: all of them, or none.
    pub fn keep_files(&self, sets: impl Iterator<Item = (String, Files)>) -> Result<(), StoreError> {
        self.sql(|connection| {
            let transaction = connection.unchecked_transaction()?;
            let mut insert = connection.prepare("INSERT OR IGNORE INTO files VALUES (?, ?, ?)")?;
            for (hash, files) in sets {
                for (path, content) in files {
                    insert.execute(params![hash, path.as_os_str().as_encoded_bytes(), content])?;
                }
            }
            transaction.commit()
        })
    }

    /// The files that were kept under a hash.
    pub fn files(&self, hash: &str) -> Result<Files, StoreError> {
        let file = |row: &rusqlite::Row| Ok((path_of(row.get_ref(0)?.as_blob()?), row.get(1)?));
        let query = "SELECT path, content FROM files WHERE hash = ?";
        let files: Files =
            self.sql(|connection| connection.prepare_cached(query)?.query_map([hash], file)?.collect())?;
        // They will be written out, and the store may be from someone else.
        let stays_inside = |path: &std::path::PathBuf| {
            path.components().all(|part| matches!(part, std::path::Component::Normal(_)))
        };
        if files.keys().all(stays_inside) {
            Ok(files)
        } else {
            Err(self.damaged("a file is out of its folder"))
        }
    }

    /// Adds a record.
    pub fn add_record<R: Record>(&self, record: &R) -> Result<(), StoreError> {
        let json = serde_json::to_string(record).expect("a record is plain data");
        let insert = "INSERT INTO records (kind, record) VALUES (?, ?)";
        self.sql(|connection| connection.execute(insert, [R::KIND, &json]).map(drop))
    }

    /// Every record of a kind, the first first.
    pub fn records<R: Record>(&self) -> Result<Vec<R>, StoreError> {
        self.read_records("SELECT record FROM records WHERE kind = ? ORDER BY id")
    }

    /// The last record of a kind.
    pub fn latest_record<R: Record>(&self) -> Result<Option<R>, StoreError> {
        Ok(self.read_records("SELECT record FROM records WHERE kind = ? ORDER BY id DESC LIMIT 1")?.pop())
    }

    fn read_records<R: Record>(&self, query: &str) -> Result<Vec<R>, StoreError> {
        let json: Vec<String> = self
            .sql(|connection| connection.prepare(query)?.query_map([R::KIND], |row| row.get(0))?.collect())?;
        json.iter().map(|json| serde_json::from_str(json).map_err(|error| self.damaged(error))).collect()
    }
}

/// Only Unix has names that are not text.
fn path_of(bytes: &[u8]) -> std::path::PathBuf {
    #[cfg(unix)]
    return <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes).into();
    #[cfg(not(unix))]
    return String::from_utf8_lossy(bytes).into_owned().into();
}
