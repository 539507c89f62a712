//! What the coach says of one seat.

use tiltyard_core::{Info, Moment, Replay, Review};

use super::summary::label;

pub fn in_words(game: &Info, replay: &Replay, review: &Review) -> String {
    let moment = |(number, Moment { when, words, .. }): (usize, &Moment)| {
        format!("  {number}. Turn {}, frame {}. {words}", when.turn, when.frame)
    };
    let mut lines = vec![label(game, replay, review.seat)];
    lines.extend((1..).zip(&review.moments).map(moment));
    lines.extend(review.moments.is_empty().then(|| "  No moment stands out.".to_owned()));
    lines.extend(review.facts.iter().map(|fact| format!("  {}", fact.words)));
    lines.join("\n")
}
