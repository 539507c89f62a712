//! The members of each API, the habits of real files, and the order of calls.

use serde_json::{Value, json};

use super::{STOCK, VARIANTS, edited, fixture, play, play_cleanly};
use crate::yard::Yard;

#[test]
fn every_member_of_every_variant_works() {
    let yard = Yard::new();
    for variant in VARIANTS {
        yard.write("surveyor.py", fixture(&format!("{variant}/surveyor.py")));
        let log = play_cleanly(&yard, &format!("surveyor.py {STOCK}"));
        assert!(log.matches("fought").count() > 20, "{variant}: {log}");
    }
}

/// What turns the fixture of habits into one for each variant.
const TRANSLATIONS: [&[(&str, &str)]; 4] = [
    &[],
    &[
        ("victory, move)", "victory, move, worn)"),
        ("where[5] is me.shown or where[5] == me.shown == me.worn", "where[4] is where.getNeighbor"),
        ("them[4]", "them"),
        ("them.getNeighbor(critter.CENTER)", "{'S': 'Stone', 'M': 'Mouse'}.get(them, 'SampleS')"),
        ("them.color", "color.GRAY"),
    ],
    &[
        ("import critter", "import attack, direction"),
        ("critter.ROAR", "attack.ROAR"),
        ("critter.", "direction."),
    ],
    &[
        ("import color", "import constants"),
        ("class SampleS:", "class SampleS(critter.Critter):"),
        ("critter.Critter", "Base"),
        ("import critter", "from critter import Critter as Base"),
        ("them.getNeighbor(critter.CENTER)", "{'S': 'Stone', 'M': 'Mouse'}.get(them[4], 'SampleS')"),
        ("them[4]", "them.get_char()"),
        ("them.color", "them.get_color()"),
        ("where[0] == where.x and ", ""),
        ("where[5]", "where.get_color()"),
        ("critter.", "constants."),
        ("color.", "constants."),
        ("getChar", "get_char"),
        ("getColor", "get_color"),
        ("getMove", "get_move"),
        ("fightOver", "recover"),
    ],
];

#[test]
fn the_habits_of_real_files_work_in_every_variant() {
    for (variant, changes) in VARIANTS.iter().zip(TRANSLATIONS) {
        let yard = Yard::new();
        let source = edited("habits/my_critter.py", changes);
        let tactics = edited("habits/tactics.py", &[("import critter", "import attack as critter")]);
        yard.write("notes.py", fixture("habits/notes.py"));
        yard.write("tactics.py", if *variant == "april" { fixture("habits/tactics.py") } else { tactics });
        yard.write("my-critter.py", source.replace("    ", "\t").replace('\n', "\r\n"));
        let log = play_cleanly(&yard, &format!("my-critter.py {STOCK}"));
        // Each match imports the file afresh, and every loser is told.
        let (result, _) = play(&yard, &format!("my-critter.py {STOCK}"));
        let alive = &result["seats"][0]["alive"];
        assert_eq!(
            log.lines().rfind(|line| line.starts_with("left")),
            Some(&*format!("left {alive}")),
            "{variant}"
        );
    }
}

#[test]
fn chance_follows_the_seed() {
    let yard = Yard::new();
    yard.write("tiger.py", fixture("april/tiger.py"));
    let actions = |seed: u32| {
        yard.json(&format!(
            "match critters tiger.py --set rounds=9 --set population=3 --seed {seed} --replay r{seed}"
        ));
        yard.run(&format!("replay r{seed} --frames")).succeeds().out
    };
    assert_eq!(actions(1), actions(1));
    yard.write("draw.py", format!("import random\nprint(random.random())\n{}", fixture("april/stone.py")));
    let two = play(&yard, "draw.py draw.py --set rounds=1").1;
    assert_ne!(two.seats[0].log, two.seats[1].log);
}

#[test]
fn the_calls_are_the_originals_in_its_order() {
    let yard = Yard::new();
    yard.write("recorder.py", fixture("april/recorder.py"));
    let log =
        play_cleanly(&yard, "recorder.py --set width=7 --set height=6 --set population=20 --set rounds=8");
    let calls: Vec<_> = log.lines().map(|line| line.split_once(' ').unwrap()).collect();
    let (mut rest, mut fights) = (&calls[..], 0);
    while let [(_, mover), ..] = *rest {
        rest = rest.strip_prefix(&[("char", mover), ("color", mover), ("move", mover)]).expect(&log);
        if let [(_, other), _, ("fight", _), ..] = *rest {
            let look_and_fight = |seen, by| [("char", seen), ("color", seen), ("fight", by)];
            let ends = [("over", mover), ("over", other)];
            let fight = [&look_and_fight(other, mover)[..], &look_and_fight(mover, other), &ends].concat();
            rest = rest.strip_prefix(&fight[..]).expect(&log);
            fights += 1;
        }
    }
    assert!(fights >= 5, "{log}");
}

#[test]
fn a_look_is_sent_only_when_it_changes() {
    let yard = Yard::new();
    let looks = "[None, None, (0, 0, 0), [255.0, 300, -1], color.YELLOW, 'red'].__iter__()";
    let changes = [
        ("(critter.Critter):\n", &*format!("(critter.Critter):\n    looks = {looks}\n")),
        ("color.GRAY", "next(self.looks)"),
        ("\"S\"", "'\\ud800' + 'x' * 5000"),
    ];
    yard.write("bot.py", edited("april/stone.py", &changes));
    let (_, replay) = play(&yard, "bot.py --set population=1 --set rounds=6");
    let expected = json!([
        {"do": "center", "char": "?xxxxxxx", "color": [0, 0, 0]},
        "center",
        "center",
        {"do": "center", "color": [255, 255, 0]},
        "center",
        {"do": "center", "color": [0, 0, 0]},
    ]);
    assert_eq!(serde_json::from_str::<Value>(replay.seats[0].actions.get()).unwrap(), expected);
}

#[test]
fn constructors_get_their_arguments_by_the_name_of_the_class() {
    let yard = Yard::new();
    let show = ("self.steps = steps", "self.steps = steps; print(steps)");
    for class in ["Elephant", "OppositeElephant"] {
        yard.write("big.py", edited("oberlin2022/elephant.py", &[show, ("Elephant", class)]));
        let log = play_cleanly(&yard, "big.py --set population=400 --set rounds=1");
        let steps: std::collections::BTreeSet<u32> = log.lines().map(|line| line.parse().unwrap()).collect();
        assert_eq!(steps, (1..=15).collect());
    }
    yard.write("small.py", edited("april/mouse.py", &[("self.fur = fur", "self.fur = fur; print(fur)")]));
    assert_eq!(play_cleanly(&yard, "small.py --set rounds=1").matches("Color(r=").count(), 25);
}
