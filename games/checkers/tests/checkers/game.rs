//! Options, the ballot, and what bots and spectators are shown.

use std::collections::HashSet;

use serde_json::{json, to_value};
use tiltyard_checkers::{Checkers, Position, Route, Rules};
use tiltyard_core::{Game, Occasion, Outcome};

use crate::{CHECKERS, START, legal, play, settings, spell, start};

#[test]
fn only_a_tournament_without_a_fen_defaults_to_the_ballot() {
    let opening =
        |texts: &[&str], occasion| CHECKERS.options(&settings(texts), occasion).unwrap()["opening"].clone();
    assert_eq!(opening(&[], Occasion::Match), "start");
    assert_eq!(opening(&["opening=ballot"], Occasion::Match), "ballot");
    assert_eq!(opening(&[], Occasion::Tournament), "ballot");
    assert_eq!(opening(&["opening=start"], Occasion::Tournament), "start");
    assert_eq!(opening(&["fen=B:W32:B1"], Occasion::Tournament), "start");
}

#[test]
fn a_ballot_and_a_fen_are_refused_together() {
    let typed = Checkers::options(&settings(&["opening=ballot", "fen=B:W32:B1"]), Occasion::Match);
    assert!(typed.unwrap_err().0.contains("keep one"));
    let stored = CHECKERS.start(&json!({"opening": "ballot", "fen": "B:W32:B1"}), &["a", "b"], 0.into());
    assert!(stored.is_err());
}

#[test]
fn the_seed_alone_deals_one_of_156_legal_openings() {
    let options = crate::options(&["opening=ballot"]);
    let mut reached = HashSet::new();
    for seed in 0..2000 {
        let [game, swapped] =
            [["a", "b"], ["b", "a"]].map(|names| Checkers::new(&options, &names, seed.into()).unwrap());
        assert_eq!(game.opening(), swapped.opening());
        let mut by_hand = start(&[]);
        play(&mut by_hand, &spell(game.opening()));
        assert_eq!(to_value(game.view(1)).unwrap(), to_value(by_hand.view(1)).unwrap());
        reached.insert(*game.position());
    }
    assert_eq!(reached.len(), 156);
}

#[test]
fn the_first_moves_are_listed_in_order() {
    assert_eq!(Position::START.to_string(), START);
    assert_eq!(spell(&legal(&start(&[]))), "9-13 9-14 10-14 10-15 11-15 11-16 12-16");
}

#[test]
fn an_action_has_one_spelling() {
    let too_long = "2x9x18x11x2x9x18x11x2x9x18";
    for text in ["", "9", "9x13", "9-18", "09-13", "+9-13", "9-13 ", "9-33", "0-4", "9x18-27", too_long] {
        assert!(text.parse::<Route>().is_err(), "{text}");
    }
}

#[test]
fn the_setup_maps_squares_both_ways() {
    let setup = start(&["rules=ece141"]).setup(1);
    assert_eq!((setup.rules, setup.draw_at), (Rules::Ece141, 700));
    assert_eq!([1, 12, 21, 32].map(|number| setup.squares[&number]), [[7, 6], [5, 0], [2, 7], [0, 1]]);
    assert!(setup.squares.iter().all(|(&number, &[row, column])| setup.numbers[row][column] == number));
    assert_eq!(setup.numbers[0], [0, 32, 0, 31, 0, 30, 0, 29]);
}

#[test]
fn the_view_and_the_frame_show_the_last_move() {
    let mut game = start(&["fen=B:W14,23,K29,30:B9,K1"]);
    play(&mut game, "9x18x27");
    let board =
        [".....g.G", "..b.....", "........", "........", "........", "........", "........", "......B."];
    let (fen, last) = ("W:WK29,30:BK1,27", "9x18x27");
    assert_eq!(
        to_value(game.view(1)).unwrap(),
        json!({"board": board, "color": "gold", "last": last, "fen": fen, "draw_count": 0})
    );
    assert_eq!(
        to_value(game.frame()).unwrap(),
        json!({"board": board, "fen": fen, "to_move": "gold", "last": last, "captured": [14, 23]})
    );
}

#[test]
fn the_schema_describes_every_field() {
    let schemas = to_value(CHECKERS.schemas()).unwrap();
    for (name, count) in [("setup", 6), ("view", 5)] {
        let fields = schemas[name]["properties"].as_object().unwrap();
        assert_eq!(fields.values().filter(|field| field["description"].is_string()).count(), count);
    }
}

#[test]
fn the_picture_is_the_courses_printout() {
    let mut game = start(&["fen=B:W21-31,K32:BK1,2-12"]);
    play(&mut game, "11-15");
    let printout = "
  Step 2
   |---|---|---|---|---|---|---|---|
 0 | . | G | . | g | . | g | . | g |
   |---|---|---|---|---|---|---|---|
 1 | g | . | g | . | g | . | g | . |
   |---|---|---|---|---|---|---|---|
 2 | . | g | . | g | . | g | . | g |
   |---|---|---|---|---|---|---|---|
 3 | . | . | . | . | . | . | . | . |
   |---|---|---|---|---|---|---|---|
 4 | . | . | . | b | . | . | . | . |
   |---|---|---|---|---|---|---|---|
 5 | b | . | . | . | b | . | b | . |
   |---|---|---|---|---|---|---|---|
 6 | . | b | . | b | . | b | . | b |
   |---|---|---|---|---|---|---|---|
 7 | b | . | b | . | b | . | B | . |
   |---|---|---|---|---|---|---|---|
     0   1   2   3   4   5   6   7
";
    assert_eq!(game.picture(), printout);
    assert!(start(&["opening=ballot"]).picture().starts_with("\n  Step 1\n"));
}

#[test]
fn the_epilogue_gives_the_reason_and_the_totals() {
    let mut game = start(&["fen=W:W17,23:B9"]);
    play(&mut game, "17-14 9x18x27");
    let totals = "Total steps: 1, total jumps: 2\n";
    assert_eq!(game.epilogue(&game.outcome()), format!("Blue wins: Gold has no pieces left.\n{totals}"));
    let forfeit = Outcome::win(1, "blue forfeited");
    assert_eq!(game.epilogue(&forfeit), format!("Gold wins: Blue forfeited.\n{totals}"));
}
