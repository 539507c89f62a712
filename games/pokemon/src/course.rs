//! The course's C++ API, whose classes are in `course/`.

use tiltyard_core::{Adapted, Candidate, Course, Files};
use tiltyard_source::cpp::{ENDINGS, Layer, Project};

pub const COURSE: Option<Course> = Some(Course {
    name: "the Pokémon Arena API",
    endings: &ENDINGS,
    framework: &["aibase", "arena", "battle", "game", "main", "move", "player", "pokemon"],
    settings: &[],
    clock: None,
    find: |files| Project::read(files).candidates("AIBase", &["AIPlayer", "AIStupid"]),
    adapt,
    exercises: None,
});

fn adapt(files: &Files, bot: &Candidate) -> Result<Adapted, String> {
    let layer = Layer {
        replaced: &["aibase", "move", "player", "pokemon"].map(|stem| (stem, "arena.hpp")),
        files: vec![
            ("tiltyard_bot.cpp", include_str!("../course/bot.cpp").to_owned()),
            ("arena.hpp", include_str!("../course/arena.hpp").to_owned()),
        ],
        needs: None,
        glue: "namespace tiltyard { AIBase* make_bot() { return new ::BOT_CLASS; } }",
    };
    Project::read(files).adapt(bot, layer)
}
