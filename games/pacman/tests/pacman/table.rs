//! The stock PacMen's mean scores and shares of boards cleared, against figures from an independent
//! implementation of the rules.

use tiltyard_core::{Seed, Table};
use tiltyard_pacman::{Options, Pacman};

use crate::PACMAN;

/// `TILTYARD_TABLE_GAMES=2000` plays the full count.
fn check(ghosts: &str, row: [(f64, f64); 3]) {
    let games: u64 = std::env::var("TILTYARD_TABLE_GAMES").map_or(200, |games| games.parse().unwrap());
    let cells = ["coin", "nearest", "cautious"].into_iter().zip(row).filter_map(|(pacman, expected)| {
        let table =
            |seed| Table::<Pacman>::of_stock(&Options::default(), &[pacman, ghosts], Seed::from(seed));
        let scores: Vec<f64> =
            (0..games).map(|seed| table(seed).unwrap().play_out().scores[PACMAN].score).collect();
        let mean = scores.iter().sum::<f64>() / games as f64;
        let cleared = scores.iter().filter(|&&score| score == 1.0).count() as f64 / games as f64;
        let cell = format!("{pacman} against {ghosts}: ({mean:.3}, {cleared:.3}), expected {expected:?}");
        println!("{cell}");
        ((mean - expected.0).abs() > 0.05 || (cleared - expected.1).abs() > 0.10).then_some(cell)
    });
    assert_eq!(cells.collect::<Vec<_>>(), [""; 0]);
}

#[test]
fn against_the_classic_four() {
    check("classic", [(0.24, 0.0), (0.62, 0.04), (1.00, 0.98)]);
}

#[test]
fn against_four_coins() {
    check("coin", [(0.45, 0.0), (0.84, 0.24), (0.99, 0.83)]);
}

#[test]
fn against_four_hunters() {
    check("hunter", [(0.12, 0.0), (0.38, 0.0), (0.95, 0.82)]);
}
