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
fn an_ending_is_judged_exactly() {
    let words = |fen: &str, route: &str| {
        reviews(&format!("[FEN \"{fen}\"]\n1. {route} *"))[0].moments[0].words.clone()
    };
    // Among draws, the champion leans a little to the side with more pieces.
    assert!(words("B:WK1:BK10,K32", "10-6").ends_with("from 100% to 51%. It gives up a forced win."));
    assert!(words("B:WK25:BK18", "18-22").ends_with("from 50% to 0%. It loses by force."));
}
