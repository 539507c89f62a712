//! The forward model as bots use it, on their own clocks, and what the JVM adds to a bot's bill.

use std::fs;
use std::path::Path;
use std::process::{Command, Stdio};

use tiltyard_core::{Replay, SeatRecord};

use crate::yard::{Yard, measure};
use crate::{Row, Target};

/// Plays the bot in the first seat of one match.
fn play(yard: &Yard, words: &str) -> SeatRecord {
    yard.run(&format!("match {words} --replay game --json"));
    let seat = Replay::decode(&fs::read(yard.path("game")).unwrap()).unwrap().seats.remove(0);
    assert_eq!((&seat.forfeit, seat.fault_count), (&None, 0));
    seat
}

fn billed_seconds(seat: &SeatRecord) -> f64 {
    seat.turn_us.iter().map(|&us| f64::from(us)).sum::<f64>() / 1e6
}

const FORKER: &str = "class Forker extends Blitz {
    static class Idle implements IAgent { public void reset() {} public void update(Model m) {} }
    float sum;
    public void update(Model m) {
        super.update(m);
        for (int trial = 0; trial < 2000; trial++) {
            Controller fork = m.getController().fork(new Idle(), new Idle());
            for (int step = 0; step < 10; step++) fork.update();
            sum += fork.getModel().getX(0);
        }
    }
}";

/// Over a whole match, so that bombs are in the air, and warming up is paid for.
pub fn torch_from_java(yard: &Yard) -> Vec<Row> {
    const COURSE: f64 = 588_000.0;
    yard.write("Forker.java", FORKER);
    let rate = |_| {
        let seat = play(yard, "torch Forker.java stock:mixed --seed 1");
        2000.0 * f64::from(seat.turns) / billed_seconds(&seat)
    };
    let ours = (0..3).map(rate).fold(0.0, f64::max);
    vec![Row {
        work: "Torch from Java, a fork and 10 steps".to_owned(),
        ours: format!("{:.2} M forks/s", ours / 1e6),
        against: format!("the course's engine, stated: {:.3} M/s", COURSE / 1e6),
        figure: ours / COURSE,
        unit: "×",
        target: Target::AtLeast(0.5),
    }]
}

/// Both programs have this.
const TIMING: &str = "
import json, time
from random import choice
def best(playout):
    def rate():
        start = time.process_time()
        for _ in range(1000): playout()
        return 1000 / (time.process_time() - start)
    return max(rate() for _ in range(5))
";

const OUR_PLAYOUTS: &str = "
def act(turn):
    def playout():
        fork = start.clone()
        while not fork.over:
            fork.step(choice(fork.legal))
    if turn.number == 0:
        start = turn.fork()
        turn.note(json.dumps([best(playout), best(lambda: start.clone().play_out())]))
    return turn.legal[0]
";

const THEIR_PLAYOUTS: &str = "
import pyspiel
start = pyspiel.load_game('checkers').new_initial_state()
def playout():
    state = start.clone()
    while not state.is_terminal():
        state.apply_action(choice(state.legal_actions()))
print(best(playout))
";

pub fn playouts_from_python(yard: &Yard) -> Vec<Row> {
    yard.write("playouts.py", &format!("{TIMING}{OUR_PLAYOUTS}"));
    let seat = play(yard, "checkers playouts.py stock:random --turn-ms 60000");
    let [stepped, native]: [f64; 2] = serde_json::from_str(&seat.notes[0].text).unwrap();
    let (peer, source) =
        open_spiel().map_or((6080.0, "stated, as pip could not install it"), |rate| (rate, "same run"));
    let row = |(how, ours): (&str, f64)| Row {
        work: format!("A random checkers playout from Python, {how}"),
        ours: format!("{:.1} k/s", ours / 1e3),
        against: format!("OpenSpiel 2.0.2, {source}: {:.1} k/s", peer / 1e3),
        figure: ours / peer,
        unit: "×",
        target: Target::AtLeast(1.0),
    };
    [("step by step", stepped), ("by `play_out`", native)].map(row).into()
}

fn open_spiel() -> Option<f64> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("open-spiel");
    let mut install = Command::new("python3");
    install
        .args(["-m", "pip", "install", "--quiet", "--no-deps", "open_spiel==2.0.2", "--target"])
        .arg(&folder);
    install.stderr(Stdio::null()).status().ok().filter(|status| status.success())?;
    let mut python = Command::new("python3");
    measure(python.args(["-c", &format!("{TIMING}{THEIR_PLAYOUTS}")]).env("PYTHONPATH", folder)).lines[0]
        .as_f64()
}

/// The same bot and kit twice: as tiltyard starts them, and by a `bot.toml` that gives the JVM no flags.
pub fn jvm(yard: &Yard) -> Vec<Row> {
    let source = include_str!("bots/Searcher.java");
    yard.write("ours/Searcher.java", source);
    yard.write("plain/Searcher.java", source);
    for file in
        fs::read_dir(concat!(env!("CARGO_MANIFEST_DIR"), "/../../kits/java/tiltyard")).unwrap().flatten()
    {
        fs::copy(file.path(), yard.path("plain").join(file.file_name())).unwrap();
    }
    let rules = yard.path("plain/rules.so");
    fs::copy(concat!(env!("OUT_DIR"), "/sim"), &rules).unwrap();
    let run = r#"exec java -cp classes tiltyard.Run Searcher "$PWD/rules.so""#;
    let commands = format!("build = ['sh', '-c', 'javac -d classes *.java']\nrun = ['sh', '-c', '{run}']");

    let rows = |(forks, how): (bool, &str)| {
        yard.write("ours/bot.toml", &format!("[params]\nforks = {forks}"));
        yard.write("plain/bot.toml", &format!("{commands}\n[params]\nforks = {forks}"));
        // Billed seconds, its thread's seconds, and nodes.
        let mut totals = [[0.0; 3]; 2];
        for seed in 1..=5 {
            // Left to itself the JVM takes a 64th of the machine's memory for a start.
            for (totals, bot) in totals.iter_mut().zip(["ours", "plain --memory-mb 4096"]) {
                let seat = play(yard, &format!("checkers {bot} stock:random --seed {seed}"));
                let (nodes, nanos) = seat.notes.last().unwrap().text.split_once(' ').unwrap();
                let figures =
                    [billed_seconds(&seat), nanos.parse::<f64>().unwrap() / 1e9, nodes.parse().unwrap()];
                totals.iter_mut().zip(figures).for_each(|(total, figure)| *total += figure);
            }
        }
        let [[billed, own, nodes], [plain_billed, _, plain_nodes]] = totals;
        let [rate, plain_rate] = [nodes / billed, plain_nodes / plain_billed];
        let bill = Row {
            work: format!("The bill of a Java bot that searches {how}"),
            ours: format!("{billed:.1} s in five matches"),
            against: format!("its own thread, {own:.1} s"),
            figure: billed / own,
            unit: "×",
            target: Target::AtMost(1.3),
        };
        let work = Row {
            work: "Its work for each billed second".to_owned(),
            ours: format!("{:.2} M nodes", rate / 1e6),
            against: format!("the JVM's default flags, {:.2} M", plain_rate / 1e6),
            figure: 100.0 * rate / plain_rate,
            unit: "%",
            target: Target::AtLeast(90.0),
        };
        [bill, work]
    };
    [(false, "boards of its own"), (true, "forks")].into_iter().flat_map(rows).collect()
}
