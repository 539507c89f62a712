//! A match of a Python game, as people see it.

use serde::Serialize;
use serde_json::value::RawValue;
use tiltyard_core::text::shorten;
use tiltyard_core::{Scene, Seat};

use super::Table;
use super::line::Look;

/// What `replay --frames` prints, and the viewer's general drawing takes.
#[derive(Serialize)]
struct Frame<'a> {
    picture: &'a str,
    #[serde(skip_serializing_if = "Option::is_none")]
    drawing: Option<&'a RawValue>,
    scores: &'a [f64],
}

impl Table {
    pub(super) fn public_frame(&self) -> Option<String> {
        let Look { picture, drawing } = self.line.look(self.watcher)?;
        let frame =
            Frame { picture: &picture, drawing: drawing.as_deref(), scores: &self.standing()?.scores };
        serde_json::to_string(&frame).ok()
    }

    pub(super) fn viewers_scene(&self) -> Option<Scene> {
        // Only the game knows which of the rivals' actions a person may see.
        let shown = self.last_step.iter().filter(|(seat, _)| self.watcher.is_none_or(|own| own == *seat));
        let said = |(seat, action): &(Seat, Box<RawValue>)| {
            let name = self.game.info.seat_name(*seat).map_or(format!("seat {seat}"), str::to_owned);
            format!("{name}: {}", label(action))
        };
        let caption = shown.map(said).collect::<Vec<_>>().join(", ");
        Some(Scene { json: self.public_frame()?, caption: shorten(&caption, 200).into() })
    }
}

/// An action in few words: a string is itself, and anything else is its JSON.
pub fn label(action: &RawValue) -> String {
    let text = serde_json::from_str(action.get()).unwrap_or_else(|_| action.to_string());
    shorten(&text, 80).replace('\n', " ")
}
