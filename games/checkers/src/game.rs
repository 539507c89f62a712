//! A match: the position, and the history that the draw rules need.

use serde::{Deserialize, Serialize};
use tiltyard_core::{
    BadInput, Clock, Coach, Encoding, Game, Hooks, Info, Length, Next, Notation, Occasion, Outcome, Penalty,
    Seat, Seating, Seats, Seed, Settings, Show, Stock,
};

use crate::ending::Ending;
use crate::options::{Opening, Record, SETTINGS};
use crate::printout::{self, Tally};
use crate::{Color, Frame, Options, Position, Route, Rules, Setup, View, ballot, pdn, perft, stock};

/// A game holds at most this many moves that restart the count towards a draw: each side's pawns
/// have 4 * (7 + 6 + 5) rows to cross, and one piece is never taken.
const MOST_PROGRESS: u32 = 2 * 72 + 23;

/// A game of checkers.
#[derive(Clone, Debug)]
pub struct Checkers {
    rules: Rules,
    /// The balloted moves, which were played before the first turn.
    opening: Option<[Route; 3]>,
    record: Option<Record>,
    state: Snapshot,
    ending: Option<Ending>,
}

/// All of a game that moves change.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Snapshot {
    #[serde(rename = "fen")]
    position: Position,
    last: Option<Route>,
    /// The kings' steps since the last capture or pawn move, under the standard rules.
    quiet: Vec<Route>,
    tally: Tally,
}

impl Checkers {
    /// The present position.
    pub fn position(&self) -> &Position {
        &self.state.position
    }

    /// The balloted moves, which led from the usual start to the first turn.
    pub fn opening(&self) -> &[Route] {
        self.opening.as_ref().map_or(&[], |routes| routes)
    }

    #[inline]
    fn play(&mut self, route: Route) {
        let state = &mut self.state;
        let is_kings_step = !route.is_capture() & (state.position.kings & route.back(1).bit() != 0);
        let is_quiet = is_kings_step & (self.rules == Rules::Standard);
        // Keeps the step or forgets them all, without a branch that playouts would mispredict.
        state.quiet.push(route);
        state.quiet.truncate(state.quiet.len() * usize::from(is_quiet));
        state.position = state.position.after(route);
        state.last = Some(route);
        state.tally.add(route);
    }

    fn draw_count(&self) -> u32 {
        match self.rules {
            Rules::Standard => self.state.quiet.len() as u32,
            Rules::Ece141 => self.state.tally.turns,
        }
    }

    /// How often the present position has stood on the board: take back the kings' steps in pairs,
    /// and see when both sides are where they are now.
    fn occurrences(&self) -> usize {
        let mut displaced = [0; 2];
        let pairs = self.state.quiet.rchunks_exact(2);
        let returns = pairs.filter(|pair| {
            for (side, step) in displaced.iter_mut().zip(*pair) {
                *side ^= step.back(1).bit() | step.end().bit();
            }
            displaced == [0; 2]
        });
        1 + returns.count()
    }

    #[inline]
    fn ending_by_rule(&self) -> Option<Ending> {
        let position = self.position();
        if position.own == 0 {
            Some(Ending::Eliminated(position.mover))
        } else if position.rival == 0 {
            Some(Ending::Eliminated(position.mover.rival()))
        } else if !position.can_move() {
            Some(Ending::Blocked(position.mover))
        } else if self.draw_count() >= self.rules.draw_at() {
            Some(if self.rules == Rules::Standard { Ending::NoProgress } else { Ending::TurnLimit })
        } else {
            (self.state.quiet.len() >= 8 && self.occurrences() >= 3).then_some(Ending::Repetition)
        }
    }

    #[inline]
    fn settle(&mut self) {
        self.ending = match self.record {
            None => self.ending_by_rule(),
            Some(record) if self.state.tally.turns < record.plies && self.position().can_move() => None,
            Some(Record { result, .. }) => {
                let agrees = |ending: &Ending| result.is_none() || result == ending.verdict();
                self.ending_by_rule().filter(agrees).or(Some(Ending::Recorded(result)))
            }
        };
    }
}

