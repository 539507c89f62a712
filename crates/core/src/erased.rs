//! Games and matches with their types erased, for code that must name no game.

use std::marker::PhantomData;

use serde::{Deserialize, Serialize};
use serde_json::{Value, value::RawValue};

use crate::episode::Episode;
use crate::fork::Model;
use crate::{
    AnyEpisode, AnyModel, BadInput, Choice, Game, GameSource, Hooks, Illegal, Info, Inquiry, Next, Occasion,
    Outcome, Replay, Review, Scene, Seat, Seats, Seed, Settings, Show, Showing, StockBot, StockInfo, Table,
    bad_input,
};

/// Any [`Game`], before a match starts.
pub trait AnyGame: Send + Sync {
    /// Its description.
    fn info(&self) -> &Info;

    /// Its files, unless it is built in.
    fn source(&self) -> Option<&GameSource> {
        None
    }

    /// Its stock bots.
    fn stock(&self) -> Vec<StockInfo>;

    /// The shapes of what bots receive and send.
    fn schemas(&self) -> Schemas;

    /// Its optional parts.
    fn hooks(&self) -> Hooks;

    /// What the viewer has of it.
    fn showing(&self) -> Showing;

    /// See [`Game::options`].
    fn options(&self, settings: &Settings, occasion: Occasion) -> Result<Value, BadInput>;

    /// Starts a match between bots with these names.
    fn start(&self, options: &Value, names: &[&str], seed: Seed) -> Result<Box<dyn AnyTable>, BadInput>;

    /// The source of a seat's forks, from the JSON of its setup.
    fn model(&self, seat: Seat, setup: &str) -> Result<Box<dyn AnyModel>, BadInput>;

    /// Whether it has an [`Encoding`](crate::Encoding).
    fn has_encoding(&self) -> bool;

    /// Starts a match in which each seat has a stock bot, or else a learner.
    fn episode(
        &self,
        options: &Value,
        stock: &[Option<StockBot>; 2],
        seed: Seed,
    ) -> Result<Box<dyn AnyEpisode>, BadInput>;

    /// Says where seats lost ground in a match of it, unless the replay does not verify.
    fn review(&self, replay: &Replay, inquiry: Inquiry) -> Result<Vec<Review>, BadInput>;

    /// Finds one of its stock bots.
    fn choose_stock(&self, name: &str, params: &[&str]) -> Result<StockBot, BadInput> {
        StockBot::choose(self.info(), &self.stock(), name, params)
    }
}

/// JSON Schemas made from a game's types.
#[derive(Debug, Serialize)]
pub struct Schemas {
    setup: schemars::Schema,
    view: schemars::Schema,
    action: schemars::Schema,
}

impl Schemas {
    /// For a game that has no types.
    pub fn of_any_json() -> Self {
        Self { setup: true.into(), view: true.into(), action: true.into() }
    }
}

/// A match of any [`Game`].
///
/// Until [`next`](Self::next) is `Over`: get an answer from each seat asked, or show the view to
/// the seat told, then [`advance`](Self::advance). The `write_` methods append JSON.
pub trait AnyTable {
    /// What happens next.
    fn next(&self) -> Next;

    /// How the rules themselves have failed, which only those in another process can. The match is
    /// then over, and has no result.
    fn failure(&self) -> Option<String> {
        None
    }

    /// The result, once the match is over.
    fn outcome(&self) -> Outcome;

    /// Appends the seat's setup.
    fn write_setup(&self, seat: Seat, out: &mut Vec<u8>);

    /// Appends the view of a seat that is being asked or told.
    fn write_view(&self, seat: Seat, out: &mut Vec<u8>);

    /// Appends the legal actions of a seat that is being asked; false if they are free-form.
    fn write_legal(&mut self, seat: Seat, out: &mut Vec<u8>) -> bool;

    /// Appends the snapshot of a seat that is being asked; false if the game has no forks.
    fn write_snapshot(&self, seat: Seat, out: &mut Vec<u8>) -> bool;

    /// Takes the JSON action of a seat that is being asked, or says why it is illegal.
    fn answer(&mut self, seat: Seat, action: &str) -> Result<(), String>;

    /// The JSON that a replay would hold for that answer, which is not taken.
    fn as_stored(&mut self, seat: Seat, action: &str) -> Result<String, Illegal<String>>;

