//! The server's database. Its queries are the methods of [`Book`], in a file for each subject.

mod accounts;
mod deeds;
mod matches;
mod ratings;
mod term;
mod versions;

use std::path::{Path, PathBuf};
use std::sync::Mutex;
use std::time::Duration;

use anyhow::{Context, bail};
use rusqlite::{Connection, OpenFlags, Params, Row};
use serde::de::DeserializeOwned;
use tiltyard_sandbox::os;

pub use self::accounts::{Account, AccountId};
pub use self::deeds::{Deed, Doer};
pub use self::matches::{Appearance, Badge, NewMatch, Pair, Sitter};
pub use self::term::{FinalState, Paper, Term};
pub use self::versions::{State, Upload, Verdict, Version};
use crate::error::Result;
use crate::lock;

pub const FILE: &str = "server.sqlite";
/// "TILS", in the file's header.
const APPLICATION_ID: i32 = 0x5449_4C53;
const VERSION: i32 = 1;

/// One connection writes, and any number read meanwhile.
pub struct Records {
    file: PathBuf,
    writer: Mutex<Connection>,
    idle_readers: Mutex<Vec<Connection>>,
}

/// The database within one transaction.
#[derive(Clone, Copy)]
pub struct Book<'a>(&'a Connection);

impl Records {
    /// Opens the database of a data folder, making it for this game if there is none.
    pub fn open(folder: &Path, game: &str) -> anyhow::Result<Self> {
        let file = folder.join(FILE);
        let open = || -> anyhow::Result<Connection> {
            os::create_file(&file, 0o600)?;
            let connection = connect(&file)?;
            let is_new = is_blank(&connection)?;
            connection.execute_batch("PRAGMA journal_mode = WAL")?;
            if is_new {
                let transaction = connection.unchecked_transaction()?;
                connection.execute_batch(include_str!("schema.sql"))?;
                connection.pragma_update(None, "application_id", APPLICATION_ID)?;
                connection.pragma_update(None, "user_version", VERSION)?;
                Book(&connection).set_term(&Term::new(game)?)?;
                transaction.commit()?;
            }
            Ok(connection)
        };
        let writer = Mutex::new(open().with_context(|| format!("cannot open {}", file.display()))?);
        Ok(Self { file, writer, idle_readers: Mutex::default() })
    }

    /// Looks at one state of the database, whatever is written meanwhile.
    pub fn read<T>(&self, look: impl FnOnce(Book) -> Result<T>) -> Result<T> {
        let idle = lock(&self.idle_readers).pop();
        let connection = idle.map_or_else(|| connect(&self.file), Ok)?;
        let transaction = connection.unchecked_transaction()?;
        let seen = look(Book(&connection));
        drop(transaction);
        lock(&self.idle_readers).push(connection);
        seen
    }

    /// Makes a change: all of it, durably, or none.
    pub fn write<T>(&self, change: impl FnOnce(Book) -> Result<T>) -> Result<T> {
        let connection = lock(&self.writer);
        let transaction = connection.unchecked_transaction()?;
        let made = change(Book(&connection))?;
        transaction.commit()?;
        Ok(made)
    }

    /// Empties the write-ahead log, which still holds what was deleted. False if a reader is in the way.
    pub fn flush(&self) -> Result<bool> {
        Ok(lock(&self.writer)
            .query_row("PRAGMA wal_checkpoint(TRUNCATE)", [], |row| row.get(0))
            .map(|busy: bool| !busy)?)
    }
}

pub fn connect(file: &Path) -> rusqlite::Result<Connection> {
    // The "./" keeps a folder whose name begins with "file:" from being taken for a URI.
    let connection =
        Connection::open_with_flags(Path::new(".").join(file), OpenFlags::SQLITE_OPEN_READ_WRITE)?;
    connection.busy_timeout(Duration::from_secs(5))?;
    connection.set_prepared_statement_cache_capacity(64);
    connection.execute_batch(
        "PRAGMA synchronous = FULL; PRAGMA foreign_keys = ON; PRAGMA secure_delete = ON;
         PRAGMA journal_size_limit = 67108864",
    )?;
    Ok(connection)
}

/// Whether the file is new. It is an error if it is neither that nor a server's.
fn is_blank(connection: &Connection) -> anyhow::Result<bool> {
    let query = "SELECT application_id, user_version, (SELECT count(*) FROM sqlite_schema) \
                 FROM pragma_application_id, pragma_user_version";
    match connection.query_row(query, [], |row| row.try_into())? {
        (0, 0, 0) => Ok(true),
        (APPLICATION_ID, VERSION, 1..) => Ok(false),
        (APPLICATION_ID, newer, _) if newer > VERSION => {
            bail!(
                "it is from a newer tiltyard (format {newer}; this one reads up to {VERSION}): upgrade tiltyard"
            )
        }
        _ => bail!("it is not a tiltyard server's: give another --data"),
    }
}

impl Book<'_> {
    /// Gives the number of rows that changed.
    fn run(self, sql: &str, values: impl Params) -> Result<usize> {
        Ok(self.0.prepare_cached(sql)?.execute(values)?)
    }

    /// It is [`Missing`](crate::error::Error::Missing) if there is no row.
    fn one<T>(
        self,
        sql: &str,
        values: impl Params,
        read: impl FnOnce(&Row) -> rusqlite::Result<T>,
    ) -> Result<T> {
        Ok(self.0.prepare_cached(sql)?.query_row(values, read)?)
    }

    fn value<T: rusqlite::types::FromSql>(self, sql: &str, values: impl Params) -> Result<T> {
        self.one(sql, values, |row| row.get(0))
    }

    fn all<T, All: FromIterator<T>>(
        self,
        sql: &str,
        values: impl Params,
        read: impl FnMut(&Row) -> rusqlite::Result<T>,
    ) -> Result<All> {
        Ok(self.0.prepare_cached(sql)?.query_map(values, read)?.collect::<rusqlite::Result<_>>()?)
    }
}

fn from_json<T: DeserializeOwned>(row: &Row, column: &str) -> rusqlite::Result<T> {
    serde_json::from_str(row.get_ref(column)?.as_str()?)
        .map_err(|error| rusqlite::types::FromSqlError::other(error).into())
}
