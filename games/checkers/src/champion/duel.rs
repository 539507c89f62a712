//! Checkers as the search sees it.

use tiltyard_ai::alphabeta::{Duel, Tension, WIN};

use super::{Fate, Network, fate};
use crate::{Position, Route, Rules, View};

/// A win in the tables that the count towards a draw may cut short, less its length.
const LIKELY_WIN: i32 = 700;

/// A position, and what the draw rules need of its past.
#[derive(Clone, Copy)]
pub struct Node {
    position: Position,
    draw_count: u32,
    /// The plies since the last capture or pawn move. Under the standard rules that is `draw_count`.
    quiet: u32,
}

impl Node {
    /// The position of a view, with no earlier one that it could repeat unless the rules count them.
    pub fn of(rules: Rules, view: &View) -> Self {
        let quiet = if rules == Rules::Standard { view.draw_count } else { 0 };
        Self { position: view.fen, draw_count: view.draw_count, quiet }
    }

    pub fn position(&self) -> &Position {
        &self.position
    }

    #[inline]
    pub fn after(&self, rules: Rules, route: Route) -> Self {
        let is_quiet = !route.is_capture() && self.position.kings & route.back(1).bit() != 0;
        let quiet = if is_quiet { self.quiet + 1 } else { 0 };
        let draw_count = if rules == Rules::Standard { quiet } else { self.draw_count + 1 };
        Self { position: self.position.after(route), draw_count, quiet }
    }
}

/// The rules, and a way to judge positions.
pub struct Judge<'a> {
    pub rules: Rules,
    pub network: &'a Network,
}

impl Duel for Judge<'_> {
    type Position = Node;
    type Move = Route;

    const SLOTS: usize = 2 * 32 * 32;
    const SWING: i32 = 8;
    const DECISIVE: i32 = 300;

    #[inline]
    fn moves(&self, node: &Node, out: &mut Vec<Route>) {
        node.position.moves(self.rules, out);
    }

    #[inline]
    fn after(&self, node: &Node, route: Route) -> Node {
        node.after(self.rules, route)
    }

    #[inline]
    fn known(&self, node: &Node) -> Option<i32> {
        if !node.position.can_move() {
            return Some(-WIN);
        }
        let plies_left = self.rules.draw_at().saturating_sub(node.draw_count);
        if plies_left == 0 {
            return Some(0);
        }
        let win = |plies: u8| match self.rules {
            _ if u32::from(plies) <= plies_left => WIN - i32::from(plies),
            // A capture or a pawn move on the way starts the count again.
            Rules::Standard => LIKELY_WIN - i32::from(plies),
            Rules::Ece141 => 0,
        };
        Some(match fate(self.rules, &node.position)? {
            Fate::Win(plies) => win(plies),
            Fate::Loss(plies) => -win(plies),
            // Among draws, keep to those in which the rival can still go wrong.
            Fate::Draw => Network::material(&node.position) / 32,
        })
    }

    /// A lead fades while only kings step, so that the leader gets on with it.
    #[inline]
    fn estimate(&self, node: &Node) -> i32 {
        self.network.evaluate(&node.position) * (128 - node.quiet.min(80) as i32) / 128
    }

    #[inline]
    fn tension(&self, Node { position, .. }: &Node) -> Tension {
        match position.can_capture() {
            true if position.can_step(self.rules) => Tension::MayCapture,
            true => Tension::MustCapture,
            false if position.passed().can_capture() => Tension::Threatened,
            false => Tension::Calm,
        }
    }

    #[inline]
    fn haul(&self, route: Route) -> u32 {
        if route.is_capture() { route.legs() } else { 0 }
    }

    #[inline]
    fn slot(&self, node: &Node, route: Route) -> usize {
        let [from, to] = [route.back(1), route.end()].map(|square| usize::from(square.0 / 2));
        (node.position.mover.seat() * 32 + from) * 32 + to
    }

    #[inline]
    fn key(&self, Node { position, .. }: &Node) -> u64 {
        let stir = |bits: u64| {
            let product = u128::from(bits) * 0x9E37_79B9_7F4A_7C15;
            product as u64 ^ (product >> 64) as u64
        };
        // Bit 0 is a light square, and so is free for the side to move.
        stir(stir(stir(position.own | position.mover.seat() as u64) ^ position.rival) ^ position.kings)
    }

    #[inline]
    fn reversible_plies(&self, node: &Node) -> usize {
        node.quiet as usize
    }
}
