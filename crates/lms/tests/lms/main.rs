//! The crate from outside: downloads in, grade files out.

mod any_input;
mod archives;
mod downloads;
mod rosters;
mod sample_class;
mod sheets;
mod support;
mod teams;
