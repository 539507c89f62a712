//! The stock bosses' mean scores, against figures from an independent implementation of the rules.

use tiltyard_boss::Boss;
use tiltyard_core::{Seed, Table};

use crate::{BOSS, options};

const ROCKETS: [&str; 3] = ["still", "chaser", "dodger"];

/// `TILTYARD_TABLE_GAMES=2000` plays the full count.
fn check(mode: &str, table: [(&str, [f64; 3]); 5]) {
    let games: u32 = std::env::var("TILTYARD_TABLE_GAMES").map_or(200, |games| games.parse().unwrap());
    let options = options(mode);
    let mut misses = Vec::new();
    for (boss, row) in table {
        for (rocket, expected) in ROCKETS.into_iter().zip(row) {
            let play =
                |seed: u32| Table::<Boss>::of_stock(&options, &[rocket, boss], Seed::from(u64::from(seed)));
            let sum: f64 = (0..games).map(|seed| play(seed).unwrap().play_out().scores[BOSS].score).sum();
            let mean = sum / f64::from(games);
            let cell = format!("{mode}: {boss} against {rocket} scores {mean:.3}, expected {expected}");
            println!("{cell}");
            misses.extend(((mean - expected).abs() > 0.05).then_some(cell));
        }
    }
    assert!(misses.is_empty(), "{misses:#?}");
}

#[test]
fn league_mode() {
    let table = [
        ("deterministic", [0.27, 0.51, 0.06]),
        ("greedy", [0.34, 0.40, 0.00]),
        ("random", [0.27, 0.34, 0.00]),
        ("constrained", [0.23, 0.25, 0.00]),
        ("evader", [0.55, 0.67, 0.29]),
    ];
    check("league", table);
}

#[test]
fn free_mode() {
    let table = [
        ("deterministic", [0.27, 0.51, 0.06]),
        ("greedy", [0.58, 0.58, 0.18]),
        ("random", [0.32, 0.48, 0.26]),
        ("constrained", [0.23, 0.25, 0.00]),
        ("evader", [0.57, 0.88, 0.88]),
    ];
    check("free", table);
}
