//! Forks that are driven by text, so that every kit needs only a few calls.

use std::ffi::CStr;
use std::sync::OnceLock;
use std::sync::atomic::{AtomicU64, Ordering};

use serde::Deserialize;
use serde_json::value::RawValue;
use tiltyard_core::{AnyFork, AnyModel, Seat, Seed};

/// A process plays one seat of one match.
static MATCH: OnceLock<Match> = OnceLock::new();

struct Match {
    model: Box<dyn AnyModel>,
    setup: String,
    /// From the bot's own seed, which tells nothing of the match's.
    first_seed: Seed,
    seeds_used: AtomicU64,
}

/// Takes the protocol's start message. False if it is not one.
pub fn open(start: &[u8]) -> bool {
    #[derive(Deserialize)]
    struct Start<'a> {
        game: &'a str,
        seat: Seat,
        seed: u64,
        #[serde(borrow)]
        setup: &'a RawValue,
    }

    let read = || {
        let Start { game, seat, seed, setup } = serde_json::from_slice(start).ok()?;
        let model = tiltyard_catalog::find(game).ok()?.model(seat, setup.get()).ok()?;
        let first_seed = Seed::from(seed).derive(&[b"forks"]);
        Some(Match { model, setup: setup.get().to_owned(), first_seed, seeds_used: 0.into() })
    };
    read().is_some_and(|opened| MATCH.set(opened).is_ok())
}

/// The JSON of the setup, once the match is open.
pub fn setup() -> Option<&'static str> {
    Some(&MATCH.get()?.setup)
}

fn fresh_seed() -> Seed {
    let next = |open: &Match| open.first_seed.plus(open.seeds_used.fetch_add(1, Ordering::Relaxed));
    MATCH.get().map_or(Seed::from(0), next)
}

/// A fork, and its last reply.
pub struct Handle {
    fork: Box<dyn AnyFork>,
    reply: Vec<u8>,
}

impl Handle {
    /// `None` if no match is open, or this is not one of its snapshots.
    pub fn new(snapshot: &[u8]) -> Option<Box<Self>> {
        let fork = MATCH.get()?.model.fork(str::from_utf8(snapshot).ok()?, fresh_seed()).ok()?;
        Some(Box::new(Self { fork, reply: Vec::new() }))
    }

    pub fn duplicate(&self) -> Box<Self> {
        Box::new(Self { fork: self.fork.duplicate(fresh_seed()), reply: Vec::new() })
    }

    /// See [`AnyFork::observe`].
    pub fn observe(&self, numbers: &mut [f32], open: &mut [bool]) {
        self.fork.observe(numbers, open);
    }

    /// Answers a request with JSON, or with `!` and what is wrong.
    ///
    /// | Request | Reply |
    /// |---|---|
    /// | `choice` | `[seat, legal]`, where either may be `null` |
    /// | An action's JSON, or `play_out` | The same, after that |
    /// | `view`, `scores`, `spaces` | That |
    /// | `decode` and a learner's choice, as a list | Its action, or `null` if it is illegal |
    pub fn ask(&mut self, request: &[u8]) -> &CStr {
        self.reply.clear();
        match request {
            b"view" => self.fork.write_view(&mut self.reply),
            b"scores" => drop(serde_json::to_writer(&mut self.reply, &self.fork.scores())),
            b"spaces" => drop(serde_json::to_writer(&mut self.reply, &self.fork.spaces())),
            [b'd', b'e', b'c', b'o', b'd', b'e', choice @ ..] => {
                let choice: Vec<usize> = serde_json::from_slice(choice).unwrap_or_default();
                if !self.fork.write_decoded(&choice, &mut self.reply) {
                    self.reply.extend_from_slice(b"null");
                }
            }
            b"choice" => self.write_choice(),
            b"play_out" => {
                self.fork.play_out(fresh_seed());
                self.write_choice();
            }
            action => match self.fork.step(str::from_utf8(action).unwrap_or("broken text")) {
                Ok(()) => self.write_choice(),
                Err(why) => self.reply.extend(format!("!{why}").bytes()),
            },
        }
        self.reply.push(0);
        CStr::from_bytes_until_nul(&self.reply).unwrap_or_default()
    }

    fn write_choice(&mut self) {
        self.reply.push(b'[');
        drop(serde_json::to_writer(&mut self.reply, &self.fork.seat()));
        self.reply.push(b',');
        if !self.fork.write_legal(&mut self.reply) {
            self.reply.extend_from_slice(if self.fork.seat().is_some() { b"null" } else { b"[]" });
        }
        self.reply.push(b']');
    }
}
