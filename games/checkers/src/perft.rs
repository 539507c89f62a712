//! Counting move sequences, which checks the move generator and measures its speed.

use tiltyard_core::{BadInput, Occasion, Settings, bad_input};

use crate::moves::{DIAGONALS, Openings, union};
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
    if depth == 0 {
        return 1;
    }
    let Openings { steps, hops } = position.openings(rules);
    let mut total = 0;
    for (pieces, diagonal) in steps.into_iter().zip(DIAGONALS) {
        for start in squares(pieces) {
            total += count(&position.after_step(start, start.offset(diagonal)), rules, depth - 1);
        }
    }
    for start in squares(union(hops)) {
        position
            .captures(rules, start, &mut |route| total += count(&position.after(route), rules, depth - 1));
    }
    total
}
