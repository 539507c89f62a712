//! A step of a learning environment, from Python.

use std::path::Path;
use std::process::Command;

use crate::yard::{Yard, measure};
use crate::{Row, Target};

const PEERS: [&str; 4] = ["pettingzoo==1.28.0", "gymnasium==1.4.0", "numpy==2.4.6", "pygame-ce==2.5.8"];

pub fn steps(yard: &Yard) -> Vec<Row> {
    let (here, peers) =
        (Path::new(env!("CARGO_MANIFEST_DIR")), Path::new(env!("CARGO_TARGET_TMPDIR")).join("zoo"));
    let mut install = Command::new("python3");
    install.args(["-m", "pip", "install", "--quiet", "--upgrade", "--target"]).arg(&peers).args(PEERS);
    assert!(install.status().unwrap().success(), "pip cannot install PettingZoo");

    let mut python = Command::new("python3");
    python
        .arg(here.join("benches/peers/environments.py"))
        .env("PYTHONPATH", std::env::join_paths([here.join("../../kits/python"), peers]).unwrap())
        .env("PYGAME_HIDE_SUPPORT_PROMPT", "1")
        .env("TILTYARD_COMMAND", env!("CARGO_BIN_EXE_tiltyard"))
        .env("TILTYARD_CACHE", yard.path("cache"));
    let [ours, wrapped, bare]: [f64; 3] =
        serde_json::from_value(measure(&mut python).lines.remove(0)).unwrap();
    let row = |work: &str, peer: &str, seconds: f64| Row {
        work: work.to_owned(),
        ours: format!("{:.1} µs", ours * 1e6),
        against: format!("{peer}, same run: {:.0} µs", seconds * 1e6),
        figure: seconds / ours,
        unit: "×",
        target: Target::AtLeast(5.0),
    };
    vec![
        row("A step of the checkers environment", "PettingZoo 1.28.0's connect four", wrapped),
        row("The same", "connect four without its wrappers", bare),
    ]
}
