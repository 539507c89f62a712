//! Reading PDN.

use tiltyard_checkers::Checkers;
use tiltyard_core::Game;

use crate::{CHECKERS, START, read, read_one, settings};

/// Blue can take from 2 to 18 by way of 9 or of 11.
const TWO_WAYS: &str = "[FEN \"B:W6,7,14,15,30:B2\"]";

fn plies(text: &str) -> Vec<(u32, bool)> {
    read(text).unwrap().iter().map(|game| (game.plies, game.error.is_none())).collect()
}

#[test]
fn every_way_of_writing_reads_the_same() {
    for text in [
        "1. 11-15 22-18 2. 15x22 25x18 *",
        "11-15 22-18 15-22 25-18",
        "1.11x15 1...22X18 2.15:22 2. ... 25×18 1/2-1/2",
        "1.\n11 - 15 22–18\t2 015x22\u{A0}25x18 ½-½\u{1A}",
        "\u{FEFF}% a note (1-0\n[GameType \"21,B,8,8,N1,0\"]\r\n1. 11-15! $3 22-18?! ; 9-13\n15x22(!?) 25x18",
        "11-15 {or 9-13 (1-0) { \n[Event \"x\"] } 22-18 (23-19 (24-20 {)} 0-1) 8-11 *) 15x22 25x18 0-1 *",
        "My games, 1999.\n\n[ event \"The \"big\" one\" ] [Site “Here”]\n11-15 22-18 15x22 25x18 1-0 {end} Thanks",
        "[Event\u{A0}\"From\u{A0}a\u{A0}page\"\u{A0}] 11-15 22-18 15x22 25x18",
        "11-15 22-18 15x22 25x18White lost on time. 1-0",
    ] {
        let game = read_one(text);
        assert_eq!(game.fen, "B:W18,21,23,24,26,27,28,29,30,31,32:B1,2,3,4,5,6,7,8,9,10,12", "{text}");
        assert_eq!((game.plies, game.error), (4, None), "{text}");
    }
}

#[test]
fn games_end_at_a_result_a_star_or_the_next_tags() {
    let text = "9-13 1-0 9-13 22-18 * [Event \"a\"] 9-13 [Event \"b\"] [Event \"c\"] * [Site \"d\"] 9-13 0-0";
    assert_eq!(plies(text), [1, 2, 1, 0, 0, 1].map(|plies| (plies, true)));
}

#[test]
fn a_broken_game_does_not_spoil_the_next() {
    for broken in ["9-18", "{ open", "( 22-18", ")", "2x", "a3b4", "better 22-18", "7"] {
        let text = format!("[Event \"a\"]\n9-13 {broken}\n\n[Event \"b\"]\n9-13 {{fine}} 22-18 *");
        assert_eq!(plies(&text), [(1, false), (2, true)], "{broken}");
    }
    assert_eq!(plies("9-13\n[FEN \"B:W32:B9\n[Black \"b\"] 9-13 * 9-13"), [(1, true), (0, false), (1, true)]);
}

#[test]
fn an_error_names_the_ply_the_move_and_the_cause() {
    for (text, error) in [
        ("11-15 22-18 9-13", "at ply 3, 9-13 is illegal: the legal moves are 15x22"),
        ("1.32-28 19-23", "at ply 1, 32-28 is illegal: blue (Black) is to move, and has no piece on 32"),
        ("9-13 37-32", "at ply 2, 37-32 is illegal: the squares of English checkers are 1 to 32"),
        (
            "[FEN \"B:W14:B9\"] 9x18 14-10",
            "at ply 2, 14-10 is illegal: the game is over, as gold cannot move",
        ),
        (&format!("{TWO_WAYS} 2x18"), "at ply 1, 2x18 is ambiguous: write 2x9x18 or 2x11x18"),
        (&format!("{TWO_WAYS} 2x9"), "at ply 1, 2x9 is illegal: the legal moves are 2x9x18, 2x11x18"),
    ] {
        let game = read_one(text);
        assert_eq!(game.error.as_deref(), Some(error));
        let replay = game.replay.unwrap();
        replay.verify(CHECKERS).unwrap();
        assert_eq!(replay.turns(), u64::from(game.plies));
    }
    assert_eq!(read_one("1.a3b4").fen, START);
}

