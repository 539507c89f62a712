//! The ways into this crate's own parsers, for the fuzzer.

use tiltyard_core::Info;

use crate::entry::manifest::Manifest;
use crate::play::inbox::Inbox;
use crate::play::protocol::Answer;
use crate::play::sketchbook::{Eraser, Sketchbook};
use crate::with_values;

/// Reads all that there is in a bot's output, and returns the actions.
pub fn actions_in(mut output: &[u8]) -> Vec<String> {
    let (mut inbox, mut sketchbook, mut actions) = (Inbox::default(), Sketchbook::default(), Vec::new());
    while inbox.take_from(&mut output) {
        Eraser::default().copy(inbox.line(), &mut Vec::new(), 100);
        if let Ok(answer) = Answer::parse(&String::from_utf8_lossy(inbox.line())) {
            let drawing = answer.draw.and_then(|json| sketchbook.take(0, json.get(), |_| ()));
            std::hint::black_box((drawing, answer.name(), answer.note(), answer.fault(), answer.illegal()));
            actions.extend(answer.action.map(ToString::to_string));
        }
        inbox.clear();
    }
    actions
}

/// Whether this is a `bot.toml`. If so, it must still be the same one once its values are written into it.
pub fn check_manifest(text: &str, game: &Info) -> bool {
    let Ok(manifest) = Manifest::parse(text, game) else { return false };
    if let Some(written) = with_values(text, manifest.tunables.iter().map(|one| (&*one.name, &one.value))) {
        assert_eq!(Manifest::parse(&written, game).as_ref(), Ok(&manifest), "{written}");
    }
    true
}
