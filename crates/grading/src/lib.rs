//! The instructor's side of a tournament.
//!
//! - `file/` reads the tournament file into a [`Config`], and `rubric/` its rules into a [`Rubric`].
//! - `class/` takes submissions in as an [`Intake`], and keeps who handed in what with a [`Contest`].
//! - `marking/` weighs the games into findings, which publishing freezes, and adds those up to [`Mark`]s.
//! - `out/` writes for others: handouts, feedback, the autograder, and sources for a plagiarism checker.

mod class;
mod file;
mod marking;
mod out;
mod rubric;

pub use class::{Arena, Arrival, Bans, Class, Contest, Gathering, Handin, Intake, Search, Section, Sections};
pub use file::{Config, Field, read_file};
pub use marking::{Line, Mark, Marking, Standing};
pub use out::{Autograder, Feedback, Folder, Integrity, results_json, write_handout};
pub use rubric::Rubric;
