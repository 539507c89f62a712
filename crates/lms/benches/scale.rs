//! Time and peak memory of reading 5,000 students against 500: `cargo bench -p tiltyard-lms`.
//!
//! It exits with 1 if either grows more than 12 times.

use std::error::Error;
use std::path::Path;
use std::process::{Command, ExitCode};
use std::time::Instant;
use std::{env, fs};

use tempfile::TempDir;
use tiltyard_lms::{Download, Grade, Roster, Sheet};

/// The program's own. The C library's heap fragments under the aligned buffers of one inflater an entry.
#[global_allocator]
static ALLOCATOR: mimalloc::MiMalloc = mimalloc::MiMalloc;

const SIZES: [usize; 2] = [500, 5000];
const ROUNDS: usize = 7;
const TARGET: f64 = 12.0;

type Outcome<T> = Result<T, Box<dyn Error>>;

#[derive(Clone, Copy)]
struct Cost {
    seconds: f64,
    megabytes: f64,
}

fn main() -> Outcome<ExitCode> {
    if let [_, flag, class] = &env::args().collect::<Vec<_>>()[..]
        && flag == "--read"
    {
        return read(class.as_ref()).map(|()| ExitCode::SUCCESS);
    }
    println!("| System | 500 students | 5,000 students | Time | Memory |\n|---|---|---|---|---|");
    let mut is_met = true;
    for system in ["canvas", "moodle", "blackboard", "gradescope"] {
        let [small, large] = compare(system)?;
        let (time, memory) = (large.seconds / small.seconds, large.megabytes / small.megabytes);
        let [small, large] =
            [small, large].map(|cost| format!("{:.0} ms, {:.1} MB", cost.seconds * 1e3, cost.megabytes));
        println!("| {system} | {small} | {large} | {time:.1}× | {memory:.1}× |");
        is_met &= time <= TARGET && memory <= TARGET;
    }
    Ok(if is_met { ExitCode::SUCCESS } else { ExitCode::FAILURE })
}

/// The round with the median ratio of times. The sizes take turns, so that both meet the same load.
fn compare(system: &str) -> Outcome<[Cost; 2]> {
    let scratch = TempDir::new()?;
    let class = |size: usize| scratch.path().join(size.to_string());
    for size in SIZES {
        let script = concat!(env!("CARGO_MANIFEST_DIR"), "/tests/sample_class.py");
        output(
            Command::new("python3").args([script, system, "--students", &size.to_string()]).arg(class(size)),
        )?;
    }
    let mut rounds = Vec::new();
    for _ in 0..ROUNDS {
        // As many students on each side, since a short run is likelier than a long one to miss all other load.
        rounds.push([measure(&class(SIZES[0]), SIZES[1] / SIZES[0])?, measure(&class(SIZES[1]), 1)?]);
    }
    rounds.sort_by(|[a, b], [c, d]| (b.seconds / a.seconds).total_cmp(&(d.seconds / c.seconds)));
    Ok(rounds[ROUNDS / 2])
}

/// The mean of some runs. Each has a process of its own, since a peak never falls.
fn measure(class: &Path, runs: usize) -> Outcome<Cost> {
    let mut mean = Cost { seconds: 0.0, megabytes: 0.0 };
    for _ in 0..runs {
        let report = output(Command::new(env::current_exe()?).arg("--read").arg(class))?;
        let (seconds, kilobytes) = report.trim().split_once(' ').ok_or("no report")?;
        mean.seconds += seconds.parse::<f64>()? / runs as f64;
        mean.megabytes += kilobytes.parse::<f64>()? / 1024.0 / runs as f64;
    }
    Ok(mean)
}

fn output(command: &mut Command) -> Outcome<String> {
    let output = command.output()?;
    if !output.status.success() {
        return Err(String::from_utf8_lossy(&output.stderr).into());
    }
    Ok(String::from_utf8(output.stdout)?)
}

/// Unpacks a class and fills its roster, then prints the seconds and the peak kilobytes.
fn read(class: &Path) -> Outcome<()> {
    // Kept until the whole comparison is over, since deleting files slows the making of the next.
    let into = TempDir::new_in(class)?.keep();
    let start = Instant::now();
    let download = Download::unpack(&class.join("submissions.zip"), &into)?;
    let grades = download.submissions.iter().map(|one| Grade {
        student: one.receipt.students[0].clone(),
        submission: one.name.clone(),
        mark: Some(1.0),
        reason: "It plays".to_owned(),
    });
    let grades: Vec<_> = grades.collect();
    let sheet = Sheet { title: "Bot tournament", out_of: None, from: download.system, grades: &grades };
    let filled = Roster::read(&fs::read(class.join("roster.csv"))?)?.fill(&sheet)?;
    let seconds = start.elapsed().as_secs_f64();
    assert_eq!((filled.no_student.len(), filled.no_submission.len()), (1, 1));

    let status = fs::read_to_string("/proc/self/status")?;
    let peak = status.lines().find_map(|line| line.strip_prefix("VmHWM:")).ok_or("no peak in /proc")?;
    println!("{seconds} {}", peak.trim_end_matches("kB").trim());
    Ok(())
}
