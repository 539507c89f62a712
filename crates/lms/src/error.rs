//! Failures, with the host's kept apart from a student's.

use std::io;

use tiltyard_core::BadInput;
use tiltyard_core::text::{quote, shorten};

/// Why nothing could be unpacked.
#[derive(Debug, thiserror::Error)]
pub enum Error {
    /// The download as a whole cannot be used.
    #[error(transparent)]
    BadInput(#[from] BadInput),
    /// The host failed, as with a full disk.
    #[error("cannot unpack the submissions: {0}")]
    Host(io::Error),
}

/// Why some files could not be unpacked.
#[derive(Debug)]
pub enum Trouble {
    /// What is wrong with them, and the remedy. It lacks a subject until [`Self::about`] gives one.
    Refused(String),
    Host(io::Error),
}

impl Trouble {
    pub fn damaged(detail: impl ToString) -> Self {
        let detail = detail.to_string();
        Self::Refused(format!("is damaged ({}): get a new copy of it", shorten(&detail, 100).escape_debug()))
    }

    pub fn forbidden() -> Self {
        Self::Refused("may not be read: mend it with chmod u+rX".to_owned())
    }

    /// Names the file that was refused.
    pub fn about(self, name: &str) -> Self {
        match self {
            Self::Refused(why) => Self::Refused(format!("{} {why}", quote(name))),
            host => host,
        }
    }
}

/// For errors met in decoding an archive. Only the kernel's are the host's, less a seek to a wild offset.
impl From<io::Error> for Trouble {
    fn from(error: io::Error) -> Self {
        if error.raw_os_error().is_none() || error.kind() == io::ErrorKind::InvalidInput {
            Self::damaged(error)
        } else {
            Self::Host(error)
        }
    }
}

impl From<Trouble> for Error {
    fn from(trouble: Trouble) -> Self {
        match trouble {
            Trouble::Refused(why) => Self::BadInput(BadInput(why)),
            Trouble::Host(error) => Self::Host(error),
        }
    }
}
