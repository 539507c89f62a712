//! The bots from which students begin.

/// A short bot that beats `stock:random`, to be copied and improved.
#[derive(Clone, Copy, Debug)]
pub struct Starter {
    /// Its language, as `--lang` spells it.
    pub language: &'static str,
    /// Whether it is written for the API of the game's course.
    pub for_course: bool,
    /// Each file's name and text. The first is the one to edit.
    pub files: &'static [(&'static str, &'static str)],
}

/// Embeds the crate's `starters` folder: one for each kit, and these files of the course's.
#[macro_export]
macro_rules! starters {
    ($language:literal: $($file:literal),+ $(,)?) => {
        &[
            $crate::starters!(@ "python", false, "starters/python": "bot.py", "view.py", "bot.toml"),
            $crate::starters!(@ "java", false, "starters/java": "MyBot.java", "View.java", "bot.toml"),
            $crate::starters!(@ "cpp", false, "starters/cpp": "bot.cpp", "view.hpp", "bot.toml"),
            $crate::starters!(@ $language, true, "starters/course": $($file),+),
        ]
    };
    (@ $language:literal, $for_course:literal, $folder:literal: $($file:literal),+) => {
        $crate::Starter {
            language: $language,
            for_course: $for_course,
            files: $crate::web_files!($folder: $($file),+),
        }
    };
}
