//! The move generator, against known counts and against a naive one.

use std::collections::BTreeMap;

use tiltyard_checkers::{Checkers, Position, Rules};
use tiltyard_core::{BadInput, Game, Rng};

use crate::{RULE_SETS, legal, play, settings, spell, start};

fn perft(texts: &[&str], depth: u32) -> Result<u64, BadInput> {
    Checkers::HOOKS.perft.unwrap()(&settings(texts), depth)
}

/// Each line of the file is a FEN and its counts from depth 1 on. The start's are OEIS A133046.
#[test]
fn perft_gives_the_known_counts() {
    let mut checked = 0;
    for line in include_str!("perft.txt").lines() {
        let (fen, counts) = line.split_once(' ').unwrap();
        for (count, depth) in counts.split(' ').zip(1..) {
            assert_eq!(perft(&[&format!("fen={fen}")], depth), Ok(count.parse().unwrap()), "{fen} {depth}");
            checked += 1;
        }
    }
    assert_eq!(checked, 101);
}

#[test]
fn perft_takes_depths_from_0_to_20() {
    assert_eq!(perft(&[], 0), Ok(1));
    assert_eq!(perft(&["fen=W:W29:B22,25"], 20), Ok(0));
    assert!(perft(&[], 21).unwrap_err().0.contains("from 0 to 20"));
}

#[test]
fn ece141_makes_only_the_moving_piece_capture() {
    let fen = "fen=B:W14,32:B4,9";
    assert_eq!(spell(&legal(&start(&[fen]))), "9x18");
    assert_eq!(spell(&legal(&start(&[fen, "rules=ece141"]))), "4-8 9x18");
}

#[test]
fn ece141_makes_a_crowning_jump_go_on() {
    let fen = "fen=B:W26,27,20:B22";
    let (mut standard, mut course) = (start(&[fen]), start(&[fen, "rules=ece141"]));
    assert_eq!([legal(&standard), legal(&course)].map(|routes| spell(&routes)), ["22x31", "22x31x24"]);
    play(&mut standard, "22x31");
    play(&mut course, "22x31x24");
    assert_eq!(standard.position().to_string(), "W:W20,27:BK31");
    assert_eq!(course.position().to_string(), "W:W20:BK24");
}

#[test]
fn a_crowning_step_ends_the_move_under_both_rule_sets() {
    for rules in RULE_SETS {
        let mut game = start(&["fen=B:W27:B26", rules]);
        play(&mut game, "26-31");
        assert_eq!(game.position().to_string(), "W:W27:BK31");
    }
}

#[test]
fn a_king_can_take_nine_pieces() {
    let mut game = start(&["fen=B:W6,7,8,14,15,16,22,23,24:BK4"]);
    play(&mut game, "4x11x2x9x18x11x20x27x18x25");
    assert_eq!(game.position().to_string(), "W:W:BK25");
}

/// The rules as they are told, on a map from (row, column) to the course's symbols.
#[derive(Clone)]
struct Naive {
    pieces: BTreeMap<Spot, char>,
    mover: char,
    rules: Rules,
}

type Spot = (i32, i32);

fn number((row, column): Spot) -> i32 {
    32 - (4 * row + column / 2)
}

/// The dark squares, from 1 to 32.
fn spots() -> impl Iterator<Item = Spot> {
    (0..64).rev().map(|index| (index / 8, index % 8)).filter(|(row, column)| (row + column) % 2 == 1)
}

impl Naive {
    fn random(rng: &mut Rng, rules: Rules) -> Self {
        let symbols = *rng.pick(&[&['b', 'g'][..], &['b', 'g', 'B', 'G'], &['B', 'g', 'g', 'g', 'g', 'g']]);
        let mut spots: Vec<Spot> = spots().collect();
        rng.shuffle(&mut spots);
        spots.truncate(1 + rng.below(24));
        let pieces = spots.into_iter().map(|spot| (spot, *rng.pick(symbols))).collect();
        Self { pieces, mover: *rng.pick(&['b', 'g']), rules }
    }

