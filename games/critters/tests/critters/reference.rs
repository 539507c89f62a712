//! The stock species against figures measured on the course's own engine.

#![expect(clippy::approx_constant, reason = "one deviation happens to be 3.14")]

use tiltyard_core::{AnyTable, Next, Table};

use crate::{Match, options, tally};

const RUNS: u64 = 200;

/// A mean, and the standard deviation between runs.
type Figure = (f64, f64);

/// Each row is a species' alive, kills and total after 1000 rounds, then alive and kills after 100.
fn check(rows: &[(&str, [Figure; 5])], own_kind_fights: Figure) {
    let bots: Vec<&str> = rows.iter().map(|&(bot, _)| bot).collect();
    let mut sums = vec![[0; 5]; rows.len()];
    let mut own_kind = 0;
    for seed in 0..RUNS {
        let start = |texts| -> Match { Table::of_stock(&options(texts), &bots, seed.into()).unwrap() };
        let (mut short, mut long) = (start(&["rounds=100"]), start(&[]));
        short.play_out();
        loop {
            if let Next::Tell(first) = long.next() {
                long.play_step();
                own_kind += i64::from(long.next() == Next::Tell(first));
            }
            if !long.play_step() {
                break;
            }
        }
        for ((sums, [kills, alive]), early) in sums.iter_mut().zip(tally(&long)).zip(tally(&short)) {
            let figures = [alive, kills, alive + kills, early[1], early[0]];
            sums.iter_mut().zip(figures).for_each(|(sum, figure)| *sum += figure);
        }
    }
    let compare = |sum: i64, (mean, deviation): Figure, what: &str| {
        let ours = sum as f64 / RUNS as f64;
        assert!((ours - mean).abs() <= 0.4 * deviation, "{what}: {ours}, not {mean} ± {deviation}");
    };
    compare(own_kind, own_kind_fights, "fights within a species");
    for ((bot, figures), sums) in rows.iter().zip(sums) {
        figures.iter().zip(sums).for_each(|(&figure, sum)| compare(sum, figure, bot));
    }
}

#[test]
fn with_the_original_chameleon() {
    let rows = [
        ("stone", [(13.12, 3.14), (21.02, 4.18), (34.14, 5.77), (17.98, 2.41), (14.09, 3.64)]),
        ("mouse", [(0.03, 0.16), (11.54, 3.33), (11.57, 3.34), (3.92, 1.94), (10.66, 2.88)]),
        ("tiger", [(1.42, 1.09), (48.15, 7.48), (49.56, 8.09), (11.84, 2.29), (31.20, 4.98)]),
        ("elephant", [(1.79, 1.58), (12.07, 3.48), (13.87, 4.23), (5.53, 1.82), (9.82, 2.76)]),
        ("chameleon-2013", [(3.56, 2.23), (12.30, 3.74), (15.86, 3.81), (9.07, 2.78), (10.89, 3.81)]),
    ];
    check(&rows, (12.45, 2.97));
}

#[test]
fn with_the_default_chameleon() {
    let rows = [
        ("stone", [(8.94, 4.88), (17.54, 3.93), (26.48, 7.07), (14.70, 3.32), (11.30, 3.46)]),
        ("mouse", [(0.29, 0.68), (20.88, 7.20), (21.18, 7.48), (6.54, 2.87), (16.66, 5.49)]),
        ("tiger", [(0.57, 0.73), (27.71, 8.54), (28.29, 8.74), (7.37, 2.74), (20.84, 5.97)]),
        ("elephant", [(1.74, 1.61), (17.38, 5.01), (19.12, 5.70), (6.30, 2.32), (14.50, 3.97)]),
        ("chameleon", [(5.46, 4.31), (24.48, 10.80), (29.95, 8.68), (10.34, 4.54), (16.45, 8.79)]),
    ];
    check(&rows, (8.38, 3.17));
}

#[test]
fn with_no_chameleon() {
    let rows = [
        ("stone", [(13.12, 3.04), (19.14, 3.46), (32.27, 5.23), (17.41, 2.52), (12.01, 2.93)]),
        ("mouse", [(0.10, 0.39), (10.91, 2.84), (11.02, 2.95), (5.82, 2.34), (9.37, 2.60)]),
        ("tiger", [(1.33, 1.01), (36.42, 5.72), (37.76, 6.18), (10.65, 2.21), (24.01, 4.59)]),
        ("elephant", [(3.17, 2.10), (15.79, 3.81), (18.96, 4.69), (8.09, 2.40), (12.65, 3.56)]),
    ];
    check(&rows, (11.96, 3.03));
}
