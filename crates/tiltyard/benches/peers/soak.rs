//! A hundred thousand matches in the sandbox, with a tenth of the bots misbehaving.

use std::fs::{self, File};
use std::time::{Duration, Instant};

use serde_json::Value;

use crate::tournaments::RANDOM_CPP;
use crate::yard::{Yard, status_mb};
use crate::{Row, Target};

const BOTS: usize = 317;
/// Each way to misbehave, the forfeit that it must bring, and the bots that do it.
const MODES: [(&str, &str, usize); 10] = [
    ("segfault", "crash", 5),
    ("exit", "crash", 5),
    ("throw", "crash", 4),
    ("illegal", "illegal", 4),
    ("fork", "illegal", 4),
    ("chatter", "illegal", 4),
    ("litter", "illegal", 3),
    ("hoard", "memory", 1),
    ("sleep", "timeout", 1),
    ("spin", "timeout", 1),
];

pub fn soak(yard: &Yard) -> Vec<Row> {
    let unruly = enter_class(yard);
    let scratch = yard.path("soak-scratch");
    fs::create_dir(&scratch).unwrap();
    let limits = "--turn-ms 5 --bank-ms 80 --sleep-ms 50 --memory-mb 32";
    let mut command = yard.command(&format!("tournament checkers --from soak --out soaked {limits} --json"));
    command.env("TMPDIR", &scratch).stdout(File::create(yard.path("soak.json")).unwrap());
    let (start, mut child, mut looks) = (Instant::now(), command.spawn().unwrap(), Vec::new());
    while child.try_wait().unwrap().is_none() {
        let descriptors = fs::read_dir(format!("/proc/{}/fd", child.id())).map_or(0, Iterator::count);
        looks.extend(status_mb(child.id(), "VmRSS:").map(|memory| [memory, descriptors as f64]));
        std::thread::sleep(Duration::from_millis(100));
    }
    assert!(child.wait().unwrap().success());
    let table: Value = serde_json::from_slice(&fs::read(yard.path("soak.json")).unwrap()).unwrap();
    assert_eq!(table["played"], BOTS * (BOTS - 1));

    // The second tenth against the ninth: the first has the builds, and the last the standings.
    let most = |tenth: usize, what: usize| {
        looks.chunks(looks.len() / 10).nth(tenth).unwrap().iter().map(|look| look[what]).fold(0.0, f64::max)
    };
    let processes = fs::read_dir("/proc").unwrap().flatten();
    let in_scratch = |process: &fs::DirEntry| {
        fs::read_link(process.path().join("cwd")).is_ok_and(|it| it.starts_with(&scratch))
    };
    let left = processes.filter(in_scratch).count() + fs::read_dir(&scratch).unwrap().count();
    let row = |work: &str, ours: String, figure, unit, most| Row {
        work: work.to_owned(),
        ours,
        against: String::new(),
        figure,
        unit,
        target: Target::AtMost(most),
    };
    let growth = |work, what, unit| {
        let [early, late] = [1, 8].map(|tenth| most(tenth, what));
        row(work, format!("{early:.0}{unit} early on, {late:.0}{unit} late"), late / early, "×", 1.2)
    };
    let played = format!("100,172 matches in {:.0} s", start.elapsed().as_secs_f64());
    vec![
        row(
            &format!("A soak with {unruly} of {BOTS} bots misbehaving"),
            played,
            wrong_forfeits(&table, unruly) as f64,
            " wrong forfeits",
            0.0,
        ),
        row("Its processes and scratch folders", String::new(), left as f64, " left", 0.0),
        growth("Its memory", 0, " MB"),
        growth("Its descriptors", 1, ""),
    ]
}

/// Writes the bots, and returns how many misbehave.
fn enter_class(yard: &Yard) -> usize {
    let modes: Vec<&str> = MODES.iter().flat_map(|&(mode, _, count)| vec![mode; count]).collect();
    for (number, mode) in modes.iter().enumerate() {
        yard.write(&format!("soak/{mode}-{number}/bot.cpp"), include_str!("bots/unruly.cpp"));
        yard.write(&format!("soak/{mode}-{number}/bot.toml"), &format!("[params]\nmode = '{mode}'"));
    }
    (modes.len()..BOTS).for_each(|number| yard.write(&format!("soak/honest-{number}/bot.cpp"), RANDOM_CPP));
    modes.len()
}

/// Those of honest bots, those of the wrong kind, and those that are missing. Of two unruly bots the first to
/// move forfeits, so each is spared once by each other.
fn wrong_forfeits(table: &Value, unruly: usize) -> u64 {
    let wrong = |row: &Value| {
        let mode = MODES.iter().find(|(mode, ..)| row["name"].as_str().unwrap().starts_with(mode));
        let all: u64 = row["forfeits"].as_object().unwrap().values().filter_map(Value::as_u64).sum();
        mode.map_or(all, |(_, kind, _)| {
            let right = row["forfeits"][kind].as_u64().unwrap_or(0);
            (all - right).max(right.abs_diff((2 * (BOTS - 1) - (unruly - 1)) as u64))
        })
    };
    table["standings"].as_array().unwrap().iter().map(wrong).sum()
}
