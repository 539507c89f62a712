//! What the coach says of a game.

use tiltyard_core::{Inquiry, Review, When};

use crate::{CHECKERS, read_one};

fn reviews(pdn: &str) -> Vec<Review> {
    CHECKERS.review(&read_one(pdn).replay.unwrap(), Inquiry::of([0, 1])).unwrap()
}

#[test]
fn a_piece_that_is_given_away_is_named_with_its_capture() {
    let [blue, gold] = reviews("1. 11-15 23-19 2. 15-18 22x15 3. 8-11 *").try_into().unwrap();
    let blunder = &blue.moments[0];
    assert_eq!((blunder.when, blunder.played.as_deref()), (When { turn: 1, frame: 3 }, Some("15-18")));
    assert!(blunder.cost > 0.2 && blunder.words.contains(" to 22x15"), "{blunder:?}");
    assert!(gold.moments.iter().all(|moment| moment.cost < blunder.cost));
}

#[test]
fn a_won_ending_that_is_thrown_away_costs_the_whole_game() {
    let [blue, _] = reviews("[FEN \"B:WK32:BK22\"]\n1. 22-17 *").try_into().unwrap();
    assert!(blue.moments.is_empty(), "{blue:?}");
    let [blue, _] = reviews("[FEN \"B:WK29:BK17\"]\n1. 17-13 *").try_into().unwrap();
    assert_eq!(blue.moments[0].better.as_deref(), Some("17-22"));
    assert!(blue.moments[0].words.ends_with("from 100% to 50%. It gives up a forced win."), "{blue:?}");
}
