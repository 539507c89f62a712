//! The game in the viewer.

use serde::Serialize;
use tiltyard_core::{Game, Scene, Show, web_files};

use super::Frame;
use crate::picture::percent;
use crate::{BLUE, Point, RED, SIDES, TEAM, Torch};

pub const SHOW: Show<Torch> = Show {
    files: web_files!["main.js", "art.js", "commander.js"],
    scene: |frame| Scene::new(&Sketch::of(frame), caption(frame)),
    standings: |game| game.view(BLUE).flags.map(|flag| percent(flag).into()).into(),
    playable: &[BLUE, RED],
    menu: None,
};

/// A frame with everything in blue's frame, and no more digits than can be seen.
#[derive(Serialize)]
struct Sketch {
    step: u32,
    /// Each `[x, y, energy, destination x, destination y]`.
    sprites: Vec<[f32; 5]>,
    flags: [f32; 2],
    bombs: Vec<[f32; 6]>,
    /// Each `[x, y, radius]`.
    blasts: Vec<[f32; 3]>,
}

impl Sketch {
    fn of(frame: &Frame) -> Self {
        // A destination may be anywhere that a float reaches.
        let round = |number: f32| (number.clamp(-1e6, 1e6) * 10.0).round() / 10.0;
        let sprite = |(index, &(x, y, energy, to_x, to_y, _))| {
            let [at, to] =
                [Point::new(x, y), Point::new(to_x, to_y)].map(|point| point.flipped_for(index / TEAM));
            // Rounding down keeps a broken sprite below 0.
            [round(at.x), round(at.y), f32::floor(energy * 100.0) / 100.0, round(to.x), round(to.y)]
        };
        let blast = |(&[x, y, flown], length): (&[f32; 3], &f32)| [x, y, flown - length].map(round);
        Self {
            step: frame.step,
            sprites: frame.sprites.iter().enumerate().map(sprite).collect(),
            flags: frame.flags,
            bombs: frame.bombs.iter().map(|&bomb| <[f32; 6]>::from(bomb).map(round)).collect(),
            blasts: frame.blasts.iter().zip(&frame.blast_lengths).map(blast).collect(),
        }
    }
}

fn caption(frame: &Frame) -> String {
    let broken = frame.sprites.iter().enumerate().filter(|(_, sprite)| sprite.2 < 0.0);
    let broken: Vec<String> =
        broken.map(|(index, _)| format!("{} {}", SIDES[index / TEAM], index % TEAM)).collect();
    let broken = if broken.is_empty() { String::new() } else { format!(" Broken: {}.", broken.join(", ")) };
    let [blue, red] = frame.flags.map(percent);
    format!("Flags: blue {blue}%, red {red}%.{broken}")
}
