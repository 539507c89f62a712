//! How strong `stock:nash` and `stock:champion` are, what they cost, and what the coach finds.
//!
//! A match is dearest in a process that has solved nothing yet, so the clock is checked in fresh ones:
//! this program runs itself as `strength cold RIVAL SEED`.

#[path = "../tests/pokemon/planted.rs"]
mod planted;

use std::process::{Command, ExitCode};
use std::{env, fs};

use tiltyard_core::{Game, Seed, Table};
use tiltyard_gauge::{Bank, Mean, Report, thread_cpu};
use tiltyard_pokemon::{Battle, Options, Pokemon, solver};

const RIVALS: [&str; 5] = ["stupid", "random", "strongest", "counter", "nash"];
const BATTLES: u64 = 4000;
const COLD_BATTLES: u64 = 4;

fn main() -> ExitCode {
    if let [mode, rival, number] = &env::args().skip(1).collect::<Vec<_>>()[..]
        && mode == "cold"
    {
        let mut bank = Bank::new(Pokemon::INFO.clock);
        play("champion", rival, number.parse().expect("a battle's number"), &mut bank);
        println!("{}", bank.lowest_ms);
        return ExitCode::SUCCESS;
    }
    Report::run(&[("opening", opening), ("rivals", rivals), ("cold", cold), ("coach", coach)])
}

fn opening(report: &mut Report) {
    let start = thread_cpu();
    solver::strategy(&Battle::new(Options::default()), 0);
    let (took, peak) = ((thread_cpu() - start).as_secs_f64(), peak_mb());
    let result = format!("{took:.2} s and {peak:.0} MB");
    report.row("Solving the opening", result, "5 s and 200 MB", took <= 5.0 && peak <= 200.0);
}

fn rivals(report: &mut Report) {
    let [mut unheeded, mut bank] = [Bank::new(Pokemon::INFO.clock); 2];
    for rival in RIVALS {
        let [nash, champion] = [("nash", &mut unheeded), ("champion", &mut bank)]
            .map(|(bot, bank)| (0..BATTLES).map(|number| play(bot, rival, number, bank)).collect::<Vec<_>>());
        let lead = Mean::of(champion.iter().zip(&nash).map(|(champion, nash)| champion - nash));
        let [nash, champion] = [nash, champion].map(Mean::of);
        let (what, result) =
            (format!("Against `{rival}`"), format!("nash {nash}, champion {champion}, lead {lead}"));
        match rival {
            "strongest" | "counter" => {
                report.row(what, result, "a lead, beyond doubt", lead.value > lead.margin)
            }
            "nash" => report.row(what, result, "even", (champion.value - 0.5).abs() <= champion.margin),
            _ => report.note(what, result),
        }
    }
    let peak = peak_mb();
    report.row("Memory after all that", format!("{peak:.0} MB"), "512 MB", peak <= 512.0);
    report.row("The champion's clock", bank, "it never runs out", bank.fits());
}

fn cold(report: &mut Report) {
    let lowest =
        RIVALS.iter().flat_map(|rival| (0..COLD_BATTLES).map(|number| lowest_when_cold(rival, number)));
    let lowest = lowest.fold(f64::INFINITY, f64::min);
    report.row(
        "Its bank in a fresh process",
        format!("fell to {lowest:.0} ms"),
        "it never runs out",
        lowest >= 0.0,
    );
}

fn coach(report: &mut Report) {
    let blunders = (0..1000).map(|number| planted::plant(Options::default(), seed(number)));
    let found: Vec<bool> = blunders.flatten().map(|blunder| blunder.is_found()).collect();
    let (hits, all) = (found.iter().filter(|&&is_found| is_found).count(), found.len());
    let what = "Planted blunders of 0.1 or more that the coach puts first, at their cost";
    report.row(what, format!("{hits} of {all}"), "all", hits == all && all > 0);
}

fn seed(number: u64) -> Seed {
    Seed::from(number).derive(&[b"strength"])
}

/// The bot's score. Seats alternate.
fn play(bot: &str, rival: &str, number: u64, bank: &mut Bank) -> f64 {
    let (seat, bots) = if number.is_multiple_of(2) { (0, [bot, rival]) } else { (1, [rival, bot]) };
    let mut table =
        Table::<Pokemon>::of_stock(&Options::default(), &bots, seed(number)).expect("they are stock bots");
    bank.play(&mut table, seat).scores[seat].score
}

fn lowest_when_cold(rival: &str, number: u64) -> f64 {
    let program = env::current_exe().expect("this program has a path");
    let output = Command::new(program).args(["cold", rival, &number.to_string()]).output().expect("it runs");
    String::from_utf8_lossy(&output.stdout).trim().parse().expect("it prints a number")
}

/// The most that this process has had in memory.
fn peak_mb() -> f64 {
    let status = fs::read_to_string("/proc/self/status").expect("this is Linux");
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).expect("the kernel keeps a peak");
    line.trim_end_matches("kB").trim().parse::<f64>().expect("it is a number") * 1024.0 / 1e6
}
