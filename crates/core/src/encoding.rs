//! A game as arrays of numbers, for bots that learn.

use serde::Serialize;

use crate::{Game, Next, Seat};

/// How a game of two seats is put into numbers. Its functions get only what a bot is sent, so an
/// observation can give nothing away. They are also called for a seat that is not being asked.
pub struct Encoding<G: Game> {
    /// The sizes of a seat's arrays. They may depend on the options, but not on the seed.
    pub spaces: fn(seat: Seat, setup: &G::Setup) -> Spaces,
    /// Writes what the seat sees over zeros, as numbers from -1 to 1.
    pub observe: fn(sight: &Sight<G>, numbers: &mut [f32]),
    /// Opens the choices that are legal and not futile: at least one for each part of an action.
    pub mask: fn(sight: &Sight<G>, open: &mut [bool]),
    /// The action that a choice for each part stands for, unless it is illegal.
    pub decode: fn(sight: &Sight<G>, choice: &[usize]) -> Option<G::Action>,
    /// How far the seat is ahead in mid-match, from -1 to 1, if that should earn rewards before the
    /// scores show it. At the end the scores replace it, so it cannot change what an episode earns.
    pub lead: Option<fn(view: &G::View) -> f64>,
}

/// All that an [`Encoding`] may know.
pub struct Sight<'a, G: Game> {
    /// Whose it is.
    pub seat: Seat,
    /// What the seat was told at the start.
    pub setup: &'a G::Setup,
    /// What it sees now.
    pub view: &'a G::View,
    /// Its legal actions; empty if they are free-form, or it is not being asked.
    pub legal: &'a [G::Action],
}

/// The sizes of a seat's arrays.
#[derive(Clone, Debug, PartialEq, Eq, Serialize)]
pub struct Spaces {
    /// The observation's shape. Its last index varies fastest.
    pub observation: Vec<usize>,
    /// How many choices each part of an action has. A mask holds them all, part after part.
    pub action: Vec<usize>,
}

impl<G: Game> Encoding<G> {
    /// Fills arrays of the seat's [`Spaces`]. Nothing is open once the game is over.
    pub(crate) fn fill(
        &self,
        game: &G,
        seat: Seat,
        setup: &G::Setup,
        numbers: &mut [f32],
        open: &mut [bool],
    ) {
        let sight = Sight { seat, setup, view: &game.view(seat), legal: &legal(game, seat) };
        numbers.fill(0.0);
        (self.observe)(&sight, numbers);
        open.fill(false);
        if game.next() != Next::Over {
            (self.mask)(&sight, open);
        }
    }

    /// The action of a seat that is being asked, or `None` if the choice is illegal or out of range.
    pub(crate) fn action(
        &self,
        game: &G,
        seat: Seat,
        setup: &G::Setup,
        choice: &[usize],
    ) -> Option<G::Action> {
        let parts = (self.spaces)(seat, setup).action;
        if choice.len() != parts.len() || choice.iter().zip(parts).any(|(&index, count)| index >= count) {
            return None;
        }
        (self.decode)(&Sight { seat, setup, view: &game.view(seat), legal: &legal(game, seat) }, choice)
    }
}

fn legal<G: Game>(game: &G, seat: Seat) -> Vec<G::Action> {
    let mut legal = Vec::new();
    if matches!(game.next(), Next::Ask(seats) if seats.contains(seat)) {
        game.legal(seat, &mut legal);
    }
    legal
}
