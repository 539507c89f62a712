//! What the coach says of a match.

use tiltyard_core::{AnyGame, Erased, Inquiry, Review, Table};
use tiltyard_torch::{Options, Torch};

use crate::{BLUE, RED, play, table};

fn reviews(mut table: Table<Torch>) -> Vec<Review> {
    table.play_out();
    let inquiry = Inquiry { moments: 100, ..Inquiry::of([BLUE, RED]) };
    Erased::<Torch>::GAME.review(&table.replay(&Options::default(), &["", ""]), inquiry).unwrap()
}

fn fact(review: &Review, name: &str) -> f64 {
    review.facts.iter().find(|fact| fact.name == name).unwrap().value
}

#[test]
fn a_bomb_at_ones_own_feet_is_blamed_on_its_thrower() {
    for seat in [BLUE, RED] {
        let (mut table, mut actions) = (table(&Options::default()), ["[]"; 2]);
        actions[seat] = r#"[["throw",0,110,100]]"#;
        play(&mut table, &actions);
        let reviews = reviews(table);
        assert_eq!([seat, 1 - seat].map(|seat| fact(&reviews[seat], "own_hits")), [1.0, 0.0]);
        assert_eq!(reviews[seat].moments[0].words, "Bombed its own sprite 0 at 110,100.");
        assert_eq!((reviews[seat].moments[0].when.frame, fact(&reviews[seat], "wasted_bombs")), (3, 1.0));
    }
}

#[test]
fn the_attacks_on_a_flag_add_up_to_its_fall() {
    let reviews =
        reviews(Table::of_stock(&Options::default(), &["blitz", "sitting-duck"], 1.into()).unwrap());
    let attacks = reviews[RED].moments.iter().filter(|moment| moment.words.starts_with("The flag took"));
    assert_eq!(attacks.map(|moment| moment.cost).sum::<f64>(), 20.0);
}
