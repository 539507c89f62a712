//! The stock bots.

use tiltyard_core::{Bot, Kind, Setting, Stock, Turn};

use crate::search::{Search, WIN, evaluate};
use crate::{Checkers, Position, Route, Rules, Setup, champion};

const DEFAULT_DEPTH: i64 = 6;
const DEPTH: Setting =
    Setting { name: "depth", kind: Kind::Integer(1, 20), help: "how many plies it looks ahead (6)" };

pub const STOCK: &[Stock<Checkers>] = &[
    Stock::new("random", "plays any legal move", |_, _| {
        Box::new(|turn: Turn<'_, Checkers>| *turn.rng.pick(turn.legal))
    }),
    Stock::new("greedy", "plays the move that looks best after the rival's best capture", |_, setup| {
        Player::seated(setup, Style::Greedy)
    }),
    Stock::new("alphabeta", "searches ahead, and plays out exchanges", |params, setup| {
        Player::seated(setup, Style::AlphaBeta(params.integer(DEPTH.name).unwrap_or(DEFAULT_DEPTH) as i32))
    })
    .params(&[DEPTH]),
    tiltyard_ai::mcts::stock(),
    champion::STOCK,
];

enum Style {
    Greedy,
    /// With its depth.
    AlphaBeta(i32),
}

/// A bot that judges moves, and remembers positions so as not to repeat a won game into a draw.
struct Player {
    rules: Rules,
    style: Style,
    /// The positions since the count towards a draw began.
    seen: Vec<Position>,
}

impl Player {
    fn seated(setup: &Setup, style: Style) -> Box<dyn Bot<Checkers>> {
        Box::new(Self { rules: setup.rules, style, seen: Vec::new() })
    }

    /// What a position is worth to the side that has just moved, if the rival takes what it can.
    fn worth_at_a_glance(&self, next: &Position) -> i32 {
        if !next.can_move() {
            return WIN;
        }
        let mut replies = Vec::new();
        next.moves(self.rules, &mut replies);
        let unharmed = if self.seen.contains(next) { 0 } else { -evaluate(next) };
        let captures = replies.into_iter().filter(|reply| reply.is_capture());
        captures.map(|reply| evaluate(&next.after(reply))).fold(unharmed, i32::min)
    }
}

impl Bot<Checkers> for Player {
    fn act(&mut self, turn: Turn<'_, Checkers>) -> Route {
        let position = turn.view.fen;
        if turn.view.draw_count == 0 {
            self.seen.clear();
        }
        self.seen.push(position);
        // The order breaks ties.
        let mut moves = turn.legal.to_vec();
        turn.rng.shuffle(&mut moves);
        let route = match self.style {
            Style::Greedy => {
                let best =
                    moves.into_iter().max_by_key(|&route| self.worth_at_a_glance(&position.after(route)));
                best.expect("a seat that is asked has a move")
            }
            Style::AlphaBeta(depth) => Search::new(self.rules, &self.seen).best(&position, moves, depth),
        };
        self.seen.push(position.after(route));
        route
    }
}
