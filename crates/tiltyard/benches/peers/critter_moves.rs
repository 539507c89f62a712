//! What a move costs when the critter is written for the course's Python API.

use tiltyard_core::Replay;

use crate::Row;
use crate::referee::{beside_the_floor, off_the_clock};
use crate::yard::Yard;

const GAMES: u32 = 10;

macro_rules! fixtures {
    ($($name:literal),*) => {
        [$(($name, include_str!(concat!("../../../../games/critters/tests/course/april/", $name)))),*]
    };
}

const FIVE: [(&str, &str); 5] = fixtures!["stone.py", "mouse.py", "tiger.py", "elephant.py", "chameleon.py"];

/// The CPU time of a move, referee and critter together: whole matches less one-round matches.
pub fn moves(yard: &Yard) -> Vec<Row> {
    FIVE.iter().for_each(|(file, source)| yard.write(&format!("critters/{file}"), source));
    let row = |work: &str, files: &[&str]| {
        let bots: String = files.iter().map(|file| format!(" critters/{file}")).collect();
        let a_move = || {
            let [(long, many), (short, few)] = [1000, 1].map(|rounds| play(yard, &bots, rounds));
            (long - short) / (many - few)
        };
        beside_the_floor(work.to_owned(), 3.0, a_move)
    };
    vec![
        row("A move of a Python Tiger, which changes colour each time", &["tiger.py"]),
        row("A move among the five critters, each in its own Python process", &FIVE.map(|(file, _)| file)),
    ]
}

/// The CPU seconds without the interpreters' start-up, and the moves. Fights count as cost alone.
fn play(yard: &Yard, bots: &str, rounds: u32) -> (f64, f64) {
    let options = format!("--set rounds={rounds} --games {GAMES} --jobs 1 --seed 1 --replay game --json");
    let (mut seconds, mut moves) = (yard.run(&format!("match critters {bots} {options}")).cpu_seconds, 0.0);
    for number in 1..=GAMES {
        let replay = Replay::decode(&std::fs::read(yard.path(&format!("game-{number}"))).unwrap()).unwrap();
        for seat in &replay.seats {
            assert!(seat.fault_count == 0 && seat.forfeit.is_none());
            seconds -= off_the_clock(seat);
            // Each kill took three answers that were not moves.
            moves += f64::from(seat.turns) - 3.0 * seat.result.stats["kills"] as f64;
        }
    }
    (seconds, moves)
}
