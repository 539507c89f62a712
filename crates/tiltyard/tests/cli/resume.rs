//! Interruptions lose nothing that is stored, and change no result.

use std::time::Duration;

use rusqlite::Connection;
use rustix::process::Signal;
use tiltyard_core::{Rng, Seed};

use crate::yard::{RANDOM_CPP, RANDOM_PY, Ran, Yard, wait_for};

/// It ends without a traceback, which would take Python longer than all the rest of the match.
const CRASH: &str =
    "import os\ndef act(turn):\n    return turn.legal[2] if len(turn.legal) > 2 else os._exit(1)";

fn class() -> Yard {
    let yard = Yard::new();
    (0..5).for_each(|number| _ = yard.write(&format!("class/cpp-{number}/bot.cpp"), RANDOM_CPP));
    yard.write("class/py.py", RANDOM_PY).write("class/crash.py", CRASH);
    yard
}

fn tournament(out: &str, games: u32) -> String {
    format!("tournament checkers --from class stock:greedy --seed 7 --games {games} --out {out}")
}

/// Every stored replay, in the order of storing. A match played again would differ in its CPU times.
fn stored(yard: &Yard, out: &str) -> Vec<Vec<u8>> {
    let read = || -> rusqlite::Result<_> {
        let store = Connection::open_with_flags(
            yard.path(out).join("results.sqlite"),
            rusqlite::OpenFlags::SQLITE_OPEN_READ_WRITE,
        )?;
        store.prepare("SELECT replay FROM replays ORDER BY id")?.query_map([], |row| row.get(0))?.collect()
    };
    read().unwrap_or_default()
}

#[test]
fn twenty_kills_change_nothing() {
    const GAMES: u32 = 16;
    let yard = class();
    let unbroken = yard.json(&tournament("unbroken", GAMES));
    let mut rng = Rng::new(Seed::from(1));
    for jobs in [1, 2] {
        let out = format!("killed-{jobs}");
        let words = format!("{} --jobs {jobs}", tournament(&out, GAMES));
        let mut before = Vec::new();
        for kill in 0..20 {
            let run = yard.start(&words);
            // Some kills fall while it starts, and the rest once it is storing matches.
            if kill % 4 != 0 && before.len() < 28 * GAMES as usize {
                wait_for("a new match", || (stored(&yard, &out).len() > before.len()).then_some(()));
            }
            std::thread::sleep(Duration::from_micros(rng.below(40_000) as u64));
            drop(run);
            let now = stored(&yard, &out);
            assert!(now.starts_with(&before), "a stored match was lost or played again");
            before = now;
        }
        let resumed = yard.json(&words);
        assert!(!before.is_empty() && stored(&yard, &out).starts_with(&before));
        assert_eq!(resumed["played"].as_u64().unwrap() + before.len() as u64, unbroken["matches"]);
        assert_eq!(resumed["standings"], unbroken["standings"]);
    }
    wait_for("the janitors", || {
        (yard.bot_processes().is_empty() && !yard.has_scratch_folders()).then_some(())
    });
}

#[test]
fn a_running_tournament_can_be_read_and_stopped_but_not_joined() {
    let yard = class();
    let mut run = yard.start(&tournament("out", 10_000));
    wait_for("a match", || (!stored(&yard, "out").is_empty()).then_some(()));
    yard.run(&tournament("out", 2)).fails(1, &["another tournament is running"]);
    let so_far = yard.json("standings out")["matches"].as_u64().unwrap();

    run.signal(Signal::INT);
    assert_eq!(run.0.wait().unwrap().code(), Some(1));
    wait_for("the janitor", || {
        (yard.bot_processes().is_empty() && !yard.has_scratch_folders()).then_some(())
    });
    let table = yard.json("standings out");
    assert!(so_far > 0 && table["matches"].as_u64().unwrap() >= so_far);
    for row in table["standings"].as_array().unwrap().iter().filter(|row| row["name"] != "crash") {
        assert_eq!(row["forfeits"], serde_json::json!({}));
    }
}

#[test]
fn a_disk_that_takes_no_more_is_one_message_and_no_loss() {
    let yard = Yard::new();
    let words = |out: &str, games| {
        format!("tournament pokemon stock:random stock:stupid --seed 1 --games {games} --out {out}")
    };
    yard.json(&words("out", 10));
    // A limit on the size of files fails writes as a quota does, and needs no privilege.
    Ran::of(&mut yard.command_after("ulimit -f 200", &words("out", 2000)))
        .fails(1, &["What is stored is safe", "free space"]);

    assert!((10..2000).contains(&stored(&yard, "out").len()));
    assert_eq!(yard.json(&words("out", 2000))["standings"], yard.json(&words("fresh", 2000))["standings"]);
    yard.run("match pokemon stock:random stock:random --replay /dev/full").fails(1, &["No space left"]);
}
