//! `--config FILE`: a tournament file's settings become the flags that the command line lacks.

use std::ffi::{OsStr, OsString};
use std::path::PathBuf;

use anyhow::Result;
use clap::error::ErrorKind;
use clap::parser::ValueSource;
use clap::{ArgMatches, Command};
use tiltyard_core::{AnyGame, bad_input};
use tiltyard_grading::{Config, Field};

use crate::finder;

const TOURNAMENT: &str = "tournament";
const CHECK: &str = "check";

/// The words of a command line, with those that its tournament file adds.
pub fn expand(command: &Command, mut words: Vec<OsString>) -> Result<Vec<OsString>> {
    // Whatever is wrong with the command line itself is reported when it is parsed for good.
    let Ok(matches) = command.clone().ignore_errors(true).try_get_matches_from(&words) else {
        return Ok(words);
    };
    let Some((name, given)) = matches.subcommand().filter(|(name, _)| takes(command, name, "turn_ms")) else {
        return Ok(words);
    };
    let Some(path) = given.get_one::<PathBuf>("config") else { return Ok(words) };
    let config = Config::read(path)?;
    let game = check(command, &config)?;

    let (mut added, own, first) = (Vec::new(), finder::word_in(&config)?, first_word(given));
    match first.and_then(|word| tiltyard_catalog::find(word.to_str()?).ok()) {
        Some(other) if other.info().name != game.info().name => {
            let (file, own, other) = (path.display(), game.info().name, other.info().name);
            return Err(bad_input!("{file} is for {own}, not {other}: leave the game out").into());
        }
        Some(_) => {}
        None if first.is_some_and(|word| finder::is_same_file(word.as_ref(), own.as_ref())) => {}
        None => added.push(own.into()),
    }
    let mut settings = config.limits()?;
    settings.extend(config.venv()?);
    let is_exercise = name == CHECK && given.contains_id("like");
    if name == CHECK && !is_exercise {
        settings.extend(config.for_check()?);
    }
    if name == TOURNAMENT {
        settings.extend(config.contest()?);
        added.extend(config.baselines()?.iter().map(|(_, bot)| flag("baseline", bot)));
    }
    settings.retain(|(field, _)| given.value_source(&field.name()) != Some(ValueSource::CommandLine));
    added.extend(settings.iter().filter_map(|(field, value)| as_flag(field, value)));
    let set: Vec<&String> = given.get_many("set").into_iter().flatten().collect();
    for option in config.options(game, name == TOURNAMENT)?.iter().filter(|_| !is_exercise) {
        if !set
            .iter()
            .any(|own| own.split('=').next().is_some_and(|key| key.trim().eq_ignore_ascii_case(&option.name)))
        {
            added.push(flag("set", format!("{}={}", option.name, option.value).as_ref()));
        }
    }
    words.splice(2..2, added);
    Ok(words)
}

/// The file's game, once every value in it has been tried as its flag.
pub fn check(command: &Command, config: &Config) -> Result<&'static dyn AnyGame> {
    let game = finder::named(&finder::word_in(config)?).map_err(|error| config.game().error(error))?;
    config.options(game, true)?;
    for (field, value) in config.limits()?.into_iter().chain(config.venv()?).chain(config.contest()?) {
        let words = ["tiltyard".into(), TOURNAMENT.into()].into_iter().chain(as_flag(field, &value));
        let Err(error) = command.clone().try_get_matches_from(words) else { continue };
        if [ErrorKind::InvalidValue, ErrorKind::ValueValidation, ErrorKind::TooManyValues]
            .contains(&error.kind())
        {
            let text = error.to_string();
            let lines = text.lines().map(str::trim).take_while(|line| !line.starts_with(['F', 'U']));
            return Err(field.error(lines.collect::<Vec<_>>().join(" ").trim_start_matches("error: ").trim()));
        }
    }
    for (field, bot) in config.baselines()? {
        tiltyard_referee::Entry::parse(game, &bot).map_err(|error| field.error(error))?;
    }
    Ok(game)
}

fn takes(command: &Command, name: &str, argument: &str) -> bool {
    command.find_subcommand(name).is_some_and(|own| own.get_arguments().any(|one| one.get_id() == argument))
}

fn first_word(given: &ArgMatches) -> Option<&OsStr> {
    given.get_raw("game")?.next()
}

fn as_flag(field: &Field, value: &OsStr) -> Option<OsString> {
    match (&*field.name(), value.to_str()) {
        ("each", Some("true")) => Some("--each".into()),
        ("each", Some("false")) => None,
        (name, _) => Some(flag(name, value)),
    }
}

fn flag(name: &str, value: &OsStr) -> OsString {
    [format!("--{}=", name.replace('_', "-")).as_ref(), value].join(OsStr::new(""))
}
