//! Any part may die or be stopped, and no match is lost or counted twice.

use std::fs;

use rustix::process::Signal;

use super::*;
use crate::yard::{RANDOM_CPP, RANDOM_PY, assert_contains, column};

/// It leaves a file at its first turn, and then waits there.
fn dawdler(seconds: f64) -> String {
    let wait =
        format!("    if turn.number == 0: open('begun', 'w').close(); time.sleep({seconds})\n    return");
    format!("import time\n{}", RANDOM_PY.replace("    return", &wait))
}

/// Freezes a worker at a moment when it has a dawdler's match in hand.
fn freeze_in_mid_match(worker: &Process) {
    wait_for("a match to interrupt", || {
        let sign = worker.yard.await_scratch_file("begun");
        worker.running.signal(Signal::STOP);
        let stat = format!("/proc/{}/stat", worker.running.0.id());
        wait_for("a stop", || fs::read_to_string(&stat).unwrap().contains(") T ").then_some(()));
        sign.exists().then_some(()).or_else(|| {
            worker.running.signal(Signal::CONT);
            None
        })
    });
}

#[test]
fn killing_a_worker_the_broker_and_the_coordinator_changes_no_result() {
    let yard = Yard::new();
    yard.write("class/cpp.cpp", RANDOM_CPP)
        .write("class/crash.py", "def act(turn):\n    return turn.legal[2]");
    yard.write("class/ada.py", dawdler(0.1)).write("class/bo.py", dawdler(0.11));
    let server = broker(&yard, "");
    // The third has an empty cache, and so builds its bots from what the broker brings.
    let mut apart = python_worker(&yard, &server, "three");
    apart.env("TILTYARD_CACHE", yard.path("cache"));
    let workers = [worker(&yard, &server, "one"), worker(&yard, &server, "two"), apart];
    let [one, _two, _three] = workers.map(Process::start).map(Process::ready);
    let words = |games| format!("tournament checkers --from class stock:greedy --seed 7 --games {games}");
    let (flag, port) = (server.flag(), server.port);
    let start = |games| Process::start(yard.command(&format!("{} {flag} --out out --json", words(games))));
    let await_more_than =
        |count| wait_for("a new match", || (stored(&yard, "out").len() > count).then_some(()));

    let coordinator = start(4);
    freeze_in_mid_match(&one);
    drop(one);
    await_more_than(5);
    drop(server);
    let server = Server::start(&yard.path("broker"), port.into(), JETSTREAM);
    let ran = coordinator.end().succeeds();
    assert_contains(&ran.err, &["Lost the broker", "The broker is back"]);
    assert_eq!(ran.json()["played"], 40);
    assert_as_local(&yard, &words(4), &ran.json());

    let coordinator = start(6);
    await_more_than(40);
    drop(coordinator);
    let before = stored(&yard, "out");
    let table = start(6).end().succeeds().json();
    assert!(before.len() < 60 && table["played"] == 60 - before.len());
    let after = stored(&yard, "out");
    assert!(before.iter().all(|game| after.contains(game)), "a stored match was lost or played again");
    assert_as_local(&yard, &words(6), &table);
    assert!(["two", "three"].iter().all(|name| hosts(&yard, "out").iter().any(|host| host == name)));

    // The stream itself is no guide: a broker that is killed may bring back jobs that were acknowledged.
    let mut client = Client::listening(&server, &[]);
    wait_for("the killed coordinator's jobs to be dropped", || {
        let queues = client.ask(&format!("CONSUMER.LIST.{JOBS}"))["consumers"].take();
        let open = [column(&queues, "num_pending"), column(&queues, "num_ack_pending")];
        (open.concat() == ["0"; 4]).then_some(())
    });
}

#[test]
fn a_broker_that_comes_back_without_its_data_is_given_the_jobs_again() {
    let yard = Yard::new();
    yard.write("ada.py", dawdler(0.1));
    let server = broker(&yard, "");
    let worker = Process::start(python_worker(&yard, &server, "one")).ready();
    let words = "tournament pokemon ada.py stock:random --seed 1 --games 6";
    let coordinator = Process::start(yard.command(&format!("{words} {} --out out --json", server.flag())));
    freeze_in_mid_match(&worker);
    let port = server.port;
    drop(server);
    let server = Server::start(&yard.path("blank"), port.into(), JETSTREAM);
    worker.running.signal(Signal::CONT);
    assert_as_local(&yard, words, &coordinator.end().succeeds().json());
    await_empty(&server, &[JOBS]);
}

#[test]
fn a_worker_that_is_told_to_stop_first_finishes_its_match() {
    let yard = Yard::new();
    yard.write("ada.py", dawdler(0.5));
    let server = broker(&yard, "");
    let worker = Process::start(python_worker(&yard, &server, "one")).ready();
    let words = format!("tournament pokemon ada.py stock:random --out out {} --nats-wait 1", server.flag());
    let coordinator = Process::start(yard.command(&words));
    worker.yard.await_scratch_file("begun");
    worker.running.signal(Signal::TERM);
    worker.end().succeeds();
    let ran = coordinator.end().fails(1, &["Worker one has left", "no bot was scored"]);
    assert_contains(&ran.out, &["Unplayed", "no worker is there: start `tiltyard worker`"]);
    assert_eq!(hosts(&yard, "out"), ["one"]);
    await_empty(&server, &[JOBS, FILES]);
}
