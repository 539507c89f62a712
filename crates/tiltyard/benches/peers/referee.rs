//! What it costs to run bots in other processes, and a tournament of many.

use std::io::{Read, Write};
use std::process::{Command, ExitCode, Stdio};

use tiltyard_core::{Replay, SeatRecord};
use tiltyard_sandbox::{Core, thread_cpu};

use crate::yard::{Yard, best_of, children_cpu_seconds};
use crate::{Row, Target};

pub const ECHO: &str = "--echo";

/// Bots that answer at once. Each shuffles a king near its own side, so a game runs to its limit.
const SHUFFLERS: [(&str, &str, &str, f64); 2] = [
    (
        "C++",
        "shuffler.cpp",
        "#include \"tiltyard.hpp\"\n\
         tiltyard::Json act(tiltyard::Turn& turn) { return turn.legal[turn.seat * (turn.legal.size() - 1)]; }",
        4.0,
    ),
    ("Python", "shuffler.py", "def act(turn):\n    return turn.legal[-turn.seat]", 6.0),
];

const KINGS: &str =
    "B:WK21,K22,K23,K24,K25,K26,K27,K28,K29,K30,K31,K32:BK1,K2,K3,K4,K5,K6,K7,K8,K9,K10,K11,K12";
/// Blue takes gold's last piece.
const ONE_MOVE: &str = "B:W14:B9";

/// The CPU time of a move, referee and bot together: a 700-move game less a one-move game.
pub fn moves(yard: &Yard) -> Vec<Row> {
    const GAMES: u32 = 100;
    let row = |(language, file, source, most): (&str, &str, &str, f64)| {
        yard.write(file, source);
        let play = |fen: &str, turns: u64| {
            let options = format!("--set rules=ece141 --set fen={fen} --games {GAMES} --jobs 1");
            let cost = yard.run(&format!("match checkers {file} {file} {options} --replay game --json"));
            // An interpreter's start-up varies by more than all its moves cost, so it is taken out.
            let start_up = |number| {
                let replay =
                    Replay::decode(&std::fs::read(yard.path(&format!("game-{number}"))).unwrap()).unwrap();
                assert_eq!(replay.turns(), turns);
                replay.seats.iter().map(off_the_clock).sum::<f64>()
            };
            cost.cpu_seconds - (1..=GAMES).map(start_up).sum::<f64>()
        };
        let a_move = || (play(KINGS, 700) - play(ONE_MOVE, 1)) / f64::from(GAMES * 699);
        beside_the_floor(format!("A move of a trivial {language} bot"), most, a_move)
    };
    SHUFFLERS.map(row).into()
}

/// The CPU seconds that a seat was not charged for: those of its start-up and its exit.
pub fn off_the_clock(seat: &SeatRecord) -> f64 {
    seat.cpu_ms / 1e3 - f64::from(seat.turn_us.iter().sum::<u32>()) / 1e6
}

/// The median of five ratios of a move's CPU seconds to the pipe floor.
pub fn beside_the_floor(work: String, most: f64, a_move: impl Fn() -> f64) -> Row {
    // Floor and games take turns, so that both see the same weather.
    let mut samples: Vec<(f64, f64)> = (0..5).map(|_| (pipe_floor(), a_move())).collect();
    samples.sort_by(|a, b| (a.1 / a.0).total_cmp(&(b.1 / b.0)));
    let (floor, ours) = samples[samples.len() / 2];
    Row {
        work,
        ours: format!("{:.1} µs", ours * 1e6),
        against: format!("pipe floor, {:.1} µs", floor * 1e6),
        figure: ours / floor,
        unit: "×",
        target: Target::AtMost(most),
    }
}

/// The CPU seconds to send 200 bytes down a pipe and get 16 back, both processes on one core.
pub fn pipe_floor() -> f64 {
    const TRIPS: u32 = 200_000;
    let _core = Core::claim();
    let (theirs, ours) = (children_cpu_seconds(), thread_cpu());
    let mut command = Command::new(std::env::current_exe().unwrap());
    let mut child = command.arg(ECHO).stdin(Stdio::piped()).stdout(Stdio::piped()).spawn().unwrap();
    for _ in 0..TRIPS {
        child.stdin.as_mut().unwrap().write_all(&[b'x'; 200]).unwrap();
        child.stdout.as_mut().unwrap().read_exact(&mut [0; 16]).unwrap();
    }
    child.wait().unwrap();
    (children_cpu_seconds() - theirs + (thread_cpu() - ours).as_secs_f64()) / f64::from(TRIPS)
}

/// The far end of the floor's pipes.
pub fn echo() -> ExitCode {
    let (input, output) = (std::io::stdin(), std::io::stdout());
    while rustix::io::read(&input, &mut [0; 200]) == Ok(200)
        && rustix::io::write(&output, &[b'y'; 16]).is_ok()
    {}
    ExitCode::SUCCESS
}

/// Whole matches with fresh processes, stored.
pub fn matches(yard: &Yard) -> Vec<Row> {
    const FASTCHESS_A_SECOND: f64 = 8.0;
    let source = "#include \"tiltyard.hpp\"\n\
                  tiltyard::Json act(tiltyard::Turn& turn) { return turn.rng.choice(turn.legal); }";
    (0..40).for_each(|number| yard.write(&format!("class/bot-{number}/bot.cpp"), source));
    let (mut run, mut cpu_seconds) = (0, f64::INFINITY);
    let wall_seconds = best_of(3, || {
        run += 1;
        let cost = yard.run(&format!("tournament checkers --from class --out matches-{run} --jobs 2 --json"));
        assert_eq!(cost.lines[0]["played"], 40 * 39);
        cpu_seconds = cpu_seconds.min(cost.cpu_seconds);
        cost.wall_seconds
    });
    let [rate, cpu_rate] = [wall_seconds, cpu_seconds].map(|seconds| 40.0 * 39.0 / seconds);
    vec![Row {
        work: "A tournament of trivial C++ checkers bots, on two cores".to_owned(),
        ours: format!("{rate:.0} matches/s ({cpu_rate:.0} per CPU second)"),
        against: format!("fastchess, stated: {FASTCHESS_A_SECOND} matches/s"),
        figure: rate / FASTCHESS_A_SECOND,
        unit: "×",
        target: Target::AtLeast(10.0),
    }]
}

/// The peak resident memory of a large round robin.
pub fn memory(yard: &Yard) -> Vec<Row> {
    let bots: String = (0..500).map(|number| format!(" stock:random,name=bot-{number}")).collect();
    let mut command = yard.command(&format!("tournament checkers --out memory --json {bots}"));
    let (start, mut peak_kb) = (std::time::Instant::now(), 0.0);
    // The table is more than a pipe holds, so the process lives until it is read, after its peak.
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut output = child.stdout.take().unwrap();
    output.read_exact(&mut [0]).unwrap();
    let took = start.elapsed();
    for line in std::fs::read_to_string(format!("/proc/{}/status", child.id())).unwrap().lines() {
        if let Some(peak) = line.strip_prefix("VmHWM:") {
            peak_kb = peak.trim_end_matches("kB").trim().parse().unwrap();
        }
    }
    std::io::copy(&mut output, &mut std::io::sink()).unwrap();
    assert!(child.wait().unwrap().success() && peak_kb > 0.0);
    vec![Row {
        work: "Peak memory of a tournament of 500 stock bots".to_owned(),
        ours: format!("249,500 matches in {:.0} s", took.as_secs_f64()),
        against: String::new(),
        figure: peak_kb / 1024.0,
        unit: " MB",
        target: Target::AtMost(200.0),
    }]
}
