//! The Greenfoot chapter's API for a ghost, whose classes are in `course/`.

use tiltyard_core::{Adapted, Course};
use tiltyard_source::java::{Api, GREENFOOT};
use tiltyard_source::java_classes;

const API: Api = Api {
    base: "Ghost",
    framework: java_classes!["Boundary", "Ghost", "PacMan", "TiltyardGhosts", "TiltyardMaze"],
    examples: &[],
    handed_out: &[],
    library: GREENFOOT,
    glue: "TiltyardGhosts",
};

pub const COURSE: Option<Course> = Some(Course {
    name: "the Greenfoot API",
    endings: &["java"],
    framework: &["boundary", "ghost", "myworld", "pacman"],
    settings: &[],
    clock: None,
    find: |files| API.find(files),
    adapt: |files, bot| Ok(Adapted { role: Some("ghosts"), ..API.adapt(files, bot)? }),
    exercises: None,
});
