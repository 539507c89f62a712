//! What a move costs when bots are in other processes.

use std::io::{Read, Write};
use std::process::{Command, ExitCode, Stdio};

use tiltyard_core::{Replay, SeatRecord};
use tiltyard_sandbox::{Core, thread_cpu};

use crate::yard::{Yard, children_cpu_seconds};
use crate::{Row, Target};

pub const ECHO: &str = "--echo";

/// Bots that answer at once. Each shuffles a king near its own side, so a game runs to its limit.
const SHUFFLERS: [(&str, &str, &str, f64); 2] = [
    (
        "C++",
        "shuffler.cpp",
        "#include \"tiltyard.hpp\"\n\
         tiltyard::Json act(tiltyard::Turn& turn) { return turn.legal[turn.seat * (turn.legal.size() - 1)]; }",
        2.0,
    ),
    ("Python", "shuffler.py", "def act(turn):\n    return turn.legal[-turn.seat]", 3.0),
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

/// The same for a Python bot in the other games: whole matches less those in which both leave at once.
pub fn moves_elsewhere(yard: &Yard) -> Vec<Row> {
    yard.write("leaver.py", "import os\ndef act(turn):\n    os._exit(0)");
    let first = "turn.legal[0]";
    let games = [
        ("critters", first, 3, 3.0),
        ("pokemon", first, 80, 7.0),
        ("torch", "[]", 2, 7.0),
        ("boss", "{'dx': 0, 'fire': False}", 10, 7.0),
        (
            "pacman",
            "turn.legal[0] if turn.seat == 0 else [ghost['open'][0] for ghost in turn.view['ghosts']]",
            16,
            7.0,
        ),
    ];
    let row = |(game, action, games, most): (&str, &str, u32, f64)| {
        yard.write("idler.py", &format!("def act(turn):\n    return {action}"));
        let play = |bot: &str| {
            let cost = yard.run(&format!(
                "match {game} {bot} {bot} --games {games} --jobs 1 --seed 1 --replay game --json"
            ));
            let read = |number| {
                Replay::decode(&std::fs::read(yard.path(&format!("game-{number}"))).unwrap()).unwrap()
            };
            let seats: Vec<SeatRecord> = (1..=games).flat_map(|number| read(number).seats).collect();
            assert!(
                bot == "leaver.py"
                    || seats.iter().all(|seat| seat.forfeit.is_none() && seat.fault_count == 0)
            );
            // A process that leaves is charged for its end, which in a whole match is off the clock.
            let own = |seat: &SeatRecord| {
                if seat.forfeit.is_some() { seat.cpu_ms / 1e3 } else { off_the_clock(seat) }
            };
            let turns = seats.iter().filter(|seat| seat.forfeit.is_none()).map(|seat| f64::from(seat.turns));
            (cost.cpu_seconds - seats.iter().map(own).sum::<f64>(), turns.sum::<f64>())
        };
        let a_move = || {
            let [(long, turns), (short, _)] = ["idler.py", "leaver.py"].map(play);
            (long - short) / turns
        };
        beside_the_floor(format!("The same in {game}"), most, a_move)
    };
    games.map(row).into()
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
    const TRIPS: u32 = 100_000;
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
