//! What workers and coordinators will not take from each other.

use serde_json::json;

use super::*;
use crate::yard::{RANDOM_JAVA, RANDOM_PY, assert_contains};

const STOCK: &str = "tournament checkers stock:random stock:greedy --seed 1 --games 1";

fn hello(id: u64, speed: u32, rules: u32) -> Value {
    let program = concat!("tiltyard ", env!("CARGO_PKG_VERSION"));
    let abilities = [program.to_owned(), format!("version {rules} of the rules of checkers")];
    json!({"id": id, "name": format!("w{id}"), "speed": speed, "places": 1, "abilities": abilities})
}

fn rules() -> u32 {
    tiltyard_catalog::find("checkers").unwrap().info().rules_version
}

/// Starts a tournament of one match, and says these hellos until it ends.
fn with_impostors(yard: &Yard, server: &Server, hellos: &[Value], meanwhile: impl FnOnce() + Send) -> Ran {
    let mut client = Client::listening(server, &["tiltyard.call"]);
    let words = format!("{STOCK} {} --nats-wait 1 --out out --json", server.flag());
    let mut coordinator = Process::start(yard.command(&words));
    client.next("tiltyard.call");
    std::thread::scope(|scope| {
        scope.spawn(meanwhile);
        wait_for("the coordinator's end", || {
            hellos.iter().for_each(|hello| client.say("tiltyard.hello", hello.clone(), b""));
            std::thread::sleep(std::time::Duration::from_millis(50));
            coordinator.running.0.try_wait().unwrap()
        });
    });
    coordinator.end()
}

#[test]
fn a_match_in_a_language_that_no_worker_has_is_reported_and_the_rest_are_played() {
    let yard = Yard::new();
    yard.write("MyBot.java", RANDOM_JAVA).write("py.py", RANDOM_PY);
    let server = broker(&yard, "");
    let plain = Process::start(python_worker(&yard, &server, "plain")).ready();
    assert_contains(&plain.log(), &["takes no Java bots", "TILTYARD_JAVA"]);
    let words =
        format!("tournament pokemon MyBot.java py.py stock:random --out out {} --nats-wait 1", server.flag());
    let ran = yard.run(&words).fails(1, &["A match waits up to 1 s", "no bot was scored"]);
    assert_contains(&ran.out, &["Unplayed", "no worker can take it: plain lacks Java"]);
    assert_eq!(hosts(&yard, "out"), ["plain"; 2]);
    await_empty(&server, &[JOBS, FILES]);

    let _full = Process::start(worker(&yard, &server, "full")).ready();
    assert_eq!(yard.json(&words)["played"], 4);
    assert_eq!(hosts(&yard, "out").iter().filter(|host| *host == "full").count(), 4);
    await_empty(&server, &[JOBS, FILES]);
    let files = Client::listening(&server, &[]).ask(&format!("STREAM.INFO.{FILES}"));
    assert!(files["state"]["last_seq"].as_u64() > Some(0), "no bot went through the object store");
}

#[test]
fn a_worker_that_cannot_build_a_bot_costs_the_bot_nothing() {
    let yard = Yard::new();
    yard.write("py.py", RANDOM_PY);
    let server = broker(&yard, "");
    let mut broken = python_worker(&yard, &server, "broken");
    broken.env("TILTYARD_CACHE", yard.path("cache"));
    let _broken = Process::start(broken).ready();
    fs::remove_dir_all(yard.path("cache")).unwrap();
    let words = "tournament pokemon py.py stock:random --seed 1 --games 4";
    let remote = format!("{words} --out out {}", server.flag());
    assert_contains(&yard.run(&remote).fails(1, &["no bot was scored"]).out, &["broken cannot build py"]);

    let _sound = Process::start(python_worker(&yard, &server, "sound")).ready();
    assert_as_local(&yard, words, &yard.json(&remote));
    assert_eq!(hosts(&yard, "out"), ["sound"; 4]);
    await_empty(&server, &[JOBS, FILES]);
}

#[test]
fn a_much_slower_worker_and_those_with_other_rules_get_no_match() {
    let yard = Yard::new();
    let server = broker(&yard, "");
    let mut slow = Process::start(python_worker(&yard, &server, "slow")).ready();
    // It is held back until the coordinator knows the others.
    slow.running.signal(rustix::process::Signal::STOP);
    let others = [1, 2].map(|id| hello(id, u32::MAX, rules() + 1));
    let ran = with_impostors(&yard, &server, &others, || {
        Client::listening(&server, &["tiltyard.hello"]).next("tiltyard.hello");
        slow.running.signal(rustix::process::Signal::CONT);
        slow.await_line("Stopping");
    });
    let ran = ran.fails(1, &["worker slow is refused", "under half of the usual"]);
    assert_contains(&ran.out, &[&format!("w1 lacks version {} of the rules of checkers; w2 lacks", rules())]);
    slow.end().fails(1, &["this worker is refused", "use a faster machine"]);
    assert!(stored(&yard, "out").is_empty());
}

