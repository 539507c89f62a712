//! What the coach says of a match.

use tiltyard_core::{AnyGame, Erased, Inquiry, Table};
use tiltyard_critters::Critters;

use crate::{FIVE, options, tally};

#[test]
fn every_death_is_in_a_moment_with_the_attack_that_would_have_won() {
    let options = options(&["rounds=200"]);
    let mut table = Table::<Critters>::of_stock(&options, &FIVE, 1.into()).unwrap();
    table.play_out();
    let inquiry = Inquiry { moments: 100, ..Inquiry::of(0..5) };
    let reviews = Erased::<Critters>::GAME.review(&table.replay(&options, &FIVE), inquiry).unwrap();
    for (review, [_, alive]) in reviews.iter().zip(tally(&table)) {
        assert_eq!(review.moments.iter().map(|moment| moment.cost as i64).sum::<i64>(), 25 - alive);
    }
    // A stone always roars.
    let to_stones: Vec<_> = reviews[1..]
        .iter()
        .flat_map(|one| &one.moments)
        .filter(|one| one.words.contains("to stone"))
        .collect();
    assert!(!to_stones.is_empty() && to_stones.iter().all(|one| one.better.as_deref() == Some("pounce")));
    let with: Vec<_> = reviews[0]
        .facts
        .iter()
        .filter(|fact| fact.name == "lost_with")
        .map(|fact| fact.of.as_deref())
        .collect();
    assert_eq!(with, [Some("roar")]);
}
