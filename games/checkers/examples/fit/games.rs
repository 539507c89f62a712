//! Self-play, and what it says of each position.

use std::error::Error;

use tiltyard_checkers::champion::{Champion, Network, PROVEN, fate};
use tiltyard_checkers::{Checkers, Options, Position, Rules};
use tiltyard_core::{Game, Next, Rng};

/// A position, and the score that the side to move can expect, from 0 to 1.
pub type Sample = (Position, f32);

const NODES: u64 = 1200;
/// How much of a position's score comes from what followed, and not from its own search: TD(λ).
const HINDSIGHT: f32 = 0.8;
/// A game in which only kings have stepped for this many plies is called a draw.
const STALLED: u32 = 40;

pub fn expected_score(value: f32) -> f32 {
    tiltyard_checkers::champion::expected_score(value) as f32
}

/// Plays a game from a few random moves. Gives the positions in which the mover had no capture.
pub fn play(network: &Network, rng: &mut Rng) -> Vec<Sample> {
    let mut game = Checkers::new(&Options::default(), &[], rng.seed()).expect("the defaults are valid");
    let mut champion = Champion::new(Rules::Standard, network, NODES);
    let (random_plies, mut ply, mut turns) = (3 + rng.below(6), 0, Vec::new());
    // The score of the side to move when play stops.
    let mut score = loop {
        let seat = ply % 2;
        let view = game.view(seat);
        if game.next() == Next::Over {
            break game.outcome().scores[seat].score as f32;
        } else if view.draw_count >= STALLED {
            break 0.5;
        }
        let mut legal = Vec::new();
        game.legal(seat, &mut legal);
        rng.shuffle(&mut legal);
        if ply >= random_plies {
            let value = champion.choose(&view, &mut legal);
            let score = expected_score(value as f32);
            if value.abs() > PROVEN || fate(Rules::Standard, &view.fen).is_some() {
                break score;
            }
            turns.push((view.fen, score, !legal[0].to_string().contains('x')));
        }
        game.apply(&[Some(legal[0])]);
        ply += 1;
    };
    let mut samples = Vec::new();
    for (position, searched, is_quiet) in turns.into_iter().rev() {
        score = HINDSIGHT * (1.0 - score) + (1.0 - HINDSIGHT) * searched;
        samples.extend(is_quiet.then_some((position, score)));
    }
    samples
}

/// Reads lines of a FEN and a score.
pub fn read(text: &str) -> Result<Vec<Sample>, Box<dyn Error>> {
    let sample = |line: &str| {
        let (fen, score) = line.split_once(' ').ok_or("a file of games is damaged: name a new folder")?;
        Ok((fen.parse()?, score.parse()?))
    };
    text.lines().map(sample).collect()
}
