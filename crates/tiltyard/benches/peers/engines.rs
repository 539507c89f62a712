//! The speed of the rules themselves.

use std::hint::black_box;
use std::path::Path;
use std::process::{Command, Stdio};

use tiltyard_core::{AnyTable, Game, Next, Occasion, Seed, Settings, Table};
use tiltyard_critters::{Critters, Verb};
use tiltyard_sandbox::thread_cpu;
use tiltyard_torch::{Agent, Terrain, Torch};

use crate::yard::{Yard, best_of, measure};
use crate::{Row, Target};

/// Perft with the last ply counted in bulk, as ours is, and random games. It prints leaves and games per CPU second.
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
function playOut(count) {
    for (let played = 0; played < count; played++) {
        const { engine } = EnglishDraughts.setup();
        while (engine.status === 'playing') engine.move(engine.moves[Math.floor(Math.random() * engine.moves.length)]);
    }
    return count;
}
const rate = (work) => Math.max(...[1, 2, 3].map(() => {
    const start = process.cpuUsage();
    return work() / (process.cpuUsage(start).user / 1e6);
}));
console.log(JSON.stringify([rate(() => perft(EnglishDraughts.setup().engine, 8)), rate(() => playOut(5000))]));
";

pub fn checkers(yard: &Yard) -> Vec<Row> {
    const LEAVES: u64 = 388_623_673;
    let seconds = best_of(3, || {
        let cost = yard.run("perft 12");
        assert_eq!(cost.lines, [LEAVES]);
        cost.cpu_seconds
    });
    let ([leaves, games], source) = rapid_draughts()
        .map_or(([1.8e6, 13_200.0], "stated, as npm could not install it"), |rates| (rates, "same run"));
    let row = |work: &str, (ours, peer): (f64, f64), (unit, what): (f64, &str), least| Row {
        work: work.to_owned(),
        ours: format!("{:.0} {what}/s", ours / unit),
        against: format!("rapid-draughts 1.0.6, {source}: {:.1} {what}/s", peer / unit),
        figure: ours / peer,
        unit: "×",
        target: Target::AtLeast(least),
    };
    vec![
        row(
            "Checkers perft, one thread, no hash table",
            (LEAVES as f64 / seconds, leaves),
            (1e6, "M leaves"),
            100.0,
        ),
        row("Random checkers playouts, as a fork plays them", (playouts(), games), (1e3, "k"), 40.0),
    ]
}

fn playouts() -> f64 {
    let game = tiltyard_catalog::find("checkers").unwrap();
    let options = game.options(&Settings::default(), Occasion::Match).unwrap();
    let (table, mut setup, mut snapshot) =
        (game.start(&options, &["a", "b"], 0.into()).unwrap(), Vec::new(), Vec::new());
    table.write_setup(0, &mut setup);
    table.write_snapshot(0, &mut snapshot);
    let model = game.model(0, str::from_utf8(&setup).unwrap()).unwrap();
    let start = model.fork(str::from_utf8(&snapshot).unwrap(), 0.into()).unwrap();
    rate(|| {
        (0..20_000).map(|seed: u64| start.duplicate(seed.into()).play_out(seed.into())).map(black_box).count()
    })
}

fn rapid_draughts() -> Option<[f64; 2]> {
    let folder = Path::new(env!("CARGO_TARGET_TMPDIR")).join("rapid-draughts");
    std::fs::create_dir_all(&folder).unwrap();
    let mut install = Command::new("npm");
    install
        .args(["install", "--ignore-scripts", "--prefix", ".", "rapid-draughts@1.0.6"])
        .current_dir(&folder);
    install.stdout(Stdio::null()).status().ok().filter(|status| status.success())?;
    let mut node = Command::new("node");
    let mut cost = measure(node.args(["--input-type=module", "--eval", RAPID_DRAUGHTS]).current_dir(folder));
    serde_json::from_value(cost.lines.remove(0)).ok()
}

/// The course's engine reads its terrain from a file, so these are made beforehand. It records no
/// actions, so the agents are timed both without that and at a table, as matches are played.
pub fn torch(_: &Yard) -> Vec<Row> {
    let options = |seed: u64| tiltyard_torch::Options { terrain: Some(Terrain::generate(seed.into())) };
    let terrains: Vec<_> = (0..200).map(options).collect();
    let table = |options| Table::<Torch>::of_stock(options, &["mixed", "blitz"], Seed::from(0)).unwrap();
    let bare_ticks = rate(|| {
        let ticks = terrains.iter().map(|options| {
            let (mut game, mut step) = (Torch::new(options, &[], Seed::from(0)).unwrap(), 0);
            while game.next() != Next::Over {
                game.consult(0, Agent::Mixed, step);
                game.consult(1, Agent::Blitz, step);
                game.end_step();
                step += 1;
            }
            step as usize
        });
        ticks.sum()
    });
    let ticks = rate(|| {
        let ticks = terrains.iter().map(table).map(|mut table| {
            table.play_out();
            table.game().view(0).step as usize
        });
        ticks.sum()
    });

    // From the thick of a fight, with bombs in the air.
    let mut table = table(&terrains[0]);
    (0..800).for_each(|_| assert!(table.play_step()));
    let game = table.game();
    let forks = rate(|| {
        let forks = (0..500_000).map(|_| {
            let game = black_box(game);
            let mut fork = Torch::restore(&game.setup(0), &game.snapshot(0).unwrap(), Seed::from(0)).unwrap();
            (0..2 * 10).for_each(|_| fork.apply(&[Some(Default::default())]));
            fork
        });
        forks.map(black_box).count()
    });
    vec![
        against_course("Torch, `mixed` against `blitz`", "ticks", bare_ticks, 3.9e6, 4.0),
        against_course("The same, recording their actions", "ticks", ticks, 3.9e6, 2.0),
        against_course("Torch, a fork and 10 steps", "forks", forks, 588e3, 4.0),
    ]
}

/// The course's five species. Only moves are counted, though fights are timed too.
pub fn critters(_: &Yard) -> Vec<Row> {
    let species = ["stone", "mouse", "tiger", "elephant", "chameleon-2013"];
    let worlds = || {
        (0..200).map(|seed: u64| {
            let mut table = Table::<Critters>::of_stock(&Default::default(), &species, seed.into()).unwrap();
            table.play_out();
            table
        })
    };
    let moves_of = |table: &Table<Critters>, seat| {
        let actions: Vec<tiltyard_critters::Action> =
            serde_json::from_str(table.actions(seat).get()).unwrap();
        actions.iter().filter(|action| matches!(action.verb(), Verb::Move(_))).count()
    };
    let moves: usize =
        worlds().map(|table| (0..species.len()).map(|seat| moves_of(&table, seat)).sum::<usize>()).sum();
    let ours = rate(|| {
        worlds().for_each(|table| drop(black_box(table)));
        moves
    });
    vec![against_course("Critters, the five stock species", "moves", ours, 370e3, 100.0)]
}

/// How many a CPU second, of whatever `work` counts.
fn rate(mut work: impl FnMut() -> usize) -> f64 {
    1.0 / best_of(25, || {
        let start = thread_cpu();
        let count = work();
        (thread_cpu() - start).as_secs_f64() / count as f64
    })
}

fn against_course(work: &str, what: &str, ours: f64, stated: f64, least: f64) -> Row {
    Row {
        work: work.to_owned(),
        ours: format!("{:.1} M {what}/s", ours / 1e6),
        against: format!("the course's engine, stated: {} M/s", stated / 1e6),
        figure: ours / stated,
        unit: "×",
        target: Target::AtLeast(least),
    }
}
