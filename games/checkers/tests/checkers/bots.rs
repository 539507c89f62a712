//! The stock bots.

use tiltyard_checkers::Checkers;
use tiltyard_core::{AnyTable, Game, Table};

use crate::{RULE_SETS, options};

pub fn table(texts: &[&str], bots: [&str; 2], seed: u64) -> Table<Checkers> {
    Table::of_stock(&options(texts), &bots, seed.into()).unwrap()
}

#[test]
fn each_bot_beats_the_one_before() {
    for rules in RULE_SETS {
        for pair in ["random", "greedy", "alphabeta,depth=3", "alphabeta"].windows(2) {
            let mut points = 0.0;
            for seed in 0..8 {
                for (seat, bots) in [[pair[1], pair[0]], [pair[0], pair[1]]].into_iter().enumerate() {
                    points += table(&[rules, "opening=ballot"], bots, seed).play_out().scores[seat].score;
                }
            }
            assert!(points >= 12.0, "{pair:?} under {rules}: {points} of 16");
        }
    }
}

#[test]
fn two_kings_hunt_one_out_of_the_double_corner() {
    for rules in RULE_SETS {
        for seed in 0..5 {
            let outcome = table(&[rules, "fen=B:WK32:BK1,K2"], ["alphabeta", "alphabeta"], seed).play_out();
            assert_eq!(outcome.scores[0].score, 1.0, "{rules}, seed {seed}: {}", outcome.reason);
        }
    }
}

#[test]
fn the_seed_breaks_ties() {
    for bot in ["random", "greedy", "alphabeta,depth=2"] {
        let [first, again, other] = [1, 1, 2].map(|seed| {
            let mut table = table(&[], [bot, bot], seed);
            table.play_out();
            table.fingerprint()
        });
        assert!(first == again && first != other, "{bot}");
    }
}

#[test]
fn the_deepest_search_still_answers_on_a_board_of_kings() {
    let mut table = table(&["rules=ece141", "fen=B:WK25-32:BK1-8"], ["alphabeta,depth=20", "random"], 1);
    table.play_step();
    assert_eq!(table.game().view(1).draw_count, 1);
}
