//! The course's Python APIs: finding a student's species, and wrapping it in the layer in `course/`.

mod project;
#[cfg(test)]
mod tests;
mod variant;

use std::path::{Path, PathBuf};

use serde_json::json;
use tiltyard_core::{Adapted, Candidate, Course, Files, LAYER};

use self::project::{Project, texts};
use self::variant::Variant;
use crate::exercises::EXERCISES;

pub const COURSE: Option<Course> = Some(Course {
    name: "the Critters API",
    endings: &["py"],
    framework: &[
        "attack",
        "color",
        "constants",
        "critter",
        "critter_gui",
        "critter_main",
        "critter_model",
        "critter_test",
        "direction",
    ],
    settings: &[],
    clock: None,
    find: |files| Project::read(&texts(files)).candidates(),
    adapt,
    exercises: Some(EXERCISES),
});

macro_rules! package {
    ($($module:literal),*) => {
        [$(($module, include_str!(concat!("../../course/_course/", $module, ".py")))),*]
    };
}

const PACKAGE: [(&str, &str); 12] = package![
    "__init__",
    "attack",
    "color",
    "constants",
    "critter",
    "critter_2022",
    "direction",
    "faults",
    "herd",
    "loading",
    "looks",
    "variants"
];

fn adapt(files: &Files, bot: &Candidate) -> Result<Adapted, String> {
    let texts = texts(files);
    let project = Project::read(&texts);
    let variant = Variant::of(&project, bot)?;

    let in_layer = |name: &str| Path::new(LAYER).join(format!("{name}.py"));
    let mut layer: Vec<(PathBuf, String)> = PACKAGE
        .iter()
        .map(|(name, source)| (in_layer(&format!("_course/{name}")), (*source).to_owned()))
        .collect();
    let mut files = files.clone();
    for (public, ours) in variant.modules() {
        let alias = format!("from _course.loading import stand_in\n\nstand_in(__name__, \"{ours}\")\n");
        let namesakes = project.sources.iter().filter(|source| source.stem() == public);
        let (copies, own): (Vec<_>, Vec<_>) =
            namesakes.filter(|source| source.path != bot.file).partition(|source| variant.replaces(source));
        // A copy is replaced where it lies, since it may be imported as part of a package.
        for copy in copies {
            files.remove(copy.path);
            layer.push((copy.path.to_owned(), alias.clone()));
        }
        if own.is_empty() {
            layer.push((in_layer(public), alias));
        }
    }

    let entry = in_layer("_species");
    layer.push((entry.clone(), glue(bot, variant)));
    let is_plain = project.lineage(bot).iter().any(|(_, class)| class.method("fightOver").is_some());
    let guess = (variant == Variant::March2013 && !is_plain).then(|| {
        "it seems to be for the API of March 2013; if not, give it a fightOver(self, won, oppFight)"
            .to_owned()
    });
    Ok(Adapted { files, layer, guess, entry: entry.display().to_string(), ..Adapted::default() })
}

/// The kit's bot. A string in JSON is one in Python too.
fn glue(bot: &Candidate, variant: Variant) -> String {
    let (file, class) = (json!(bot.file.to_string_lossy()), json!(bot.class));
    format!(
        "from _course import herd, variants\n\n\
         __loads__ = {file}\n\
         species = herd.Herd(__loads__, {class}, variants.{variant:?})\n\
         act, on_tell, __shortcut__ = species.act, species.on_tell, species.move_alone\n"
    )
}