    fn fen(&self) -> String {
        let list = |side: char| {
            let name = |spot| {
                let piece = self.pieces.get(&spot).filter(|piece| piece.eq_ignore_ascii_case(&side))?;
                Some(format!("{}{}", if piece.is_uppercase() { "K" } else { "" }, number(spot)))
            };
            spots().filter_map(name).collect::<Vec<_>>().join(",")
        };
        format!("{}:W{}:B{}", if self.mover == 'b' { 'B' } else { 'W' }, list('g'), list('b'))
    }

    fn is_own(&self, spot: Spot) -> Option<bool> {
        self.pieces.get(&spot).map(|piece| piece.eq_ignore_ascii_case(&self.mover))
    }

    /// Every single step (reach 1) or hop (reach 2) of a piece: where it lands, and the board then.
    fn legs(&self, from: Spot, reach: i32) -> Vec<(Spot, Self)> {
        let piece = self.pieces[&from];
        let mut legs = Vec::new();
        for (down, right) in [(1, 1), (1, -1), (-1, 1), (-1, -1)] {
            let (over, to) =
                ((from.0 + down, from.1 + right), (from.0 + reach * down, from.1 + reach * right));
            let is_free = (0..8).contains(&to.0) && (0..8).contains(&to.1) && !self.pieces.contains_key(&to);
            let is_backward = matches!((piece, down), ('b', 1) | ('g', -1));
            if is_free && !is_backward && (reach == 1 || self.is_own(over) == Some(false)) {
                let mut next = self.clone();
                next.pieces.retain(|&spot, _| spot != from && spot != over);
                let is_crowned = matches!((piece, to.0), ('b', 0) | ('g', 7));
                next.pieces.insert(to, if is_crowned { piece.to_ascii_uppercase() } else { piece });
                legs.push((to, next));
            }
        }
        legs
    }

    fn captures(&self, from: Spot, route: &str) -> Vec<(String, Self)> {
        let mut moves = Vec::new();
        for (to, next) in self.legs(from, 2) {
            let route = format!("{route}x{}", number(to));
            let stops = self.rules == Rules::Standard && next.pieces[&to] != self.pieces[&from];
            match next.captures(to, &route) {
                more if stops || more.is_empty() => moves.push((route, next)),
                more => moves.extend(more),
            }
        }
        moves
    }

    fn moves(&self) -> Vec<(String, Self)> {
        let mut moves = Vec::new();
        for from in spots().filter(|&spot| self.is_own(spot) == Some(true)) {
            let captures = self.captures(from, &number(from).to_string());
            if captures.is_empty() {
                let steps = self.legs(from, 1).into_iter();
                moves.extend(steps.map(|(to, next)| (format!("{}-{}", number(from), number(to)), next)));
            }
            moves.extend(captures);
        }
        if self.rules == Rules::Standard && moves.iter().any(|(route, _)| route.contains('x')) {
            moves.retain(|(route, _)| route.contains('x'));
        }
        moves.sort_by_key(|(route, _)| {
            route.split(['-', 'x']).map(|n| n.parse().unwrap()).collect::<Vec<u8>>()
        });
        moves.iter_mut().for_each(|(_, next)| next.mover = if self.mover == 'b' { 'g' } else { 'b' });
        moves
    }

    fn perft(&self, depth: u32) -> u64 {
        if depth == 0 { 1 } else { self.moves().iter().map(|(_, next)| next.perft(depth - 1)).sum() }
    }
}

#[test]
fn bitboards_agree_with_the_naive_rules() {
    let mut rng = Rng::new(1.into());
    for (rules, setting) in [Rules::Standard, Rules::Ece141].into_iter().zip(RULE_SETS) {
        for round in 0..6000 {
            let naive = Naive::random(&mut rng, rules);
            let position: Position = naive.fen().parse().unwrap();
            let mut routes = Vec::new();
            position.moves(rules, &mut routes);
            let found: Vec<_> =
                routes.iter().map(|&r| (r.to_string(), position.after(r).to_string())).collect();
            let wanted: Vec<_> = naive.moves().into_iter().map(|(route, next)| (route, next.fen())).collect();
            assert_eq!(found, wanted, "{position} {setting}");

            let depth = if round % 20 == 0 { 3 } else { 1 };
            let counted = perft(&[&format!("fen={position}"), setting], depth);
            assert_eq!(counted, Ok(naive.perft(depth)), "{position} {setting}");
        }
    }
}
