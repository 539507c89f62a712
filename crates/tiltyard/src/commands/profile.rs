use std::ffi::OsString;

use anyhow::{Result, anyhow};
use serde_json::json;
use tiltyard_core::{BadInput, Profile, Replay, Seat, Subject, Trial, bad_input};
use tiltyard_league::in_order;
use tiltyard_referee::{Bot, Exam, Limits};

use crate::arguments::{Code, Play, build_bots};
use crate::console::{Progress, say, say_json};
use crate::finder;
use crate::show::{Table, indent};

/// Measure how a bot behaves: deterministic, greedy, random or constrained random
#[derive(clap::Args)]
#[command(after_help = "Example: tiltyard profile boss myboss.py --role boss")]
#[command(mut_arg("seed", |seed| seed.help("The seed of all chance [default: 0]")))]
pub struct Arguments {
    /// The game
    game: String,
    /// A file, a folder, or stock:NAME
    bot: OsString,
    /// The role to measure it in [default: the game's second, if the bot plays that]
    #[arg(long)]
    role: Option<String>,
    /// Real games against each reference opponent, for the difficulty
    #[arg(long, value_name = "N", default_value_t = 200, value_parser = clap::value_parser!(u32).range(1..=10_000))]
    games: u32,
    /// Trials of three probes each, for the other figures
    #[arg(long, value_name = "N", default_value_t = Subject::TRIALS, value_parser = clap::value_parser!(u32).range(1..=1000))]
    trials: u32,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    play: Play,
}

pub fn run(Arguments { game, bot, role, games, trials, json, play }: Arguments) -> Result<()> {
    let game = finder::named(&game)?;
    let info = game.info();
    let profiler = game.hooks().profiler.ok_or_else(|| {
        let games = tiltyard_catalog::GAMES.iter().filter(|game| game.hooks().profiler.is_some());
        let names: Vec<&str> = games.map(|game| game.info().name).collect();
        bad_input!("{} has no profile; these games do: {}", info.name, names.join(", "))
    })?;
    let settings = play.options.settings(info)?;
    play.check_options(game)?;
    let sandbox = play.sandbox(Code::Own)?;
    let workshop = play.machine.workshop(&sandbox);
    let bot = build_bots(&workshop, game, &[bot])?.remove(0);
    let (seat, role) = bot.role_to_profile(info, role.as_deref())?;

    // The same bot gets the same figures, unless it has chance of its own.
    let seed = play.seed.unwrap_or(0.into());
    let subject = Subject { seat, stock: bot.stock_name(), settings: &settings, games, trials, seed };
    let exam = Exam { game, limits: play.limits(Limits::of(info)), sandbox: &sandbox };
    let Profile { class, figures, meaning } =
        profiler(&subject, &|trials| play_trials(exam, &bot, seat, trials, play.jobs(info, 1)))
            .map_err(|error| anyhow!("{error}"))?;
    if json {
        let mut object = json!({"name": bot.name, "role": role, "class": class, "meaning": meaning});
        figures.iter().for_each(|figure| object[figure.name] = json!(figure.value));
        return say_json(&object);
    }
    let mut table = Table::without_heading("<><");
    for figure in figures {
        table.add([
            figure.name,
            &figure.value.map_or("-".to_owned(), |value| format!("{value:.2}")),
            figure.about,
        ]);
    }
    say(format_args!(
        "{} as {role}: {}\n\n{}\n\n{meaning}",
        bot.name,
        class.replace('-', " "),
        indent(&table.to_string())
    ))
}

fn play_trials(
    exam: Exam,
    bot: &Bot,
    seat: Seat,
    trials: &[Trial],
    jobs: usize,
) -> Result<Vec<Replay>, BadInput> {
    let play_one = |trial| exam.trial(bot, seat, trial).map_err(|unfit| BadInput(unfit.to_string()));
    let (progress, mut replays) = (Progress::new("Measuring", trials.len()), Vec::new());
    in_order(trials.iter(), jobs, play_one, |replay| {
        progress.add_one();
        replay.map(|replay| replays.push(replay))
    })?;
    Ok(replays)
}
