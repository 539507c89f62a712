//! The game as arrays, for learning.

use tiltyard_ai::Move;
use tiltyard_core::{Encoding, Sight, Spaces};

use crate::board::{DOT, WALL};
use crate::{Action, Actor, LIVES, PACMAN, Pacman, Sighting};

/// The first of five planes: PacMan's, then each ghost's.
const ACTORS: usize = 2;
/// The first of four, one for each way that an actor can face.
const HEADINGS: usize = ACTORS + 5;
/// The first of three that are the same on every tile.
const COUNTS: usize = HEADINGS + 4;
const PLANES: usize = COUNTS + 3;

pub const ENCODING: Encoding<Pacman> = Encoding {
    spaces: |seat, setup| Spaces {
        observation: vec![setup.height, setup.width, PLANES],
        action: vec![Move::ALL.len(); if seat == PACMAN { 1 } else { setup.steers.len() }],
    },
    observe,
    mask,
    decode: |sight, choice| {
        let mut moves = choice.iter().map(|&index| Move::ALL[index]);
        Some(if sight.seat == PACMAN { Action::One(moves.next()?) } else { Action::Each(moves.collect()) })
    },
    lead: None,
};

fn observe(&Sight { setup, view, .. }: &Sight<Pacman>, numbers: &mut [f32]) {
    let share = |part: u32, whole: u32| part as f32 / whole as f32;
    let counts = [
        share(view.lives, LIVES),
        share(view.act - 1, setup.acts),
        share(view.act % setup.rest_every, setup.rest_every),
    ];
    let cells = numbers.as_chunks_mut::<PLANES>().0;
    for (cell, mark) in cells.iter_mut().zip(view.board.rows().flat_map(str::bytes)) {
        cell[..ACTORS].copy_from_slice(&[WALL, DOT].map(|kind| f32::from(mark == kind)));
        cell[COUNTS..].copy_from_slice(&counts);
    }
    for (index, sighting) in [&view.pacman].into_iter().chain(&view.ghosts).enumerate() {
        let Actor { tile, heading } = sighting.actor;
        let cell = &mut cells[tile.y * setup.width + tile.x];
        cell[ACTORS + index] = 1.0;
        cell[HEADINGS + heading as usize] = 1.0;
    }
}

fn mask(&Sight { seat, setup, view, .. }: &Sight<Pacman>, open: &mut [bool]) {
    let moves = |actor: &Sighting, rests: bool| {
        Move::ALL.map(|one| one == Move::Stay || (!rests && actor.open.contains(one)))
    };
    if seat == PACMAN {
        return open.copy_from_slice(&moves(&view.pacman, false));
    }
    for (part, &ghost) in open.as_chunks_mut().0.iter_mut().zip(&setup.steers) {
        *part = moves(&view.ghosts[ghost], view.ghosts_rest);
    }
}
