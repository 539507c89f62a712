//! Stock bots: built in, run in process, and repeatable from their seed.

use crate::text::unknown;
use crate::{BadInput, Game, Info, Rng, Seat, Seating, Setting, Settings, bad_input};

/// A built-in player of `G`. It bounds its work by counts, never by time, and always acts legally.
pub trait Bot<G: Game>: Send {
    /// Answers an ask.
    fn act(&mut self, turn: Turn<'_, G>) -> G::Action;

    /// Hears a tell.
    fn hear(&mut self, _view: &G::View) {}
}

/// A bot that remembers nothing is just a function.
impl<G: Game, F: FnMut(Turn<'_, G>) -> G::Action + Send> Bot<G> for F {
    fn act(&mut self, turn: Turn<'_, G>) -> G::Action {
        self(turn)
    }
}

/// All that a bot may know when it is asked.
pub struct Turn<'a, G: Game> {
    /// The bot's seat.
    pub seat: Seat,
    /// How many of this seat's turns have gone before.
    pub number: u32,
    /// What the seat sees.
    pub view: &'a G::View,
    /// The legal actions; empty where actions are free-form.
    pub legal: &'a [G::Action],
    /// The bot's own chance.
    pub rng: &'a mut Rng,
    pub(crate) game: &'a G,
}

impl<G: Game> Turn<'_, G> {
    /// A private copy of the game as far as this seat may know it, where the game has forks.
    pub fn fork(&mut self) -> Option<G> {
        G::restore(&self.game.setup(self.seat), &self.game.snapshot(self.seat)?, self.rng.seed()).ok()
    }
}

/// An entry in a game's list of stock bots.
pub struct Stock<G: Game> {
    /// Its description.
    pub info: StockInfo,
    /// Makes the bot for one match.
    pub build: Build<G>,
}

type Build<G> = fn(params: &Settings, setup: &<G as Game>::Setup) -> Box<dyn Bot<G>>;

impl<G: Game> Stock<G> {
    /// A bot for any seat, without parameters.
    pub const fn new(name: &'static str, about: &'static str, build: Build<G>) -> Self {
        Self { info: StockInfo { name, about, role: None, params: &[] }, build }
    }

    /// The same bot, for one role only.
    pub const fn role(mut self, role: &'static str) -> Self {
        self.info.role = Some(role);
        self
    }

    /// The same bot, taking these parameters.
    pub const fn params(mut self, params: &'static [Setting]) -> Self {
        self.info.params = params;
        self
    }
}

/// A stock bot's description.
#[derive(Clone, Copy, Debug)]
pub struct StockInfo {
    /// Lower case with hyphens. Bots for different roles may share a name.
    pub name: &'static str,
    /// How it plays, in a line.
    pub about: &'static str,
    /// The only role that it plays, where roles differ.
    pub role: Option<&'static str>,
    /// What `stock:NAME,key=value` takes.
    pub params: &'static [Setting],
}

/// A stock bot as a user chose it, checked and ready to be seated.
#[derive(Clone, Debug)]
pub struct StockBot {
    name: &'static str,
    /// For each role that it plays: its place in the game's list, and its parameters.
    parts: Vec<(Option<&'static str>, usize, Settings)>,
}

impl StockBot {
    /// Finds a bot in a game's list by name, and checks its `key=value` parameters.
    pub fn choose(game: &Info, list: &[StockInfo], name: &str, params: &[&str]) -> Result<Self, BadInput> {
        let mut parts = Vec::new();
        for (index, stock) in list.iter().enumerate().filter(|(_, s)| s.name.eq_ignore_ascii_case(name)) {
            let settings = Settings::parse(&format!("stock:{}", stock.name), stock.params, params)?;
            parts.push((stock.role, index, settings));
        }
        let Some(&(_, index, _)) = parts.first() else {
            let mut names: Vec<&str> = list.iter().map(|stock| stock.name).collect();
            names.sort_unstable();
            names.dedup();
            return Err(unknown(&format!("{} has no stock bot", game.name), name, names));
        };
        Ok(Self { name: list[index].name, parts })
    }

    /// The name as the game spells it.
    pub fn name(&self) -> &'static str {
        self.name
    }

    /// Whether it plays this role.
    pub fn plays(&self, role: &str) -> bool {
        self.parts.iter().any(|(only, ..)| only.is_none_or(|only| only == role))
    }

    /// Its place in the game's list and its parameters, for this seat.
    pub fn part(&self, game: &Info, seat: Seat) -> Result<(usize, &Settings), BadInput> {
        let role = game.role(seat);
        let part = self.parts.iter().find(|(only, ..)| only.is_none() || *only == role);
        part.map(|(_, index, settings)| (*index, settings)).ok_or_else(|| {
            let order = match game.seating {
                Seating::Roles([first, second]) => format!(": name the {first} first, then the {second}"),
                _ => String::new(),
            };
            bad_input!("stock:{} cannot play as {}{order}", self.name, role.unwrap_or("seat"))
        })
    }
}

/// One spelling for each choice: `stock:NAME,key=value`.
impl std::fmt::Display for StockBot {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        write!(f, "stock:{}", self.name)?;
        self.parts[0].2.iter().try_for_each(|(key, value)| write!(f, ",{key}={value}"))
    }
}
