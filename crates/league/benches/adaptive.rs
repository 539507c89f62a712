//! How well the adaptive format ranks, against random pairings: `cargo bench -p tiltyard-league`.

#[path = "../tests/formats/sim.rs"]
mod sim;

use std::time::Instant;

use sim::{Class, Trial, adaptive};

const CLASSES: u64 = 30;
const MULTIPLES: [f64; 5] = [1.0, 1.2, 1.5, 1.8, 2.1];

fn main() {
    println!(
        "| Spread | Games a pairing | Coverage | Adaptive | Random, at {MULTIPLES:?} times the matches |"
    );
    for (spread, games) in [(200.0, 2), (400.0, 2), (200.0, 1), (400.0, 1)] {
        let Trial { tau, coverage, random_taus } = Trial::new(spread, games, CLASSES, &MULTIPLES);
        let random: Vec<String> = random_taus.iter().map(|tau| format!("{tau:.3}")).collect();
        println!("| {spread} | {games} | {coverage:.1} | {tau:.3} | {} |", random.join(" | "));
    }
    let class = Class::new(adaptive(6000), 300, 2, 200.0, 0).finished();
    let start = Instant::now();
    let matches = class.standings().matches;
    println!("The standings of 300 bots and {matches} matches: {:.0?}", start.elapsed());
}
