//! A Python game, before a match starts.

use serde_json::{Map, Value, json};
use tiltyard_core::{
    AnyEpisode, AnyGame, AnyModel, AnyTable, BadInput, GameSource, Hooks, Info, Inquiry, Occasion, Replay,
    Review, Schemas, Seat, Seed, Settings, Showing, Starter, StockBot, StockInfo, bad_input, web_files,
};

use crate::description::Description;
use crate::process::Process;
use crate::table::Table;
use crate::{Failure, Rule, Runner};

const STARTERS: &[Starter] = &[
    Starter { language: "python", for_course: false, files: web_files!("starters/python": "bot.py") },
    Starter { language: "java", for_course: false, files: web_files!("starters/java": "MyBot.java") },
    Starter { language: "cpp", for_course: false, files: web_files!("starters/cpp": "bot.cpp") },
];

/// A game that is written in Python.
#[derive(Clone, Copy)]
pub struct Guest(pub(crate) &'static Loaded);

/// Like a built-in game, it lasts as long as the process.
pub(crate) struct Loaded {
    pub source: GameSource,
    pub runner: Runner,
    pub description: Description,
    pub info: Info,
    pub stock: Vec<StockInfo>,
}

impl Guest {
    /// Runs the source, to learn what game it is.
    pub fn load(source: GameSource, runner: Runner) -> Result<Self, Failure> {
        let (_, description) = open(&source, &runner, false)?;
        let in_file = |BadInput(why)| Rule::Output.broken(format_args!("{}: {why}", source.entry()));
        let (info, stock) =
            (description.info().map_err(in_file)?, description.stock_list().map_err(in_file)?);
        Ok(Self(Box::leak(Box::new(Loaded { source, runner, description, info, stock }))))
    }

    /// Whether Python bots can fork it.
    pub fn has_forks(&self) -> bool {
        self.0.description.has_forks
    }

    /// What was set, of options that may come from a damaged replay.
    pub(crate) fn values<'a>(&self, options: &'a Value) -> Result<&'a Map<String, Value>, BadInput> {
        let Loaded { source, description, info, .. } = self.0;
        if options["source"]["hash"] != source.hash() {
            return Err(bad_input!(
                "it was played with another version of {}: run the command again",
                info.name
            ));
        }
        let values = options["set"].as_object().filter(|values| description.allows(values));
        values.ok_or_else(|| bad_input!("these are not options of {}", info.name))
    }

    fn lacks(&self, what: &str) -> BadInput {
        bad_input!("{} is written in Python, and so has no {what}", self.0.info.name)
    }
}

/// A fresh process that has run the source.
pub(crate) fn open(
    source: &GameSource,
    runner: &Runner,
    is_strict: bool,
) -> Result<(Process, Description), Failure> {
    let mut process = Process::start(runner)?;
    let description = process.call(json!(["open", source, is_strict]).to_string())?;
    Ok((process, description))
}

impl AnyGame for Guest {
    fn info(&self) -> &Info {
        &self.0.info
    }

    fn source(&self) -> Option<&GameSource> {
        Some(&self.0.source)
    }

    fn stock(&self) -> Vec<StockInfo> {
        self.0.stock.clone()
    }

    fn schemas(&self) -> Schemas {
        Schemas::of_any_json()
    }

    fn hooks(&self) -> Hooks {
        Hooks { starters: STARTERS, ..Hooks::NONE }
    }

    fn showing(&self) -> Showing {
        let playable: &[Seat] = match self.0.info.seat_name(1) {
            _ if !self.0.description.lists_actions => &[],
            Some(_) => &[0, 1],
            None => &[0],
        };
        Showing { files: &[], playable, has_menu: true }
    }

    fn options(&self, settings: &Settings, _: Occasion) -> Result<Value, BadInput> {
        Ok(json!({ "source": self.0.source, "set": self.0.description.values(settings)? }))
    }

    fn start(&self, options: &Value, names: &[&str], seed: Seed) -> Result<Box<dyn AnyTable>, BadInput> {
        self.0.info.check_seats(names.len())?;
        Ok(Box::new(Table::new(self.0, &self.0.runner, self.values(options)?, names.len(), seed, false)))
    }

    fn model(&self, _: Seat, _: &str) -> Result<Box<dyn AnyModel>, BadInput> {
        Err(self.lacks("forks but in Python"))
    }

    fn has_encoding(&self) -> bool {
        false
    }

    fn episode(
        &self,
        _: &Value,
        _: &[Option<StockBot>; 2],
        _: Seed,
    ) -> Result<Box<dyn AnyEpisode>, BadInput> {
        Err(self.lacks("environment"))
    }

    fn review(&self, replay: &Replay, inquiry: Inquiry) -> Result<Vec<Review>, BadInput> {
        replay.verify(self)?;
        Ok(Review::without_coach(replay, inquiry))
    }
}