    /// Puts a stock bot in a seat, before the first step.
    fn seat_stock(&mut self, seat: Seat, bot: &StockBot) -> Result<(), BadInput>;

    /// Has the stock bot in this seat answer or hear, whichever is due.
    fn consult_stock(&mut self, seat: Seat);

    /// Applies the answers. The rules act for a seat that was asked and gave none.
    fn advance(&mut self);

    /// These seats forfeit together. That may change what is next; answers already given stand.
    fn forfeit(&mut self, seats: Seats);

    /// The JSON list of the seat's actions so far, with `null` where it gave none.
    fn actions(&self, seat: Seat) -> Box<RawValue>;

    /// How many actions that list holds.
    fn turns(&self, seat: Seat) -> u32;

    /// Equal for two matches that began alike and went alike, whatever their seeds.
    fn fingerprint(&self) -> u64;

    /// Keeps out of pictures and scenes what a person who plays this seat may not see.
    fn show_to(&mut self, _seat: Seat) {}

    /// The JSON frame, unless this is the middle of a step.
    fn frame(&self) -> Option<String>;

    /// The text picture, unless this is the middle of a step.
    fn picture(&self) -> Option<String>;

    /// What the viewer draws, unless this is the middle of a step.
    fn scene(&self) -> Option<Scene>;

    /// How well each seat stands, unless this is the middle of a step.
    fn standings(&self) -> Option<Vec<f64>>;

    /// The legal actions of a seat that is being asked, in words; none if the game has no menu.
    fn menu(&mut self, seat: Seat) -> Vec<Choice>;

    /// Text to follow the last picture.
    fn epilogue(&self) -> String;

    /// See [`Game::map`].
    fn map(&self) -> Option<Vec<u8>>;
}

/// Makes an [`AnyGame`] of a [`Game`].
pub struct Erased<G>(PhantomData<fn() -> G>);

impl<G: Game> Erased<G> {
    /// The game.
    pub const GAME: Self = Self(PhantomData);

    fn read(options: &Value) -> Result<G::Options, BadInput> {
        G::Options::deserialize(options)
            .map_err(|error| bad_input!("these are not options of {}: {error}", G::INFO.name))
    }
}

impl<G: Game> AnyGame for Erased<G> {
    fn info(&self) -> &Info {
        const { &G::INFO }
    }

    fn stock(&self) -> Vec<StockInfo> {
        G::STOCK.iter().map(|stock| stock.info).collect()
    }

    fn schemas(&self) -> Schemas {
        Schemas {
            setup: schemars::schema_for!(G::Setup),
            view: schemars::schema_for!(G::View),
            action: schemars::schema_for!(G::Action),
        }
    }

    fn hooks(&self) -> Hooks {
        G::HOOKS
    }

    fn showing(&self) -> Showing {
        let showing =
            |Show { files, playable, menu, .. }| Showing { files, playable, has_menu: menu.is_some() };
        G::SHOW.map(showing).unwrap_or_default()
    }

    fn options(&self, settings: &Settings, occasion: Occasion) -> Result<Value, BadInput> {
        Ok(serde_json::to_value(G::options(settings, occasion)?).expect("options are plain data"))
    }

    fn start(&self, options: &Value, names: &[&str], seed: Seed) -> Result<Box<dyn AnyTable>, BadInput> {
        Ok(Box::new(Table::<G>::new(&Self::read(options)?, names, seed)?))
    }

    fn model(&self, seat: Seat, setup: &str) -> Result<Box<dyn AnyModel>, BadInput> {
        Ok(Box::new(Model::<G>::new(seat, setup)?))
    }

    fn has_encoding(&self) -> bool {
        G::ENCODING.is_some()
    }

    fn episode(
        &self,
        options: &Value,
        stock: &[Option<StockBot>; 2],
        seed: Seed,
    ) -> Result<Box<dyn AnyEpisode>, BadInput> {
        Ok(Box::new(Episode::<G>::new(&Self::read(options)?, stock, seed)?))
    }

    fn review(&self, replay: &Replay, inquiry: Inquiry) -> Result<Vec<Review>, BadInput> {
        replay.verify(self)?;
        Ok(crate::coach::review::<G>(replay, &Self::read(&replay.options)?, inquiry))
    }
}
