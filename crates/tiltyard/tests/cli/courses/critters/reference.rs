//! The five critters, written against each API, beside figures measured on the course's own engine.
//!
//! Set `CRITTERS_RUNS=200` for as many runs as those figures have, and `--nocapture` to see the worst gap.

use tiltyard_core::{AnyTable, Erased, Next, Replay, rerun};
use tiltyard_critters::Critters;

use super::{FIVE, write_five};
use crate::yard::Yard;

const REFERENCE_RUNS: f64 = 200.0;
const MOST_STANDARD_ERRORS: f64 = 4.0;

const COLUMNS: [&str; 5] = ["alive", "kills", "total", "alive at round 100", "kills at round 100"];

/// A mean and the standard deviation between runs, for each of [`FIVE`] and [`COLUMNS`].
const FIGURES: [[(f64, f64); 5]; 5] = [
    [(8.94, 4.88), (17.54, 3.93), (26.48, 7.07), (14.70, 3.32), (11.30, 3.46)],
    [(0.29, 0.68), (20.88, 7.20), (21.18, 7.48), (6.54, 2.87), (16.66, 5.49)],
    [(0.57, 0.73), (27.71, 8.54), (28.29, 8.74), (7.37, 2.74), (20.84, 5.97)],
    [(1.74, 1.61), (17.38, 5.01), (19.12, 5.70), (6.30, 2.32), (14.50, 3.97)],
    [(5.46, 4.31), (24.48, 10.80), (29.95, 8.68), (10.34, 4.54), (16.45, 8.79)],
];
const OWN_KIND_FIGHTS: (f64, f64) = (8.38, 3.17);

/// One match's [`FIGURES`] in a row, and then its fights within a species.
fn measure(replay: &Replay) -> Vec<i64> {
    assert!(replay.seats.iter().all(|seat| seat.fault_count == 0 && seat.forfeit.is_none()));
    let (mut early, mut own_kind, mut last) = (None, 0, Next::Over);
    let watch = |table: &dyn AnyTable| {
        match table.next() {
            Next::Ask(seats) if early.is_none() => {
                let mut view = Vec::new();
                table.write_view(seats.only().unwrap(), &mut view);
                early = view.starts_with(br#"{"call":"move","round":101,"#).then(|| table.outcome());
            }
            told @ Next::Tell(_) => own_kind += i64::from(told == last),
            _ => {}
        }
        last = table.next();
    };
    let end = rerun(&Erased::<Critters>::GAME, replay, watch).unwrap().outcome();
    let rows = end.scores.iter().zip(early.unwrap().scores).flat_map(|(end, early)| {
        [
            end.stats["alive"],
            end.stats["kills"],
            end.stats["total"],
            early.stats["alive"],
            early.stats["kills"],
        ]
    });
    rows.chain([own_kind]).collect()
}

fn meets_the_figures(variant: &str, first_seed: u32) {
    let runs: u32 = std::env::var("CRITTERS_RUNS").map_or(8, |runs| runs.parse().unwrap());
    let yard = Yard::new();
    write_five(&yard, variant, ".");
    let bots = FIVE.map(|name| format!("{name}.py")).join(" ");
    yard.run(&format!("match critters {bots} --games {runs} --seed {first_seed} --replay game")).succeeds();
    let replays = std::fs::read_dir(yard.path(".")).unwrap().map(|entry| entry.unwrap());
    let replays = replays.filter(|entry| entry.file_name().to_string_lossy().starts_with("game"));
    let rows: Vec<_> =
        replays.map(|file| measure(&Replay::decode(&std::fs::read(file.path()).unwrap()).unwrap())).collect();
    assert_eq!(rows.len(), runs as usize);

    let names = FIVE.iter().flat_map(|species| COLUMNS.map(|column| format!("{species}, {column}")));
    let names = names.chain(["fights within a species".to_owned()]);
    let figures = FIGURES.into_iter().flatten().chain([OWN_KIND_FIGHTS]);
    let gaps = names.zip(figures).enumerate().map(|(column, (name, (mean, deviation)))| {
        let ours = rows.iter().map(|row| row[column] as f64).sum::<f64>() / f64::from(runs);
        ((ours - mean).abs() / deviation, format!("{name}: {ours} against {mean} ± {deviation}"))
    });
    let (gap, what) = gaps.max_by(|a, b| a.0.total_cmp(&b.0)).unwrap();
    let allowed = MOST_STANDARD_ERRORS * (1.0 / REFERENCE_RUNS + 1.0 / f64::from(runs)).sqrt();
    println!("{variant}: the worst gap is {gap:.2} deviations, and {allowed:.2} are allowed ({what})");
    assert!(gap <= allowed);
}

#[test]
fn in_the_handouts_api() {
    meets_the_figures("april", 0);
}

#[test]
fn in_the_api_of_march() {
    meets_the_figures("march", 1000);
}

#[test]
fn in_carletons_api() {
    meets_the_figures("carleton", 2000);
}

#[test]
fn in_the_api_of_2022() {
    meets_the_figures("oberlin2022", 3000);
}
