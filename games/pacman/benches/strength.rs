//! The champion's strength in the standard maze, by the share of boards that PacMan clears.

use std::process::ExitCode;

use tiltyard_core::{Game, Seat, Seed, Table};
use tiltyard_gauge::{Bank, Mean, Report, Share};
use tiltyard_pacman::{Options, Pacman};

const PACMAN: Seat = 0;
const GHOSTS: Seat = 1;

/// Tuning and the tests keep to seeds below this.
const FIRST_SEED: u64 = 1_000_000;

fn main() -> ExitCode {
    Report::run(&[("pacman", as_pacman), ("ghosts", as_ghosts), ("mirror", against_itself)])
}

/// The share of boards cleared, and the result in words. The bank is that of this seat.
fn series(bots: [&str; 2], games: u64, seat: Seat, bank: &mut Bank) -> (f64, String) {
    let play = |game| {
        let table = Table::<Pacman>::of_stock(&Options::default(), &bots, Seed::from(FIRST_SEED + game));
        bank.play(&mut table.expect("these are stock bots"), seat).scores[PACMAN].score
    };
    let scores: Vec<f64> = (0..games).map(play).collect();
    let cleared = Share::of(scores.iter().map(|&score| score == 1.0));
    (cleared.value, format!("clears {cleared} of {games}; scores {}", Mean::of(scores)))
}

fn as_pacman(report: &mut Report) {
    let mut bank = Bank::new(Pacman::INFO.clock);
    for (ghosts, least) in [("classic", 99), ("hunter", 95)] {
        let (cleared, result) = series(["champion", ghosts], 1000, PACMAN, &mut bank);
        let is_met = cleared >= f64::from(least) / 100.0;
        report.row(format!("`champion` against `{ghosts}`"), result, format!("at least {least}%"), is_met);
    }
    report.note("`champion` against `coin`", series(["champion", "coin"], 200, PACMAN, &mut bank).1);
    report.row("PacMan's clock", bank, "never empty", bank.fits());
}

fn as_ghosts(report: &mut Report) {
    let mut bank = Bank::new(Pacman::INFO.clock);
    let (cleared, result) = series(["cautious", "champion"], 1000, GHOSTS, &mut bank);
    report.row("`cautious` against `champion`", result, "at most 20%", cleared <= 0.2);
    report.note("`nearest` against `champion`", series(["nearest", "champion"], 200, GHOSTS, &mut bank).1);
    report.row("The ghosts' clock", bank, "never empty", bank.fits());
}

fn against_itself(report: &mut Report) {
    let mut bank = Bank::new(Pacman::INFO.clock);
    report.note("`champion` against `champion`", series(["champion"; 2], 200, GHOSTS, &mut bank).1);
}
