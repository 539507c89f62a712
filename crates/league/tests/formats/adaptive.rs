use crate::SIZES;
use crate::sim::{Class, Trial, adaptive, bot};

#[test]
fn the_budget_is_spent_everyone_plays_and_seats_are_balanced() {
    for (entrants, games) in SIZES.flat_map(|entrants| [(entrants, 1), (entrants, 2)]) {
        for budget in [entrants.div_ceil(2) * games, 5 * entrants + 1] {
            let class = Class::of(adaptive(budget), entrants, games as u32).finished();
            assert_eq!(class.results.len(), budget - budget % games);
            let lineups = class.lineups();
            assert!((0..entrants).all(|one| lineups.iter().any(|game| game.seat_of(one).is_some())));
            assert!(class.seat_imbalance() <= 2 * (games as i32 % 2), "{entrants} entrants");
        }
    }
}

#[test]
fn a_larger_budget_goes_on_from_what_was_played_and_a_smaller_goes_back() {
    for entrants in SIZES.step_by(4) {
        let mut class = Class::of(adaptive(3 * entrants), entrants, 2).finished();
        let (keys, shown) = (class.keys(), class.shown());
        class.change(|plan| plan.format = adaptive(7 * entrants));
        assert_eq!(class.finish(), 4 * entrants);
        assert!(class.keys().is_superset(&keys));
        class.change(|plan| plan.format = adaptive(3 * entrants));
        assert_eq!(class.shown(), shown);
    }
}

#[test]
fn games_go_to_those_whose_order_is_in_doubt() {
    let mut class = Class::of(adaptive(1000), 0, 2);
    let field = [("a", -600.0), ("b", 0.0), ("c", 5.0), ("d", 600.0)];
    class.plan.entrants = field.map(|(name, elo)| bot(name, elo)).into();
    let meetings = class.finished().meetings();
    assert!(meetings[&[1, 2]] > 2 * 1000 / 6, "{meetings:?}");
}

#[test]
fn a_late_entrant_gets_as_many_games_as_the_others_had() {
    let mut class = Class::of(adaptive(400), 40, 2).finished();
    class.enter(bot("late", 0.0));
    assert_eq!(class.finish(), 20);
}

fn assert_saves(spread: f64, multiple: f64, classes: u64) {
    let Trial { tau, coverage, random_taus } = Trial::new(spread, 2, classes, &[multiple]);
    println!("{spread}: tau {tau:.4} against {random_taus:.4?}, coverage {coverage:.1}");
    assert!(tau >= random_taus[0] && coverage >= 92.0);
}

#[test]
fn it_ranks_a_close_class_as_well_as_a_fifth_more_random_matches() {
    assert_saves(200.0, 1.2, 6);
}

#[test]
fn it_ranks_a_wide_class_as_well_as_half_as_many_more() {
    assert_saves(400.0, 1.5, 3);
}
