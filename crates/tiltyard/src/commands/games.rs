use anyhow::Result;
use serde_json::{Value, json};
use tiltyard_catalog::GAMES;
use tiltyard_core::{AnyGame, Seating, Setting};

use crate::console::{say, say_json};
use crate::finder;
use crate::show::Table;

/// List the games, or one game's seats, options and stock bots
#[derive(clap::Args)]
#[command(after_help = "Example: tiltyard games checkers")]
pub struct Arguments {
    /// The game to describe: a name, or a .py file or folder
    game: Option<String>,
    /// Print JSON; for one game, with the schemas of its setup, view and action
    #[arg(long)]
    json: bool,
}

pub fn run(Arguments { game, json }: Arguments) -> Result<()> {
    match game.as_deref().map(finder::named).transpose()? {
        None if json => say_json(&GAMES.iter().map(|&game| to_json(game)).collect::<Vec<_>>()),
        None => {
            let mut table = Table::without_heading("<<");
            GAMES.iter().for_each(|game| table.add([game.info().name, game.info().about]));
            say(format_args!(
                "{table}\n`tiltyard games GAME` shows a game's options and stock bots.\n`tiltyard new-game DIR` starts a game of your own."
            ))
        }
        Some(game) if json => {
            let mut description = to_json(game);
            description["schemas"] = json!(game.schemas());
            say_json(&description)
        }
        Some(game) => describe(game),
    }
}

fn describe(game: &dyn AnyGame) -> Result<()> {
    let info = game.info();
    let seats = match info.seating {
        Seating::Sides([first, second]) => format!("Seats: {first}, {second}"),
        Seating::Roles([first, second]) => format!("Roles: {first}, {second}"),
        Seating::Crowd { least, most, bystanders } => {
            let span = if least < most { format!("{least} to {most}") } else { most.to_string() };
            let beside = if bystanders.is_empty() { "" } else { " beside " };
            format!("Seats: {span}; in a tournament, two entrants{beside}{}", bystanders.join(", "))
        }
    };
    let clock = format!("Clock: {} ms a turn, with a bank of {} ms", info.clock.turn_ms, info.clock.bank_ms);
    let aim = if info.ranked_by_score { "\nBots are ranked by the scores that they gather" } else { "" };
    let assignment = |setting: &Setting| format!("  {}={}", setting.name, setting.kind);
    let mut options = Table::without_heading("<<");
    info.options.iter().for_each(|option| options.add([&assignment(option), option.help]));
    let mut bots = Table::without_heading("<<<");
    for stock in game.stock() {
        bots.add([&format!("  stock:{}", stock.name), stock.role.unwrap_or(""), stock.about]);
        stock.params.iter().for_each(|param| bots.add([&format!("  {}", assignment(param)), "", param.help]));
    }
    say(format_args!(
        "{}: {}\n\n{seats}{aim}\n{clock}\n\nOptions (--set OPTION=VALUE)\n{options}\nStock bots (stock:NAME,key=value)\n{bots}",
        info.name, info.about
    ))
}

fn to_json(game: &dyn AnyGame) -> Value {
    let info = game.info();
    let settings = |settings: &[Setting]| -> Value {
        settings.iter().map(|setting| json!({"name": setting.name, "values": setting.kind.to_string(), "help": setting.help})).collect()
    };
    let stock = game.stock().into_iter().map(|stock| {
        json!({"name": stock.name, "about": stock.about, "role": stock.role, "params": settings(stock.params)})
    });
    let (least_seats, most_seats) =
        if let Seating::Crowd { least, most, .. } = info.seating { (least, most) } else { (2, 2) };
    json!({
        "name": info.name,
        "about": info.about,
        "rules_version": info.rules_version,
        "least_seats": least_seats,
        "most_seats": most_seats,
        "seats": (0..2).filter_map(|seat| info.seat_name(seat)).collect::<Vec<_>>(),
        "roles": (0..2).filter_map(|seat| info.role(seat)).collect::<Vec<_>>(),
        "ranked_by_score": info.ranked_by_score,
        "turn_ms": info.clock.turn_ms,
        "bank_ms": info.clock.bank_ms,
        "options": settings(info.options),
        "stock": stock.collect::<Value>(),
    })
}
