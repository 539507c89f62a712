//! The stock bots.

use tiltyard_core::{Stock, Turn};

use crate::Checkers;

pub const STOCK: &[Stock<Checkers>] = &[Stock::new("random", "plays any legal move", |_, _| {
    Box::new(|turn: Turn<'_, Checkers>| *turn.rng.pick(turn.legal))
})];
