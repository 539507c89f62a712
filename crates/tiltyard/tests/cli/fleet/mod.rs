//! Workers, with a real broker.

mod access;
mod client;
mod mishaps;
mod play;
mod refusals;
mod server;

use std::fs::{self, File};
use std::process::Command;

use rusqlite::{Connection, OpenFlags};
use serde_json::Value;
use tiltyard_core::Replay;

use self::client::Client;
use self::server::{JETSTREAM, Server};
use crate::yard::{Ran, Running, Yard, wait_for};

const JOBS: &str = "TILTYARD_JOBS";
const FILES: &str = "OBJ_TILTYARD_FILES";

pub fn broker(yard: &Yard, settings: &str) -> Server {
    Server::start(&yard.path("broker"), -1, &format!("{JETSTREAM}{settings}"))
}

/// A command in the background, whose output is kept.
struct Process {
    running: Running,
    yard: Yard,
}

impl Process {
    /// Its scratch folders are its own, which tells its bots from those of others.
    fn start(mut command: Command) -> Self {
        let yard = Yard::new();
        let [out, err] = ["out", "err"].map(|name| File::create(yard.path(name)).unwrap());
        let child = command.env("TMPDIR", yard.path("tmp")).stdout(out).stderr(err).spawn().unwrap();
        Self { running: Running(child), yard }
    }

    fn log(&self) -> String {
        fs::read_to_string(self.yard.path("err")).unwrap()
    }

    #[track_caller]
    fn await_line(&mut self, piece: &str) {
        wait_for(piece, || {
            let (has_ended, log) = (self.running.0.try_wait().unwrap().is_some(), self.log());
            assert!(log.contains(piece) || !has_ended, "{piece:?} is not in:\n{log}");
            log.contains(piece).then_some(())
        });
    }

    #[track_caller]
    fn ready(mut self) -> Self {
        self.await_line("is ready");
        self
    }

    #[track_caller]
    fn end(mut self) -> Ran {
        let status = wait_for("its end", || self.running.0.try_wait().unwrap()).code().unwrap();
        let (out, err) = (fs::read_to_string(self.yard.path("out")).unwrap(), self.log());
        assert!(!err.contains("panicked"), "{err}");
        Ran { status, out, err }
    }
}

/// A worker with one place, and every language.
fn worker(yard: &Yard, server: &Server, name: &str) -> Command {
    yard.command(&format!("worker {} --name {name} --jobs 1", server.flag()))
}

/// The same with only Python, which starts sooner.
pub fn python_worker(yard: &Yard, server: &Server, name: &str) -> Command {
    let mut command = worker(yard, server, name);
    command.env("TILTYARD_JAVA", "none").env("TILTYARD_CXX", "none");
    command
}

/// Each stored match's fingerprint and replay, in the order of their keys.
fn stored(yard: &Yard, out: &str) -> Vec<(i64, Vec<u8>)> {
    let read = || -> rusqlite::Result<_> {
        let file = yard.path(out).join("results.sqlite");
        let store = Connection::open_with_flags(file, OpenFlags::SQLITE_OPEN_READ_WRITE)?;
        let query = "SELECT fingerprint, replay FROM matches JOIN replays USING (id) ORDER BY key";
        store.prepare(query)?.query_map([], |row| row.try_into())?.collect()
    };
    read().unwrap_or_default()
}

/// The worker of each stored match.
pub fn hosts(yard: &Yard, out: &str) -> Vec<String> {
    let host = |(_, replay): &(i64, Vec<u8>)| Replay::decode(replay).unwrap().host.unwrap();
    stored(yard, out).iter().map(host).inspect(|host| assert!(host.speed > 0)).map(|host| host.name).collect()
}

/// Insists that the tournament in `out` went, match for match, as these words do on this machine.
#[track_caller]
fn assert_as_local(yard: &Yard, words: &str, table: &Value) {
    assert_eq!(table["standings"], yard.json(&format!("{words} --out local"))["standings"]);
    let fingerprints = |out| stored(yard, out).into_iter().map(|(one, _)| one).collect::<Vec<_>>();
    assert_eq!(fingerprints("out"), fingerprints("local"));
    assert_eq!(table["matches"], fingerprints("out").len());
}

#[track_caller]
fn await_empty(server: &Server, streams: &[&str]) {
    let mut client = Client::listening(server, &[]);
    wait_for("an empty broker", || {
        streams
            .iter()
            .all(|name| client.ask(&format!("STREAM.INFO.{name}"))["state"]["messages"] == 0)
            .then_some(())
    });
}