#[test]
fn a_capture_needs_only_enough_squares_to_tell_it_apart() {
    assert_eq!(read_one(&format!("{TWO_WAYS} 2x11x18")).fen, "W:W6,14,30:B18");
    assert_eq!(read_one("[FEN \"B:W6,7,14,15,23:B2\"] 2x9x27").fen, "W:W7,15:B27");
    assert_eq!(read_one("[FEN \"B:W6,7,14,15,28:BK2\"] 2x2").fen, "W:W28:BK2");
}

#[test]
fn the_first_move_settles_an_unknown_side() {
    assert_eq!(read_one("[FEN \"?:W29:B4\"] 29-25").fen, "B:W25:B4");
    assert_eq!(read_one("[FEN \"?:W29:B4\"] 4-8").fen, "W:W29:B8");
}

#[test]
fn a_game_that_cannot_start_has_no_replay() {
    for (text, cause) in
        [("[GameType \"20\"] 32-28", "only type 21"), ("[FEN \"W:W31-50:B1-20\"]", "1 to 32")]
    {
        let game = read_one(text);
        assert!(game.replay.is_none() && game.error.unwrap().contains(cause), "{text}");
    }
}

#[test]
fn the_rules_come_from_the_tag_or_else_the_setting() {
    let game = "[FEN \"B:W26,27,20:B22\"] 22x24 *";
    let text = format!("{game} [Rules \"ECE141\"] {game} [Rules \"standard\"] {game}");
    assert_eq!(plies(&text), [(0, false), (1, true), (0, false)]);
    let games = (Checkers::HOOKS.notation.unwrap().read)(&text, &settings(&["rules=ece141"])).unwrap();
    assert_eq!(games.iter().map(|game| game.plies).collect::<Vec<_>>(), [1, 1, 0]);
}

#[test]
fn names_and_results_come_from_the_record() {
    for (text, scores, reason) in [
        ("[Result \"0-1\"] 9-13 *", [0.0, 1.0], "the recorded result is 0-1"),
        ("[Result \"*\"] 9-13 1-1", [0.5, 0.5], "the recorded result is 1/2-1/2"),
        ("9-13", [0.0, 0.0], "the record stops without a result"),
        ("[FEN \"B:W14:B9\"] 9x18", [1.0, 0.0], "gold has no pieces left"),
    ] {
        let replay = read_one(&format!("[Black \"高 \\\"Ace\\\"\"] [White \"\"] {text}")).replay.unwrap();
        replay.verify(CHECKERS).unwrap();
        assert_eq!(replay.names(), ["高 \"Ace\"", "White"]);
        assert_eq!(([0, 1].map(|seat| replay.seats[seat].result.score), &*replay.reason), (scores, reason));
    }
}

#[test]
fn a_file_without_a_game_is_refused() {
    for text in ["", " \n", "*", "% note\n{comment}", "Dear class, [see below] page 3", "{\"a\": [1]}"] {
        assert!(read(text).unwrap_err().0.contains("no game"), "{text}");
    }
}

#[test]
fn input_past_a_limit_is_refused() {
    let nested = |depth| read_one(&format!("9-13 {}{}", "(".repeat(depth), ")".repeat(depth))).error;
    assert_eq!(nested(100), None);
    assert!(nested(101).unwrap().contains("over 100 deep"));

    let endless = read_one(&format!("[FEN \"B:WK32:BK1\"] {}", "1-5 32-28 5-1 28-32 ".repeat(25_001)));
    assert!(endless.plies == 100_000 && endless.error.unwrap().contains("over 100000 plies"));

    assert_eq!(read(&"9-13 * ".repeat(200_000)).unwrap().len(), 200_000);
    assert_eq!(read(&format!("9-13 *{}", " ".repeat((64 << 20) - 6))).unwrap().len(), 1);
    assert!(read(&"9-13 * ".repeat(200_001)).unwrap_err().0.contains("over 200,000 games"));
    assert!(read(&" ".repeat((64 << 20) + 1)).unwrap_err().0.contains("over 64 MB"));
}
