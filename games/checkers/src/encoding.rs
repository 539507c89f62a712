//! The game as arrays, for learning. Gold's board is turned round, so both sides play up it as blue does.

use std::cmp::Reverse;

use tiltyard_core::{Encoding, Sight, Spaces};

use crate::moves::DIAGONALS;
use crate::square::{Square, squares};
use crate::{Checkers, Color, Route};

const PLANES: usize = 5;
/// A choice for each square and diagonal by which a move can begin.
const FIRST_LEGS: usize = 32 * DIAGONALS.len();
/// Choices for the captures that begin as a longer one does.
const SPARE: usize = 32;

pub const ENCODING: Encoding<Checkers> = Encoding {
    spaces: |_, _| Spaces { observation: vec![8, 8, PLANES], action: vec![FIRST_LEGS + SPARE] },
    observe,
    mask: |sight, open| choices(sight).for_each(|(index, _)| open[index] = true),
    decode: |sight, choice| choices(sight).find(|&(index, _)| index == choice[0]).map(|(_, route)| route),
    lead: None,
};

fn turned(square: Square, color: Color) -> Square {
    if color == Color::Blue { square } else { Square(63 - square.0) }
}

fn observe(&Sight { setup, view, .. }: &Sight<Checkers>, numbers: &mut [f32]) {
    let cells = numbers.as_chunks_mut::<PLANES>().0;
    for (pawns, color) in [(0, view.color), (2, view.color.rival())] {
        for square in squares(view.fen.pieces(color)) {
            let (seen, is_king) = (turned(square, view.color), view.fen.kings & square.bit() != 0);
            cells[8 * seen.row() + seen.column()][pawns + usize::from(is_king)] = 1.0;
        }
    }
    let towards_draw = view.draw_count as f32 / setup.draw_at as f32;
    cells.iter_mut().for_each(|cell| cell[4] = towards_draw);
}

/// Each legal move, with its index.
fn choices(sight: &Sight<Checkers>) -> impl Iterator<Item = (usize, Route)> {
    let (color, mut routes) = (sight.view.color, sight.legal.to_vec());
    if color == Color::Gold {
        routes.reverse();
    }
    routes.sort_by_key(|route| Reverse(route.legs()));
    let (mut taken, mut spare) = ([false; FIRST_LEGS], FIRST_LEGS..FIRST_LEGS + SPARE);
    routes.into_iter().filter_map(move |route| {
        let [from, to] = [route.start(), route.back(route.legs() - 1)].map(|square| turned(square, color));
        let diagonal = 2 * usize::from(to.row() < from.row()) + usize::from(to.column() < from.column());
        let index = DIAGONALS.len() * usize::from(from.number() - 1) + diagonal;
        Some((if std::mem::replace(&mut taken[index], true) { spare.next()? } else { index }, route))
    })
}
