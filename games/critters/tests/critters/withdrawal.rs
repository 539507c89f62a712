//! A species whose process dies.

use serde_json::json;
use tiltyard_core::{AnyTable, Game, Next, Seats, Table};

use crate::{Match, call, face_to_face, fight, frame, options, say, tally};

#[test]
fn a_fight_goes_on_without_the_answers_of_a_species_that_has_left() {
    // By the answers given before the ant leaves: the kills and survivors of the ant, then the bee.
    let (ant_won, bee_won) = ([[1, 0], [0, 0]], [[0, 0], [1, 1]]);
    let endings = [[[0, 0], [0, 1]], bee_won, bee_won, ant_won, ant_won, ant_won, ant_won];
    for (given, expected) in endings.into_iter().enumerate() {
        let mut table = face_to_face(0);
        fight(json!("roar"), json!("scratch"))
            .into_iter()
            .take(given)
            .for_each(|answer| say(&mut table, answer));
        table.forfeit(Seats::one(0));
        let mut was_told = false;
        while table.next() != Next::Over {
            let (seat, view) = call(&table);
            assert_eq!(seat, 1);
            was_told |= view["call"] == "result";
            say(&mut table, json!((view["call"] == "fight").then_some("scratch")));
        }
        assert_eq!(tally(&table), expected, "after {given} answers");
        assert_eq!(was_told, (1..6).contains(&given));
        assert_eq!(table.outcome().reason == "no critters are left", expected == ant_won);
        assert!(frame(&table).is_some());
    }
}

#[test]
fn withdrawals_at_one_step_commute_and_leave_other_calls_standing() {
    let options = options(&["width=4", "height=4", "population=4", "rounds=4"]);
    for (seed, step) in (0..10).flat_map(|seed| (0..60).map(move |step| (seed, step))) {
        let fingerprints = [[0, 1], [1, 0]].map(|order| {
            let mut table: Match = Table::of_stock(&options, &["random"; 3], seed.into()).unwrap();
            (0..step).for_each(|_| _ = table.play_step());
            let next = table.next();
            order.into_iter().for_each(|seat| table.forfeit(Seats::one(seat)));
            if [Next::Ask(Seats::one(2)), Next::Tell(2)].contains(&next) {
                assert_eq!(table.next(), next);
            }
            while table.next() != Next::Over {
                assert_eq!(call(&table).0, 2);
                table.play_step();
            }
            assert!(
                table.game().frame().is_some() && tally(&table)[..2].iter().all(|&[_, alive]| alive == 0)
            );
            table.fingerprint()
        });
        assert_eq!(fingerprints[0], fingerprints[1], "seed {seed}, step {step}");
    }
}
