//! The champion's strength in league mode, against the best that any other stock bot does.

use std::process::ExitCode;

use tiltyard_boss::{Boss, Options};
use tiltyard_core::{Game, Seat, Seed, Table};
use tiltyard_gauge::{Bank, Mean, Report};

const ROCKET: Seat = 0;
const BOSS: Seat = 1;
const ROLES: [&str; 2] = ["rocket", "boss"];
/// By seat.
const REFERENCES: [&[&str]; 2] = [
    &["still", "chaser", "dodger", "random"],
    &["deterministic", "greedy", "random", "constrained", "evader"],
];

/// Tuning and the tests keep to seeds below these.
const SEEDS: std::ops::Range<u64> = 1_000_000..1_000_200;

fn main() -> ExitCode {
    Report::run(&[
        ("rocket", |report| against_references(report, ROCKET)),
        ("boss", |report| against_references(report, BOSS)),
        ("mirror", against_itself),
    ])
}

/// A match for each seed, with `bot` in this seat.
fn tables<'a>(seat: Seat, bot: &'a str, rival: &'a str) -> impl Iterator<Item = Table<Boss>> {
    let bots = if seat == ROCKET { [bot, rival] } else { [rival, bot] };
    SEEDS.map(move |seed| {
        Table::of_stock(&Options::default(), &bots, Seed::from(seed)).expect("these are stock bots")
    })
}

fn champion_score(bank: &mut Bank, seat: Seat, rival: &str) -> Mean {
    Mean::of(tables(seat, "champion", rival).map(|mut table| bank.play(&mut table, seat).scores[seat].score))
}

fn against_references(report: &mut Report, seat: Seat) {
    let (role, mut bank) = (ROLES[seat], Bank::new(Boss::INFO.clock));
    for rival in REFERENCES[1 - seat] {
        let score =
            |bot| Mean::of(tables(seat, bot, rival).map(|mut table| table.play_out().scores[seat].score));
        let scores = REFERENCES[seat].iter().map(|bot| (bot, score(bot)));
        let (bot, best) =
            scores.max_by(|a, b| a.1.value.total_cmp(&b.1.value)).expect("there are references");
        let target = best.value + if best.value > 0.95 { -0.01 } else { 0.05 };
        let champion = champion_score(&mut bank, seat, rival);
        report.row(
            format!("As {role}, against `{rival}`"),
            champion,
            format!("{target:.3}, as `{bot}` scores {best}"),
            champion.value >= target,
        );
    }
    report.row(format!("The {role}'s clock"), bank, "never empty", bank.fits());
}

fn against_itself(report: &mut Report) {
    let even = champion_score(&mut Bank::new(Boss::INFO.clock), BOSS, "champion");
    report.note("As boss, against `champion`", even);
    for seat in [ROCKET, BOSS] {
        let mut bank = Bank::new(Boss::INFO.clock);
        let score = |mut table: Table<Boss>| bank.play(&mut table, seat).scores[seat].score;
        let mean = Mean::of(tables(seat, "champion,nodes=60", "champion").take(20).map(score));
        report.note(format!("As {} with `nodes=60`, against `champion`", ROLES[seat]), mean);
        report.row("Its clock", bank, "never empty", bank.fits());
    }
}
