//! The Greenfoot chapter's API for a boss, whose classes are in `course/`.

use tiltyard_core::{Adapted, Course};
use tiltyard_source::java::{Api, GREENFOOT};
use tiltyard_source::java_classes;

pub const COURSE: Option<Course> = Some(Course {
    name: "the Greenfoot API",
    endings: &["java"],
    framework: &["boss", "bullet", "myworld", "rocket", "smoothmover", "space", "vector"],
    settings: &[],
    clock: None,
    find: |files| API.find(files),
    adapt: |files, bot| Ok(Adapted { role: Some("boss"), ..API.adapt(files, bot)? }),
    exercises: None,
});

const API: Api = Api {
    base: "Boss",
    framework: java_classes!["Boss", "Bullet", "Rocket", "Vector", "TiltyardBoss"],
    examples: &[],
    handed_out: &[],
    library: GREENFOOT,
    glue: "TiltyardBoss",
};
