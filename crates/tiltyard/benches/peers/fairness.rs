//! Whether the clock is fair on a machine that is overloaded.

use std::process::{Child, Command, ExitCode};
use std::time::{Duration, Instant};

use crate::yard::Yard;
use crate::{Row, Target};

pub const BUSY: &str = "--busy";
const MATCHES: usize = 50;

/// Does a fixed amount of work a turn, measured out once, before the machine is loaded.
const WORKER: &str = r#"
#include <ctime>
#include "tiltyard.hpp"

void work(double steps) {
    for (volatile unsigned long value = 1; steps > 0; --steps) value = value * 6364136223846793005UL + 1;
}

tiltyard::Json act(tiltyard::Turn& turn) {
    std::clock_t start = std::clock();
    work(turn.params["steps"].as_double());
    turn.note(std::to_string(1000.0 * (std::clock() - start) / CLOCKS_PER_SEC));
    return turn.rng.choice(turn.legal);
}
"#;

pub fn clock(yard: &Yard) -> Vec<Row> {
    let enter = |name: &str, steps: f64| {
        yard.write(&format!("{name}/bot.cpp"), WORKER);
        yard.write(&format!("{name}/bot.toml"), &format!("[params]\nsteps = {steps:.0}"));
    };
    enter("gauge", 1e7);
    let notes =
        &yard.run("match checkers gauge stock:random --seed 1 --json --log").lines[0]["seats"][0]["notes"];
    let mut times: Vec<f64> = notes
        .as_array()
        .unwrap()
        .iter()
        .map(|note| note["text"].as_str().unwrap().parse().unwrap())
        .collect();
    times.sort_by(f64::total_cmp);
    let steps_a_ms = 1e7 / times[times.len() / 2];

    let row = |(percent, target): (u32, Target)| {
        let name = format!("uses-{percent}");
        enter(&name, steps_a_ms * 20.0 * f64::from(percent) / 100.0);
        let play = |games| {
            yard.run(&format!("match checkers {name} stock:random --turn-ms 20 --bank-ms 100 --games {games} --seed 1 --json"))
        };
        play(1);
        let _load: Vec<Busy> = (0..8).map(|_| Busy::start()).collect();
        let lines = play(MATCHES).lines;
        let forfeits = lines.iter().filter(|line| line["seats"][0]["forfeit"]["kind"] == "timeout").count();
        Row {
            work: format!("A bot that uses {percent}% of its allowance, beside eight busy processes"),
            ours: format!("{MATCHES} matches"),
            against: String::new(),
            figure: forfeits as f64,
            unit: " forfeits",
            target,
        }
    };
    [(60, Target::AtMost(0.0)), (200, Target::AtLeast(MATCHES as f64))].map(row).into()
}

struct Busy(Child);

impl Busy {
    /// In a session of its own, as another user's work would be: the kernel shares cores by session.
    fn start() -> Self {
        Self(Command::new(std::env::current_exe().unwrap()).arg(BUSY).spawn().unwrap())
    }
}

impl Drop for Busy {
    fn drop(&mut self) {
        self.0.kill().and_then(|()| self.0.wait()).unwrap();
    }
}

/// Spins until it is killed, or for five minutes.
pub fn keep_busy() -> ExitCode {
    rustix::process::setsid().unwrap();
    rustix::process::set_parent_process_death_signal(Some(rustix::process::Signal::KILL)).unwrap();
    let start = Instant::now();
    while start.elapsed() < Duration::from_secs(300) {}
    ExitCode::SUCCESS
}
