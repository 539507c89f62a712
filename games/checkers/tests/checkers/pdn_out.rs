//! Writing PDN.

use serde_json::to_value;
use tiltyard_checkers::Checkers;
use tiltyard_core::{AnyTable, Forfeit, ForfeitKind, Game, Replay, SeatRecord, Seats, Table};

use crate::{RULE_SETS, options, read_one, write};

/// The replay of a table that was made from these settings and this seed, and has finished.
fn replay(table: &Table<Checkers>, texts: &[&str], names: [&str; 2], seed: u64) -> Replay {
    let seats = [0, 1].map(|seat| SeatRecord {
        result: table.outcome().scores[seat].clone(),
        actions: table.actions(seat),
        ..SeatRecord::new(names[seat])
    });
    Replay::new(&Checkers::INFO, to_value(options(texts)).unwrap(), seed.into(), seats.into())
}

#[test]
fn matches_round_trip() {
    let names = ["a \"b\"] c\\", "高文”]"];
    let lattice = "fen=W:WK2,K4:B6,7,8,14,15,16,22,23,24,K32";
    for rules in RULE_SETS {
        for (first, dealt) in [("opening=start", 0), ("opening=ballot", 3), (lattice, 0)] {
            for seed in 0..60 {
                let texts = [rules, first];
                let mut table = Table::of_stock(&options(&texts), &["random"; 2], seed.into()).unwrap();
                let turns = (0..).find(|_| !table.play_step()).unwrap();
                let text = write(&replay(&table, &texts, names, seed));
                assert!(text.lines().all(|line| line.len() < 80 || line.starts_with('[')), "{text}");

                let game = read_one(&text);
                assert_eq!((game.plies, game.error), (dealt + turns, None), "{text}");
                assert_eq!(game.fen, table.game().position().to_string());
                let copy = game.replay.unwrap();
                assert_eq!((copy.names(), &copy.reason), (names.into(), &table.outcome().reason));
                assert_eq!(write(&copy), text);
            }
        }
    }
}

#[test]
fn a_forfeit_from_a_set_position_is_written_in_full() {
    let texts = ["rules=ece141", "fen=W:W6,7,14,15,23,30,32:B2,K1"];
    let mut table = Table::<Checkers>::new(&options(&texts), &["a", "b"], 0.into()).unwrap();
    for (seat, action) in [(1, "\"30-25\""), (0, "\"2x9x18x27\""), (1, "\"32x23\"")] {
        table.answer(seat, action).unwrap();
        table.advance();
    }
    table.forfeit(Seats::one(0));
    let mut replay = replay(&table, &texts, ["two\nlines", "\"q\""], 0);
    replay.seats[0].forfeit = Some(Forfeit { kind: ForfeitKind::Timeout, message: String::new(), step: 3 });
    let expected = r#"[Event "tiltyard match"]
[Black "two lines"]
[White "\"q\""]
[Result "0-1"]
[GameType "21"]
[SetUp "1"]
[FEN "W:W6,7,14,15,23,30,32:BK1,2"]
[Rules "ece141"]
[Termination "blue forfeited (timeout)"]

1. 30-25 2x9x18x27 2. 32x23 *
"#;
    assert_eq!(write(&replay), expected);
    assert_eq!(read_one(expected).replay.unwrap().seats[1].result.score, 1.0);
}

#[test]
fn a_capture_is_short_where_that_is_clear_and_an_open_result_stays_open() {
    let text = write(&read_one("[FEN \"B:W14,23,30:B9\"] 9x18x27").replay.unwrap());
    assert!(text.contains("[Result \"*\"]") && text.ends_with("\n1. 9x27 *\n"), "{text}");
}
