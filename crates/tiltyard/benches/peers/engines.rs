//! The speed of the rules themselves.

use std::path::Path;
use std::process::{Command, Stdio};

use crate::yard::{Yard, best_of, measure};
use crate::{Row, Target};

/// Perft with the last ply counted in bulk, as ours is. It prints leaves per CPU second.
const RAPID_DRAUGHTS: &str = "
import { EnglishDraughts } from 'rapid-draughts/english';
function perft(engine, depth) {
    if (depth === 1) return engine.moves.length;
    let leaves = 0;
    for (const move of engine.moves) {
        const next = engine.clone();
        next.move(move);
        leaves += perft(next, depth - 1);
    }
    return leaves;
}
const rate = () => {
    const start = process.cpuUsage();
    return perft(EnglishDraughts.setup().engine, 8) / (process.cpuUsage(start).user / 1e6);
};
console.log(Math.max(rate(), rate(), rate()));
";

pub fn perft(yard: &Yard) -> Vec<Row> {
    const LEAVES: u64 = 388_623_673;
    let seconds = best_of(3, || {
        let cost = yard.run("perft 12");
        assert_eq!(cost.lines, [LEAVES]);
        cost.cpu_seconds
    });
    let ours = LEAVES as f64 / seconds;
    let (peer, source) =
        rapid_draughts().map_or((1.8e6, "stated, as npm could not install it"), |rate| (rate, "same run"));
    vec![Row {
        work: "Checkers perft, one thread, no hash table".to_owned(),
        ours: format!("{:.0} M leaves/s", ours / 1e6),
        against: format!("rapid-draughts 1.0.6, {source}: {:.1} M/s", peer / 1e6),
        figure: ours / peer,
        unit: "×",
        target: Target::AtLeast(50.0),
    }]
}

fn rapid_draughts() -> Option<f64> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("rapid-draughts");
    std::fs::create_dir_all(&folder).unwrap();
    let mut install = Command::new("npm");
    install
        .args(["install", "--ignore-scripts", "--prefix", ".", "rapid-draughts@1.0.6"])
        .current_dir(&folder);
    install.stdout(Stdio::null()).status().ok().filter(|status| status.success())?;
    let mut node = Command::new("node");
    measure(node.args(["--input-type=module", "--eval", RAPID_DRAUGHTS]).current_dir(folder)).lines[0]
        .as_f64()
}
