//! Critter moves per CPU second, and the size of a replay, for the stock species.

use rustix::time::{ClockId, clock_gettime};
use tiltyard_core::{AnyTable, Game, Replay, SeatRecord, Table};
use tiltyard_critters::{Action, Critters, Options, Verb};

const MATCHES: u64 = 200;

fn cpu_seconds() -> f64 {
    let time = clock_gettime(ClockId::ThreadCPUTime);
    time.tv_sec as f64 + time.tv_nsec as f64 / 1e9
}

fn main() {
    let options = Options::default();
    for chameleon in ["chameleon-2013", "chameleon"] {
        let bots = ["stone", "mouse", "tiger", "elephant", chameleon];
        let (mut seconds, mut moves, mut largest) = (0.0, 0, 0);
        for seed in 0..MATCHES {
            let start = cpu_seconds();
            let mut table = Table::<Critters>::of_stock(&options, &bots, seed.into()).unwrap();
            table.play_out();
            seconds += cpu_seconds() - start;

            let record = |seat| SeatRecord { actions: table.actions(seat), ..SeatRecord::new(bots[seat]) };
            let seats: Vec<_> = (0..bots.len()).map(record).collect();
            for seat in &seats {
                let actions: Vec<Action> = serde_json::from_str(seat.actions.get()).unwrap();
                moves += actions.iter().filter(|action| matches!(action.verb(), Verb::Move(_))).count();
            }
            let replay = Replay::new(&Critters::INFO, serde_json::json!(options), seed.into(), seats);
            largest = largest.max(replay.encode().len());
        }
        let rate = moves as f64 / seconds / 1e6;
        println!(
            "with {chameleon}: {moves} moves, {rate:.1} million a CPU second; replays up to {largest} bytes"
        );
    }
}
