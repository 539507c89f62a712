//! How strong `stock:nash` and `stock:champion` are, and what they cost. It exits with 1 on a miss.
//!
//! A match is dearest in a process that has solved nothing yet, so the clock is checked in fresh ones:
//! this program runs itself as `strength cold RIVAL SEED`.

use std::process::{Command, ExitCode};
use std::{env, fs};

use rustix::time::{ClockId, clock_gettime};
use tiltyard_core::{AnyTable, Game, Next, Seed, Table};
use tiltyard_pokemon::{Battle, Options, Pokemon, solver};

const RIVALS: [&str; 5] = ["stupid", "random", "strongest", "counter", "nash"];
const BATTLES: u64 = 4000;
const COLD_BATTLES: u64 = 4;

fn main() -> ExitCode {
    if let [mode, rival, number] = &env::args().skip(1).collect::<Vec<_>>()[..]
        && mode == "cold"
    {
        println!("{}", play("champion", rival, number.parse().expect("a battle's number")).spare_ms);
        return ExitCode::SUCCESS;
    }
    let mut misses = 0;
    let mut check = |holds: bool, claim: String| {
        misses += u32::from(!holds);
        println!("{} {claim}", if holds { "ok  " } else { "MISS" });
    };

    let start = cpu_ms();
    solver::strategy(&Battle::new(Options::default()), 0);
    let (took, peak) = (cpu_ms() - start, peak_mb());
    check(
        took <= 5000.0 && peak <= 200.0,
        format!("the opening takes {took:.0} ms and {peak:.0} MB, of 5 s and 200 MB"),
    );

    let mut spare_ms = f64::INFINITY;
    for rival in RIVALS {
        let start = cpu_ms();
        let [nash, champion] = ["nash", "champion"]
            .map(|bot| (0..BATTLES).map(|number| play(bot, rival, number)).collect::<Vec<_>>());
        let [of_nash, of_champion] = [&nash, &champion].map(|all| Mean::of(all.iter().map(|one| one.score)));
        let lead = Mean::of(champion.iter().zip(&nash).map(|(champion, nash)| champion.score - nash.score));
        let seconds = (cpu_ms() - start) / 1000.0;
        println!(
            "     against {rival}: nash {of_nash}, champion {of_champion}, lead {lead} ({seconds:.1} s)"
        );
        match rival {
            "strongest" | "counter" => {
                check(lead.mean > lead.margin, format!("the champion outscores nash against {rival}"))
            }
            "nash" => check(
                (of_champion.mean - 0.5).abs() <= of_champion.margin,
                "the champion holds even against nash".into(),
            ),
            _ => {}
        }
        spare_ms = champion.iter().map(|one| one.spare_ms).fold(spare_ms, f64::min);
    }
    let peak = peak_mb();
    check(peak <= 512.0, format!("all of that takes {peak:.0} MB, of 512"));
    check(spare_ms >= 0.0, format!("the champion's bank never falls below {spare_ms:.0} ms"));

    let cold =
        RIVALS.iter().flat_map(|rival| (0..COLD_BATTLES).map(|number| spare_ms_when_cold(rival, number)));
    let spare_ms = cold.fold(f64::INFINITY, f64::min);
    check(spare_ms >= 0.0, format!("nor below {spare_ms:.0} ms in a fresh process"));
    ExitCode::from(u8::from(misses > 0))
}

struct Played {
    score: f64,
    /// The lowest that the bot's bank fell on the default clock.
    spare_ms: f64,
}

/// Seats alternate. The bot is asked first, so that it pays for whatever both need solved.
fn play(bot: &str, rival: &str, number: u64) -> Played {
    let (seat, bots) = if number.is_multiple_of(2) { (0, [bot, rival]) } else { (1, [rival, bot]) };
    let seed = Seed::from(number).derive(&[b"strength"]);
    let mut table =
        Table::<Pokemon>::of_stock(&Options::default(), &bots, seed).expect("they are stock bots");
    let (turn_ms, bank_ms) = (Pokemon::INFO.clock.turn_ms as f64, Pokemon::INFO.clock.bank_ms as f64);
    let (mut bank, mut spare_ms) = (bank_ms, bank_ms);
    while table.next() != Next::Over {
        let start = cpu_ms();
        table.consult_stock(seat);
        bank = bank_ms.min(bank + turn_ms - (cpu_ms() - start));
        spare_ms = spare_ms.min(bank);
        table.consult_stock(1 - seat);
        table.advance();
    }
    Played { score: table.outcome().scores[seat].score, spare_ms }
}

fn spare_ms_when_cold(rival: &str, number: u64) -> f64 {
    let program = env::current_exe().expect("this program has a path");
    let output = Command::new(program).args(["cold", rival, &number.to_string()]).output().expect("it runs");
    String::from_utf8_lossy(&output.stdout).trim().parse().expect("it prints a number")
}

/// A sample's mean, and half the width of its 95% interval.
struct Mean {
    mean: f64,
    margin: f64,
}

impl Mean {
    fn of(sample: impl ExactSizeIterator<Item = f64> + Clone) -> Self {
        let count = sample.len() as f64;
        let mean = sample.clone().sum::<f64>() / count;
        let variance = sample.map(|one| (one - mean).powi(2)).sum::<f64>() / (count - 1.0);
        Self { mean, margin: 1.96 * (variance / count).sqrt() }
    }
}

impl std::fmt::Display for Mean {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "{:.3} ± {:.3}", self.mean, self.margin)
    }
}

fn cpu_ms() -> f64 {
    let time = clock_gettime(ClockId::ThreadCPUTime);
    time.tv_sec as f64 * 1e3 + time.tv_nsec as f64 / 1e6
}

/// The most that this process has had in memory.
fn peak_mb() -> f64 {
    let status = fs::read_to_string("/proc/self/status").expect("this is Linux");
    let line = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).expect("the kernel keeps a peak");
    line.trim_end_matches("kB").trim().parse::<f64>().expect("it is a number") * 1024.0 / 1e6
}
