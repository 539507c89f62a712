//! Playing any seat of any game at random.

use std::collections::BTreeMap;

use crate::{Bot, Game, Rng, Seat, Settings, Turn};

/// Picks one of the listed actions. Where actions are free-form, it asks the game's `random` stock bot.
pub struct RandomPlay<G: Game> {
    /// Each with the turns that it has had.
    bots: BTreeMap<Seat, (Box<dyn Bot<G>>, u32)>,
}

impl<G: Game> Default for RandomPlay<G> {
    fn default() -> Self {
        Self { bots: BTreeMap::new() }
    }
}

impl<G: Game> RandomPlay<G> {
    /// An action for a seat that is being asked, and has these legal ones.
    #[inline]
    pub fn choose(&mut self, game: &G, seat: Seat, legal: &[G::Action], rng: &mut Rng) -> G::Action {
        if !legal.is_empty() {
            return rng.pick(legal).clone();
        }
        let (bot, turns) = self.bots.entry(seat).or_insert_with(|| (random_bot(game, seat), 0));
        let number = std::mem::replace(turns, turns.wrapping_add(1));
        bot.act(Turn { seat, number, view: &game.view(seat), legal, rng, game })
    }
}

impl<G: Game> Bot<G> for RandomPlay<G> {
    fn act(&mut self, turn: Turn<'_, G>) -> G::Action {
        self.choose(turn.game, turn.seat, turn.legal, turn.rng)
    }
}

fn random_bot<G: Game>(game: &G, seat: Seat) -> Box<dyn Bot<G>> {
    let fits = |role: Option<&str>| role.is_none() || role == G::INFO.role(seat);
    let stock = G::STOCK.iter().find(|stock| stock.info.name == "random" && fits(stock.info.role));
    (stock.expect("every role has a random bot").build)(&Settings::default(), &game.setup(seat))
}
