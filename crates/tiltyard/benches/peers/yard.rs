//! Running the real program, sandbox on, and measuring what that cost.

use std::io::{BufRead, BufReader};
use std::path::{Path, PathBuf};
use std::process::{Command, Stdio};
use std::time::Instant;
use std::{fs, str};

use serde_json::Value;

/// A temporary folder to work in.
pub struct Yard(tempfile::TempDir);

/// What a command printed, and what it and all its processes used.
pub struct Cost {
    pub lines: Vec<Value>,
    pub cpu_seconds: f64,
    pub wall_seconds: f64,
}

impl Yard {
    pub fn new() -> Self {
        Self(tempfile::tempdir_in(env!("CARGO_TARGET_TMPDIR")).unwrap())
    }

    pub fn path(&self, name: &str) -> PathBuf {
        self.0.path().join(name)
    }

    pub fn write(&self, name: &str, content: &str) {
        fs::create_dir_all(self.path(name).parent().unwrap()).unwrap();
        fs::write(self.path(name), content).unwrap();
    }

    /// `tiltyard` with these words, which hold no spaces of their own.
    pub fn command(&self, words: &str) -> Command {
        let mut command = Command::new(env!("CARGO_BIN_EXE_tiltyard"));
        command.args(words.split_whitespace()).current_dir(self.0.path()).stderr(Stdio::null());
        command.env("TILTYARD_CACHE", Path::new(env!("CARGO_TARGET_TMPDIR")).join("bench-cache"));
        command
    }

    pub fn run(&self, words: &str) -> Cost {
        measure(&mut self.command(words))
    }
}

/// Runs a command that prints lines of JSON.
pub fn measure(command: &mut Command) -> Cost {
    let (cpu, start) = (children_cpu_seconds(), Instant::now());
    let output = command.output().unwrap();
    let (cpu_seconds, wall_seconds) = (children_cpu_seconds() - cpu, start.elapsed().as_secs_f64());
    assert!(output.status.success(), "{command:?} failed");
    let lines =
        str::from_utf8(&output.stdout).unwrap().lines().map(|line| serde_json::from_str(line).unwrap());
    Cost { lines: lines.collect(), cpu_seconds, wall_seconds }
}

/// The same, with the most MB that the command's own process held. It must print more than a pipe holds,
/// so that it lives until that is read, after its peak.
pub fn measure_memory(command: &mut Command) -> (Cost, f64) {
    let (cpu, start) = (children_cpu_seconds(), Instant::now());
    let mut child = command.stdout(Stdio::piped()).spawn().unwrap();
    let mut output = BufReader::new(child.stdout.take().unwrap());
    output.fill_buf().unwrap();
    let (wall_seconds, peak) = (start.elapsed().as_secs_f64(), status_mb(child.id(), "VmHWM:").unwrap());
    let lines = output.lines().map(|line| serde_json::from_str(&line.unwrap()).unwrap()).collect();
    assert!(child.wait().unwrap().success(), "{command:?} failed");
    (Cost { lines, cpu_seconds: children_cpu_seconds() - cpu, wall_seconds }, peak)
}

/// One of the sizes that the kernel gives of a process that is alive.
pub fn status_mb(process: u32, key: &str) -> Option<f64> {
    let status = fs::read_to_string(format!("/proc/{process}/status")).ok()?;
    let kilobytes = status.lines().find_map(|line| line.strip_prefix(key))?.trim_end_matches("kB");
    Some(kilobytes.trim().parse::<f64>().ok()? / 1024.0)
}

/// The CPU time of every descendant that has been waited for.
pub fn children_cpu_seconds() -> f64 {
    const TICKS_A_SECOND: f64 = 100.0;
    let stat = fs::read_to_string("/proc/self/stat").unwrap();
    let user_and_system = stat.rsplit_once(") ").unwrap().1.split(' ').skip(13).take(2);
    user_and_system.map(|ticks| ticks.parse::<f64>().unwrap()).sum::<f64>() / TICKS_A_SECOND
}

/// The interpreter that bots get: the real program, and not a shim of that name.
pub fn bots_python() -> String {
    let ask = "import json, sys; print(json.dumps(sys.executable))";
    let named = std::env::var_os("TILTYARD_PYTHON").unwrap_or("python3".into());
    measure(Command::new(named).args(["-c", ask])).lines[0].as_str().unwrap().to_owned()
}

/// The least of several measurements: noise only ever adds.
pub fn best_of(runs: usize, measure: impl FnMut() -> f64) -> f64 {
    std::iter::repeat_with(measure).take(runs).fold(f64::INFINITY, f64::min)
}
