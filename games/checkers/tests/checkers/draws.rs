//! How games end.

use std::collections::HashMap;

use tiltyard_checkers::{Checkers, Route};
use tiltyard_core::{Game, Next, Rng};

use crate::{RULE_SETS, ending, legal, play, read_one, spell, start};

const KINGS: &str = "fen=B:WK32:BK1";
const THERE_AND_BACK: &str = "1-5 32-28 5-1 28-32 ";

fn drawn(reason: &str) -> ([f64; 2], String) {
    ([0.5, 0.5], reason.to_owned())
}

/// The game as a bot's fork has it, by way of JSON.
fn forked(game: &Checkers) -> Checkers {
    let setup = serde_json::from_str(&serde_json::to_string(&game.setup(0)).unwrap()).unwrap();
    let snapshot = serde_json::from_str(&serde_json::to_string(&game.snapshot(0)).unwrap()).unwrap();
    Checkers::restore(&setup, &snapshot, 0.into()).unwrap()
}

/// Walks two kings that never meet through this many plies, with no position three times.
fn wander(game: &mut Checkers, plies: usize) -> Vec<Route> {
    let blue = [1, 6, 2, 7, 3, 8, 11, 15, 10, 14, 9, 5];
    let gold = [32, 27, 31, 26, 23, 19, 24, 28];
    let step = |ply: usize| {
        let path = if ply.is_multiple_of(2) { &blue[..] } else { &gold[..] };
        format!("{}-{}", path[ply / 2 % path.len()], path[(ply / 2 + 1) % path.len()]).parse().unwrap()
    };
    let routes: Vec<Route> = (0..plies).map(step).collect();
    play(game, &spell(&routes));
    routes
}

#[test]
fn a_side_without_pieces_or_moves_loses() {
    for rules in RULE_SETS {
        let mut game = start(&["fen=B:W14:B9", rules]);
        play(&mut game, "9x18");
        assert_eq!(ending(&game), ([1.0, 0.0], "gold has no pieces left".into()));

        let mut game = start(&["fen=W:W8,15:B4", rules]);
        play(&mut game, "15-11");
        assert_eq!(ending(&game), ([0.0, 1.0], "blue has no legal move".into()));

        assert_eq!(ending(&start(&["fen=B:W:B1", rules])).1, "gold has no pieces left");
    }
}

#[test]
fn a_seat_that_gives_no_move_loses() {
    let mut game = start(&[]);
    game.apply(&[None]);
    assert_eq!(ending(&game), ([0.0, 1.0], "blue made no move".into()));
}

#[test]
fn the_third_occurrence_is_a_draw_in_a_fork_too() {
    let mut game = start(&[KINGS]);
    play(&mut game, "1-5 32-28 5-1 28-32 1-6 32-27 6-1");
    for mut game in [forked(&game), game] {
        play(&mut game, "27-32");
        assert_eq!(ending(&game), drawn("the same position came up three times"));
    }
}

#[test]
fn forty_quiet_moves_each_are_a_draw_in_a_fork_too() {
    let mut game = start(&[KINGS]);
    wander(&mut game, 79);
    assert_eq!(game.view(1).draw_count, 79);
    for mut game in [forked(&game), game] {
        game.apply(&[Some(legal(&game)[0])]);
        assert_eq!(ending(&game), drawn("each side made 40 moves with no capture and no pawn move"));
    }
}

#[test]
fn a_pawn_move_restarts_the_count() {
    let mut game = start(&["fen=B:WK32,29:BK1"]);
    wander(&mut game, 79);
    play(&mut game, "29-25");
    assert_eq!((game.view(0).draw_count, legal(&game).is_empty()), (0, false));
}

#[test]
fn a_record_may_go_on_past_a_draw() {
    let wandering = spell(&wander(&mut start(&[KINGS]), 80)) + " 3-8";
    for (moves, plies) in [(THERE_AND_BACK.repeat(5), 20), (wandering, 81)] {
        let game = read_one(&format!("[FEN \"B:WK32:BK1\"] {moves} 0-1"));
        assert_eq!((game.plies, game.error), (plies, None));
        let replay = game.replay.unwrap();
        replay.verify(crate::CHECKERS).unwrap();
        assert_eq!((replay.turns(), replay.seats[1].result.score), (plies.into(), 1.0));
    }
}

#[test]
fn ece141_draws_only_after_700_turns_in_a_fork_too() {
    let mut game = start(&[KINGS, "rules=ece141"]);
    play(&mut game, &THERE_AND_BACK.repeat(174));
    assert_eq!(game.view(0).draw_count, 696);
    for mut game in [forked(&game), game] {
        play(&mut game, THERE_AND_BACK);
        assert_eq!(ending(&game), drawn("the limit of 700 turns was reached"));
    }
}

#[test]
fn a_win_on_the_last_turn_stands() {
    let mut game = start(&["fen=B:WK10:BK4", "rules=ece141"]);
    play(&mut game, &"4-8 10-6 8-4 6-10 ".repeat(174));
    play(&mut game, "4-8 10-15 8-11 15x8");
    assert_eq!(ending(&game), ([0.0, 1.0], "blue has no pieces left".into()));
}

#[test]
fn repetitions_are_those_that_counting_positions_finds() {
    let mut rng = Rng::new(1.into());
    let mut repeated = 0;
    for _ in 0..500 {
        let mut game = start(&["fen=B:WK32,K28,21:BK1,K5"]);
        let mut counts = HashMap::from([(*game.position(), 1)]);
        while game.next() != Next::Over {
            game.apply(&[Some(*rng.pick(&legal(&game)))]);
            let count = counts.entry(*game.position()).and_modify(|count| *count += 1).or_insert(1);
            let is_repeated = game.next() == Next::Over && game.outcome().reason.contains("three times");
            assert_eq!(is_repeated, *count == 3 && game.view(0).draw_count < 80);
            repeated += usize::from(is_repeated);
        }
    }
    assert!(repeated > 20, "{repeated}");
}
