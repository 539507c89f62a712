//! Submission downloads in, grade files out.
//!
//! [`Download::unpack`] turns what a learning system exports into one folder a student, each with a
//! [`Receipt`]. A [`Sheet`] of marks goes back as a new file, or into the instructor's own [`Roster`].
//!
//! What is wrong with one student's files refuses that [`Submission`] alone. What is wrong with the
//! download itself, or with the host, is an [`Error`].

mod archive;
mod directory;
mod download;
mod error;
mod folder;
mod heading;
mod roster;
mod sheet;
mod student;
mod system;
mod table;
mod teams;

pub use archive::is_archive;
pub use download::{Download, Receipt, Submission, unpack_one};
pub use error::Error;
pub use roster::{Filled, Roster};
pub use sheet::{Grade, Sheet, Target, Written};
pub use student::Student;
pub use system::System;
pub use table::as_text;
pub use teams::Teams;
