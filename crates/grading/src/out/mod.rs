//! Files for others.

mod autograder;
mod feedback;
mod folder;
mod handout;
mod integrity;

pub use self::autograder::{Autograder, results_json};
pub use self::feedback::Feedback;
pub(crate) use self::folder::FileNames;
pub use self::folder::Folder;
pub use self::handout::write_handout;
pub use self::integrity::Integrity;
