//! A match: a battle and its coin.

use tiltyard_core::{
    BadInput, Clock, Coach, Encoding, Game, Hooks, Info, Length, Next, Occasion, Outcome, Penalty, Rng, Seat,
    Seating, Seats, Seed, Settings, Show, Stock, bad_input,
};

use crate::options::SETTINGS;
use crate::{Action, Battle, Frame, Options, Setup, View, stock};

pub const SIDES: [&str; 2] = ["red", "blue"];

/// A Pokémon falls within 5 hits, and a round without a hit spends one of each player's 3 changes
/// and 3 Defends.
const MOST_ROUNDS: u32 = 6 * 5 + 6;

/// A match of Pokémon Arena.
#[derive(Clone, Debug)]
pub struct Pokemon {
    options: Options,
    battle: Battle,
    /// The last turn's start, choices and coin. Its events are worked out only when a frame is wanted.
    last_turn: Option<(Battle, [Action; 2], Seat)>,
    rng: Rng,
}

impl Pokemon {
    fn last_frame(&self) -> Frame {
        let mut events = Vec::new();
        if let Some((mut battle, choices, lucky)) = self.last_turn {
            battle.play(choices, lucky, |event| events.push(event));
        }
        Frame { battle: self.battle, events }
    }
}

impl Game for Pokemon {
    type Options = Options;
    type Setup = Setup;
    type View = View;
    type Action = Action;
    type Frame = Frame;
    type Snapshot = Battle;

    const INFO: Info = Info {
        name: "pokemon",
        about: "Pokémon Arena: three against three, choosing moves at the same time",
        rules_version: 1,
        seating: Seating::Sides(SIDES),
        ranked_by_score: false,
        options: SETTINGS,
        clock: Clock { turn_ms: 100, bank_ms: 2000 },
        debt_ms: 0,
        illegal: Penalty::Fault,
        exception: Penalty::Forfeit,
        length: Length { usual: 10, most: 1 + MOST_ROUNDS, action_bytes: 2 },
    };
    const ENCODING: Option<Encoding<Self>> = Some(crate::encoding::ENCODING);
    const STOCK: &'static [Stock<Self>] = stock::STOCK;
    const SHOW: Option<Show<Self>> = Some(crate::view::show::SHOW);
    const COACH: Option<Coach<Self>> = Some(crate::coach::coach);
    const HOOKS: Hooks = Hooks {
        course: crate::course::COURSE,
        starters: tiltyard_core::starters!("cpp": "MyAI.cpp"),
        ..Hooks::NONE
    };

    fn options(settings: &Settings, _occasion: Occasion) -> Result<Options, BadInput> {
        Ok(Options::from_settings(settings))
    }

    fn new(&options: &Options, _names: &[&str], seed: Seed) -> Result<Self, BadInput> {
        options.check()?;
        Ok(Self { options, battle: Battle::new(options), last_turn: None, rng: Rng::new(seed) })
    }

    fn next(&self) -> Next {
        if self.battle.loser().is_some() { Next::Over } else { Next::Ask(Seats::all(2)) }
    }

    fn outcome(&self) -> Outcome {
        match self.battle.loser() {
            Some(loser) => Outcome::win(1 - loser, format!("{} has no Pokémon left", SIDES[loser])),
            None => Outcome::draw("the battle is unfinished"),
        }
    }

    fn setup(&self, _seat: Seat) -> Setup {
        Setup::new(self.options)
    }

    fn view(&self, seat: Seat) -> View {
        let Battle { round, teams } = &self.battle;
        View { round: *round, you: teams[seat], rival: teams[1 - seat] }
    }

    fn legal(&self, seat: Seat, out: &mut Vec<Action>) {
        out.extend(self.battle.teams[seat].legal());
    }

    fn apply(&mut self, actions: &[Option<Action>]) {
        // The first legal action is pick-0 or move-1, or the next attack if lowered limits forbid that.
        let substitute =
            |seat: Seat| self.battle.teams[seat].legal().next().expect("one can always struggle");
        let choices = [0, 1].map(|seat| actions[seat].unwrap_or_else(|| substitute(seat)));
        let lucky = self.rng.below(2);
        self.last_turn = Some((self.battle, choices, lucky));
        self.battle.play(choices, lucky, |_| {});
    }

    fn frame(&self) -> Option<Frame> {
        Some(self.last_frame())
    }

    fn picture(&self) -> String {
        self.last_frame().to_string()
    }

    fn snapshot(&self, _seat: Seat) -> Option<Battle> {
        Some(self.battle)
    }

    fn restore(setup: &Setup, &battle: &Battle, seed: Seed) -> Result<Self, BadInput> {
        if !battle.is_sound() {
            return Err(bad_input!("no battle reaches this snapshot: pass it on as it was received"));
        }
        Ok(Self { battle, ..Self::new(&setup.limits, &[], seed)? })
    }

    fn reseed(&mut self, seed: Seed) {
        self.rng = Rng::new(seed);
    }
}
