//! The messages, and their subjects. Each is a line of JSON with a version, and then any bytes that it carries.

use std::time::Duration;

use anyhow::{Result, anyhow, bail};
use serde::de::DeserializeOwned;
use serde::{Deserialize, Serialize};
use serde_json::value::RawValue;
use serde_json::{Map, Value};
use tiltyard_core::Seed;
use tiltyard_core::text::shorten;
use tiltyard_referee::Limits;

use crate::abilities::Abilities;

const VERSION: u32 = 1;

/// How often a worker says hello, and tells the broker that a job is still in hand.
pub const PULSE: Duration = Duration::from_secs(1);
/// A worker that is silent for so long is taken for dead.
pub const SILENCE: Duration = Duration::from_secs(5);

/// Takes each [`Hello`]. A reply is a [`Dismissal`].
pub const HELLO: &str = "tiltyard.hello";
/// Any message here has every worker say hello at once.
pub const ROLL_CALL: &str = "tiltyard.call";

/// Takes each [`Job`] of a queue.
pub fn jobs(queue: &str) -> String {
    format!("tiltyard.jobs.{queue}")
}

/// Takes each [`Note`] about one of a coordinator's jobs.
pub fn notes(coordinator: u64, job: impl std::fmt::Display) -> String {
    format!("tiltyard.notes.{coordinator}.{job}")
}

#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Hello {
    pub id: u64,
    pub name: String,
    pub speed: u32,
    /// The matches that it plays at once; 0 as it leaves.
    pub places: u16,
    pub abilities: Abilities,
}

/// A coordinator will not have this worker.
#[derive(Serialize, Deserialize)]
pub struct Dismissal {
    pub why: String,
}

/// One match.
#[derive(Serialize, Deserialize)]
pub struct Job {
    pub coordinator: u64,
    pub number: u64,
    pub needs: Abilities,
    pub game: String,
    pub options: Value,
    pub limits: Limits,
    pub seed: Seed,
    pub seats: Vec<Seat>,
    /// Whether the worker is to play nothing else meanwhile.
    pub alone: bool,
}

#[derive(Serialize, Deserialize)]
pub struct Seat {
    pub name: String,
    pub player: Player,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Player {
    /// As a user writes it.
    Stock(String),
    Program {
        parcel: String,
        size: u64,
        params: Map<String, Value>,
    },
}

/// From a worker, about a job.
#[derive(Serialize, Deserialize)]
pub struct Note {
    pub worker: u64,
    /// Where to acknowledge the job, if the worker has done with it. The broker forbids that as a subject
    /// to reply to.
    pub receipt: Option<String>,
    pub news: News,
}

#[derive(Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum News {
    /// It means to play, and has none of these parcels. The reply is an [`Answer`].
    Claim { lacking: Vec<String> },
    /// The replay is carried, or else it is in the object store under this hash.
    Played { shelved: Option<String> },
    /// It cannot play this job.
    Failed { why: String },
}

#[derive(Clone, Copy, Serialize, Deserialize)]
#[serde(rename_all = "lowercase")]
pub enum Answer {
    Play,
    /// Put it back, for another worker or a later try.
    Pass,
    /// Nobody waits for it.
    Drop,
}

#[derive(Serialize, Deserialize)]
struct Envelope<T> {
    version: u32,
    body: T,
}

pub fn encode(body: &impl Serialize, load: &[u8]) -> Vec<u8> {
    let mut bytes =
        serde_json::to_vec(&Envelope { version: VERSION, body }).expect("a message is plain data");
    bytes.push(b'\n');
    bytes.extend_from_slice(load);
    bytes
}

/// The message, and what it carries.
pub fn decode<T: DeserializeOwned>(bytes: &[u8]) -> Result<(T, &[u8])> {
    let damaged =
        |error: serde_json::Error| anyhow!("it makes no sense ({})", shorten(&error.to_string(), 200));
    let mut parts = bytes.splitn(2, |&byte| byte == b'\n');
    let line = parts.next().unwrap_or_default();
    let Envelope::<&RawValue> { version, body } = serde_json::from_slice(line).map_err(damaged)?;
    if version != VERSION {
        bail!("it is in format {version}, and this tiltyard has {VERSION}: run one version on every machine");
    }
    Ok((serde_json::from_str(body.get()).map_err(damaged)?, parts.next().unwrap_or_default()))
}
