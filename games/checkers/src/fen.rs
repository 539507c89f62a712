//! Positions as text: `B:W21-32:B1-12` is the start.

use std::{fmt, str::FromStr};

use serde::{Serialize, Serializer};
use tiltyard_core::{BadInput, bad_input, text::quote};

use crate::square::{Ascii, DARK, Square, squares};
use crate::{Color, Position};

/// Several times the longest FEN that lists each square once.
const MOST_BYTES: usize = 1000;

impl Position {
    /// White's list first, squares ascending.
    fn fen(&self) -> Ascii<{ 5 + 4 * 32 }> {
        let letter = |color| if color == Color::Blue { b'B' } else { b'W' };
        let mut text = Ascii::new();
        text.push(letter(self.mover));
        for color in [Color::Gold, Color::Blue] {
            text.push(b':');
            text.push(letter(color));
            for (index, square) in squares(self.pieces(color)).enumerate() {
                if index > 0 {
                    text.push(b',');
                }
                if self.kings & square.bit() != 0 {
                    text.push(b'K');
                }
                text.push_square(square);
            }
        }
        text
    }
}

impl FromStr for Position {
    type Err = BadInput;

    /// Reads a FEN. Where the side to move is `?`, it is blue. Published problems have pawns on their
    /// crowning row; those stay pawns.
    fn from_str(text: &str) -> Result<Self, BadInput> {
        parse(text).map_err(|why| bad_input!("cannot use the FEN {}: {why}", quote(text)))
    }
}

fn parse(text: &str) -> Result<Position, String> {
    const SHAPE: &str = "write the side to move, then one list for each colour, as in B:W21-32:B1-12";
    if text.len() > MOST_BYTES {
        return Err(format!("it is over {MOST_BYTES} bytes long; {SHAPE}"));
    }
    let text = text.to_ascii_uppercase();
    // People paste a FEN with its quotes, or its whole tag.
    let text = text.trim_matches(|c: char| c.is_whitespace() || "\u{FEFF}[]\"'.".contains(c));
    let text = text.strip_prefix("FEN").unwrap_or(text).trim_start().trim_start_matches('"');
    let fields: Vec<&str> = text.split(':').map(str::trim).collect();
    let [mover, first, second, counters @ ..] = fields.as_slice() else { return Err(SHAPE.into()) };
    let mover = match *mover {
        "B" | "?" => Color::Blue,
        "W" => Color::Gold,
        _ => return Err(format!("the side to move is B or W, not {}", quote(mover))),
    };
    let list = |letter| first.strip_prefix(letter).or(second.strip_prefix(letter)).ok_or(SHAPE);
    // Some programs append move counters, as in :H0:F1.
    let is_counter = |field: &&str| field.strip_prefix(['H', 'F']).is_some_and(|n| n.parse::<u32>().is_ok());
    if !counters.iter().all(is_counter) {
        return Err(SHAPE.into());
    }

    let (mut taken, mut kings) = (0, 0);
    let mut sides = [0; 2];
    for (color, list) in [(Color::Blue, list('B')?), (Color::Gold, list('W')?)] {
        for item in list.split(',').map(str::trim).filter(|item| !item.is_empty()) {
            let set = range(item.strip_prefix('K').unwrap_or(item))
                .ok_or_else(|| format!("{} is not a square from 1 to 32, or a range of them", quote(item)))?;
            if let Some(square) = squares(set & taken).next() {
                return Err(format!("square {} is listed twice: keep one", square.number()));
            }
            if item.starts_with('K') {
                kings |= set;
            }
            taken |= set;
            sides[color.seat()] |= set;
        }
    }
    if taken == 0 {
        return Err(format!("it has no pieces; {SHAPE}"));
    }
    Ok(Position::new(sides[0], sides[1], kings, mover))
}

/// The squares of `7` or `1-12`.
fn range(text: &str) -> Option<u64> {
    let (first, last) = text.split_once('-').unwrap_or((text, text));
    let (first, last) = (Square::parse(first.trim())?.bit(), Square::parse(last.trim())?.bit());
    Some(DARK & (last.checked_sub(first)? | last))
}

impl TryFrom<String> for Position {
    type Error = BadInput;

    fn try_from(text: String) -> Result<Self, BadInput> {
        text.parse()
    }
}

impl fmt::Display for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        f.write_str(self.fen().as_str())
    }
}

impl fmt::Debug for Position {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        write!(f, "Position({self})")
    }
}

impl Serialize for Position {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        serializer.serialize_str(self.fen().as_str())
    }
}
