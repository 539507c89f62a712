//! What whole tournaments cost, and how that grows.

use std::process::{Command, Stdio};

use crate::yard::{
    Cost, Yard, best_of, bots_python, children_cpu_seconds, measure, measure_memory, status_mb,
};
use crate::{Row, Target};

pub const RANDOM_CPP: &str = "#include \"tiltyard.hpp\"\n\
    tiltyard::Json act(tiltyard::Turn& turn) { return turn.rng.choice(turn.legal); }";
const RANDOM_PY: &str = "def act(turn):\n    return turn.rng.choice(turn.legal)";

/// A round robin of checkers between so many copies of a bot, in a new folder.
fn round_robin(yard: &Yard, (file, source): (&str, &str), bots: usize, jobs: usize) -> Cost {
    (0..bots).for_each(|number| yard.write(&format!("{file}-{bots}/bot-{number}/{file}"), source));
    let _ = std::fs::remove_dir_all(yard.path("out"));
    let cost = yard.run(&format!("tournament checkers --from {file}-{bots} --out out --jobs {jobs} --json"));
    assert_eq!(cost.lines[0]["played"], bots * (bots - 1));
    cost
}

fn stock_bots(count: usize) -> String {
    (0..count).map(|number| format!(" stock:random,name=bot-{number}")).collect()
}

/// Whole matches with fresh processes, stored.
pub fn matches(yard: &Yard) -> Vec<Row> {
    let cpp = 40.0 * 39.0 / best_of(3, || round_robin(yard, ("bot.cpp", RANDOM_CPP), 40, 2).cpu_seconds);
    let python = best_of(3, || round_robin(yard, ("bot.py", RANDOM_PY), 12, 2).cpu_seconds) / (12.0 * 11.0);
    let interpreter = bots_python();
    let start = || measure(Command::new(&interpreter).args(["-s", "-c", "import json, random"]));
    let two = best_of(3, || (0..100).map(|_| start().cpu_seconds).sum::<f64>() / 50.0);
    vec![
        Row {
            work: "Stored matches of trivial C++ checkers bots, in a CPU second".to_owned(),
            ours: format!("{:.2} ms each", 1e3 / cpp),
            against: "fastchess 1.8.2, unconfined, stated: 282".to_owned(),
            figure: cpp,
            unit: "",
            target: Target::AtLeast(300.0),
        },
        Row {
            work: "A stored match of trivial Python checkers bots".to_owned(),
            ours: format!("{:.1} ms", python * 1e3),
            against: format!("two interpreters that import `json` and `random`, {:.1} ms", two * 1e3),
            figure: python / two,
            unit: "×",
            target: Target::AtMost(1.25),
        },
    ]
}

/// Bots that think a little, as real ones do, and those that do not.
pub fn cores(yard: &Yard) -> Vec<Row> {
    let thinker = RANDOM_PY.replace(":\n", ":\n    sum(range(50_000))\n");
    let row = |what: &str, bot, bots| {
        let [one, two] = [1, 2].map(|jobs| best_of(2, || round_robin(yard, bot, bots, jobs).wall_seconds));
        Row {
            work: format!("Two cores against one, for {what}"),
            ours: format!("{two:.1} s"),
            against: format!("one core, {one:.1} s"),
            figure: one / two,
            unit: "×",
            target: Target::AtLeast(1.9),
        }
    };
    vec![
        row("trivial C++ bots", ("bot.cpp", RANDOM_CPP), 40),
        row("Python bots that think", ("think.py", &thinker), 10),
    ]
}

/// A round robin of 1,001 stock bots.
pub fn million(yard: &Yard) -> Vec<Row> {
    let tournament = format!("tournament pokemon --out million --json {}", stock_bots(1001));
    let (played, peak) = measure_memory(&mut yard.command(&tournament));
    assert_eq!(played.lines[0]["played"], 1_001_000);
    let row = |work: &str, ours: String, figure, unit, most| Row {
        work: work.to_owned(),
        ours,
        against: String::new(),
        figure,
        unit,
        target: Target::AtMost(most),
    };
    let mut rows = vec![row(
        "Playing 1,001,000 matches of stock bots",
        format!("{:.0} s", played.wall_seconds),
        peak,
        " MB",
        300.0,
    )];
    for (work, words) in
        [("Their standings", "standings million --json"), ("Resuming with nothing to play", &tournament)]
    {
        let mut peak = 0.0;
        let seconds = best_of(3, || {
            let cost;
            (cost, peak) = measure_memory(&mut yard.command(words));
            cost.wall_seconds
        });
        rows.extend([
            row(work, String::new(), seconds, " s", 2.0),
            row("The same", String::new(), peak, " MB", 300.0),
        ]);
    }
    rows
}

/// CPU time and memory, each time that the work is made ten times as much.
pub fn growth(yard: &Yard) -> Vec<Row> {
    let cost = |words: &str| {
        let _ = std::fs::remove_dir_all(yard.path("grown"));
        let mut child = yard.command(words).stdout(Stdio::null()).spawn().unwrap();
        let (before, mut peak) = (children_cpu_seconds(), 0.0);
        while child.try_wait().unwrap().map(|status| assert!(status.success(), "{words}")).is_none() {
            peak = status_mb(child.id(), "VmHWM:").unwrap_or(peak);
            std::thread::sleep(std::time::Duration::from_millis(2));
        }
        (children_cpu_seconds() - before, peak)
    };
    let row = |work: String, (small, little): (f64, f64), (large, much): (f64, f64)| Row {
        work,
        ours: format!("{large:.2} s, {much:.0} MB"),
        against: format!("a tenth of that work, {small:.2} s, {little:.0} MB"),
        figure: (large / small).max(much / little),
        unit: "×",
        target: Target::AtMost(12.0),
    };
    let swiss = |entrants| {
        cost(&format!(
            "tournament checkers --format swiss --rounds 10 --games 10 --out grown --json {}",
            stock_bots(entrants)
        ))
    };
    yard.write("walker.py", RANDOM_PY);
    let critters =
        |rounds| cost(&format!("match critters walker.py --set rounds={rounds} --replay grown.replay"));
    let [few, some, many] = [50, 500, 5000].map(swiss);
    vec![
        row("Ten Swiss rounds of 500 entrants".to_owned(), few, some),
        row("Of 5,000".to_owned(), some, many),
        row("A critters match of 10,000 rounds".to_owned(), critters(1000), critters(10_000)),
    ]
}
