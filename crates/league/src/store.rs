//! A tournament's folder: one SQLite file, and a lock.
//!
//! The file keeps SQLite's rollback journal, since a write-ahead log needs shared memory that
//! network drives cannot give. Rows are only ever added.

use std::fs::{self, File, TryLockError};
use std::io;
use std::path::{Path, PathBuf};
use std::time::Duration;

use rusqlite::{Connection, ErrorCode, OpenFlags, OptionalExtension};
use tiltyard_core::Replay;
use tiltyard_core::text::shorten;
use tiltyard_sandbox::os;

use crate::rows::{self, Finished};
use crate::{Key, Plan, Results, papers};

const FILE: &str = "results.sqlite";
const LOCK: &str = ".lock";
/// "TILT", in the file's header.
const APPLICATION_ID: i32 = 0x5449_4C54;
const VERSION: i32 = 1;
/// A commit is the removal of its journal, which only `EXTRA` makes sure of before a power cut. The
/// others are SQLite's advice for a file that may be somebody else's.
const SETTINGS: &str =
    "PRAGMA synchronous = EXTRA; PRAGMA trusted_schema = OFF; PRAGMA cell_size_check = ON;";

/// Something is wrong with a tournament's folder. The text names the cause and the remedy.
#[derive(Debug, thiserror::Error)]
#[error("{0}")]
pub struct StoreError(String);

/// A tournament's results.
pub struct Store {
    connection: Connection,
    folder: PathBuf,
    _lock: Option<File>,
}

impl Store {
    /// Opens a folder to play in, making it if need be. Only one process at a time can.
    pub fn open_to_play(folder: &Path) -> Result<Self, StoreError> {
        let shown = folder.display();
        let create = |name| os::create_file(&folder.join(name), 0o600);
        let unwritable = |error: io::Error| match error.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => disk_full(folder),
            io::ErrorKind::AlreadyExists => StoreError(format!("{shown} is a file: give --out a folder")),
            _ => StoreError(format!("cannot write to {shown} ({error}): give --out another folder")),
        };
        os::create_folder(folder, 0o700).map_err(unwritable)?;
        let lock = create(LOCK).map_err(unwritable)?;
        if !take_lock(&lock) {
            return Err(StoreError(format!(
                "another tournament is running in {shown}: wait for it, or give another --out"
            )));
        }
        // The file holds the secret seed and every bot's log. Its journal gets the same permissions.
        // A drive that has no permissions refuses to set them, and can still hold a tournament.
        create(FILE).map_err(unwritable)?;
        let _ = os::set_mode(&folder.join(FILE), 0o600);
        let store = Self::connect(folder, Some(lock))?;
        if store.is_blank()? {
            let header =
                format!("PRAGMA application_id = {APPLICATION_ID}; PRAGMA user_version = {VERSION};");
            let schema = [rows::SCHEMA, papers::SCHEMA].concat();
            store.sql(|connection| connection.execute_batch(&format!("BEGIN; {header} {schema} COMMIT;")))?;
        }
        Ok(store)
    }

    /// Opens a folder to read, even while its tournament runs, with the plan that counts.
    pub fn open(folder: &Path) -> Result<(Self, Plan), StoreError> {
        let folder = folder.parent().filter(|_| folder.ends_with(FILE)).unwrap_or(folder);
        let none = || {
            // A contest for each section is a tournament in each of several folders.
            let inside = fs::read_dir(folder).into_iter().flatten().flatten().map(|entry| entry.path());
            let mut inside: Vec<String> = inside
                .filter(|path| path.join(FILE).is_file())
                .map(|path| path.display().to_string())
                .collect();
            inside.sort();
            let remedy = match inside.is_empty() {
                true => "the --out folder of one".to_owned(),
                false => format!("one of those inside it: {}", shorten(&inside.join(", "), 1000)),
            };
            StoreError(format!("there is no tournament in {}: name {remedy}", folder.display()))
        };
        if matches!(folder.join(FILE).try_exists(), Ok(false)) || folder.is_file() {
            return Err(none());
        }
        let store = Self::connect(folder, None)?;
        let plan = if store.is_blank()? { None } else { store.latest_plan()? };
        Ok((store, plan.ok_or_else(none)?))
    }

    /// Whether the path is a folder, or a store's own file.
    pub fn is_at(path: &Path) -> bool {
        path.is_dir() || path.ends_with(FILE)
    }

    /// Whether the path is the folder of a store, or one of the files that the store keeps there.
    pub fn is_part(folder: &Path, path: &Path) -> bool {
        path.strip_prefix(folder)
            .is_ok_and(|rest| rest.as_os_str().is_empty() || rest.to_string_lossy().starts_with(FILE))
    }

    /// The plan of the first run, which holds the secret seed.
    pub fn first_plan(&self) -> Result<Option<Plan>, StoreError> {
        self.plan("SELECT plan FROM plans ORDER BY id LIMIT 1")
    }

    /// The plan of the latest run.
    pub fn latest_plan(&self) -> Result<Option<Plan>, StoreError> {
        self.plan("SELECT plan FROM plans ORDER BY id DESC LIMIT 1")
    }

    /// The plan of every run, the first first.
    pub fn plans(&self) -> Result<Vec<Plan>, StoreError> {
        self.read_plans("SELECT plan FROM plans ORDER BY id")
    }

    /// A number that goes up whenever a plan or a result is added.
    pub fn edition(&self) -> Result<i64, StoreError> {
        let query =
            "SELECT (SELECT ifnull(max(id), 0) FROM plans) + (SELECT ifnull(max(id), 0) FROM matches)";
        self.sql(|connection| connection.query_row(query, [], |row| row.get(0)))
    }

    /// Makes this the plan that counts.
    pub fn adopt(&self, plan: &Plan) -> Result<(), StoreError> {
        if self.latest_plan()?.as_ref() != Some(plan) {
            let json = serde_json::to_string(plan).expect("a plan is plain data");
            self.sql(|connection| connection.execute("INSERT INTO plans (plan) VALUES (?)", [json]))?;
        }
        Ok(())
    }

    /// Every stored result, whatever plan it was played under.
    pub fn results(&self) -> Result<Results, StoreError> {
        self.sql(rows::read_all)
    }

    /// A match's replay, if it has been played.
    pub fn replay(&self, key: Key) -> Result<Option<Replay>, StoreError> {
        let query = "SELECT replay FROM matches JOIN replays USING (id) WHERE key = ?";
        let bytes: Option<Vec<u8>> = self.sql(|connection| {
            connection.prepare_cached(query)?.query_row([key.0], |row| row.get(0)).optional()
        })?;
        bytes.map(|bytes| Replay::decode(&bytes).map_err(|error| damaged(&self.folder, error))).transpose()
    }

    /// Adds matches: all of them, durably, or none.
    pub(crate) fn add(&self, matches: &[Finished]) -> Result<(), StoreError> {
        self.sql(|connection| {
            let transaction = connection.unchecked_transaction()?;
            matches.iter().try_for_each(|finished| finished.insert(connection))?;
            transaction.commit()
        })
    }

    fn connect(folder: &Path, lock: Option<File>) -> Result<Self, StoreError> {
        // Even a reader may have to roll back what a killed writer left half done. The "./" keeps a
        // folder whose name begins with "file:" from being taken for a URI.
        let connection = Connection::open_with_flags(
            Path::new(".").join(folder).join(FILE),
            OpenFlags::SQLITE_OPEN_READ_WRITE | OpenFlags::SQLITE_OPEN_NO_MUTEX,
        )
        .and_then(|connection| connection.busy_timeout(Duration::from_secs(60)).map(|()| connection))
        .and_then(|connection| connection.execute_batch(SETTINGS).map(|()| connection))
        .map_err(|error| explain(folder, error))?;
        Ok(Self { connection, folder: folder.to_owned(), _lock: lock })
    }

    /// Whether the file is new. It is an error if it is neither that nor a tournament of ours.
    fn is_blank(&self) -> Result<bool, StoreError> {
        let query = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema) \
                     FROM pragma_application_id, pragma_user_version";
        let file = self.folder.join(FILE);
        match self.sql(|connection| connection.query_row(query, [], |row| row.try_into()))? {
            (0, 0, 0) => Ok(true),
            (APPLICATION_ID, VERSION, 1..) => Ok(false),
            (APPLICATION_ID, newer, _) if newer > VERSION => Err(StoreError(format!(
                "{} is from a newer tiltyard (format {newer}; this one reads up to {VERSION}): upgrade tiltyard",
                file.display()
            ))),
            _ => Err(StoreError(format!("{} is not tiltyard's: use another folder", file.display()))),
        }
    }

    fn plan(&self, query: &str) -> Result<Option<Plan>, StoreError> {
        Ok(self.read_plans(query)?.pop())
    }

    fn read_plans(&self, query: &str) -> Result<Vec<Plan>, StoreError> {
        let json: Vec<String> =
            self.sql(|connection| connection.prepare(query)?.query_map([], |row| row.get(0))?.collect())?;
        let parse = |json: String| {
            let plan: Plan = serde_json::from_str(&json).map_err(|error| damaged(&self.folder, error))?;
            if plan.is_sound() { Ok(plan) } else { Err(self.damaged("its plan makes no sense")) }
        };
        json.into_iter().map(parse).collect()
    }

    pub(crate) fn damaged(&self, cause: impl std::fmt::Display) -> StoreError {
        damaged(&self.folder, cause)
    }

    pub(crate) fn sql<T>(
        &self,
        work: impl FnOnce(&Connection) -> rusqlite::Result<T>,
    ) -> Result<T, StoreError> {
        work(&self.connection).map_err(|error| explain(&self.folder, error))
    }
}

