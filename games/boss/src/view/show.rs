//! The game in the viewer.

use tiltyard_core::{Scene, Show, web_files};

use super::Frame;
use crate::{BOSS, Boss, Mode, ROCKET, Spec};

pub const SHOW: Show<Boss> = Show {
    files: web_files!["main.js"],
    scene: |frame| Scene::new(frame, caption(frame)),
    standings: |game| {
        // The mode changes no ship's health.
        let most = |seat: usize| f64::from(Spec::both(Mode::League)[seat].max_health);
        [ROCKET, BOSS].map(|seat| 100.0 * f64::from(game.state.ship(seat).health) / most(seat)).into()
    },
    playable: &[ROCKET, BOSS],
    menu: None,
};

fn caption(Frame { rocket, boss, .. }: &Frame) -> String {
    format!("Health: rocket {}, boss {}.", rocket.ship.health, boss.ship.health)
}
