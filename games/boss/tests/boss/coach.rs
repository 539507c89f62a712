//! What the coach says of a match.

use tiltyard_boss::Boss;
use tiltyard_core::{AnyGame, Erased, Inquiry, Table};

use crate::{BOSS, ROCKET, options};

#[test]
fn the_moments_add_up_to_the_health_that_was_lost() {
    let (options, bots) = (options("league"), ["dodger", "constrained"]);
    let mut table = Table::<Boss>::of_stock(&options, &bots, 5.into()).unwrap();
    let scores = table.play_out().scores;
    let inquiry = Inquiry { moments: 100, ..Inquiry::of([ROCKET, BOSS]) };
    let reviews = Erased::<Boss>::GAME.review(&table.replay(&options, &bots), inquiry).unwrap();
    let lost = [(ROCKET, 5), (BOSS, 20)].map(|(seat, most)| (most - scores[seat].stats["health"]) as f64);
    assert!(lost != [0.0; 2]);
    for seat in [ROCKET, BOSS] {
        assert_eq!(reviews[seat].moments.iter().map(|moment| moment.cost).sum::<f64>(), lost[seat]);
        let shots = &reviews[1 - seat].facts[0];
        assert!(shots.value >= lost[seat] && shots.words.ends_with(&format!(" {} did damage.", lost[seat])));
    }
}
