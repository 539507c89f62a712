use std::path::PathBuf;

use anyhow::{Result, bail};
use clap::value_parser;
use serde_json::{Value, json};
use tiltyard_core::text::count;
use tiltyard_core::{AnyGame, Occasion, Seed, bad_input};
use tiltyard_guest::{Checkup, Guest, Rule};

use crate::arguments::GameOptions;
use crate::console::{Progress, say, say_json};
use crate::finder;
use crate::show::indent;

/// Try a game of your own against the rules that every game must keep
#[derive(clap::Args)]
#[command(after_help = "Example: tiltyard check-game mygame

The exit status is 1 if it breaks any.")]
pub struct Arguments {
    /// Its .py file, or the folder that has its game.py
    #[arg(value_name = "PATH")]
    game: PathBuf,
    #[command(flatten)]
    options: GameOptions,
    /// The matches to play, between its stock bots [default: 20, or enough for each of them]
    #[arg(long, value_name = "N", value_parser = value_parser!(u32).range(1..=100_000))]
    games: Option<u32>,
    /// The seed of the first
    #[arg(long, value_name = "N", default_value = "0")]
    seed: Seed,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(Arguments { game, options, games, seed, json }: Arguments) -> Result<()> {
    if let Ok(built_in) = tiltyard_catalog::find(&game.to_string_lossy()) {
        bail!(bad_input!("{0} is built in. For a folder of that name, write ./{0}", built_in.info().name));
    }
    let (game, checkup) = match finder::at(&game)? {
        Ok(game) => {
            let options = game.options(&options.settings(game.info())?, Occasion::Match)?;
            let games = games.unwrap_or(game.matches_to_check());
            let progress = Progress::new("Checking", games as usize);
            (Some(game), game.check(&options, seed, games, || progress.add_one())?)
        }
        Err(failure) => (None, Checkup { failures: vec![(seed, failure)], ..Checkup::default() }),
    };
    if json { say_json(&to_json(game, &checkup)) } else { say(in_words(game, &checkup)) }?;
    match checkup.failures.len() {
        0 => Ok(()),
        broken => bail!("the game breaks {}", count(broken, "rule", "rules")),
    }
}

/// A match ends at its first failure, so while there is one, no other rule is known to hold.
fn in_words(game: Option<&Guest>, Checkup { matches, turns, failures }: &Checkup) -> String {
    let Some(game) = game.filter(|_| failures.is_empty()) else {
        let failed = failures.iter().map(|(seed, failure)| {
            let again = game.map(|_| format!("    (in the match with the seed {seed})\n"));
            format!(
                "FAILS  {}\n{}\n{}",
                failure.rule.words(),
                indent(&failure.text),
                again.unwrap_or_default()
            )
        });
        return failed.collect::<Vec<_>>().join("\n");
    };
    let line = |rule: Rule| match rule {
        Rule::Forks if !game.has_forks() => {
            "       Bots cannot fork it, as it has no method `imagine`\n".to_owned()
        }
        _ => format!("ok     {}\n", rule.words()),
    };
    let files: Vec<&str> =
        game.source().iter().flat_map(|source| source.files().keys()).map(String::as_str).collect();
    format!(
        "{}\n{} is fit for a tournament, by {} with {turns} turns.\nEvery replay and handout will hold {}.",
        Rule::OF_A_GAME.map(line).concat(),
        game.info().name,
        count(*matches as usize, "match", "matches"),
        files.join(", ")
    )
}

fn to_json(game: Option<&Guest>, Checkup { matches, turns, failures }: &Checkup) -> Value {
    let source = game.and_then(AnyGame::source);
    let failures =
        failures.iter().map(|(seed, it)| json!({ "rule": it.rule, "text": it.text, "seed": seed }));
    json!({
        "name": game.map(|game| game.info().name),
        "hash": source.map(|source| source.hash()),
        "files": source.map(|source| source.files().keys().collect::<Vec<_>>()),
        "passed": failures.len() == 0,
        "matches": matches,
        "turns": turns,
        "failures": failures.collect::<Value>(),
    })
}