impl Game for Checkers {
    type Options = Options;
    type Setup = Setup;
    type View = View;
    type Action = Route;
    type Frame = Frame;
    type Snapshot = Snapshot;

    const INFO: Info = Info {
        name: "checkers",
        about: "English checkers (American draughts), under standard or ECE141 rules",
        rules_version: 1,
        seating: Seating::Sides(Color::NAMES),
        ranked_by_score: false,
        options: SETTINGS,
        clock: Clock { turn_ms: 100, bank_ms: 2000 },
        debt_ms: 0,
        illegal: Penalty::Forfeit,
        exception: Penalty::Forfeit,
        length: Length {
            usual: 50,
            most: (MOST_PROGRESS + 1) * Rules::Standard.draw_at() / 2,
            action_bytes: 8,
        },
    };
    const ENCODING: Option<Encoding<Self>> = Some(crate::encoding::ENCODING);
    const STOCK: &'static [Stock<Self>] = stock::STOCK;
    const SHOW: Option<Show<Self>> = Some(crate::view::show::SHOW);
    const COACH: Option<Coach<Self>> = Some(crate::coach::coach);
    const HOOKS: Hooks = Hooks {
        notation: Some(Notation { extension: "pdn", write: pdn::write, read: pdn::read }),
        perft: Some(perft::perft),
        course: crate::course::COURSE,
        starters: tiltyard_core::starters!("cpp": "MyPlayer.cpp", "MyPlayer.hpp"),
        ..Hooks::NONE
    };

    fn options(settings: &Settings, occasion: Occasion) -> Result<Options, BadInput> {
        Options::from_settings(settings, occasion)
    }

    fn new(options: &Options, _names: &[&str], seed: Seed) -> Result<Self, BadInput> {
        options.check()?;
        let opening = (options.opening == Opening::Ballot).then(|| ballot::draw(seed));
        let start = options.fen.unwrap_or(Position::START);
        let state = Snapshot {
            position: opening.iter().flatten().fold(start, |position, &route| position.after(route)),
            last: opening.map(|[.., last]| last),
            quiet: Vec::with_capacity(Rules::Standard.draw_at() as usize),
            tally: Tally::default(),
        };
        let mut game = Self { rules: options.rules, opening, record: options.record, state, ending: None };
        game.settle();
        Ok(game)
    }

    #[inline]
    fn next(&self) -> Next {
        match self.ending {
            None => Next::Ask(Seats::one(self.position().mover.seat())),
            Some(_) => Next::Over,
        }
    }

    fn outcome(&self) -> Outcome {
        self.ending.map_or_else(|| Outcome::draw("the game is unfinished"), Ending::outcome)
    }

    fn setup(&self, seat: Seat) -> Setup {
        Setup::new(self.rules, Color::of(seat), self.opening())
    }

    #[inline]
    fn view(&self, seat: Seat) -> View {
        View::new(*self.position(), Color::of(seat), self.state.last, self.draw_count())
    }

    #[inline]
    fn legal(&self, _seat: Seat, out: &mut Vec<Route>) {
        self.position().moves(self.rules, out);
    }

    #[inline]
    fn apply(&mut self, actions: &[Option<Route>]) {
        if let [Some(route)] = *actions {
            self.play(route);
            self.settle();
        } else {
            self.ending = Some(Ending::Passed(self.position().mover));
        }
    }

    fn frame(&self) -> Option<Frame> {
        Some(Frame::new(*self.position(), self.state.last))
    }

    fn picture(&self) -> String {
        printout::board(self.position(), &self.state.tally)
    }

    fn epilogue(&self, outcome: &Outcome) -> String {
        printout::epilogue(outcome, &self.state.tally)
    }

    fn snapshot(&self, _seat: Seat) -> Option<Snapshot> {
        Some(self.state.clone())
    }

    fn restore(setup: &Setup, snapshot: &Snapshot, _seed: Seed) -> Result<Self, BadInput> {
        let opening = setup.opening.as_slice().try_into().ok();
        let mut game =
            Self { rules: setup.rules, opening, record: None, state: snapshot.clone(), ending: None };
        game.settle();
        Ok(game)
    }
}
