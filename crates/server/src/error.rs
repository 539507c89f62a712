//! Why a request is not met.

use std::io;

use axum::http::StatusCode;
use rusqlite::ErrorCode;
use tiltyard_core::BadInput;
use tiltyard_web::Failure;

pub type Result<T, E = Error> = std::result::Result<T, E>;

#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The text is for whoever asked, and names the cause and the remedy.
    #[error("{1}")]
    Refused(StatusCode, String),
    #[error("There is no such page here. Check the address.")]
    Missing,
    #[error(
        "The server's disk is full, or cannot be written, so this was not stored. \
         Tell your instructor, and try again later."
    )]
    DiskFull,
    /// The text is for the log.
    #[error("{0}")]
    Host(String),
}

impl Error {
    pub fn bad_input(text: impl ToString) -> Self {
        Self::Refused(StatusCode::UNPROCESSABLE_ENTITY, text.to_string())
    }

    /// It would be in order at another time.
    pub fn not_now(text: impl ToString) -> Self {
        Self::Refused(StatusCode::CONFLICT, text.to_string())
    }

    pub fn too_many(text: impl ToString) -> Self {
        Self::Refused(StatusCode::TOO_MANY_REQUESTS, text.to_string())
    }

    pub fn too_large(text: impl ToString) -> Self {
        Self::Refused(StatusCode::PAYLOAD_TOO_LARGE, text.to_string())
    }

    pub fn host(cause: impl ToString) -> Self {
        Self::Host(cause.to_string())
    }

    pub fn status(&self) -> StatusCode {
        match self {
            Self::Refused(status, _) => *status,
            Self::Missing => StatusCode::NOT_FOUND,
            Self::DiskFull => StatusCode::INSUFFICIENT_STORAGE,
            Self::Host(_) => StatusCode::INTERNAL_SERVER_ERROR,
        }
    }

    /// What whoever asked is told.
    pub fn in_public(&self) -> String {
        match self {
            Self::Host(_) => "The server failed, and its log says why. Tell your instructor.".to_owned(),
            told => told.to_string(),
        }
    }
}

impl From<rusqlite::Error> for Error {
    fn from(error: rusqlite::Error) -> Self {
        // SQLite knows a full disk only by one errno. A quota or a limit on files is a failed write.
        let is_write = error
            .sqlite_error()
            .is_some_and(|own| own.extended_code.get() == rusqlite::ffi::SQLITE_IOERR_WRITE);
        match error {
            rusqlite::Error::QueryReturnedNoRows => Self::Missing,
            _ if is_write || error.sqlite_error_code() == Some(ErrorCode::DiskFull) => Self::DiskFull,
            _ => Self::host(error),
        }
    }
}

impl From<io::Error> for Error {
    fn from(error: io::Error) -> Self {
        match error.kind() {
            io::ErrorKind::StorageFull | io::ErrorKind::QuotaExceeded => Self::DiskFull,
            _ => Self::host(error),
        }
    }
}

impl From<serde_json::Error> for Error {
    fn from(error: serde_json::Error) -> Self {
        Self::host(error)
    }
}

impl From<BadInput> for Error {
    fn from(error: BadInput) -> Self {
        Self::bad_input(error)
    }
}

impl From<Failure> for Error {
    fn from(failure: Failure) -> Self {
        match failure {
            Failure::Missing => Self::Missing,
            Failure::BadInput(error) => error.into(),
            host => Self::host(host),
        }
    }
}

impl From<Error> for Failure {
    fn from(error: Error) -> Self {
        if let Error::Missing = error { Self::Missing } else { io::Error::other(error).into() }
    }
}
