//! The class server's pages, while a whole class watches and the ladder plays.

#[path = "../../tests/cli/server/visitor.rs"]
mod visitor;

use std::time::{Duration, Instant};
use std::{fs, thread};

use serde_json::Value;

use self::visitor::{Served, Visitor};
use crate::yard::Yard;
use crate::{Row, Target};

const STUDENTS: u32 = 500;
/// Each student has a connection, but a thread each would take more memory and time than the server does.
const THREADS: u32 = 25;
/// As often as the ladder's page asks.
const POLL: Duration = Duration::from_secs(2);
const POLLS: u32 = 20;
/// The ladder's matches before the class begins to watch.
const HEAD_START: u64 = 3000;

pub fn pages(yard: &Yard) -> Vec<Row> {
    yard.write("class.toml", "game = \"checkers\"");
    let served =
        Served::start(&mut yard.command("serve --config class.toml --data class --listen 0 --jobs 2"));
    let instructor = served.visitor(served.link.as_ref().unwrap());
    let roster: String =
        (0..STUDENTS).map(|number| format!("Student {number:03},s{number}@example.edu\n")).collect();
    let links = instructor.enrol(&format!("Name,Email\n{roster}"));
    let students: Vec<Visitor> = links.iter().map(|link| served.visitor(link)).collect();
    for (number, student) in students.iter().enumerate() {
        student
            .hand_in(&format!("def act(turn):\n    return turn.rng.choice(turn.legal)  # {number}\n"))
            .is(200);
    }
    let metric = |name: &str| {
        instructor.get("/metrics").between(&format!("\ntiltyard_{name} "), "\n")[0].parse::<u64>().unwrap()
    };
    while metric("uploads_queued") > 0 || metric("matches_total") < HEAD_START {
        thread::sleep(POLL);
    }
    let bots = instructor.get("/ladder/data/overview").json()["rows"].take();

    let (start, before) = (Instant::now() + POLL, metric("matches_total"));
    let (pages, floor): (Vec<_>, Vec<_>) = thread::scope(|scope| {
        let (students, bots) = (&students, &bots);
        let watchers: Vec<_> =
            (0..THREADS).map(|first| scope.spawn(move || watch(students, bots, first, start))).collect();
        watchers.into_iter().map(|watcher| watcher.join().unwrap()).unzip()
    });
    let (mut pages, mut floor) = (pages.concat(), floor.concat());
    let played = metric("matches_total") - before;
    let status = fs::read_to_string(format!("/proc/{}/status", served.child.id())).unwrap();
    let peak_kb: f64 =
        status.split("VmHWM:").nth(1).unwrap().split_whitespace().next().unwrap().parse().unwrap();
    let [slow, slow_floor] = [&mut pages, &mut floor].map(|times| {
        times.sort_by(f64::total_cmp);
        times[times.len() * 99 / 100]
    });
    let row = |work: &str, ours: String, against: String, figure, unit, most| Row {
        work: work.to_owned(),
        ours,
        against,
        figure,
        unit,
        target: Target::AtMost(most),
    };
    let load = format!("{} pages and {played} matches in {} s", pages.len(), (POLL * POLLS).as_secs());
    vec![
        row(
            "99% of pages, with 500 students polling",
            load,
            format!("`/health`: {slow_floor:.0} ms"),
            slow,
            " ms",
            200.0,
        ),
        row("The server's peak memory", String::new(), String::new(), peak_kb / 1024.0, " MB", 300.0),
    ]
}

/// The milliseconds of each page, and of the floor, for one thread's share of the students. The standings are asked
/// for at every poll, changed or not. Each wait counts from when the page was due, so that a stall hides none.
fn watch(students: &[Visitor], bots: &Value, first: u32, start: Instant) -> (Vec<f64>, Vec<f64>) {
    let (mut pages, mut floor) = (Vec::new(), Vec::new());
    for turn in (first..POLLS * STUDENTS).step_by(THREADS as usize) {
        let (poll, number, mut due) =
            (turn / STUDENTS, (turn % STUDENTS) as usize, start + POLL * turn / STUDENTS);
        thread::sleep(due.saturating_duration_since(Instant::now()));
        let mut time = |path: &str| {
            students[number].get(path).is(200);
            std::mem::replace(&mut due, Instant::now()).elapsed().as_secs_f64() * 1000.0
        };
        pages.extend(["/ladder/data/edition", "/ladder/data/overview"].map(&mut time));
        match (poll as usize + number) % 10 {
            0 | 5 => pages.push(time(&format!("/students/{}", number + 1))),
            1 => pages.push(time(&format!("/ladder/data/bot/{}", bots[number]["id"].as_str().unwrap()))),
            2 => floor.push(time("/health")),
            _ => {}
        }
    }
    (pages, floor)
}
