use std::path::PathBuf;

use anyhow::{Context, Result, anyhow};
use serde_json::json;
use tiltyard_core::text::unknown;
use tiltyard_core::{Info, Inquiry, Replay, Seat};
use tiltyard_league::Store;

use crate::console::{say, say_json};
use crate::finder;
use crate::show::{review, summary};
use crate::stored::{self, Matches};

/// Show where a match was lost: the moments that cost most, and what was better
#[derive(clap::Args)]
#[command(after_help = "Examples:
  tiltyard coach game.replay
  tiltyard coach game.replay --for mybot --moments 10
  tiltyard coach results ada
  tiltyard coach results ada bo --game 2 --json")]
pub struct Arguments {
    /// A replay, a PDN file, or a tournament's folder
    path: PathBuf,
    /// In a tournament: the bot to coach, and perhaps its rival
    #[arg(value_name = "NAME", num_args = ..=2)]
    names: Vec<String>,
    /// Which of the matches, from 1 [default: in a tournament, the first that the bot did not win]
    #[arg(long, value_name = "N", value_parser = clap::value_parser!(u32).range(1..))]
    game: Option<u32>,
    /// Coach only this one: a bot's name, a side or role, or a seat's number
    #[arg(long = "for", value_name = "WHO")]
    pupil: Option<String>,
    /// How many moments to show for each bot
    #[arg(long, value_name = "N", default_value_t = Inquiry::MOMENTS as u32, value_parser = clap::value_parser!(u32).range(1..=100))]
    moments: u32,
    /// In checkers: how many positions to look at for each moment
    #[arg(long, value_name = "N", default_value_t = Inquiry::NODES, value_parser = clap::value_parser!(u64).range(1..=10_000_000))]
    nodes: u64,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { path, names, .. } = &arguments;
    let number = arguments.game.map(|number| number as usize);
    let (replay, heading, named) = if Store::is_at(path) {
        let matches = Matches::of(path, names)?;
        let (number, replay) = choose(&matches, number)?;
        (replay, format!("Match {number} of {}: ", matches.keys.len()), matches.names.into_iter().next())
    } else {
        stored::refuse_names(path, names)?;
        (stored::read_one(path, number.unwrap_or(1))?, String::new(), None)
    };
    let game = finder::stored(&replay.game, &replay.options)?;
    let seats = match (&arguments.pupil, named) {
        (Some(typed), _) => find_seats(game.info(), &replay, typed)?,
        (None, Some(name)) => replay.contenders().filter(|&seat| replay.seats[seat].name == name).collect(),
        (None, None) => replay.contenders().collect(),
    };
    let inquiry =
        Inquiry { moments: arguments.moments as usize, nodes: arguments.nodes, ..Inquiry::of(seats) };
    let reviews =
        game.review(&replay, inquiry).map_err(|error| anyhow!("the replay does not verify: {error}"));
    let reviews = reviews.with_context(|| path.display().to_string())?;
    if arguments.json {
        return say_json(&json!({ "game": replay.game, "names": replay.names(), "reviews": reviews }));
    }
    say(heading + &summary::headline(game.info(), &replay))?;
    reviews.iter().try_for_each(|one| say(format_args!("\n{}", review::in_words(game.info(), &replay, one))))
}

/// The match with this number; or else the first that the named bot did not win, if there is one.
fn choose(matches: &Matches, number: Option<usize>) -> Result<(usize, Replay)> {
    if let (None, Some(name)) = (number, matches.names.first()) {
        for number in 1..=matches.keys.len() {
            let replay = matches.replay(number)?;
            if !matches!(replay.leaders()[..], [winner] if replay.seats[winner].name == *name) {
                return Ok((number, replay));
            }
        }
    }
    let number = number.unwrap_or(1);
    Ok((number, matches.replay(number)?))
}

/// A side comes before a name, since two bots of one name can be told apart only by it.
fn find_seats(game: &Info, replay: &Replay, typed: &str) -> Result<Vec<Seat>> {
    let seats = || 0..replay.seats.len();
    let spellings: [&dyn Fn(Seat) -> Option<String>; 3] = [
        &|seat| game.seat_name(seat).map(str::to_owned),
        &|seat| Some(replay.seats[seat].name.clone()),
        &|seat| Some(seat.to_string()),
    ];
    for spell in spellings {
        let fits =
            |&seat: &Seat| spell(seat).is_some_and(|word| word.to_lowercase() == typed.trim().to_lowercase());
        if seats().any(|seat| fits(&seat)) {
            return Ok(seats().filter(fits).collect());
        }
    }
    let sides = seats().filter_map(|seat| game.seat_name(seat));
    Err(unknown("this match has no", typed, replay.names().into_iter().chain(sides.map(|side| side as &str)))
        .into())
}
