//! A move of a game that is written in Python.

use std::path::Path;
use std::process::Command;

use tiltyard_sandbox::Core;

use crate::yard::{Yard, best_of, bots_python, measure};
use crate::{Row, Target};

/// Between two of a bot's turns lie two whole moves, of every process, on the one core that they share.
const BOT: &str = "
import time
times = []
def act(turn):
    times.append(time.perf_counter())
    return turn.rng.choice(turn.legal)
def on_end(scores):
    print(times[-1] - times[0], 2 * len(times) - 2)";

const PELITA_BOT: &str = "
import time
TEAM_NAME, times = 'idle', []
def move(bot, state):
    times.append(time.perf_counter())
    if bot.is_blue and len(times) == 600:
        open('seconds', 'w').write(str((times[-1] - times[0]) / (2 * len(times) - 2)))
    return bot.position";

const PELITA_MATCH: &str = "
from pelita import game, maze_generator
game.run_game(['idle.py'] * 2, layout_dict=maze_generator.generate_maze(rng=1), print_result=False, store_output='.')
print(open('seconds').read())";

pub fn moves(yard: &Yard) -> Vec<Row> {
    let game = include_str!("../../../../examples/own-games/connect-four/game.py");
    [("four/game.py", game), ("four.py", BOT), ("idle.py", PELITA_BOT)]
        .iter()
        .for_each(|(name, text)| yard.write(name, text));
    let ours = best_of(3, || {
        let played = yard.run("match four four.py four.py --games 40 --jobs 1 --seed 1 --log --json").lines;
        let figures = played.iter().map(|one| one["seats"][0]["log"][0]["text"].as_str().unwrap());
        let figures = figures.flat_map(str::split_whitespace).map(|word| word.parse().unwrap());
        let figures: Vec<f64> = figures.collect();
        let [seconds, moves] = [0, 1].map(|at| figures.iter().skip(at).step_by(2).sum::<f64>());
        seconds / moves
    });
    let row = |work: &str, how: &str, theirs: f64| Row {
        work: work.to_owned(),
        ours: format!("{:.0} µs", ours * 1e6),
        against: format!("pelita 2.7.0 {how}, same run: {:.0} µs", theirs * 1e6),
        figure: theirs / ours,
        unit: "×",
        target: Target::AtLeast(10.0),
    };
    let mut pelita = pelita(yard);
    let mut a_move = || best_of(3, || measure(&mut pelita).lines[0].as_f64().unwrap());
    let as_it_comes = a_move();
    let _core = Core::claim();
    vec![
        row("A move of Connect Four in Python, between two Python bots", "as it comes", as_it_comes),
        row("The same", "held to one core", a_move()),
    ]
}

/// What plays a match of pelita, in the interpreter that bots get.
fn pelita(yard: &Yard) -> Command {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("pelita");
    let mut install = Command::new("python3");
    install.args(["-m", "pip", "--python"]).arg(bots_python());
    install.args(["install", "--quiet", "--upgrade", "pelita==2.7.0", "--target"]).arg(&folder);
    assert!(install.status().unwrap().success(), "pip cannot install pelita");
    let mut python = Command::new(bots_python());
    python.args(["-c", PELITA_MATCH]).env("PYTHONPATH", folder).current_dir(yard.path(""));
    python
}
