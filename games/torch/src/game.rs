//! A match: who is asked, and how it ends.

use serde::{Deserialize, Serialize};
use tiltyard_core::{
    BadInput, Clock, Coach, Encoding, Game, Hooks, Illegal, Info, Kind, Length, Next, Occasion, Outcome,
    Penalty, Seat, Seating, Seats, Seed, Setting, Settings, Show, Stock, bad_input,
};

use crate::orders::Direct;
use crate::picture::{percent, picture};
use crate::{Action, Agent, BLUE, Command, Frame, RED, SIDES, Setup, State, TICKS, Terrain, View, stock};

/// The options of a match, as its replay stores them.
#[derive(Clone, Debug, Default, PartialEq, Serialize, Deserialize)]
#[serde(default, deny_unknown_fields)]
pub struct Options {
    /// The terrain, unless the seed is to give one.
    #[serde(skip_serializing_if = "Option::is_none")]
    pub terrain: Option<Terrain>,
}

/// A game of Torch the Flag.
#[derive(Clone, Debug)]
pub struct Torch {
    terrain: Terrain,
    state: State,
}

/// The parts of a step, for simulating on a fork. They heed neither whose turn it is nor the end of the game.
impl Torch {
    /// Gives one of a seat's commands. The rules may refuse it, silently.
    #[inline]
    pub fn command(&mut self, seat: Seat, command: Command) {
        self.state.command(seat, command);
    }

    /// Has an example agent give a seat's commands, on the turn that it counts as this number.
    #[inline]
    pub fn consult(&mut self, seat: Seat, agent: Agent, turn: u32) {
        let view = self.view(seat);
        agent.act(&mut Direct(&mut self.state, seat), &view, turn);
    }

    /// Ends the step: counts it, and runs a tick unless time is up. Blue is asked next.
    #[inline]
    pub fn end_step(&mut self) {
        self.state.end_step(&self.terrain);
    }
}

impl Game for Torch {
    type Options = Options;
    type Setup = Setup;
    type View = View;
    type Action = Action;
    type Frame = Frame;
    type Snapshot = State;

    const INFO: Info = Info {
        name: "torch",
        about: "Torch the Flag: two teams of three cross rough ground to bomb each other's flag",
        rules_version: 1,
        seating: Seating::Sides(SIDES),
        ranked_by_score: false,
        options: &[Setting {
            name: "terrain",
            kind: Kind::File,
            help: "a 60x60 PNG of the field's left half, red fast and blue slow; by default the seed gives one",
        }],
        clock: Clock { turn_ms: 5, bank_ms: 1000 },
        debt_ms: 5000,
        illegal: Penalty::Fault,
        exception: Penalty::Forfeit,
        length: Length { usual: 4000, most: TICKS + 1, action_bytes: 1000 },
    };
    const ENCODING: Option<Encoding<Self>> = Some(crate::encoding::ENCODING);
    const STOCK: &'static [Stock<Self>] = stock::STOCK;
    const SHOW: Option<Show<Self>> = Some(crate::view::show::SHOW);
    const COACH: Option<Coach<Self>> = Some(crate::coach::coach);
    const HOOKS: Hooks = Hooks {
        course: crate::course::COURSE,
        starters: tiltyard_core::starters!("java": "MyAgent.java"),
        ..Hooks::NONE
    };

    fn options(settings: &Settings, _occasion: Occasion) -> Result<Options, BadInput> {
        Ok(Options { terrain: settings.file("terrain").map(Terrain::from_png).transpose()? })
    }

    fn new(options: &Options, _names: &[&str], seed: Seed) -> Result<Self, BadInput> {
        let terrain = options.terrain.clone().unwrap_or_else(|| Terrain::generate(seed));
        Ok(Self { terrain, state: State::start() })
    }

    #[inline]
    fn next(&self) -> Next {
        if self.state.is_over() { Next::Over } else { Next::Ask(Seats::one(self.state.asked)) }
    }

    fn outcome(&self) -> Outcome {
        let mut outcome = match self.state.fallen() {
            [true, false] => Outcome::win(RED, "blue's flag was destroyed"),
            [false, true] => Outcome::win(BLUE, "red's flag was destroyed"),
            [true, true] => Outcome::draw("both flags were destroyed at once"),
            [false, false] => Outcome::draw("time ran out"),
        };
        for (score, flag) in outcome.scores.iter_mut().zip(self.state.flags) {
            score.stats.insert("flag".to_owned(), percent(flag).into());
        }
        outcome
    }

    #[inline]
    fn setup(&self, _seat: Seat) -> Setup {
        Setup { terrain: self.terrain.clone() }
    }

    #[inline]
    fn view(&self, seat: Seat) -> View {
        View::new(&self.state, seat)
    }

    fn vet(&self, _seat: Seat, action: Action) -> Result<Action, Illegal<Action>> {
        action.vet()
    }

    #[inline]
    fn apply(&mut self, actions: &[Option<Action>]) {
        let seat = self.state.asked;
        if let [Some(action)] = actions {
            action.commands().iter().for_each(|&command| self.command(seat, command));
        }
        if seat == BLUE { self.state.asked = RED } else { self.end_step() }
    }

    fn frame(&self) -> Option<Frame> {
        (self.state.asked == BLUE).then(|| Frame::new(&self.state))
    }

    fn picture(&self) -> String {
        picture(&self.state, &self.terrain)
    }

    fn map(&self) -> Option<Vec<u8>> {
        Some(self.terrain.to_png())
    }

    #[inline]
    fn snapshot(&self, _seat: Seat) -> Option<State> {
        Some(self.state.clone())
    }

    #[inline]
    fn restore(setup: &Setup, snapshot: &State, _seed: Seed) -> Result<Self, BadInput> {
        if !snapshot.is_sound() {
            return Err(bad_input!("this snapshot is not from a match of torch: pass it on unchanged"));
        }
        Ok(Self { terrain: setup.terrain.clone(), state: snapshot.clone() })
    }
}
