//! The game in the viewer.

use tiltyard_core::text::count;
use tiltyard_core::{Scene, Show, web_files};

use super::Frame;
use crate::{Checkers, Color, Route};

pub const SHOW: Show<Checkers> = Show {
    files: web_files!["main.js", "board.js", "picker.js", "style.css"],
    scene: |frame| Scene::new(frame, caption(frame)),
    standings: |game| [Color::Blue, Color::Gold].map(|color| material(game, color)).into(),
    playable: &[0, 1],
    menu: Some(|_, _, &route| menu_line(route)),
};

fn caption(Frame { to_move, last, captured, .. }: &Frame) -> String {
    match (last, captured.len()) {
        (None, _) => String::new(),
        (Some(route), 0) => format!("{} {route}", to_move.rival()),
        (Some(route), taken) => {
            format!("{} {route}, taking {}", to_move.rival(), count(taken, "piece", "pieces"))
        }
    }
}

fn material(game: &Checkers, color: Color) -> f64 {
    let pieces = game.position().pieces(color);
    f64::from(pieces.count_ones()) + f64::from((pieces & game.position().kings).count_ones()) / 2.0
}

/// The text picture has rows and columns, and no square numbers.
fn menu_line(route: Route) -> String {
    let places: Vec<String> =
        route.squares().map(|square| format!("({},{})", square.row(), square.column())).collect();
    format!("{}   {route}", places.join(" to "))
}
