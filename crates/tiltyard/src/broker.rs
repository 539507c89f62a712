//! The flags that lead to a NATS broker, and so to other machines.

use std::env;
use std::ffi::OsString;
use std::path::PathBuf;
use std::time::Duration;

use anyhow::Result;
use clap::{Args, value_parser};
use tiltyard_core::bad_input;
use tiltyard_core::text::decode;
use tiltyard_fleet::{Access, Credentials, Fleet};
use tiltyard_league::Venue;

use crate::{console, files};

/// For a command that can hand its matches to workers.
#[derive(Args)]
pub struct Broker {
    #[command(flatten)]
    pub address: Address,
    /// How long a match waits when no worker can take it
    #[arg(long, value_name = "SECONDS", default_value_t = 60, requires = "nats", help_heading = "Workers", value_parser = value_parser!(u32).range(1..))]
    nats_wait: u32,
}

/// Where the broker is, and how to get in.
#[derive(Args)]
pub struct Address {
    /// The NATS broker through which workers take the matches. A password or token is read from NATS_USER
    /// and NATS_PASSWORD, or NATS_TOKEN
    #[arg(long, value_name = "URL", help_heading = "Workers")]
    nats: Option<String>,
    /// Sign in to it with a .creds file, or a file that holds an NKey seed
    #[arg(long, value_name = "FILE", requires = "nats", help_heading = "Workers")]
    nats_creds: Option<PathBuf>,
    /// Insist on TLS, and trust this authority's certificate in place of the system's
    #[arg(long, value_name = "FILE", requires = "nats", help_heading = "Workers")]
    nats_ca: Option<PathBuf>,
    /// This machine's certificate, for a broker that asks for one
    #[arg(long, value_name = "FILE", requires_all = ["nats", "nats_key"], help_heading = "Workers")]
    nats_cert: Option<PathBuf>,
    /// The key of that certificate
    #[arg(long, value_name = "FILE", requires = "nats_cert", help_heading = "Workers")]
    nats_key: Option<PathBuf>,
}

impl Broker {
    /// These flags, for another command in another folder.
    pub fn words(&self) -> Result<Vec<OsString>> {
        let Address { nats: Some(url), nats_creds, nats_ca, nats_cert, nats_key } = &self.address else {
            return Ok(Vec::new());
        };
        let mut words =
            vec![format!("--nats={url}").into(), format!("--nats-wait={}", self.nats_wait).into()];
        for (flag, file) in [("creds", nats_creds), ("ca", nats_ca), ("cert", nats_cert), ("key", nats_key)] {
            if let Some(file) = file {
                words.extend([format!("--nats-{flag}").into(), std::path::absolute(file)?.into()]);
            }
        }
        Ok(words)
    }

    /// The workers as a venue, if a broker was named. It blocks, so it is not for async code.
    pub fn venue(&self) -> Result<Option<Box<dyn Venue + Send>>> {
        let Some(access) = self.address.access()? else { return Ok(None) };
        let patience = Duration::from_secs(self.nats_wait.into());
        Ok(Some(Box::new(Fleet::connect(&access, patience, |line| console::tell(line))?)))
    }

    /// The files that no bot may read.
    pub fn secrets(&self) -> Vec<PathBuf> {
        self.address.secrets()
    }
}

impl Address {
    pub fn access(&self) -> Result<Option<Access>> {
        let Some(url) = self.nats.clone() else { return Ok(None) };
        // The client would say that a file is missing, but not which.
        for file in [&self.nats_ca, &self.nats_cert, &self.nats_key].into_iter().flatten() {
            files::read(file, 1)?;
        }
        let identity = self.nats_cert.clone().zip(self.nats_key.clone());
        Ok(Some(Access { url, credentials: self.credentials()?, authority: self.nats_ca.clone(), identity }))
    }

    /// The files that no bot may read.
    pub fn secrets(&self) -> Vec<PathBuf> {
        [&self.nats_creds, &self.nats_key]
            .into_iter()
            .flatten()
            .flat_map(|file| file.canonicalize())
            .collect()
    }

    fn credentials(&self) -> Result<Option<Credentials>> {
        if let Some(file) = &self.nats_creds {
            return Ok(Some(Credentials::Key(decode(&files::read(file, 1)?))));
        }
        let variable = |name| env::var(name).ok().filter(|value| !value.is_empty());
        match (variable("NATS_USER"), variable("NATS_PASSWORD")) {
            (Some(user), Some(password)) => Ok(Some(Credentials::Password(user, password))),
            (None, None) => Ok(variable("NATS_TOKEN").map(Credentials::Token)),
            _ => {
                Err(bad_input!("only one of NATS_USER and NATS_PASSWORD is set: set both, or neither").into())
            }
        }
    }
}
