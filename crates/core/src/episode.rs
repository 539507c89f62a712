//! A match that is played by numbers: one episode of a learning environment.

use serde_json::Value;

use crate::{
    AnyTable, BadInput, Encoding, Forfeit, ForfeitKind, Game, Next, Outcome, Penalty, Remark, Replay, Seat,
    SeatRecord, Seats, Seed, Spaces, StockBot, Table, bad_input,
};

/// A match of a game with an [`Encoding`], in which every seat without a stock bot is a learner.
///
/// Learners that choose at once take turns here, in order of seats. Their choices stay out of every
/// observation, and take effect with the last of them.
pub trait AnyEpisode: Send {
    /// The sizes of a seat's arrays.
    fn spaces(&self, seat: Seat) -> Spaces;

    /// Whether the game now asks both seats at once.
    fn asks_both(&self) -> bool;

    /// The learner that chooses next, or `None` once the match is over.
    fn seat(&self) -> Option<Seat>;

    /// Fills arrays of the seat's [`Spaces`] with its observation and its mask.
    fn observe(&self, seat: Seat, numbers: &mut [f32], open: &mut [bool]);

    /// Takes the next learner's choice, and plays on to the next one's. An illegal choice costs what
    /// it would in a match.
    fn step(&mut self, choice: &[usize]) -> Step;

    /// The result, were the match to end now.
    fn outcome(&self) -> Outcome;

    /// The text picture. In the middle of a step, it is that of its end if nobody else acts.
    fn picture(&self) -> String;

    /// The match so far, which verifies once it is over. `options` are those that it began with.
    fn replay(&self, options: Value) -> Replay;
}

/// What came of a learner's choice.
#[derive(Clone, Copy, Debug, Default, PartialEq)]
pub struct Step {
    /// By how much each seat's lead grew: its score, less its rival's.
    pub rewards: [f64; 2],
    /// Whether the choice was illegal.
    pub illegal: bool,
    /// Whether it waits for another learner's before it takes effect.
    pub pending: bool,
}

pub(crate) struct Episode<G: Game> {
    encoding: Encoding<G>,
    table: Table<G>,
    seed: Seed,
    setups: [G::Setup; 2],
    records: [SeatRecord; 2],
    learners: Seats,
    /// The learners that have answered the ask at hand.
    answered: Seats,
    /// The asks and tells that the game has applied.
    steps: u64,
    /// As far as rewards have been given for them.
    leads: [f64; 2],
}

impl<G: Game> Episode<G> {
    pub fn new(options: &G::Options, stock: &[Option<StockBot>; 2], seed: Seed) -> Result<Self, BadInput> {
        let encoding = G::ENCODING.ok_or_else(|| bad_input!("{} has no environment", G::INFO.name))?;
        let names = stock.each_ref().map(|bot| bot.as_ref().map_or("learner", StockBot::name));
        let mut table = Table::<G>::new(options, &names, seed)?;
        let mut learners = Seats::default();
        for (seat, bot) in stock.iter().enumerate() {
            match bot {
                Some(bot) => table.seat_stock(seat, bot)?,
                None => learners = learners.with(seat),
            }
        }
        let mut episode = Self {
            encoding,
            setups: [0, 1].map(|seat| table.game().setup(seat)),
            table,
            seed,
            records: names.map(SeatRecord::new),
            learners,
            answered: Seats::default(),
            steps: 0,
            leads: [0.0; 2],
        };
        episode.leads = episode.leads_now();
        episode.play_on();
        Ok(episode)
    }

    /// Moves on until a learner has a choice to make.
    fn play_on(&mut self) {
        while self.seat().is_none() && self.table.play_step() {
            self.answered = Seats::default();
            self.steps += 1;
        }
    }

    fn leads_now(&self) -> [f64; 2] {
        if let Some(lead) = self.encoding.lead.filter(|_| self.table.next() != Next::Over) {
            return [0, 1].map(|seat| lead(&self.table.game().view(seat)));
        }
        let scores = self.table.outcome().scores;
        [0, 1].map(|seat| scores[seat].score - scores[1 - seat].score)
    }

    fn punish(&mut self, seat: Seat, choice: &[usize]) {
        let (record, message) = (&mut self.records[seat], format!("the choice {choice:?} is not legal here"));
        match G::INFO.illegal {
            Penalty::Forfeit => {
                record.forfeit = Some(Forfeit { kind: ForfeitKind::Illegal, message, step: self.steps });
                self.table.forfeit(Seats::one(seat));
            }
            Penalty::Fault => {
                record.fault_count += 1;
                if record.faults.is_empty() {
                    record.faults.push(Remark { turn: Some(self.table.turns(seat)), text: message });
                }
            }
        }
    }
}

impl<G: Game> AnyEpisode for Episode<G> {
    fn spaces(&self, seat: Seat) -> Spaces {
        (self.encoding.spaces)(seat, &self.setups[seat])
    }

    fn asks_both(&self) -> bool {
        self.table.next() == Next::Ask(Seats::all(2))
    }

    fn seat(&self) -> Option<Seat> {
        let Next::Ask(seats) = self.table.next() else { return None };
        seats.iter().find(|&seat| self.learners.contains(seat) && !self.answered.contains(seat))
    }

    fn observe(&self, seat: Seat, numbers: &mut [f32], open: &mut [bool]) {
        self.encoding.fill(self.table.game(), seat, &self.setups[seat], numbers, open);
        if self.table.next() == Next::Over {
            // The game does not know of a forfeit.
            open.fill(false);
        }
    }

    fn step(&mut self, choice: &[usize]) -> Step {
        let Some(seat) = self.seat() else { return Step::default() };
        let action = self.encoding.action(self.table.game(), seat, &self.setups[seat], choice);
        let illegal = action.is_none();
        match action {
            Some(action) => self.table.take_answer(seat, action),
            None => self.punish(seat, choice),
        }
        self.answered = self.answered.with(seat);
        let pending = self.seat().is_some();
        self.play_on();
        let leads = self.leads_now();
        let rewards = [0, 1].map(|seat| leads[seat] - self.leads[seat]);
        self.leads = leads;
        Step { rewards, illegal, pending }
    }

    fn outcome(&self) -> Outcome {
        self.table.outcome()
    }

    fn picture(&self) -> String {
        let mut game = self.table.game().clone();
        while game.frame().is_none() {
            let asked = if let Next::Ask(seats) = game.next() { seats.iter().count() } else { 0 };
            game.apply(&vec![None; asked]);
        }
        game.picture()
    }

    fn replay(&self, options: Value) -> Replay {
        let Outcome { scores, reason } = self.table.outcome();
        let seats = self.records.iter().zip(scores).enumerate().map(|(seat, (record, result))| SeatRecord {
            result,
            actions: self.table.actions(seat),
            turns: self.table.turns(seat) + u32::from(record.forfeit.is_some()),
            ..record.clone()
        });
        let mut replay = Replay::new(&G::INFO, options, self.seed, seats.collect());
        replay.reason = reason;
        replay
    }
}
