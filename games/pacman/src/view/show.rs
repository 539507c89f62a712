//! The game in the viewer.

use tiltyard_core::text::count;
use tiltyard_core::{Game, Scene, Show, web_files};

use super::Frame;
use crate::{LIVES, PACMAN, Pacman};

pub const SHOW: Show<Pacman> = Show {
    files: web_files!["main.js", "art.js"],
    scene: |frame| Scene::new(frame, caption(frame)),
    // Each side is in a race to 100%.
    standings: |game| {
        let taken = f64::from(LIVES - game.state.lives) / f64::from(LIVES);
        [game.outcome().scores[PACMAN].score, taken].map(|share| (100.0 * share).round()).into()
    },
    playable: &[PACMAN],
    menu: None,
};

fn caption(&Frame { act, lives, dots, caught, .. }: &Frame) -> String {
    match caught {
        Some(tile) => {
            format!(
                "PacMan is caught at {},{}: {} left.",
                tile.x,
                tile.y,
                count(lives as usize, "life", "lives")
            )
        }
        None if dots % 10 == 0 || act == 0 => format!("{dots} dots left."),
        None => String::new(),
    }
}
