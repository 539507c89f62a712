//! A check of the endgame tables by search that shares nothing with them but the moves.

use tiltyard_checkers::champion::{Fate, fate};
use tiltyard_checkers::{Position, Rules};
use tiltyard_core::Rng;

/// A random position with blue's and gold's pieces, each `p` or `K`, and either side to move.
pub fn scatter([blue, gold]: [&str; 2], rng: &mut Rng) -> Position {
    let mut free: Vec<u8> = (1..=32).collect();
    rng.shuffle(&mut free);
    let mut list = |pieces: &str, for_pawns: std::ops::RangeInclusive<u8>| {
        let place = |piece| {
            let index = free.iter().position(|square| piece == 'K' || for_pawns.contains(square)).unwrap();
            format!("{}{}", if piece == 'K' { "K" } else { "" }, free.remove(index))
        };
        pieces.chars().map(place).collect::<Vec<_>>().join(",")
    };
    let (blue, gold) = (list(blue, 1..=28), list(gold, 5..=32));
    format!("{}:W{gold}:B{blue}", rng.pick(&["B", "W"])).parse().unwrap()
}

/// Whether a search of `depth` plies finds the table's ending, at its very length, or none if that
/// is further off; and whether the table's entry follows from those one move on.
pub fn agrees(rules: Rules, position: &Position, depth: u8) -> bool {
    let told = fate(rules, position).unwrap();
    let searched = match told {
        Fate::Win(plies) if plies <= depth => {
            wins(rules, position, plies) && !wins(rules, position, plies - 1)
        }
        Fate::Loss(plies) if plies <= depth => {
            loses(rules, position, plies) && (plies == 0 || !loses(rules, position, plies - 1))
        }
        _ => !wins(rules, position, depth) && !loses(rules, position, depth),
    };
    let by_move = nexts(rules, position).map(|next| match fate(rules, &next).unwrap() {
        Fate::Win(plies) => Fate::Loss(plies + 1),
        Fate::Loss(plies) => Fate::Win(plies + 1),
        Fate::Draw => Fate::Draw,
    });
    let appeal = |fate: &Fate| match *fate {
        Fate::Win(plies) => 1000 - i32::from(plies),
        Fate::Loss(plies) => i32::from(plies) - 1000,
        Fate::Draw => 0,
    };
    searched && by_move.max_by_key(appeal).unwrap_or(Fate::Loss(0)) == told
}

fn nexts(rules: Rules, position: &Position) -> impl Iterator<Item = Position> {
    let mut routes = Vec::new();
    position.moves(rules, &mut routes);
    routes.into_iter().map(|route| position.after(route))
}

fn wins(rules: Rules, position: &Position, plies: u8) -> bool {
    plies > 0 && nexts(rules, position).any(|next| loses(rules, &next, plies - 1))
}

fn loses(rules: Rules, position: &Position, plies: u8) -> bool {
    nexts(rules, position).all(|next| plies > 0 && wins(rules, &next, plies - 1))
}
