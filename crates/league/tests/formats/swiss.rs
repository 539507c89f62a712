use std::collections::HashSet;

use tiltyard_core::{Rng, Seed};

use crate::SIZES;
use crate::sim::{Class, bot, swiss};

/// Plays it, and checks all but the seats.
fn check(entrants: usize, rounds: usize, games: u32) -> Class {
    let class = Class::of(swiss(rounds), entrants, games).finished();
    let context = format!("{entrants} entrants, {rounds} rounds");
    assert_eq!(class.results.len(), rounds * (entrants / 2) * games as usize, "{context}");
    assert!(class.meetings().values().all(|&matches| matches == games), "a rematch: {context}");
    let played = class.standings().rounds;
    let byes: HashSet<&String> = played.iter().flat_map(|round| &round.bye).collect();
    assert_eq!((played.len(), byes.len()), (rounds, rounds * (entrants % 2)), "{context}");
    for round in &played {
        let names = round.pairings.iter().flat_map(|pairing| &pairing.names).chain(&round.bye);
        assert_eq!(names.collect::<HashSet<_>>().len(), entrants, "{context}");
    }
    class
}

#[test]
fn nobody_meets_twice_or_rests_twice_and_seats_are_balanced() {
    for entrants in SIZES {
        let rounds = entrants.div_ceil(2).min(9);
        assert_eq!(check(entrants, rounds, 2).seat_imbalance(), 0);
        let imbalance = check(entrants, rounds, 1).seat_imbalance();
        assert!(imbalance <= 2, "{imbalance} among {entrants}");
    }
}

#[test]
fn that_holds_until_everyone_has_met_everyone() {
    for entrants in 2..=20 {
        for rounds in entrants / 2..=(entrants - 1) | 1 {
            assert!(check(entrants, rounds, 1).seat_imbalance() <= 2, "{entrants} entrants, {rounds} rounds");
        }
    }
}

/// The fewest rematches in any pairing of these, by trying all. One of an odd number may rest if it has not.
fn fewest_rematches(names: &[&String], met: &HashSet<[&String; 2]>, rested: &HashSet<&String>) -> usize {
    let without = |gone: &[usize]| {
        let rest: Vec<&String> =
            (0..names.len()).filter(|at| !gone.contains(at)).map(|at| names[at]).collect();
        fewest_rematches(&rest, met, rested)
    };
    let choices = (0..names.len()).filter_map(|at| match names.len() % 2 {
        1 => (!rested.contains(names[at])).then(|| without(&[at])),
        _ => (at > 0).then(|| usize::from(met.contains(&[names[0], names[at]])) + without(&[0, at])),
    });
    choices.min().unwrap_or(0)
}

#[test]
fn rounds_added_one_by_one_have_the_fewest_rematches_possible() {
    let mut forced = 0;
    for (entrants, seed) in (4..=10).flat_map(|entrants| (0..12).map(move |seed| (entrants, seed))) {
        // It cannot look ahead to rounds that it is not told of.
        let mut class = Class::new(swiss(1), entrants, 1, 200.0, seed);
        for rounds in 1..=(entrants - 1) | 1 {
            class.change(|plan| plan.format = swiss(rounds));
            assert_eq!(class.finish(), entrants / 2);
        }
        let (rounds, mut met, mut rested) = (class.standings().rounds, HashSet::new(), HashSet::new());
        let names: Vec<&String> = class.plan.entrants.iter().map(|entrant| &entrant.name).collect();
        for round in &rounds {
            let pairs = || round.pairings.iter().map(|pairing| pairing.names.each_ref());
            let rematches = pairs().filter(|pair| met.contains(pair)).count();
            assert_eq!(
                rematches,
                fewest_rematches(&names, &met, &rested),
                "{entrants} entrants, seed {seed}"
            );
            forced += rematches;
            met.extend(pairs().flat_map(|[a, b]| [[a, b], [b, a]]));
            assert!(round.bye.iter().all(|name| rested.insert(name)));
        }
    }
    assert!(forced > 0, "no case was hard");
}

#[test]
fn winners_meet_winners_and_the_bye_goes_to_a_loser() {
    let rounds = Class::new(swiss(2), 33, 1, 200.0, 1).finished().standings().rounds;
    let winner =
        |pairing: &tiltyard_league::Pairing| pairing.names[usize::from(pairing.points[1] == 1.0)].clone();
    let winners: HashSet<String> = rounds[0].pairings.iter().map(winner).collect();
    assert!(
        rounds[1]
            .pairings
            .iter()
            .all(|two| winners.contains(&two.names[0]) == winners.contains(&two.names[1]))
    );
    assert!(!winners.contains(rounds[1].bye.as_ref().unwrap()));
}

#[test]
fn late_entrants_make_up_every_round_against_different_rivals() {
    let mut class = Class::of(swiss(6), 30, 2).finished();
    let mut rng = Rng::new(Seed::from(1));
    class.change(|plan| {
        plan.entrants.extend((0..5).map(|late| bot(&format!("late-{late}"), 400.0 * rng.unit())))
    });
    class.finish();
    assert!(class.meetings().values().all(|&matches| matches == 2));
    assert!((30..35).all(|late| class.plan.matches_of(&class.results, late).len() == 12));
}
