//! `check --like`: comparing a student's version of a stock species with its description.
//!
//! The student's bot plays a few matches, and all is judged from their replays, so the language
//! and the API make no difference. Each test gives its evidence, or the difference that it found.

mod attacks;
mod chance;
mod lives;
mod looks;
mod movement;

use serde_json::json;
use tiltyard_core::text::count;
use tiltyard_core::{BadInput, Exercises, Likeness, PlayAgainst, Replay, Seed, bad_input};

use self::lives::Life;

pub const EXERCISES: Exercises =
    Exercises { models: &["stone", "mouse", "tiger", "elephant", "chameleon"], compare };

/// The evidence of agreement, or else the difference.
type Finding = Result<String, String>;

type Test = fn(lives: &[Life]) -> Finding;

struct Model {
    name: &'static str,
    /// Its critters and rounds in a world so large that they hardly meet.
    walk: [u32; 2],
    /// The crowded matches that it plays with each of [`RIVALS`].
    brawls: usize,
    color: Test,
    attack: Test,
    movement: Test,
}

const MODELS: [Model; 5] = [
    Model {
        name: "Stone",
        walk: [10, 300],
        brawls: 1,
        color: looks::gray,
        attack: attacks::roars,
        movement: movement::stone,
    },
    Model {
        name: "Mouse",
        walk: [100, 100],
        brawls: 1,
        color: looks::mouse,
        attack: attacks::scratches,
        movement: movement::mouse,
    },
    Model {
        name: "Tiger",
        walk: [200, 90],
        brawls: 1,
        color: looks::tiger,
        attack: attacks::roars,
        movement: movement::tiger,
    },
    // Enough critters to miss any one size of square, and rounds to start on the largest one again.
    Model {
        name: "Elephant",
        walk: [400, 80],
        brawls: 1,
        color: looks::gray,
        attack: attacks::elephant,
        movement: movement::elephant,
    },
    // It takes several matches to be sure of seeing it both winning and losing.
    Model {
        name: "Chameleon",
        walk: [10, 20],
        brawls: 5,
        color: looks::chameleon,
        attack: attacks::chameleon,
        movement: movement::chameleon,
    },
];

/// Each attack is the commonest in one of these. A random critter shows its name's initial, so
/// there is a T that is no Tiger.
const RIVALS: [&[&str]; 4] = [
    &["stone", "tiger", "random,name=Trickster"],
    &["mouse", "mouse", "random"],
    &["elephant", "elephant", "random"],
    &["random", "random", "random"],
];

fn compare(model: &str, seed: Seed, play: PlayAgainst) -> Result<Likeness, BadInput> {
    let known = MODELS.iter().find(|known| known.name.eq_ignore_ascii_case(model));
    let Model { name, walk: [population, rounds], brawls, color, attack, movement } =
        *known.ok_or_else(|| bad_input!("there is no exercise {model}"))?;
    let walk = json!({"width": 400, "height": 400, "population": population, "rounds": rounds});
    let brawl = json!({"width": 24, "height": 20, "population": 25, "rounds": 50});
    let brawls = RIVALS.iter().cycle().take(RIVALS.len() * brawls).map(|rivals| (&brawl, *rivals));

    let mut lives = Vec::new();
    for (number, (options, rivals)) in (0..).zip([(&walk, &[][..])].into_iter().chain(brawls)) {
        let replay = play(options, seed.plus(number), &[rivals, &[model]].concat())?;
        if let Some(mishap) = mishap(&replay) {
            return Ok(Likeness { agreements: Vec::new(), difference: Some(("answers", mishap)) });
        }
        lives.extend(Life::all_in(&replay)?);
    }

    let calls = count(lives.iter().map(|life| life.calls.len()).sum(), "call", "calls");
    let findings = [
        ("answers", Ok(format!("no fault in {calls} to {}", count(lives.len(), "critter", "critters")))),
        ("character", looks::character(&lives, name)),
        ("colour", color(&lives)),
        ("attack", attack(&lives)),
        ("movement", movement(&lives)),
    ];
    let mut likeness = Likeness::default();
    for (respect, finding) in findings {
        match finding {
            Ok(evidence) => likeness.agreements.push((respect, evidence)),
            Err(how) => return Ok(Likeness { difference: Some((respect, how)), ..likeness }),
        }
    }
    Ok(likeness)
}

/// The student's first fault, or else their forfeit.
fn mishap(replay: &Replay) -> Option<String> {
    let seat = replay.seats.first()?;
    let fault = seat.faults.first().map(|fault| format!("It made a fault:\n{}", fault.text));
    fault.or_else(|| Some(format!("It forfeited: {}", seat.forfeit.as_ref()?.message)))
}
