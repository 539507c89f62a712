//! The course's Java API, whose classes are in `course/`.

use tiltyard_core::{Clock, Course};
use tiltyard_source::java::Api;
use tiltyard_source::java_classes;

pub const COURSE: Option<Course> = Some(Course {
    name: "the Torch the Flag API",
    endings: &["java"],
    framework: &["controller", "game", "iagent", "main", "model", "terrain", "view"],
    settings: &[],
    clock: Some(Clock { turn_ms: 20, bank_ms: 1000 }),
    find: |files| API.find(files),
    adapt: |files, bot| API.adapt(files, bot),
    exercises: None,
});

const API: Api = Api {
    base: "IAgent",
    framework: java_classes![
        "IAgent",
        "Model",
        "Controller",
        "TiltyardAgent",
        "TiltyardOrders",
        "TiltyardTactics"
    ],
    examples: java_classes!["SittingDuck", "Blitz", "AggressivePack", "Mixed", "PrescientMoron", "Human"],
    handed_out: &["Winner2015a", "Winner2015b", "Winner2016a"],
    library: java_classes!["tiltyard/TorchState"],
    glue: "TiltyardAgent",
};
