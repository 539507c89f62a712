//! Learning environments, for `tiltyard.envs`. What is rare is driven by text, as forks are.

use std::ffi::CStr;
use std::fs::File;
use std::io::Read;

use serde::Deserialize;
use serde_json::{Value, json};
use tiltyard_core::text::{quote, unknown};
use tiltyard_core::{
    AnyEpisode, AnyGame, BadInput, Info, Occasion, Seat, Seed, Settings, StockBot, bad_input,
};

const MOST_FILE_MB: u64 = 16;

/// An environment once it has been opened, and its last reply.
#[derive(Default)]
pub struct Handle {
    environment: Option<Environment>,
    reply: Vec<u8>,
}

struct Environment {
    game: &'static dyn AnyGame,
    options: Value,
    stock: [Option<StockBot>; 2],
    episode: Box<dyn AnyEpisode>,
}

#[derive(Deserialize)]
#[serde(rename_all = "lowercase")]
enum Request {
    /// Replies with the game's name, its seats' names and spaces, and whether they choose at once.
    Open(Wish),
    /// Starts an episode from this seed. Replies with the seat that chooses first, or `null`.
    Reset(u64),
    Picture,
    Outcome,
    Replay,
}

#[derive(Deserialize)]
struct Wish {
    game: String,
    /// Each `key=value`.
    options: Vec<String>,
    /// The stock bot that a lone learner plays against.
    opponent: Option<String>,
    /// That learner's seat, by name or number, if not the first that the opponent leaves free.
    seat: Option<String>,
}

impl Handle {
    /// Answers the JSON of a [`Request`] with JSON, or with `!` and what is wrong.
    pub fn ask(&mut self, request: &[u8]) -> &CStr {
        let reply = self.answer(request).map_or_else(|why| format!("!{why}"), |reply| reply.to_string());
        self.reply = (reply + "\0").into_bytes();
        CStr::from_bytes_until_nul(&self.reply).unwrap_or_default()
    }

    /// The episode at hand, once the environment is open.
    pub fn episode(&mut self) -> Option<&mut dyn AnyEpisode> {
        Some(&mut *self.environment.as_mut()?.episode)
    }

    fn answer(&mut self, request: &[u8]) -> Result<Value, BadInput> {
        let request = serde_json::from_slice(request).map_err(|error| bad_input!("{error}"))?;
        Ok(match (request, &mut self.environment) {
            (Request::Open(wish), place) => place.insert(Environment::open(&wish)?).description(),
            (_, None) => return Err(bad_input!("the environment is not open")),
            (Request::Reset(seed), Some(open)) => {
                open.episode = open.game.episode(&open.options, &open.stock, seed.into())?;
                json!(open.episode.seat())
            }
            (Request::Picture, Some(open)) => json!(open.episode.picture()),
            (Request::Outcome, Some(open)) => {
                let outcome = open.episode.outcome();
                let scores: Vec<f64> = outcome.scores.iter().map(|seat| seat.score).collect();
                json!([scores, outcome.reason])
            }
            // As text, since a `Value` would reorder its keys and respell its actions' numbers.
            (Request::Replay, Some(open)) => {
                json!(serde_json::to_string(&open.episode.replay(open.options.clone())).ok())
            }
        })
    }
}

impl Environment {
    fn open(wish: &Wish) -> Result<Self, BadInput> {
        let game = tiltyard_catalog::find(&wish.game)?;
        let info = game.info();
        if !game.has_encoding() {
            let others = tiltyard_catalog::GAMES.iter().filter(|game| game.has_encoding());
            let others: Vec<&str> = others.map(|game| game.info().name).collect();
            return Err(bad_input!("{} has no environment; these have: {}", info.name, others.join(", ")));
        }
        let settings = Settings::parse_with_files(info.name, info.options, &wish.options, read)?;
        let options = game.options(&settings, Occasion::Match)?;
        let mut stock = [None, None];
        if let Some(opponent) = &wish.opponent {
            let bot = find_stock(game, opponent)?;
            let learner = learners_seat(info, &bot, wish.seat.as_deref())?;
            stock[1 - learner] = Some(bot);
        }
        Ok(Self { episode: game.episode(&options, &stock, Seed::from(0))?, game, options, stock })
    }

    fn description(&self) -> Value {
        let info = self.game.info();
        json!({
            "game": info.name,
            "seats": ([0, 1].map(|seat| info.seat_name(seat))),
            "spaces": ([0, 1].map(|seat| self.episode.spaces(seat))),
            "learner": self.stock.iter().position(Option::is_none),
            "at_once": self.episode.asks_both(),
        })
    }
}

fn find_stock(game: &dyn AnyGame, text: &str) -> Result<StockBot, BadInput> {
    let Some((_, rest)) = text.split_once(':').filter(|(prefix, _)| prefix.eq_ignore_ascii_case("stock"))
    else {
        return Err(bad_input!(
            "the opponent must be a stock bot, such as stock:random, not {}",
            quote(text)
        ));
    };
    let words: Vec<&str> = rest.split(',').collect();
    game.choose_stock(words[0].trim(), &words[1..])
}

fn learners_seat(info: &Info, opponent: &StockBot, typed: Option<&str>) -> Result<Seat, BadInput> {
    let names = [0, 1].map(|seat| info.seat_name(seat).unwrap_or_default());
    let is_free = |seat: Seat| info.role(1 - seat).is_none_or(|role| opponent.plays(role));
    let Some(typed) = typed else { return Ok(Seat::from(!is_free(0))) };
    match (0..2).find(|&seat| typed == seat.to_string() || typed.eq_ignore_ascii_case(names[seat])) {
        Some(seat) if is_free(seat) => Ok(seat),
        Some(seat) => Err(bad_input!(
            "stock:{} plays only as {}: take the other seat, or choose another opponent",
            opponent.name(),
            names[seat]
        )),
        None => Err(unknown(&format!("{} has no seat", info.name), typed, names)),
    }
}

fn read(path: &str) -> Result<Vec<u8>, BadInput> {
    let (mut bytes, most) = (Vec::new(), MOST_FILE_MB << 20);
    match File::open(path).and_then(|file| file.take(most + 1).read_to_end(&mut bytes)) {
        Ok(size) if size as u64 > most => {
            Err(bad_input!("{path} is over {MOST_FILE_MB} MB, too big for an option"))
        }
        Ok(_) => Ok(bytes),
        Err(error) => Err(bad_input!("cannot read {path}: {error}")),
    }
}
