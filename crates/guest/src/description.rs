//! What a game's class declares, checked and put as every game has it.

use serde::Deserialize;
use serde_json::{Map, Value};
use tiltyard_core::text::{is_unprintable, quote, shorten};
use tiltyard_core::{
    BadInput, Clock, Info, Kind, Length, Penalty, Seating, Seats, Setting, Settings, StockInfo, bad_input,
};

/// The version of the loop round a game: of its chance, and of what follows a forfeit.
const RULES_VERSION: u32 = 1;
const MOST_SEATS: usize = 200;
const _: () = assert!(MOST_SEATS <= Seats::CAPACITY);
const MOST_TURNS: u64 = 100_000;
const DAY_MS: u64 = 86_400_000;
/// Every JSON reader holds a whole number up to here exactly.
const LARGEST: f64 = 9e15;
pub const RANDOM: &str = "random";

/// What the process sent. Anything that the game's author typed may be of any type.
#[derive(Deserialize)]
pub struct Description {
    name: String,
    about: String,
    seats: Value,
    has_roles: Value,
    ranked_by_score: Value,
    most_turns: Value,
    turn_ms: Value,
    bank_ms: Value,
    options: Vec<GameOption>,
    pub stock: Vec<Function>,
    pub lists_actions: bool,
    pub has_forks: bool,
    pub place_of_asked: String,
}

#[derive(Deserialize)]
struct GameOption {
    name: String,
    default: Value,
    about: Value,
    least: Value,
    most: Value,
    choices: Value,
}

/// A stock bot.
#[derive(Deserialize)]
pub struct Function {
    pub name: String,
    about: String,
    pub place: String,
}

impl Description {
    pub fn info(&self) -> Result<Info, BadInput> {
        let most = whole("most_turns", &self.most_turns, 1, MOST_TURNS)?;
        Ok(Info {
            name: word("the class", &self.name)?,
            about: line(&self.about, "A game written in Python"),
            rules_version: RULES_VERSION,
            seating: self.seating()?,
            ranked_by_score: truth("ranked_by_score", &self.ranked_by_score)?,
            options: self.options.iter().map(GameOption::setting).collect::<Result<Vec<_>, _>>()?.leak(),
            clock: Clock {
                turn_ms: whole("turn_ms", &self.turn_ms, 0, DAY_MS)?,
                bank_ms: whole("bank_ms", &self.bank_ms, 0, DAY_MS)?,
            },
            debt_ms: 0,
            illegal: Penalty::Forfeit,
            exception: Penalty::Forfeit,
            length: Length { usual: most.min(100), most, action_bytes: 25 },
        })
    }

    /// The game's own, in their order, and then `random` if it has none of that name.
    pub fn stock_list(&self) -> Result<Vec<StockInfo>, BadInput> {
        let own = self.stock.iter().map(|bot| Ok((word("a stock bot", &bot.name)?, line(&bot.about, ""))));
        let free =
            self.stock.iter().all(|bot| bot.name != RANDOM).then_some(Ok((RANDOM, "Any legal action")));
        own.chain(free)
            .map(|bot| bot.map(|(name, about)| StockInfo { name, about, role: None, params: &[] }))
            .collect()
    }

    /// The value of every option, as the game and its bots get them.
    pub fn values(&self, settings: &Settings) -> Result<Map<String, Value>, BadInput> {
        self.options.iter().map(|option| Ok((option.name.clone(), option.value(settings)?))).collect()
    }

    /// Whether [`values`](Self::values) could have given these.
    pub fn allows(&self, values: &Map<String, Value>) -> bool {
        let is_allowed =
            |option: &GameOption| values.get(&option.name).is_some_and(|value| option.allows(value));
        values.len() == self.options.len() && self.options.iter().all(is_allowed)
    }

    fn seating(&self) -> Result<Seating, BadInput> {
        #[derive(Deserialize)]
        #[serde(untagged)]
        enum Declared {
            Names([String; 2]),
            Span { least: usize, most: usize },
        }

        match (Declared::deserialize(&self.seats), truth("has_roles", &self.has_roles)?) {
            (Ok(Declared::Names(names)), has_roles) if !names[0].eq_ignore_ascii_case(&names[1]) => {
                let [first, second] = names.map(|name| word("a seat", &name.to_lowercase()));
                Ok(if has_roles { Seating::Roles } else { Seating::Sides }([first?, second?]))
            }
            (Ok(Declared::Span { least, most }), false)
                if self.seats.is_object() && (2..=most).contains(&least) && most <= MOST_SEATS =>
            {
                Ok(Seating::Crowd { least, most, bystanders: vec![RANDOM; least - 2].leak() })
            }
            (_, true) => Err(bad_input!("with has_roles, seats is two names, such as (\"cat\", \"mouse\")")),
            _ => Err(bad_input!(
                "seats is two different names, such as (\"black\", \"white\"), or a range of 2 to {MOST_SEATS}: \
                 range(4, 5) for just four"
            )),
        }
    }
}

