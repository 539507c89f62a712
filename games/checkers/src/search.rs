//! Judging positions, and looking ahead by alpha-beta search.

use std::cmp::Reverse;

use crate::square::{Square, squares};
use crate::{Color, Position, Route, Rules};

const PAWN: i32 = 100;
const KING: i32 = 140;
/// The worth of a win now. Later wins are worth less, so that the search heads for the nearest.
pub const WIN: i32 = 100_000;
/// A search looks at no more positions than this, however deep it was asked to go.
const MOST_NODES: u32 = 2_000_000;

/// How good the position is for the side to move, in hundredths of a pawn, without looking ahead.
pub fn evaluate(position: &Position) -> i32 {
    let (own, rival) = (material(position, position.own), material(position, position.rival));
    // Dividing by what is left makes the leader want exchanges.
    let lead = own - rival + 4 * PAWN * (own - rival) / (own + rival).max(1);
    let pursuit = match lead.signum() {
        1 => -distance_to_prey(position),
        -1 => distance_to_prey(&position.passed()),
        _ => 0,
    };
    lead + pursuit + advancement(position, position.mover) - advancement(position, position.mover.rival())
}

fn material(position: &Position, pieces: u64) -> i32 {
    PAWN * pieces.count_ones() as i32 + (KING - PAWN) * (pieces & position.kings).count_ones() as i32
}

/// Pawns gain as they near their crown, but early on those at home do more by guarding it.
fn advancement(position: &Position, color: Color) -> i32 {
    let guard = if position.pieces(color.rival()).count_ones() > 6 { 10 } else { 0 };
    let rows = |pawn: Square| if color == Color::Blue { 7 - pawn.row() } else { pawn.row() } as i32;
    let pawns = squares(position.pieces(color) & !position.kings);
    pawns.map(|pawn| if rows(pawn) == 0 { guard } else { 2 * rows(pawn) }).sum()
}

/// How far the mover's kings are from their nearest rivals. A won ending is finished by closing in.
fn distance_to_prey(position: &Position) -> i32 {
    let apart = |a: Square, b: Square| a.row().abs_diff(b.row()) + a.column().abs_diff(b.column());
    let nearest = |king| squares(position.rival).map(|prey| apart(king, prey)).min().unwrap_or(0);
    squares(position.own & position.kings).map(nearest).sum::<usize>() as i32
}

/// The search for one move.
pub struct Search<'a> {
    rules: Rules,
    /// Positions that the game has been through. Going back to one counts as a draw.
    seen: &'a [Position],
    /// The moves of every position on the current line, one list after another.
    stack: Vec<Route>,
    nodes_left: u32,
}

impl<'a> Search<'a> {
    pub fn new(rules: Rules, seen: &'a [Position]) -> Self {
        Self { rules, seen, stack: Vec::new(), nodes_left: MOST_NODES }
    }

    /// The best of the moves, deepening a ply at a time while nodes last. Ties go to the earlier move.
    pub fn best(&mut self, position: &Position, mut moves: Vec<Route>, depth: i32) -> Route {
        if let [only] = moves[..] {
            return only;
        }
        for depth in 1..=depth {
            let (mut best, mut alpha) = (0, -2 * WIN);
            for (index, &route) in moves.iter().enumerate() {
                let value = -self.value(&position.after(route), depth - 1, 1, -2 * WIN, -alpha);
                if self.nodes_left == 0 {
                    return moves[best];
                }
                if value > alpha {
                    (best, alpha) = (index, value);
                }
            }
            moves[..=best].rotate_right(1);
        }
        moves[0]
    }

    /// Negamax. Past its depth it follows captures only, so as not to stop in mid-exchange.
    fn value(&mut self, position: &Position, depth: i32, ply: i32, mut alpha: i32, beta: i32) -> i32 {
        self.nodes_left = self.nodes_left.saturating_sub(1);
        if self.nodes_left == 0 || (ply <= 2 && self.seen.contains(position)) {
            return 0;
        }
        if !position.can_move() {
            return ply - WIN;
        }
        if depth <= 0 && position.can_step(self.rules) {
            alpha = alpha.max(evaluate(position));
            if alpha >= beta || !position.can_capture() {
                return alpha;
            }
        }
        let first = self.stack.len();
        position.moves(self.rules, &mut self.stack);
        if position.can_capture() {
            self.stack[first..].sort_by_key(|route| Reverse(route.victims().count()));
        }
        for index in first..self.stack.len() {
            let route = self.stack[index];
            if alpha >= beta || (depth <= 0 && !route.is_capture()) {
                break;
            }
            alpha = alpha.max(-self.value(&position.after(route), depth - 1, ply + 1, -beta, -alpha));
        }
        self.stack.truncate(first);
        alpha
    }
}
