//! Games that are written in Python.

mod broken;
mod examples;
mod files;
mod rules;
mod travel;

use crate::yard::Yard;

const COUNT: &str = include_str!("../../bots/count.py");

/// The small game, with each piece of its text replaced by another.
fn count(changes: &[(&str, &str)]) -> String {
    changes.iter().fold(COUNT.to_owned(), |text, (old, new)| {
        assert!(text.contains(old), "{old}");
        text.replacen(old, new, 1)
    })
}

/// A yard that has it as `game.py`.
fn yard_with(changes: &[(&str, &str)]) -> Yard {
    let yard = Yard::new();
    yard.write("game.py", count(changes));
    yard
}
