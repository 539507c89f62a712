//! `check --like`: a student's version of a stock bot, against its description.

use std::ffi::OsStr;

use anyhow::{Result, bail};
use serde_json::{Value, json};
use tiltyard_core::text::unknown;
use tiltyard_core::{AnyGame, BadInput, Exercises, Likeness, bad_input};
use tiltyard_referee::{Entry, Exam, Limits};

use crate::arguments::{Code, build};
use crate::console::{say, say_json};
use crate::practice::Practice;
use crate::show::{Table, indent};

pub fn run(
    game: &dyn AnyGame,
    bot: &OsStr,
    like: &str,
    Practice { json, play, .. }: &Practice,
) -> Result<()> {
    let (exercises, model) = find_exercise(game, like)?;
    let sandbox = play.sandbox(Code::Own)?;
    let workshop = play.machine.workshop(&sandbox);
    let bot = build(&workshop, game, &Entry::parse(game, bot)?.preferring(model))?;
    let exam = Exam { game, limits: play.limits(Limits::of(game.info())), sandbox: &sandbox };
    let likeness = exam.like(exercises, bot.clone(), model, play.seed.unwrap_or(0.into()))?;
    if *json {
        say_json(&to_json(&bot.name, model, &likeness))
    } else {
        say(in_words(&bot.name, model, &likeness))
    }?;
    if let Some((respect, _)) = likeness.difference {
        bail!("{} differs from stock:{model} in its {respect}", bot.name);
    }
    Ok(())
}

fn find_exercise(game: &dyn AnyGame, typed: &str) -> Result<(Exercises, &'static str), BadInput> {
    let exercises = |game: &dyn AnyGame| game.hooks().course?.exercises;
    let found = exercises(game).ok_or_else(|| {
        let games = tiltyard_catalog::GAMES.iter().filter(|game| exercises(**game).is_some());
        let names: Vec<&str> = games.map(|game| game.info().name).collect();
        bad_input!(
            "{} has no stock bot to check against; these games do: {}",
            game.info().name,
            names.join(", ")
        )
    })?;
    let name = typed.trim().to_lowercase();
    let model = found.models.iter().find(|model| **model == name.trim_start_matches("stock:"));
    Ok((found, model.ok_or_else(|| unknown("--like cannot be", typed, found.models.iter().copied()))?))
}

fn in_words(name: &str, model: &str, likeness: &Likeness) -> String {
    let mut table = Table::without_heading("<<<");
    likeness.agreements.iter().for_each(|(respect, evidence)| table.add(["ok", respect, evidence]));
    let verdict = match &likeness.difference {
        Some((respect, how)) => format!("The first difference is in its {respect}:\n{}", indent(how)),
        None => format!("{name} behaves as stock:{model}."),
    };
    format!("{table}\n{verdict}").trim_start_matches('\n').to_owned()
}

fn to_json(name: &str, model: &str, likeness: &Likeness) -> Value {
    let finding = |(respect, text): &(&str, String)| json!({"respect": respect, "text": text});
    json!({
        "name": name,
        "like": model,
        "agreements": likeness.agreements.iter().map(finding).collect::<Value>(),
        "difference": likeness.difference.as_ref().map(finding),
    })
}
