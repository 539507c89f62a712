//! The champion's strength: `cargo bench -p tiltyard-checkers --bench strength [-- PART...]`.

mod blunders;
#[path = "../../tests/checkers/plain.rs"]
mod plain;
mod series;
mod sparring;

use std::process::ExitCode;
use std::sync::LazyLock;

use series::{Rival, Series};
use sparring::Engine;
use tiltyard_checkers::Rules;
use tiltyard_checkers::champion::fate;
use tiltyard_core::Rng;
use tiltyard_gauge::{Report, thread_cpu};

/// The champion's effort against the sparring engine, which keeps the match to a few minutes.
const SPARRING_NODES: u32 = 50_000;

/// The Elo from each level to the next.
const STEP: f64 = 200.0;

/// The CPU time of making every table for one rule set.
static TABLE_SECONDS: LazyLock<f64> =
    LazyLock::new(|| make_tables(Rules::Standard).max(make_tables(Rules::Ece141)));

fn main() -> ExitCode {
    LazyLock::force(&TABLE_SECONDS);
    Report::run(&[
        ("tables", tables),
        ("alphabeta", alphabeta),
        ("sparring", sparring),
        ("ladder", ladder),
        ("coach", blunders::coach),
    ])
}

/// Each side's pieces in every ending that has a table, as `plain::scatter` takes them.
fn endings() -> Vec<[&'static str; 2]> {
    let sides = ["p", "K", "pp", "pK", "KK", "ppp", "ppK", "pKK", "KKK"];
    let pairs = sides.into_iter().flat_map(|blue| sides.map(|gold| [blue, gold]));
    pairs.filter(|[blue, gold]| blue.len() + gold.len() <= 4).collect()
}

fn make_tables(rules: Rules) -> f64 {
    let (start, mut rng) = (thread_cpu(), Rng::new(0.into()));
    endings()
        .into_iter()
        .for_each(|ending| assert!(fate(rules, &plain::scatter(ending, &mut rng)).is_some()));
    (thread_cpu() - start).as_secs_f64()
}

fn tables(report: &mut Report) {
    const DEPTH: u8 = 11;
    let (mut rng, mut count, mut wrong) = (Rng::new(1.into()), 0, 0);
    for rules in [Rules::Standard, Rules::Ece141] {
        for ending in endings().repeat(100) {
            count += 1;
            wrong += usize::from(!plain::agrees(rules, &plain::scatter(ending, &mut rng), DEPTH));
        }
    }
    let what = format!("The tables against plain search to {DEPTH} plies, both rule sets");
    report.row(what, format!("{wrong} of {count} positions differ"), "none", wrong == 0);
}

fn alphabeta(report: &mut Report) {
    for rules in ["standard", "ece141"] {
        let series = Series::play(rules, "champion", Rival::Stock("alphabeta,depth=4"), 100);
        report.row(format!("Against `alphabeta,depth=4`, {rules}"), &series, "95%", series.score() >= 0.95);
        clock(report, &series);
    }
}

/// Supposes the worst: that all the tables were made on the move that left the least in the bank.
fn clock(report: &mut Report, series: &Series) {
    let tables_ms = 1e3 * *TABLE_SECONDS;
    let result = format!("{}; all the tables take {tables_ms:.0} ms", series.bank);
    report.row("Its clock in those games", result, "it never runs out", series.bank.lowest_ms >= tables_ms);
}

fn sparring(report: &mut Report) {
    let what = format!("`nodes={SPARRING_NODES}` against GuiCheckers 1.05");
    let mut engine = match Engine::start() {
        Ok(engine) => engine,
        Err(error) => return report.row(what, error, "it needs python3, its headers, venv and g++", false),
    };
    let bot = format!("champion,nodes={SPARRING_NODES}");
    let series = Series::play("standard", &bot, Rival::Engine(&mut engine), 100);
    report.row(what, &series, "55%, and at most 5 lost", series.score() >= 0.55 && series.count(0.0) <= 5);
    let (ours, theirs) = (series.bank.used_ms / 1e3, engine.seconds);
    let result =
        format!("{ours:.1} s ({:.1} ms a move) against {theirs:.1} s", 1e3 * ours / f64::from(series.moves));
    report.row("CPU time in those games", result, "no more than the engine's", ours <= theirs);
    engine.depths.sort_unstable();
    let [low, usual, high] = [1, 5, 9].map(|tenths| engine.depths[engine.depths.len() * tenths / 10]);
    report.note("The engine's depth", format!("median {usual}; {low} to {high} in 80% of searches"));
}

fn ladder(report: &mut Report) {
    let elo = |score: f64| 400.0 * (score / (1.0 - score)).log10();
    for level in 2..=10 {
        let [bot, below] = [level, level - 1].map(|level| format!("champion,level={level}"));
        let series = Series::play("standard", &bot, Rival::Stock(&below), if level < 9 { 312 } else { 50 });
        let share = series.share();
        let [step, low, high] = [share.value, share.low, share.high].map(elo);
        let result = format!("{step:+.0} Elo ({low:+.0} to {high:+.0})");
        let is_met = low > 0.0 && (low..=high).contains(&STEP);
        report.row(
            format!("Level {level} against {}", level - 1),
            result,
            format!("{STEP:+} in the interval"),
            is_met,
        );
    }
}
