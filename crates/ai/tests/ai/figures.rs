use tiltyard_ai::Move::{self, E, Stay, W};
use tiltyard_ai::profile::{Act, Class, Figures};
use tiltyard_core::{Rng, Seed};

fn run(moves: impl IntoIterator<Item = Move>) -> Vec<Act> {
    let legal = [W, E, Stay].into_iter().collect();
    moves.into_iter().map(|moved| Act { moved, fired: false, legal, best: None }).collect()
}

fn alone(run: &[Act]) -> Figures {
    Figures::of_trial(run, run, run)
}

#[test]
fn a_changed_move_or_shot_is_a_difference() {
    let mut other_seed = run([W, W, W, W]);
    other_seed[0].fired = true;
    let figures = Figures::of_trial(&run([W, W, W, W]), &other_seed, &run([W, E, Stay, W]));
    assert_eq!((figures.randomness, figures.reactivity), (0.25, Some(0.5)));
}

#[test]
fn greed_is_the_better_of_two_measures_away_from_the_target() {
    let mut acts = run([W; 5]);
    for (act, best) in acts.iter_mut().zip([[true, false], [false, true], [false, true], [false, true]]) {
        act.best = Some(best);
    }
    assert_eq!(alone(&acts).greed, 0.75);
}

#[test]
fn jitter_ignores_stays() {
    assert_eq!(alone(&run([W, Stay, E, E])).jitter, 0.5);
    assert_eq!(alone(&run([Stay, W, Stay])).jitter, 0.0);
}

#[test]
fn a_pattern_is_predictable_and_a_coin_is_not() {
    assert_eq!(alone(&run([W, W, E, Stay].repeat(100))).predictability, 1.0);
    assert_eq!(alone(&run([Stay; 100])).predictability, 1.0);
    let mut rng = Rng::new(Seed::from(1));
    assert!(alone(&run((0..2000).map(|_| *rng.pick(&[W, E])))).predictability.abs() < 0.1);
}

#[test]
fn the_class_is_the_first_that_fits() {
    let class = |randomness, reactivity, greed, predictability| {
        Figures { randomness, reactivity, greed, predictability, jitter: 0.0 }.class()
    };
    assert_eq!(class(0.0, Some(0.05), 0.9, 1.0), Class::Greedy);
    assert_eq!(class(0.0, Some(0.04), 1.0, 0.0), Class::Deterministic);
    assert_eq!(class(0.1, Some(0.5), 0.89, 0.49), Class::Random);
    assert_eq!(class(0.1, Some(0.0), 0.5, 0.5), Class::ConstrainedRandom);
    // Chance that the seed does not control.
    assert_eq!(class(0.1, None, 0.9, 0.0), Class::Greedy);
    assert_eq!(class(0.0, None, 0.5, 1.0), Class::ConstrainedRandom);
}
