//! Just enough reading of students' source to find their classes, for the games' course APIs.
//!
//! None of it judges the source: whatever is wrong with that is for the compiler to say.

pub mod cpp;
pub mod java;
pub mod python;
mod tokens;
