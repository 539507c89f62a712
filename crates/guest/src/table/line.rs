//! The requests that a match makes of its game's process, until the first failure.

use std::cell::{OnceCell, RefCell};

use serde::Deserialize;
use serde::de::DeserializeOwned;
use serde_json::json;
use serde_json::value::RawValue;
use tiltyard_core::Seat;

use crate::process::Process;
use crate::{Failure, Rule};

pub struct Line {
    process: RefCell<Option<Process>>,
    failure: OnceCell<Failure>,
    /// Of all that the game has asked, and been answered.
    course: blake3::Hasher,
}

#[derive(Clone, Deserialize)]
pub struct Standing {
    pub scores: Vec<f64>,
    /// What a forfeit scores.
    pub least: f64,
    /// Empty until the match is over.
    pub reason: String,
}

#[derive(Deserialize)]
pub struct Look {
    pub picture: String,
    pub drawing: Option<Box<RawValue>>,
}

impl Line {
    pub fn new(opened: Result<Process, Failure>) -> Self {
        let (process, failure) = match opened {
            Ok(process) => (Some(process), OnceCell::new()),
            Err(failure) => (None, failure.into()),
        };
        Self { process: process.into(), failure, course: blake3::Hasher::new() }
    }

    pub fn failure(&self) -> Option<&Failure> {
        self.failure.get()
    }

    /// Ends the process. Only the first failure is kept, as the rest follow from it.
    pub fn fail(&self, failure: Failure) {
        self.process.take();
        let _ = self.failure.set(failure);
    }

    pub fn call<T: DeserializeOwned>(&self, request: String) -> Option<T> {
        let reply = self.process.borrow_mut().as_mut()?.call(request);
        reply.map_err(|failure| self.fail(failure)).ok()
    }

    /// A request that moves the match on. The seed stays out of its course, and so may `answers`.
    pub fn step<T: DeserializeOwned>(&mut self, request: String, answers: &str) -> Option<T> {
        let reply = self.call(request)?;
        self.course.update(answers.as_bytes()).update(self.process.get_mut().as_ref()?.last_reply());
        Some(reply)
    }

    pub fn course(&self) -> blake3::Hasher {
        self.course.clone()
    }

    pub fn standing(&self, seats: usize) -> Option<Standing> {
        let standing: Standing = self.call(r#"["result"]"#.to_owned())?;
        self.insist(standing.scores.len() == seats).then_some(standing)
    }

    pub fn look(&self, watcher: Option<Seat>) -> Option<Look> {
        self.call(json!(["show", watcher]).to_string())
    }

    /// For what the kit has checked already, so that only a game that tampers with that can fail it.
    pub fn insist(&self, holds: bool) -> bool {
        if !holds {
            self.fail(Rule::Output.broken("what it gave makes no sense"));
        }
        holds
    }
}
