//! Looking into a submission without building it: its files, and the bots that they hold.

use tiltyard_core::{AnyGame, Candidate, Course, Files, Standing};

use super::course::{qualified, uses_kit};
use super::neighbours::Neighbours;
use super::sources::has_ending;
use super::{Entry, Source};
use crate::Unfit;

/// One of the bots in a submission.
#[derive(Clone, Debug, PartialEq, Eq)]
pub struct Choice {
    /// Its class, or its file's stem.
    pub name: String,
    /// What picks it, as `entry` in `bot.toml` would.
    pub entry: String,
    /// Whether it is one that the whole class has, such as an example from the handout.
    pub is_example: bool,
}

impl Entry {
    /// A hash of all that it is built from, and those files. A stock bot has none.
    pub fn files(&self, game: &dyn AnyGame) -> Result<(String, Files), Unfit> {
        self.files_for(game.hooks().course)
    }

    /// The same, where all that is known of the game is its course.
    pub fn files_for(&self, course: Option<Course>) -> Result<(String, Files), Unfit> {
        let mut sources = self.sources()?;
        if let (Some(course), Source::Path(file)) = (course, &self.source)
            && let Some(folder) = file.parent().filter(|_| file.is_file())
            && let Some(gathered) = Neighbours::in_folder(&course, folder).gather(file)
        {
            sources.files = gathered.files;
        }
        Ok((sources.hash().to_string(), sources.files))
    }
}

/// The bots in a submission's files: those for a kit, or else the classes for the game's course.
pub fn choices(game: &dyn AnyGame, files: &Files) -> Vec<Choice> {
    let for_kit = files.iter().filter(|(path, text)| {
        has_ending(path, &["py", "java", "cpp"])
            && uses_kit(text)
            && memchr::memmem::find(text, b" act(").is_some()
    });
    let mut choices: Vec<Choice> = for_kit
        .map(|(path, _)| Choice {
            name: path.file_stem().unwrap_or_default().to_string_lossy().into_owned(),
            entry: path.to_string_lossy().into_owned(),
            is_example: false,
        })
        .collect();
    if let Some(course) = game.hooks().course.filter(|_| choices.is_empty()) {
        let choice = |one: Candidate| Choice {
            entry: qualified(&one),
            is_example: one.standing == Standing::Example,
            name: one.class,
        };
        choices.extend((course.find)(files).into_iter().map(choice));
    }
    choices
}
