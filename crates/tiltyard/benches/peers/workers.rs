//! What a second worker adds, and how many results a coordinator takes in.

#[path = "../../tests/cli/fleet/server.rs"]
mod server;

use std::io::{BufRead, BufReader};
use std::process::{Child, Stdio};

use rustix::thread::{CpuSet, sched_getaffinity, sched_setaffinity};

use self::server::{JETSTREAM, Server};
use crate::yard::{Cost, Yard};
use crate::{Row, Target};

/// A fixed amount of work at each turn.
const THINKER: &str =
    "def act(turn):\n    sum(n * n for n in range(100_000))\n    return turn.rng.choice(turn.legal)";

/// A worker that is ready.
struct Worker(Child);

impl Worker {
    fn start(yard: &Yard, server: &Server, jobs: usize) -> Self {
        let mut command = yard.command(&format!("worker {} --jobs {jobs}", server.flag()));
        command.env("TILTYARD_JAVA", "none").env("TILTYARD_CXX", "none");
        let mut worker = Self(command.stderr(Stdio::piped()).spawn().unwrap());
        let mut log = BufReader::new(worker.0.stderr.as_mut().unwrap()).lines();
        assert!(log.any(|line| line.unwrap().contains("is ready")));
        worker
    }

    /// One that has only the core of this number, among those that the benchmark has.
    fn on_core(yard: &Yard, server: &Server, number: usize) -> Self {
        let (all, mut only) = (sched_getaffinity(None).unwrap(), CpuSet::new());
        only.set(
            (0..CpuSet::MAX_CPU).filter(|&core| all.is_set(core)).nth(number).expect("there are two cores"),
        );
        sched_setaffinity(None, &only).unwrap();
        let worker = Self::start(yard, server, 1);
        sched_setaffinity(None, &all).unwrap();
        worker
    }
}

impl Drop for Worker {
    fn drop(&mut self) {
        let _ = self.0.kill().and_then(|()| self.0.wait());
    }
}

/// The matches of a whole `tournament` command, and what the command cost.
fn tournament(yard: &Yard, server: &Server, words: &str) -> (f64, Cost) {
    let cost =
        yard.run(&format!("tournament checkers {words} --seed 1 {} --out fleet --json", server.flag()));
    std::fs::remove_dir_all(yard.path("fleet")).unwrap();
    (cost.lines[0]["played"].as_f64().unwrap(), cost)
}

pub fn scaling(yard: &Yard) -> Vec<Row> {
    (0..4).for_each(|number| yard.write(&format!("thinkers/{number}.py"), THINKER));
    let server = Server::start(&yard.path("broker"), -1, JETSTREAM);
    let rate = || {
        let (matches, cost) = tournament(yard, &server, "--from thinkers --games 10");
        matches / cost.wall_seconds
    };
    let _first = Worker::on_core(yard, &server, 0);
    let one = rate();
    let _second = Worker::on_core(yard, &server, 1);
    let two = rate();
    vec![Row {
        work: "Two one-core workers, on bots that think".to_owned(),
        ours: format!("{two:.2} matches/s"),
        against: format!("one worker, {one:.2} matches/s"),
        figure: two / one,
        unit: "×",
        target: Target::AtLeast(1.7),
    }]
}

pub fn intake(yard: &Yard) -> Vec<Row> {
    let server = Server::start(&yard.path("broker"), -1, JETSTREAM);
    let _worker = Worker::start(yard, &server, 64);
    let bots: Vec<String> = (0..20).map(|number| format!("stock:random,name=bot-{number}")).collect();
    let runs = (0..3).map(|_| tournament(yard, &server, &format!("{} --games 100", bots.join(" "))));
    let (matches, cost) = runs.min_by(|a, b| a.1.wall_seconds.total_cmp(&b.1.wall_seconds)).unwrap();
    vec![Row {
        work: "Results that a coordinator verifies and stores".to_owned(),
        ours: format!("{:.0} for each of its CPU seconds", matches / cost.cpu_seconds),
        against: String::new(),
        figure: matches / cost.wall_seconds,
        unit: "/s",
        target: Target::AtLeast(2000.0),
    }]
}
