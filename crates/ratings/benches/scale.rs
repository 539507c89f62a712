//! Time and peak memory of rating large leagues: `cargo bench -p tiltyard-ratings`.

#[path = "../tests/league/mod.rs"]
mod league;

use std::time::Instant;

use league::{Simulator, Style};

fn main() {
    for entrants in [40, 500, 1000] {
        let mut simulator = Simulator::new(1);
        let elos = simulator.field(entrants, 400.0);
        let mut games = simulator.round_robin(&elos, 1, Style { draws: 0.3, ..Style::default() });
        simulator.shuffle(&mut games);
        let start = Instant::now();
        let ratings = tiltyard_ratings::rate(entrants, games);
        let (time, games) = (start.elapsed(), ratings.distinct_games());
        println!("{entrants} entrants, {games} games: {time:.2?}, peak memory {}", peak_memory());
    }
}

/// Of the whole process so far, the games included.
fn peak_memory() -> String {
    let status = std::fs::read_to_string("/proc/self/status").unwrap_or_default();
    status.lines().find_map(|line| line.strip_prefix("VmHWM:")).unwrap_or("unknown").trim().to_owned()
}
