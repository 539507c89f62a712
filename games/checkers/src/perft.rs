//! Counting move sequences, which checks the move generator and measures its speed.

use tiltyard_core::{BadInput, Occasion, Settings, bad_input};

use crate::moves::{DIAGONALS, Fan, FirstLegs, takeoffs, union};
use crate::square::squares;
use crate::{Options, Position, Rules};

/// From the start, this depth already takes days.
const MOST_DEPTH: u32 = 20;

pub fn perft(settings: &Settings, depth: u32) -> Result<u64, BadInput> {
    if depth > MOST_DEPTH {
        return Err(bad_input!("a depth of {depth} would never finish: choose one from 0 to {MOST_DEPTH}"));
    }
    let options = Options::from_settings(settings, Occasion::Match)?;
    Ok(count(&options.fen.unwrap_or(Position::START), options.rules, depth))
}

fn count(position: &Position, rules: Rules, depth: u32) -> u64 {
    match depth {
        0 => 1,
        1 => count_moves(position, rules),
        2 => sum_over_moves(position, rules, |next| count_moves(next, rules)),
        _ => sum_over_moves(position, rules, |next| count(next, rules, depth - 1)),
    }
}

/// The last ply, where steps and single hops are counted without being listed.
#[inline(always)]
fn count_moves(position: &Position, rules: Rules) -> u64 {
    let FirstLegs { steps, hops } = position.first_legs(rules);
    if may_hop_twice(position, rules, hops) {
        return count_listed(position, rules);
    }
    // No piece has both a step and a hop.
    size(std::array::from_fn(|diagonal| steps[diagonal] | hops[diagonal]))
}

#[inline(never)]
fn count_listed(position: &Position, rules: Rules) -> u64 {
    sum_over_moves(position, rules, |_| 1)
}

/// False only if every capture is a single hop.
#[inline(always)]
fn may_hop_twice(position: &Position, rules: Rules, hops: Fan) -> bool {
    let (down, up) = (hops[0] >> 18 | hops[1] >> 14, hops[2] << 14 | hops[3] << 18);
    let onward = takeoffs(position.rival, position.empty());
    let straight_on = down & (onward[0] | onward[1]) | up & (onward[2] | onward[3]);
    let may_turn = union(hops) & position.kings | (down | up) & rules.crowning_in_mid_move();
    straight_on | may_turn != 0
}

/// One row up, a set lies on light squares, so two sets fit in each word that is counted.
#[inline(always)]
fn size([a, b, c, d]: Fan) -> u64 {
    ((a | b.rotate_left(8)).count_ones() + (c | d.rotate_left(8)).count_ones()).into()
}

#[inline(always)]
fn sum_over_moves(position: &Position, rules: Rules, count: impl Fn(&Position) -> u64) -> u64 {
    let FirstLegs { steps, hops } = position.first_legs(rules);
    let mut total = 0;
    for (pieces, diagonal) in steps.into_iter().zip(DIAGONALS) {
        for start in squares(pieces) {
            total += count(&position.after_step(start, start.offset(diagonal)));
        }
    }
    for start in squares(union(hops)) {
        position.captures(rules, start, &mut |route| total += count(&position.after(route)));
    }
    total
}
