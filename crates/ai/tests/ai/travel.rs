//! Quickest ways over open ground.

use std::iter::successors;

use tiltyard_ai::Tile;
use tiltyard_ai::travel::Travel;

const CORNER: Tile = Tile { x: 0, y: 0 };

fn way(travel: &Travel, from: Tile) -> Vec<Tile> {
    successors(Some(from), |&tile| Some(travel.leg(tile).next).filter(|&next| next != tile)).collect()
}

#[test]
fn on_even_ground_a_way_is_nearly_straight() {
    let travel = Travel::new(30, 20, |_| 2.0, |tile| (tile == CORNER).then_some(0.0));
    for tile in (0..600).map(|index| Tile { x: index % 30, y: index / 30 }) {
        let straight = 2.0 * (tile.squared_distance(CORNER) as f32).sqrt();
        assert!((0.999 * straight..=1.03 * straight).contains(&travel.leg(tile).time), "{tile:?}");
    }
}

#[test]
fn a_way_goes_round_a_thin_swamp_and_does_not_leap_it() {
    let crossing = |tile: Tile| if tile.x == 4 && tile.y < 8 { 1000.0 } else { 1.0 };
    let travel = Travel::new(9, 9, crossing, |tile| (tile == CORNER).then_some(0.0));
    let way = way(&travel, Tile { x: 8, y: 0 });
    assert!(way.iter().any(|tile| tile.y == 8) && way.ends_with(&[CORNER]), "{way:?}");
}

#[test]
fn a_far_goal_is_chosen_once_the_near_one_has_a_higher_toll_than_the_walk() {
    for (toll, end) in [(8.0, 0), (10.0, 9)] {
        let travel =
            Travel::new(10, 1, |_| 1.0, |tile| [(tile.x == 0).then_some(toll), Some(0.0)][tile.x / 9]);
        assert_eq!(way(&travel, CORNER).last(), Some(&Tile { x: end, y: 0 }));
    }
}
