//! A bot's private copy of its game: the forward model behind `turn.fork()` in the kits.

use serde::Deserialize;

use crate::judge::{judge, write_json};
use crate::{BadInput, Game, Next, RandomPlay, Rng, Seat, Seats, Seed, Spaces, bad_input};

/// What one seat was told at the start of a match, from which its forks are made.
pub trait AnyModel: Send + Sync {
    /// The game as the JSON of one of the seat's snapshots has it, with chance from this seed.
    fn fork(&self, snapshot: &str, seed: Seed) -> Result<Box<dyn AnyFork>, BadInput>;
}

/// A game that is stepped one choice at a time.
///
/// Seats that choose at once take turns here, the fork's owner first. Their choices stay out of
/// every view, and take effect with the last of them. The `write_` methods append JSON.
pub trait AnyFork: Send {
    /// The seat that chooses next, or `None` once the game is over.
    fn seat(&self) -> Option<Seat>;

    /// Appends that seat's legal actions; false if they are free-form, or the game is over.
    fn write_legal(&self, out: &mut Vec<u8>) -> bool;

    /// Appends that seat's view, or the owner's once the game is over.
    fn write_view(&self, out: &mut Vec<u8>);

    /// Takes that seat's JSON action. If it is illegal, nothing changes.
    fn step(&mut self, action: &str) -> Result<(), String>;

    /// The sizes of the arrays of the seat whose view this shows, if the game has an encoding.
    fn spaces(&self) -> Option<Spaces>;

    /// Fills such arrays with that seat's observation and its mask.
    fn observe(&self, numbers: &mut [f32], open: &mut [bool]);

    /// Appends the action that a learner's choice stands for; false if the next seat may not make it.
    fn write_decoded(&self, choice: &[usize], out: &mut Vec<u8>) -> bool;

    /// Plays to the end as the game's `random` stock bots would.
    fn play_out(&mut self, seed: Seed);

    /// Each seat's score, were the game to end now.
    fn scores(&self) -> Vec<f64>;

    /// A copy whose chance comes from this seed.
    fn duplicate(&self, seed: Seed) -> Box<dyn AnyFork>;
}

pub(crate) struct Model<G: Game> {
    owner: Seat,
    setup: G::Setup,
}

impl<G: Game> Model<G> {
    pub fn new(owner: Seat, setup: &str) -> Result<Self, BadInput> {
        Ok(Self { owner, setup: read::<G, _>("setup", setup)? })
    }
}

impl<G: Game> AnyModel for Model<G> {
    fn fork(&self, snapshot: &str, seed: Seed) -> Result<Box<dyn AnyFork>, BadInput> {
        let game = G::restore(&self.setup, &read::<G, _>("snapshot", snapshot)?, seed)?;
        let mut fork = Fork { game, owner: self.owner, seat: None, chosen: Vec::new(), legal: Vec::new() };
        fork.find_next();
        Ok(Box::new(fork))
    }
}

fn read<'a, G: Game, T: Deserialize<'a>>(what: &str, json: &'a str) -> Result<T, BadInput> {
    serde_json::from_str(json).map_err(|error| bad_input!("this is no {what} of {}: {error}", G::INFO.name))
}

#[derive(Clone)]
struct Fork<G: Game> {
    game: G,
    owner: Seat,
    seat: Option<Seat>,
    /// The choices so far in the ask at hand.
    chosen: Vec<(Seat, G::Action)>,
    legal: Vec<G::Action>,
}

impl<G: Game> Fork<G> {
    fn choose(&mut self, seat: Seat, action: G::Action) {
        match self.game.next() {
            Next::Ask(seats) if seats.only().is_some() => self.game.apply(&[Some(action)]),
            _ => self.chosen.push((seat, action)),
        }
        self.find_next();
    }

    /// Moves on until a seat has a choice to make.
    fn find_next(&mut self) {
        self.legal.clear();
        self.seat = loop {
            match self.game.next() {
                Next::Over => break None,
                Next::Tell(_) => self.game.apply(&[]),
                Next::Ask(seats) => {
                    if let Some(seat) = seats.only().or_else(|| self.yet_to_choose(seats)) {
                        self.game.legal(seat, &mut self.legal);
                        break Some(seat);
                    }
                    self.chosen.sort_by_key(|(seat, _)| *seat);
                    let actions: Vec<_> = self.chosen.drain(..).map(|(_, action)| Some(action)).collect();
                    self.game.apply(&actions);
                }
            }
        };
    }

    /// Of several that are asked at once, the owner chooses first.
    #[inline(never)]
    fn yet_to_choose(&self, seats: Seats) -> Option<Seat> {
        let open = seats.iter().filter(|&seat| self.chosen.iter().all(|(by, _)| *by != seat));
        open.min_by_key(|&seat| seat != self.owner)
    }

    fn viewer(&self) -> Seat {
        self.seat.unwrap_or(self.owner)
    }
}

impl<G: Game> AnyFork for Fork<G> {
    fn seat(&self) -> Option<Seat> {
        self.seat
    }

    fn write_legal(&self, out: &mut Vec<u8>) -> bool {
        if !self.legal.is_empty() {
            write_json(&self.legal, out);
        }
        !self.legal.is_empty()
    }

    fn write_view(&self, out: &mut Vec<u8>) {
        write_json(&self.game.view(self.viewer()), out);
    }

    fn step(&mut self, action: &str) -> Result<(), String> {
        let seat = self.seat.ok_or("this fork's game is over")?;
        let action = judge(&self.game, seat, &self.legal, action).map_err(|illegal| illegal.why)?;
        self.choose(seat, action);
        Ok(())
    }

    fn spaces(&self) -> Option<Spaces> {
        G::ENCODING.map(|encoding| (encoding.spaces)(self.viewer(), &self.game.setup(self.viewer())))
    }

    fn observe(&self, numbers: &mut [f32], open: &mut [bool]) {
        if let Some(encoding) = G::ENCODING {
            encoding.fill(&self.game, self.viewer(), &self.game.setup(self.viewer()), numbers, open);
        }
    }

    fn write_decoded(&self, choice: &[usize], out: &mut Vec<u8>) -> bool {
        let decode = |seat| G::ENCODING?.action(&self.game, seat, &self.game.setup(seat), choice);
        self.seat.and_then(decode).map(|action| write_json(&action, out)).is_some()
    }

    fn play_out(&mut self, seed: Seed) {
        let (rng, mut random) = (&mut Rng::new(seed), RandomPlay::default());
        while let Some(seat) = self.seat {
            let action = random.choose(&self.game, seat, &self.legal, rng);
            self.choose(seat, action);
        }
    }

    fn scores(&self) -> Vec<f64> {
        self.game.outcome().scores.iter().map(|seat| seat.score).collect()
    }

    fn duplicate(&self, seed: Seed) -> Box<dyn AnyFork> {
        let mut copy = self.clone();
        copy.game.reseed(seed);
        Box::new(copy)
    }
}
