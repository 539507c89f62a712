//! Every benchmark beside its peer or floor: `cargo bench --bench peers [-- NAME...]`.

mod class;
mod critter_moves;
mod engines;
mod environments;
mod fairness;
mod forks;
mod own_game;
mod referee;
mod soak;
mod tournaments;
mod workers;
mod yard;

use std::process::ExitCode;

use yard::Yard;

/// The program's own.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

type Benchmark = fn(&Yard) -> Vec<Row>;

const BENCHMARKS: &[(&str, Benchmark)] = &[
    ("moves", referee::moves),
    ("python-moves", referee::moves_elsewhere),
    ("critter-moves", critter_moves::moves),
    ("own-game", own_game::moves),
    ("matches", tournaments::matches),
    ("cores", tournaments::cores),
    ("million", tournaments::million),
    ("growth", tournaments::growth),
    ("checkers", engines::checkers),
    ("torch", engines::torch),
    ("critters", engines::critters),
    ("java-forks", forks::torch_from_java),
    ("playouts", forks::playouts_from_python),
    ("environments", environments::steps),
    ("jvm", forks::jvm),
    ("clock", fairness::clock),
    ("workers", workers::scaling),
    ("intake", workers::intake),
    ("class", class::pages),
    ("soak", soak::soak),
];

/// One line of the table.
struct Row {
    work: String,
    ours: String,
    against: String,
    figure: f64,
    unit: &'static str,
    target: Target,
}

enum Target {
    AtMost(f64),
    AtLeast(f64),
}

fn main() -> ExitCode {
    let names: Vec<String> = std::env::args().skip(1).filter(|name| name != "--bench").collect();
    match names.first().map(String::as_str) {
        Some(referee::ECHO) => return referee::echo(),
        Some(fairness::BUSY) => return fairness::keep_busy(),
        _ => {}
    }
    if let Some(unknown) = names.iter().find(|name| BENCHMARKS.iter().all(|(known, _)| known != name)) {
        let known: Vec<_> = BENCHMARKS.iter().map(|(name, _)| name).collect();
        eprintln!("there is no benchmark {unknown}; there are {known:?}");
        return ExitCode::from(2);
    }

    let yard = Yard::new();
    let mut all_met = true;
    println!("| Work | tiltyard | Peer or floor | Result | Target |\n|---|---|---|---|---|");
    let chosen =
        BENCHMARKS.iter().filter(|(name, _)| names.is_empty() || names.iter().any(|one| one == name));
    for Row { work, ours, against, figure, unit, target } in chosen.flat_map(|(_, run)| run(&yard)) {
        let (met, target) = match target {
            Target::AtMost(most) => (figure <= most, format!("at most {most}{unit}")),
            Target::AtLeast(least) => (figure >= least, format!("at least {least}{unit}")),
        };
        let digits =
            if figure.fract() == 0.0 { 0 } else { usize::from(figure < 20.0) + usize::from(figure < 2.5) };
        let miss = if met { "" } else { ": **missed**" };
        println!("| {work} | {ours} | {against} | {figure:.digits$}{unit} | {target}{miss} |");
        all_met &= met;
    }
    if all_met { ExitCode::SUCCESS } else { ExitCode::FAILURE }
}