#[test]
fn a_worker_refuses_jobs_that_are_not_for_it_and_outlives_nonsense() {
    let yard = Yard::new();
    let server = broker(&yard, "");
    let mut worker = Process::start(python_worker(&yard, &server, "one")).ready();
    let mut client = Client::listening(&server, &["tiltyard.jobs.*"]);
    yard.json(&format!("{STOCK} {} --out first", server.flag()));
    let real = client.next("tiltyard.jobs");

    client.send(&real.subject, b"\xFF\x00{");
    client.send(&real.subject, br#"{"version":2,"body":{}}"#);
    worker.await_line("it is in format 2");
    assert_contains(&worker.log(), &["a job is dropped, as it makes no sense"]);
    let changes = [
        ("/needs", json!(["version 99 of the rules of checkers"]), "lacks version 99 of the rules"),
        ("/needs", json!(["Java"]), "lacks Java"),
        ("/game", json!("chess"), "lacks the game chess"),
        ("/options", json!(7), "not options of checkers"),
        ("/limits/memory_mb", json!(0), "limits that are out of range"),
        ("/seats", json!([]), "cannot play it"),
        ("/seats/0/player/stock", json!("py.py"), "has no stock bot"),
    ];
    for (place, value, refusal) in changes {
        let mut job = real.body();
        (*job.pointer_mut(place).unwrap(), job["coordinator"]) = (value, json!(1));
        let mut coordinator = Client::listening(&server, &["tiltyard.notes.1.*"]);
        client.say(&real.subject, job, b"");
        let claim = coordinator.next("tiltyard.notes");
        coordinator.say(&claim.reply, json!("play"), b"");
        let note = coordinator.next("tiltyard.notes").body();
        assert_contains(note["news"]["failed"]["why"].as_str().unwrap(), &[refusal]);
        coordinator.send(note["receipt"].as_str().unwrap(), b"+ACK");
    }
    // Its coordinator has gone.
    client.send(&real.subject, &real.bytes);
    await_empty(&server, &[JOBS]);
    assert_eq!(yard.json(&format!("{STOCK} {} --out second", server.flag()))["played"], 1);
}

#[test]
fn a_result_is_verified_and_stored_once() {
    let yard = Yard::new();
    yard.json(&format!("{STOCK} --out local"));
    let true_one = Replay::decode(&stored(&yard, "local")[0].1).unwrap();
    let forged = |forge: fn(&mut Replay)| {
        let mut replay = true_one.clone();
        forge(&mut replay);
        replay.encode()
    };
    let server = broker(&yard, "");
    let deliver = |replays: &[Vec<u8>]| {
        let mut client = Client::listening(&server, &["tiltyard.jobs.*"]);
        let hellos: Vec<Value> = (0..replays.len()).map(|id| hello(id as u64, 100, rules())).collect();
        with_impostors(&yard, &server, &hellos, || {
            for (worker, replay) in replays.iter().enumerate() {
                let job = client.next("tiltyard.jobs").body();
                let subject = format!("tiltyard.notes.{}.{}", job["coordinator"], job["number"]);
                client.send("tiltyard.hello", b"[]");
                client.send(&subject, b"\x00");
                wait_for("leave to play", || {
                    client.say(&subject, json!({"worker": worker, "news": {"claim": {"lacking": []}}}), b"");
                    (client.next("replies").body() == "play").then_some(())
                });
                (0..3).for_each(|_| {
                    client.say(&subject, json!({"worker": worker, "news": {"played": {}}}), replay)
                });
            }
        })
    };

    let others = [
        forged(|replay| replay.seed = replay.seed.plus(1)),
        forged(|replay| replay.options["rules"] = json!("other")),
        forged(|replay| replay.seats[0].name.push('x')),
    ];
    let ran = deliver(&others).fails(1, &["in its seed", "in its options", "in its bots", "makes no sense"]);
    assert_contains(&ran.out, &["3 workers failed it"]);
    assert!(stored(&yard, "out").is_empty());

    let ran =
        deliver(&[forged(|replay| replay.seats[0].result.score += 1.0), b"\x1F".to_vec(), true_one.encode()]);
    assert_contains(&ran.err, &["w0 sent a replay that is refused", "its actions earn", "w1 sent a replay"]);
    assert_as_local(&yard, STOCK, &ran.succeeds().json());
    assert_eq!(hosts(&yard, "out"), ["w2"]);
}

#[test]
fn a_job_that_nobody_claims_is_posted_anew_in_place_of_the_old() {
    let yard = Yard::new();
    let server = broker(&yard, "");
    let mut client = Client::listening(&server, &["tiltyard.jobs.*"]);
    let ran = with_impostors(&yard, &server, &[hello(1, 100, rules())], || {
        let [first, second] = [(); 2].map(|()| client.next("tiltyard.jobs").body());
        assert_eq!(first, second);
        let subject = format!("tiltyard.notes.{}.{}", first["coordinator"], first["number"]);
        client.say(&subject, json!({"worker": 1, "news": {"failed": {"why": "gives up"}}}), b"");
    });
    assert_contains(&ran.fails(1, &[]).out, &["no worker can take it: w1 gives up"]);
    await_empty(&server, &[JOBS]);
}
