//! A bot's parameters, as points for the optimiser.

use serde_json::Value;
use tiltyard_core::{AnyGame, BadInput, Kind, Setting, bad_input};
use tiltyard_referee::{Bot, Range, Tunable};

/// The optimiser's work grows with the square of its dimensions, and so do the matches that it needs.
const MOST_DIMENSIONS: usize = 200;
/// How far the present choice begins ahead of the others.
const HEAD_START: f64 = 0.15;

/// Each number is one dimension, from 0 to 1. Each choice is one for each of its values, and the
/// highest wins, so that their order does not matter.
pub struct Space<'a> {
    game: &'a dyn AnyGame,
    /// The bot as it stands.
    pub bot: &'a Bot,
    /// Its parameters.
    pub tunables: Vec<Tunable>,
}

impl<'a> Space<'a> {
    /// The ranges in a bot's `bot.toml`; or of a stock bot, the parameters that were given.
    pub fn of(game: &'a dyn AnyGame, bot: &'a Bot) -> Result<Self, BadInput> {
        let tunables = bot
            .stock_name()
            .map_or_else(|| bot.tunables().to_vec(), |name| of_stock(offered(game, name), bot));
        let space = Self { game, bot, tunables };
        match space.start().len() {
            0 if bot.stock_name().is_some_and(|name| offered(game, name).is_empty()) => {
                Err(bad_input!("{} has no parameters to tune", bot.content))
            }
            0 if bot.is_stock() => {
                Err(bad_input!("name the parameters to tune, as in {},key=value", bot.content))
            }
            0 => Err(bad_input!(
                "{} has nothing to tune. Name its folder, with ranges in bot.toml there, and read them from turn.params:\n    \
                 [params]\n    weight = {{ value = 0.5, min = 0.0, max = 2.0 }}\n    \
                 depth = {{ value = 2, min = 1, max = 4 }}\n    \
                 style = {{ value = \"calm\", choices = [\"calm\", \"bold\"] }}",
                bot.name
            )),
            many if many > MOST_DIMENSIONS => Err(bad_input!(
                "bot.toml has {many} numbers and choices to tune, and at most {MOST_DIMENSIONS} can be: fix some"
            )),
            _ => Ok(space),
        }
    }

    /// The values as they stand.
    pub fn present(&self) -> Vec<Value> {
        self.tunables.iter().map(|tunable| tunable.value.clone()).collect()
    }

    /// The bot with other values.
    pub fn bot_with(&self, values: &[Value]) -> Result<Bot, BadInput> {
        let named = self.tunables.iter().map(|tunable| &tunable.name).zip(values);
        let Some(stock) = self.bot.stock_name() else {
            let mut bot = self.bot.clone();
            named.for_each(|(name, value)| bot.set_param(name, value.clone()));
            return Ok(bot);
        };
        let words: Vec<String> =
            named.map(|(name, value)| format!("{name}={value}").replace('"', "")).collect();
        let words: Vec<&str> = words.iter().map(String::as_str).collect();
        let mut bot = Bot::stock(self.game.choose_stock(stock, &words)?);
        bot.name.clone_from(&self.bot.name);
        Ok(bot)
    }

    pub(crate) fn start(&self) -> Vec<f64> {
        let place = |Tunable { value, range, .. }: &Tunable| match (range, value.as_f64().unwrap_or(0.0)) {
            (&Range::Real(min, max), number) => vec![(number - min) / (max - min)],
            (&Range::Integer(min, max), number) => vec![(number - min as f64 + 0.5) / (max - min + 1) as f64],
            (Range::Choice(all), _) => {
                all.iter().map(|one| 0.5 + HEAD_START * f64::from(one == value)).collect()
            }
        };
        self.tunables.iter().flat_map(place).collect()
    }

    /// The values at a point. Beyond either end a dimension is mirrored, so that every point is a bot.
    pub(crate) fn values(&self, point: &[f64]) -> Vec<Value> {
        let mut point = point.iter().map(|place| 1.0 - (place.rem_euclid(2.0) - 1.0).abs());
        let value = |tunable: &Tunable| match tunable.range {
            Range::Real(min, max) => {
                rounded(min + point.next().unwrap_or(0.0) * (max - min), max - min).clamp(min, max).into()
            }
            Range::Integer(min, max) => {
                max.min(min + (point.next().unwrap_or(0.0) * (max - min + 1) as f64) as i64).into()
            }
            Range::Choice(ref all) => {
                let best = all.iter().zip(&mut point).max_by(|a, b| a.1.total_cmp(&b.1));
                best.map_or(Value::Null, |(choice, _)| choice.clone())
            }
        };
        self.tunables.iter().map(value).collect()
    }
}

/// To a ten-thousandth of the range or so: no match could tell finer, and people have to read it.
fn rounded(number: f64, width: f64) -> f64 {
    let decimals = (3.0 - width.log10().floor()).clamp(0.0, 330.0) as usize;
    format!("{number:.decimals$}").parse().map_or(number, |rounded: f64| rounded + 0.0)
}

fn offered(game: &dyn AnyGame, stock: &str) -> &'static [Setting] {
    game.stock().into_iter().find(|one| one.name == stock).map_or(&[], |one| one.params)
}

fn of_stock(offered: &[Setting], bot: &Bot) -> Vec<Tunable> {
    let tunable = |word: &str| {
        let (name, value) = word.split_once('=')?;
        let (value, range) = match offered.iter().find(|setting| setting.name == name)?.kind {
            Kind::Integer(min, max) => (value.parse::<i64>().ok()?.into(), Range::Integer(min, max)),
            Kind::Choice(words) => {
                (value.into(), Range::Choice(words.iter().map(|&word| word.into()).collect()))
            }
            Kind::Text(_) | Kind::File => return None,
        };
        Some(Tunable { name: name.to_owned(), value, range })
    };
    bot.content.split(',').filter_map(tunable).collect()
}
