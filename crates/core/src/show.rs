//! What the viewer needs of a game. The browser draws, and all that takes rules is worked out here.

use serde::Serialize;

use crate::judge::to_json;
use crate::{Game, Seat};

/// How a game is watched, and played by a person.
pub struct Show<G: Game> {
    /// Its browser code, from [`web_files!`](crate::web_files).
    pub files: WebFiles,
    /// What that code is given for a frame.
    pub scene: fn(frame: &G::Frame) -> Scene,
    /// How well each seat stands, on any one scale; more is better.
    pub standings: fn(game: &G) -> Vec<f64>,
    /// The seats for which that code takes a person's input.
    pub playable: &'static [Seat],
    /// An action's line in a menu, for a game that can be played in a terminal.
    pub menu: Option<MenuLine<G>>,
}

type MenuLine<G> = fn(game: &G, seat: Seat, action: &<G as Game>::Action) -> String;

/// Modules and style sheets, each as its name and its text. The game's drawing is `main.js`.
pub type WebFiles = &'static [(&'static str, &'static str)];

/// Embeds these files of the crate's `web` folder, or of the folder named first.
#[macro_export]
macro_rules! web_files {
    ($folder:literal: $($name:literal),* $(,)?) => {
        &[$(($name, include_str!(concat!(env!("CARGO_MANIFEST_DIR"), "/", $folder, "/", $name)))),*]
    };
    ($($name:literal),* $(,)?) => { $crate::web_files!("web": $($name),*) };
}

/// The part of a [`Show`] that names no type of its game's.
#[derive(Clone, Copy, Debug, Default)]
pub struct Showing {
    /// See [`Show::files`]. Without any, the viewer shows the text picture.
    pub files: WebFiles,
    /// See [`Show::playable`].
    pub playable: &'static [Seat],
    /// Whether it has a [`Show::menu`].
    pub has_menu: bool,
}

/// One frame as the viewer gets it.
#[derive(Clone, Debug)]
pub struct Scene {
    /// What to draw. Unlike a frame it is internal, so it may be as small as the drawing allows.
    pub json: String,
    /// A line for the match's account, which takes it unless it is empty or the same as the last.
    pub caption: String,
}

impl Scene {
    /// A scene of this data.
    pub fn new(data: &impl Serialize, caption: impl Into<String>) -> Self {
        Self { json: to_json(data), caption: caption.into() }
    }
}

/// One line of a menu.
#[derive(Clone, Debug)]
pub struct Choice {
    /// The action, as JSON.
    pub action: String,
    /// What it is called.
    pub label: String,
}