/// False if another process has the lock. A run that has just been killed may hold it a moment longer.
fn take_lock(file: &File) -> bool {
    (0..50).any(|_| match file.try_lock() {
        Err(TryLockError::WouldBlock) => {
            std::thread::sleep(Duration::from_millis(10));
            false
        }
        // Where a drive has no locks at all, SQLite will say so.
        Ok(()) | Err(TryLockError::Error(_)) => true,
    })
}

fn explain(folder: &Path, error: rusqlite::Error) -> StoreError {
    let file = folder.join(FILE);
    let file = file.display();
    StoreError(match error.sqlite_error_code() {
        Some(ErrorCode::DiskFull) => return disk_full(folder),
        Some(ErrorCode::SystemIoFailure) => format!(
            "cannot write or read {file} ({error}). What is stored is safe: check the disk's free space and your \
             quota, then run the same command again"
        ),
        Some(ErrorCode::DatabaseBusy) => {
            format!("another program keeps {file} locked: close it and try again")
        }
        Some(ErrorCode::CannotOpen | ErrorCode::ReadOnly | ErrorCode::PermissionDenied) => {
            format!("cannot open {file} ({error}): only its owner may, so check its permissions")
        }
        _ => return damaged(folder, error),
    })
}

fn disk_full(folder: &Path) -> StoreError {
    StoreError(format!(
        "the disk that holds {} is full. What is stored is safe: make room, then run the same command again",
        folder.display()
    ))
}

fn damaged(folder: &Path, cause: impl std::fmt::Display) -> StoreError {
    let file = folder.join(FILE);
    StoreError(format!(
        "{} is damaged ({cause}): restore it from a copy, or use another folder",
        file.display()
    ))
}
