//! The world's size, and what is refused.

use serde_json::json;
use tiltyard_core::Occasion::{Match, Tournament};
use tiltyard_core::{AnyGame, AnyTable, BadInput, Erased, Game, Occasion, Replay, SeatRecord, Table};
use tiltyard_critters::Critters;

use crate::{FIVE, options, settings};

const CRITTERS: &dyn AnyGame = &Erased::<Critters>::GAME;

fn size(texts: &[&str], occasion: Occasion, species: usize) -> Result<[u32; 2], BadInput> {
    let options = Critters::options(&settings(texts), occasion)?;
    let setup = Critters::new(&options, &vec!["twin"; species], 0.into())?.setup(0);
    Ok([setup.width, setup.height])
}

#[test]
fn a_side_that_is_not_given_grows_to_keep_the_world_a_quarter_full() {
    assert_eq!(size(&[], Match, 30), Ok([60, 50]));
    assert_eq!(size(&[], Tournament, 7), Ok([50, 40]));
    assert_eq!(size(&[], Match, 31), Ok([66, 55]));
    assert_eq!(size(&[], Match, 200), Ok([156, 130]));
    assert_eq!(size(&["width=10"], Match, 10), Ok([10, 100]));
    assert_eq!(size(&["width=3"], Match, 100), Ok([3, 1000]));
    assert_eq!(size(&["width=10", "height=10"], Match, 4), Ok([10, 10]));
    assert_eq!(size(&["population=1000", "rounds=50"], Tournament, 200), Ok([1000, 800]));
}

#[test]
fn too_many_critters_or_moves_are_refused_with_the_remedy() {
    assert_eq!(
        size(&["width=10", "height=10"], Match, 5).unwrap_err().0,
        "125 critters (5 species of 25) do not fit in 10 x 10 cells: raise width or height, or lower population"
    );
    assert_eq!(
        size(&["rounds=2001"], Match, 200).unwrap_err().0,
        "5,000 critters (200 species of 25) for 2,001 rounds could take over 10,000,000 moves: lower rounds or population"
    );
}

#[test]
fn stored_options_are_held_to_the_same_ranges() {
    for options in
        [json!({"width": 0}), json!({"height": u32::MAX}), json!({"rounds": 0}), json!({"population": 0})]
    {
        let error = CRITTERS.start(&options, &["a"], 0.into()).err().unwrap();
        assert!(error.0.contains("is a whole number from"), "{error}");
    }
}

#[test]
fn a_replay_of_the_stock_species_is_small_and_verifies() {
    for seed in 0..5 {
        let mut table = Table::<Critters>::of_stock(&options(&[]), &FIVE, seed.into()).unwrap();
        let scores = table.play_out().scores.into_iter().enumerate();
        let record = |(seat, result)| SeatRecord {
            result,
            actions: table.actions(seat),
            ..SeatRecord::new(FIVE[seat])
        };
        let replay =
            Replay::new(&Critters::INFO, json!(options(&[])), seed.into(), scores.map(record).collect());
        replay.verify(CRITTERS).unwrap();
        let bytes = replay.encode().len();
        assert!(bytes < 200_000, "{bytes} bytes");
    }
}
