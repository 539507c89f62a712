//! How strong `stock:champion` is, and whether it would fit the clock. It exits with 1 on a miss.

use std::process::ExitCode;

use tiltyard_core::{Game, Seed, Table};
use tiltyard_gauge::{Bank, Report, Share};
use tiltyard_torch::{Options, Torch};

const EXAMPLES: [&str; 5] = ["sitting-duck", "blitz", "aggressive-pack", "mixed", "prescient-moron"];
const TERRAINS: u64 = 50;
const TARGET: f64 = 0.98;

fn main() -> ExitCode {
    Report::run(&[("examples", examples), ("effort", effort)])
}

fn examples(report: &mut Report) {
    let mut bank = Bank::new(Torch::INFO.clock);
    for rival in EXAMPLES {
        let record = Record::against(rival, &mut bank);
        let is_met = record.0.iter().all(|side| wins(side).value >= TARGET);
        report.row(format!("Against `{rival}`"), record, "98% from each side", is_met);
    }
    report_clock(report, &bank, EXAMPLES.len());
}

/// What looking ahead adds. With one node there is nothing to choose from, so the rival raids by instinct.
fn effort(report: &mut Report) {
    let mut bank = Bank::new(Torch::INFO.clock);
    report.note("Against `champion,nodes=1`", Record::against("champion,nodes=1", &mut bank));
    report_clock(report, &bank, 1);
}

fn report_clock(report: &mut Report, bank: &Bank, rivals: usize) {
    let each = bank.used_ms / (2 * TERRAINS as usize * rivals) as f64;
    report.row(
        "Its clock in those games",
        format!("{each:.0} ms a match, {bank}"),
        "never in debt",
        bank.fits(),
    );
}

/// The champion's scores as blue, then as red, on each terrain.
struct Record([Vec<f64>; 2]);

impl Record {
    fn against(rival: &str, bank: &mut Bank) -> Self {
        Self([0, 1].map(|seat| {
            let mut bots = [rival; 2];
            bots[seat] = "champion";
            let play = |number: u64| {
                // `tune` derives its seeds for other purposes, so it never meets these terrains.
                let seed = Seed::from(number).derive(&[b"strength"]);
                let mut table =
                    Table::<Torch>::of_stock(&Options::default(), &bots, seed).expect("they are stock bots");
                bank.play(&mut table, seat).scores[seat].score
            };
            (0..TERRAINS).map(play).collect()
        }))
    }
}

/// Each side has its own interval, as the two games on one terrain are not independent.
impl std::fmt::Display for Record {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let [blue, red] = &self.0;
        let lost = blue.iter().chain(red).filter(|&&score| score == 0.0).count();
        write!(f, "wins {} as blue, {} as red; {lost} lost", wins(blue), wins(red))
    }
}

fn wins(scores: &[f64]) -> Share {
    Share::of(scores.iter().map(|&score| score == 1.0))
}
