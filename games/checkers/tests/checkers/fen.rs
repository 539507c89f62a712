//! Reading positions.

use tiltyard_checkers::Position;

#[test]
fn every_way_of_typing_reads_the_same() {
    for text in [
        "W:WK10,K11,30:B1,2,3",
        "W:B3,1,2:W30,K11,K10.",
        " w : w k10 , k11 , 30 , : b 01 - 3 \r\n",
        "\u{FEFF}\"W:WK10-11,30:B1-3\"",
        "[FEN \"W:WK10,K11,30:B1-3.\"]",
        "W:WK10,K11,30:B1-3:H0:F12",
    ] {
        assert_eq!(text.parse::<Position>().unwrap().to_string(), "W:WK10,K11,30:B1,2,3", "{text}");
    }
}

#[test]
fn odd_positions_are_kept_as_written() {
    let all_kings: Vec<String> = (1..=32).map(|number| format!("K{number}")).collect();
    for text in ["W:W:B1", "B:W3:B30", &format!("B:W{}:B", all_kings.join(","))] {
        assert_eq!(text.parse::<Position>().unwrap().to_string(), text);
    }
    assert_eq!("?:W21-32:B1-12".parse(), Ok(Position::START));
}

#[test]
fn mistakes_are_named() {
    for (text, cause) in [
        ("", "as in B:W21-32:B1-12"),
        ("B:W21-32", "one list for each colour"),
        ("B:W21:W22", "one list for each colour"),
        ("B:W21:B1:B2", "one list for each colour"),
        ("X:W21:B1", "B or W, not \"X\""),
        ("W:W31-50:B1-20", "\"31-50\" is not a square from 1 to 32"),
        ("B:W0:B1", "\"0\" is not a square"),
        ("B:W32-21:B1", "\"32-21\" is not a square"),
        ("B:W12-32:B1-12", "square 12 is listed twice"),
        ("B:W:B", "no pieces"),
        (&format!("B:W21{}:B1", " ".repeat(1000)), "over 1000 bytes"),
    ] {
        let error = text.parse::<Position>().unwrap_err().0;
        assert!(error.contains(cause), "{error}");
    }
}
