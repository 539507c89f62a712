//! What bots and spectators are sent. The comments on these types are the schema's descriptions.

pub(crate) mod show;

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize, Serializer};

use crate::square::{DARK, Square, squares};
use crate::{Color, Position, Route, Rules};

/// What a bot is told once, before the game.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Setup {
    /// The rules in force.
    pub rules: Rules,
    /// Your side. Blue moves towards row 0, gold towards row 7.
    pub color: Color,
    /// The three balloted moves that were played before the first turn, or none.
    pub opening: Vec<Route>,
    /// The game is drawn when the view's `draw_count` reaches this.
    pub draw_at: u32,
    /// The [row, column] of each square number from "1" to "32".
    pub squares: BTreeMap<u8, [usize; 2]>,
    /// The number of the square at `numbers[row][column]`, or 0 for a light square.
    pub numbers: [[u8; 8]; 8],
}

impl Setup {
    pub(crate) fn new(rules: Rules, color: Color, opening: &[Route]) -> Self {
        let mut numbers = [[0; 8]; 8];
        squares(DARK).for_each(|square| numbers[square.row()][square.column()] = square.number());
        let squares =
            squares(DARK).map(|square| (square.number(), [square.row(), square.column()])).collect();
        Self { rules, color, opening: opening.to_vec(), draw_at: rules.draw_at(), squares, numbers }
    }
}

/// What a bot sees when it is to move.
#[derive(Clone, Debug, Serialize, JsonSchema)]
pub struct View {
    /// Eight rows of eight characters, read as `board[row][column]`. Row 0 is gold's back row.
    /// "b" and "g" are blue and gold pawns, "B" and "G" kings, and "." is empty.
    #[schemars(with = "[String; 8]")]
    board: Board,
    /// Your side.
    pub color: Color,
    /// Your rival's last move, or null if there was none.
    pub last: Option<Route>,
    /// The position in FEN, where B is blue and W is gold.
    #[schemars(with = "String")]
    pub fen: Position,
    /// The moves of both sides that count towards a draw: those since the last capture or pawn
    /// move under the standard rules, and every turn under ece141.
    pub draw_count: u32,
}

impl View {
    #[inline]
    pub(crate) fn new(position: Position, color: Color, last: Option<Route>, draw_count: u32) -> Self {
        Self { board: Board(position), color, last, fen: position, draw_count }
    }
}

/// What spectators see.
#[derive(Clone, Debug, Serialize)]
pub struct Frame {
    board: Board,
    fen: Position,
    to_move: Color,
    last: Option<Route>,
    /// The squares whose pieces the last move took, in order.
    captured: Vec<u8>,
}

impl Frame {
    pub(crate) fn new(position: Position, last: Option<Route>) -> Self {
        let captured = last.into_iter().flat_map(Route::victims).map(Square::number).collect();
        Self { board: Board(position), fen: position, to_move: position.mover, last, captured }
    }
}

/// A position in the course's rows and symbols. They are worked out only when it is written, so a
/// view costs a stock bot nothing.
#[derive(Clone, Debug)]
pub struct Board(pub Position);

impl Board {
    pub fn rows(&self) -> [[u8; 8]; 8] {
        let mut rows = [[b'.'; 8]; 8];
        for (color, symbols) in [(Color::Blue, b"bB"), (Color::Gold, b"gG")] {
            for square in squares(self.0.pieces(color)) {
                rows[square.row()][square.column()] = symbols[usize::from(self.0.kings & square.bit() != 0)];
            }
        }
        rows
    }
}

impl Serialize for Board {
    fn serialize<S: Serializer>(&self, serializer: S) -> Result<S::Ok, S::Error> {
        let rows = self.rows();
        let text = str::from_utf8(rows.as_flattened()).expect("the symbols are ASCII");
        serializer.collect_seq((0..8).map(|row| &text[8 * row..][..8]))
    }
}