impl GameOption {
    /// As `--set` takes it.
    fn key(&self) -> String {
        self.name.to_lowercase().replace('_', "-")
    }

    fn bounds(&self) -> Option<(f64, f64)> {
        let bound = |value: &Value, usual| if value.is_null() { Some(usual) } else { value.as_f64() };
        Some((bound(&self.least, -LARGEST)?.max(-LARGEST), bound(&self.most, LARGEST)?.min(LARGEST)))
    }

    fn choices(&self) -> Option<Vec<&str>> {
        self.choices.as_array()?.iter().map(Value::as_str).collect()
    }

    fn allows(&self, value: &Value) -> bool {
        match (&self.default, value) {
            (Value::Bool(_), Value::Bool(_)) => true,
            (Value::String(_), Value::String(text)) => {
                self.choices().is_some_and(|choices| choices.is_empty() || choices.contains(&&**text))
            }
            (Value::Number(default), Value::Number(number)) if default.is_f64() || !number.is_f64() => self
                .bounds()
                .zip(number.as_f64())
                .is_some_and(|((least, most), it)| (least..=most).contains(&it)),
            _ => false,
        }
    }

    fn setting(&self) -> Result<Setting, BadInput> {
        let name = word("an option", &self.key())?;
        let (Some((least, most)), Some(choices), true) =
            (self.bounds(), self.choices(), self.allows(&self.default))
        else {
            return Err(bad_input!(
                "the option {name} needs a default that is True or False, a number from its `least` to its `most`, \
                 or a string among its `choices`"
            ));
        };
        let kind = match &self.default {
            Value::Bool(_) => Kind::Choice(&["true", "false"]),
            Value::Number(number) if number.is_f64() => Kind::Text("NUMBER"),
            Value::Number(_) => Kind::Integer(least.ceil() as i64, most.floor() as i64),
            _ if choices.is_empty() => Kind::Text("TEXT"),
            _ => Kind::Choice(
                choices.into_iter().map(|choice| &*choice.to_owned().leak()).collect::<Vec<_>>().leak(),
            ),
        };
        let default = self.default.as_str().map_or(self.default.to_string(), str::to_owned);
        let about = shorten(self.about.as_str().unwrap_or_default().trim_end_matches('.'), 200);
        Ok(Setting { name, kind, help: line(&format!("{about} (default {default})"), "") })
    }

    fn value(&self, settings: &Settings) -> Result<Value, BadInput> {
        let key = self.key();
        let Some(text) = settings.text(&key) else {
            return Ok(settings.integer(&key).map_or(self.default.clone(), Value::from));
        };
        let value = match self.default {
            Value::Bool(_) => (text == "true").into(),
            Value::Number(_) => text.parse::<f64>().map_or(Value::Null, Value::from),
            _ => text.into(),
        };
        self.allows(&value).then_some(value).ok_or_else(|| {
            let bound = |word, value: &Value| {
                value.as_f64().map(|it| format!(", at {word} {it}")).unwrap_or_default()
            };
            let (least, most) = (bound("least", &self.least), bound("most", &self.most));
            bad_input!("{key} is a number such as 0.5{least}{most}; not {}", quote(text))
        })
    }
}

/// A name that is safe in a page, a path and a command. It is kept for the life of the process.
fn word(what: &str, name: &str) -> Result<&'static str, BadInput> {
    let is_plain = name.bytes().all(|byte| matches!(byte, b'a'..=b'z' | b'0'..=b'9' | b'-'));
    if !(is_plain && name.len() <= 40 && name.starts_with(char::is_alphabetic)) {
        let name = quote(name);
        return Err(bad_input!(
            "{what} cannot be called {name}: use one word of up to 40 letters from a to z and digits, with a letter first"
        ));
    }
    Ok(name.to_owned().leak())
}

fn line(text: &str, otherwise: &'static str) -> &'static str {
    if text.is_empty() { otherwise } else { shorten(text.trim(), 300).replace(is_unprintable, " ").leak() }
}

fn whole(name: &str, value: &Value, least: u64, most: u64) -> Result<u32, BadInput> {
    let number = value.as_u64().filter(|number| (least..=most).contains(number));
    number
        .map(|number| number as u32)
        .ok_or_else(|| bad_input!("{name} is a whole number from {least} to {most}"))
}

fn truth(name: &str, value: &Value) -> Result<bool, BadInput> {
    value.as_bool().ok_or_else(|| bad_input!("{name} is True or False"))
}
