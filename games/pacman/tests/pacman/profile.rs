//! Profiles of the stock bots, against figures from an independent implementation.

use tiltyard_ai::profile::play_stock;
use tiltyard_core::{Erased, Game, Profile, Replay, Seat, Seed, Settings, Subject, Table};
use tiltyard_pacman::Pacman;

use crate::{GHOSTS, PACMAN, settings};

fn measure(bot: &str, seat: Seat, settings: &Settings, games: u32, check: impl Fn(&Replay)) -> Profile {
    let subject =
        Subject { seat, stock: Some(bot), settings, games, trials: Subject::TRIALS, seed: Seed::from(1) };
    let play = |trials: &[_]| {
        trials.iter().map(|trial| play_stock::<Pacman>(bot, seat, trial).inspect(&check)).collect()
    };
    Pacman::HOOKS.profiler.unwrap()(&subject, &play).unwrap()
}

fn profile(bot: &str, seat: Seat, texts: &[&str], games: u32) -> Profile {
    measure(bot, seat, &settings(texts, b""), games, |_| {})
}

fn check_ghost(ghost: &str, texts: &[&str], class: &str, expected: [f64; 5]) {
    let profile = profile(ghost, GHOSTS, texts, 0);
    let values: Vec<f64> = profile.figures.iter().filter_map(|figure| figure.value).collect();
    println!("{ghost}: {values:.2?} {}", profile.meaning);
    assert_eq!((profile.class, values.len()), (class, expected.len()));
    assert!(values.iter().zip(expected).all(|(got, want)| (got - want).abs() <= 0.05), "{ghost}: {values:?}");
}

#[test]
fn the_handouts_ghosts_get_its_classes() {
    check_ghost("orange", &[], "deterministic", [0.0, 0.0, 0.49, 1.00, 0.00]);
    check_ghost("pink", &[], "constrained-random", [0.61, 0.0, 0.48, 0.82, 0.04]);
    check_ghost("blue", &[], "greedy", [0.0, 0.77, 0.99, 0.76, 0.02]);
    check_ghost("red", &[], "constrained-random", [0.69, 0.0, 0.48, 0.80, 0.08]);
}

#[test]
fn coins_are_random_and_hunters_greedy_alone_or_as_a_team() {
    check_ghost("coin", &["ghost=red"], "random", [0.75, 0.0, 0.49, -0.01, 0.46]);
    check_ghost("hunter", &[], "greedy", [0.0, 0.74, 1.00, 0.76, 0.00]);
}

#[test]
fn a_mixed_team_has_each_members_class_named() {
    let meaning = profile("classic", GHOSTS, &[], 0).meaning;
    let each =
        "orange is deterministic, pink is constrained-random, blue is greedy, red is constrained-random";
    assert!(meaning.contains(each), "{meaning}");
}

#[test]
fn pacmen_are_profiled_against_the_dots() {
    let [coin, nearest] = ["coin", "nearest"].map(|pacman| profile(pacman, PACMAN, &[], 20));
    assert_eq!([coin.class, nearest.class], ["random", "greedy"]);
    // The means of their columns in the table of scores.
    for (profile, expected) in [(coin, 0.27), (nearest, 0.61)] {
        assert!((profile.figures[5].value.unwrap() - expected).abs() < 0.05, "{profile:?}");
    }
}

#[test]
fn a_probe_has_no_rests_or_captures_even_in_the_smallest_maze() {
    let check = |replay: &Replay| {
        replay.verify(&Erased::<Pacman>::GAME).unwrap();
        assert_eq!(replay.seats[GHOSTS].actions.get().matches("],[").count(), 1999);
        assert_eq!(replay.seats[PACMAN].result.stats["lives"], 3);
    };
    let profile = measure("blue", GHOSTS, &settings(&["maze=FILE"], b"P."), 0, check);
    assert!(profile.figures[..5].iter().all(|figure| figure.value.unwrap().is_finite()));
}

#[test]
fn a_probe_shows_nothing_that_would_surprise_a_bot() {
    for (seat, bots) in [(PACMAN, ["nearest", "coin"]), (GHOSTS, ["coin", "hunter"])] {
        let options = serde_json::json!({"probe": {"subject": seat, "track": "1"}});
        let options = serde_json::from_value(options).unwrap();
        let mut table = Table::<Pacman>::of_stock(&options, &bots, Seed::from(1)).unwrap();
        while table.play_step() {
            let view = table.game().view(seat);
            let pacman = view.pacman.actor.tile;
            assert!(view.dots > 0 && view.ghosts.iter().all(|ghost| ghost.actor.tile != pacman));
            assert!(seat == GHOSTS || view.board.dots().all(|dot| dot != pacman));
        }
        assert_eq!(table.game().view(seat).act, 2001);
    }
}
