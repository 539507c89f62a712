//! Playing matches on other machines, through NATS JetStream.
//!
//! A [`Fleet`] is the coordinator's venue, and a [`Worker`] plays for every coordinator on its broker.
//!
//! 1. Each worker says hello once a second, with its speed and abilities. Those of the same abilities share a queue.
//! 2. The coordinator posts a match as a job, in the least busy queue whose workers can play it.
//! 3. A worker pulls the job and claims it. The coordinator puts the bots that it lacks in the object store.
//! 4. The worker plays, and sends the replay with the subject at which the job is acknowledged.
//! 5. The coordinator acknowledges, verifies the replay, and takes the bots out of the store.
//!
//! So a job stays in its queue until its result has arrived, and JetStream hands it out again if its
//! worker falls silent. The broker holds nothing that cannot be lost: a job that vanishes is posted
//! again, and one whose coordinator has gone is dropped when the claim finds nobody.

mod abilities;
mod access;
mod broker;
mod coordinator;
mod shelf;
mod wire;
mod worker;

use std::sync::{Mutex, MutexGuard, PoisonError};

pub use access::{Access, Credentials};
pub use coordinator::Fleet;
pub use worker::Worker;

/// Takes a line for whoever runs the program. It may hold text from other machines.
pub type Tell = fn(&str);

fn lock<T>(mutex: &Mutex<T>) -> MutexGuard<'_, T> {
    mutex.lock().unwrap_or_else(PoisonError::into_inner)
}

/// A number that no other coordinator or worker has.
fn new_id() -> std::io::Result<u64> {
    let secret = tiltyard_core::Seed::secret()?;
    Ok(secret.bytes()[..8].iter().fold(0, |id, &byte| id << 8 | u64::from(byte)))
}
