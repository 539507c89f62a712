//! What earns marks.

mod moment;
mod read;

use std::path::Path;

use anyhow::Result;
use tiltyard_core::{AnyGame, Settings};
use tiltyard_lms::Roster;

pub(crate) use self::moment::Moment;
use crate::{Config, Field};

/// Rules that are added up in order, and marks that are set by hand.
pub struct Rubric {
    /// The gradebook's column.
    pub title: String,
    /// Full marks.
    pub out_of: Option<f64>,
    pub(crate) rules: Vec<Rule>,
    /// Those of the rules that are decided by the bot and its games, wherever they stand.
    pub(crate) tests: Vec<Test>,
    pub(crate) overrides: Vec<Override>,
    /// Whether an override may name somebody who is not being marked.
    pub(crate) allows_strays: bool,
    /// The rules without their layout, to tell whether they have changed.
    pub(crate) wording: serde_json::Value,
}

pub(crate) struct Rule {
    pub name: String,
    pub kind: Kind,
}

pub(crate) enum Kind {
    /// A place in [`Rubric::tests`].
    Test(usize),
    Best(Vec<Rule>),
    /// The marks are by student of the roster.
    Given {
        roster: Box<Roster>,
        marks: Vec<Option<f64>>,
        field: Field,
    },
    Late {
        penalty: Penalty,
        deadline: Option<Moment>,
        per_day: bool,
    },
    Cap(f64),
}

#[derive(Clone, Copy)]
pub(crate) enum Penalty {
    Marks(f64),
    /// Of the marks so far.
    Share(f64),
}

pub(crate) struct Test {
    pub field: Field,
    /// The most that it gives.
    pub marks: f64,
    pub question: Question,
}

/// Baselines are named by fields, and an empty list means all.
pub(crate) enum Question {
    Plays {
        finishes: f64,
    },
    Above {
        baselines: Vec<Field>,
    },
    Score {
        baselines: Vec<Field>,
        at_least: Option<f64>,
    },
    Round {
        reach: u32,
    },
    Prizes(Vec<f64>),
    /// Ratings, rising, with their marks.
    Curve {
        points: Vec<[f64; 2]>,
        baseline: Option<Field>,
    },
    Profile {
        class: &'static str,
        trials: u32,
        settings: Settings,
        options: Vec<String>,
    },
    Like {
        model: &'static str,
    },
}

pub(crate) struct Override {
    pub student: Field,
    pub mark: f64,
    pub reason: String,
}

impl Rubric {
    /// Reads a rubric file, or the `[rubric]` of a tournament file.
    pub fn read(path: &Path, game: &dyn AnyGame) -> Result<Self> {
        let file = Field::read(path)?;
        if file.get("rubric").is_none() && file.get("game").is_none() {
            return read::rubric(&file, game, true);
        }
        Self::of(&Config::new(file)?, game)
    }

    /// The `[rubric]` of a tournament file.
    pub fn of(config: &Config, game: &dyn AnyGame) -> Result<Self> {
        read::rubric(Self::table(config, game)?, game, true)
    }

    /// Finds the mistakes in a tournament file's rubric, before the instructor's own marks need exist.
    pub fn check(config: &Config, game: &dyn AnyGame) -> Result<()> {
        read::rubric(Self::table(config, game)?, game, false).map(drop)
    }

    /// The same, for marking only part of a class.
    pub fn for_part(self) -> Self {
        Self { allows_strays: true, ..self }
    }

    /// The names of its rules, in order.
    pub fn rule_names(&self) -> impl Iterator<Item = &str> {
        self.rules.iter().map(|rule| &*rule.name)
    }

    /// Whether lateness costs anything.
    pub fn has_late_rule(&self) -> bool {
        self.rules.iter().any(|rule| matches!(rule.kind, Kind::Late { .. }))
    }

    /// Whether a late rule could read this as a time of handing in.
    pub fn is_time(text: &str) -> bool {
        Moment::parse(text).is_some()
    }

    fn table<'a>(config: &'a Config, game: &dyn AnyGame) -> Result<&'a Field> {
        let (named, played) = (config.game().text()?, game.info().name);
        // Marks go by the game as it was played, whatever has become of its file.
        let may_be_its_file =
            game.source().is_some() && (named.contains(['/', '\\', '.']) || config.game().path()?.exists());
        if !named.eq_ignore_ascii_case(played) && !may_be_its_file {
            return Err(config
                .game()
                .error(format!("the tournament is of {played}, not {named}: give its own file")));
        }
        let none = || config.0.error("there is no rubric: add rules, each under [[rubric.rule]]");
        config.0.get("rubric").ok_or_else(none)
    }
}
