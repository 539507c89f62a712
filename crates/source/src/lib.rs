//! Just enough reading of students' source to find their classes, for the games' course APIs,
//! and the words that `check` warns of.
//!
//! None of it judges the source: whatever is wrong with that is for the compiler to say.

pub mod cpp;
pub mod java;
pub mod python;
mod tokens;

use std::cmp::Reverse;
use std::path::Path;

use tiltyard_core::LAYER;
pub use tokens::{Token, tokens};

/// Greater for a file that shares more folders with the other, and then for one that is less deep.
fn nearness(path: &Path, other: &Path) -> (usize, Reverse<usize>) {
    (path.iter().zip(other).take_while(|(a, b)| a == b).count(), Reverse(path.iter().count()))
}
