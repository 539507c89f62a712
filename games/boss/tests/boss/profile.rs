//! Profiles of the stock bots, against figures from an independent implementation.

use std::cell::Cell;

use tiltyard_ai::profile::play_stock;
use tiltyard_boss::Boss;
use tiltyard_core::{BadInput, Erased, Game, Profile, Remark, Replay, Seat, Seed, Subject, Trial};

use crate::{BOSS, ROCKET, settings};

fn measure(seat: Seat, mode: &str, games: u32, play: impl Fn(&Trial) -> Replay) -> Result<Profile, BadInput> {
    let subject = Subject {
        seat,
        stock: None,
        settings: &settings(mode),
        games,
        trials: Subject::TRIALS,
        seed: Seed::from(1),
    };
    Boss::HOOKS.profiler.unwrap()(&subject, &|trials| Ok(trials.iter().map(&play).collect()))
}

fn profile(bot: &str, seat: Seat, mode: &str, games: u32) -> Profile {
    measure(seat, mode, games, |trial| play_stock::<Boss>(bot, seat, trial).unwrap()).unwrap()
}

#[test]
fn the_handouts_bosses_get_its_classes() {
    for (boss, mode, class, figures) in [
        ("deterministic", "free", "deterministic", [0.0, 0.0, 0.50, 1.00, 0.00, 0.28]),
        ("greedy", "free", "greedy", [0.0, 0.52, 1.00, 0.97, 0.02, 0.45]),
        ("greedy", "league", "greedy", [0.0, 0.52, 1.00, 0.97, 0.02, 0.25]),
        ("random", "free", "random", [0.75, 0.0, 0.50, -0.01, 0.50, 0.35]),
        ("constrained", "free", "constrained-random", [0.55, 0.0, 0.49, 0.96, 0.02, 0.16]),
    ] {
        let profile = profile(boss, BOSS, mode, 60);
        let values: Vec<f64> = profile.figures.iter().map(|figure| figure.value.unwrap()).collect();
        println!("{boss} ({mode}): {values:.2?} {}", profile.meaning);
        assert_eq!((profile.class, values.len()), (class, figures.len()));
        assert!(
            values.iter().zip(figures).all(|(got, want)| (got - want).abs() <= 0.05),
            "{boss}: {values:?}"
        );
    }
}

#[test]
fn league_mode_changes_no_class() {
    let classes =
        ["deterministic", "random", "constrained"].map(|boss| profile(boss, BOSS, "league", 0).class);
    assert_eq!(classes, ["deterministic", "random", "constrained-random"]);
}

#[test]
fn rockets_are_profiled_too() {
    let classes = ["still", "chaser", "random"].map(|rocket| profile(rocket, ROCKET, "league", 1).class);
    assert_eq!(classes, ["deterministic", "greedy", "random"]);
}

#[test]
fn strict_and_reactive_determinism_are_told_apart() {
    assert!(profile("deterministic", BOSS, "league", 0).meaning.contains("strictly deterministic"));
    assert!(profile("evader", BOSS, "league", 0).meaning.contains("deterministic, reactive"));
}

#[test]
fn chance_that_the_seed_does_not_control_is_reported() {
    let runs = Cell::new(0);
    let unseeded = |trial: &Trial| {
        let seed = Seed::from(runs.replace(runs.get() + 1));
        play_stock::<Boss>("random", BOSS, &Trial { seed, ..trial.clone() }).unwrap()
    };
    let profile = measure(BOSS, "league", 0, unseeded).unwrap();
    assert_eq!(
        (profile.class, profile.figures[1].name, profile.figures[1].value),
        ("random", "reactivity", None)
    );
    assert!(profile.meaning.contains("seed does not control"));
}

#[test]
fn a_few_faults_are_mentioned_and_many_are_refused() {
    let with_faults = |count| {
        measure(BOSS, "league", 0, |trial| {
            let mut replay = play_stock::<Boss>("greedy", BOSS, trial).unwrap();
            let record = &mut replay.seats[BOSS];
            (record.turns, record.fault_count) = (2000, count);
            record.faults.push(Remark { turn: Some(0), text: "7 is not an action".to_owned() });
            replay
        })
    };
    assert!(with_faults(1).unwrap().meaning.ends_with("The first: 7 is not an action"));
    assert!(with_faults(1500).unwrap_err().0.ends_with("mend those first: 7 is not an action"));
}

#[test]
fn a_probe_runs_its_full_length_unharmed_and_verifies() {
    let checked = |trial: &Trial| {
        let replay = play_stock::<Boss>("greedy", BOSS, trial).unwrap();
        replay.verify(&Erased::<Boss>::GAME).unwrap();
        assert_eq!(replay.seats[BOSS].actions.get().matches("dx").count(), 2000);
        assert_eq!(replay.seats[BOSS].result.score, 0.5);
        replay
    };
    assert_eq!(measure(BOSS, "free", 0, checked).unwrap().figures[5].value, None);
}
