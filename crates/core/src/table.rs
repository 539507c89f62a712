//! One match in progress: the game, its stock bots, and the actions so far.

use serde_json::value::RawValue;

use crate::judge::{judge, to_json, write_json};
use crate::{
    AnyTable, BadInput, Bot, Choice, Game, Illegal, Next, Outcome, Replay, Rng, Scene, Seat, SeatRecord,
    Seats, Seed, StockBot, Turn,
};

/// A match of `G`. Referee, replays and tests all move a game on through this.
pub struct Table<G: Game> {
    game: G,
    start: G,
    seed: Seed,
    chairs: Vec<Chair<G>>,
    /// The seats whose forfeit ended the match.
    forfeited: Seats,
    /// The legal actions of `listed_for`, kept between showing them and checking the answer.
    legal: Vec<G::Action>,
    listed_for: Option<Seat>,
    /// The answers of the step being applied; a field only to reuse its allocation.
    step: Vec<Option<G::Action>>,
}

struct Chair<G: Game> {
    stock: Option<(Box<dyn Bot<G>>, Rng)>,
    answer: Option<G::Action>,
    actions: Vec<Option<G::Action>>,
}

impl<G: Game> Table<G> {
    /// Starts a match between bots with these names.
    pub fn new(options: &G::Options, names: &[&str], seed: Seed) -> Result<Self, BadInput> {
        G::INFO.check_seats(names.len())?;
        let game = G::new(options, names, seed.derive(&[b"game"]))?;
        Ok(Self {
            start: game.clone(),
            game,
            seed,
            chairs: names.iter().map(|_| Chair { stock: None, answer: None, actions: Vec::new() }).collect(),
            forfeited: Seats::default(),
            legal: Vec::new(),
            listed_for: None,
            step: Vec::new(),
        })
    }

    /// Starts a match between stock bots, each written `NAME` or `NAME,key=value`.
    pub fn of_stock(options: &G::Options, bots: &[&str], seed: Seed) -> Result<Self, BadInput> {
        let list: Vec<_> = G::STOCK.iter().map(|stock| stock.info).collect();
        let words: Vec<Vec<&str>> = bots.iter().map(|bot| bot.split(',').collect()).collect();
        let names: Vec<&str> = words.iter().map(|words| words[0]).collect();
        let mut table = Self::new(options, &names, seed)?;
        for (seat, words) in words.iter().enumerate() {
            table.seat_stock(seat, &StockBot::choose(&G::INFO, &list, words[0], &words[1..])?)?;
        }
        Ok(table)
    }

    /// The present state.
    pub fn game(&self) -> &G {
        &self.game
    }

    /// Plays one step with the stock bots. False once the match is over.
    #[inline]
    pub fn play_step(&mut self) -> bool {
        match self.next() {
            Next::Ask(seats) => match seats.only() {
                Some(seat) => self.consult_stock(seat),
                None => seats.iter().for_each(|seat| self.consult_stock(seat)),
            },
            Next::Tell(seat) => self.consult_stock(seat),
            Next::Over => return false,
        }
        self.advance();
        true
    }

    /// Plays to the end with the stock bots.
    pub fn play_out(&mut self) -> Outcome {
        while self.play_step() {}
        self.outcome()
    }

    /// The match so far, without what a referee would add, given the options and names that it began with.
    pub fn replay(&self, options: &G::Options, names: &[&str]) -> Replay {
        let record = |(seat, (name, result)): (Seat, (&&str, _))| SeatRecord {
            actions: self.actions(seat),
            result,
            ..SeatRecord::new(name)
        };
        let seats = names.iter().zip(self.outcome().scores).enumerate().map(record).collect();
        Replay::new(&G::INFO, serde_json::json!(options), self.seed, seats)
    }

    /// Takes an action that is known to be legal, from a seat that is being asked.
    pub(crate) fn take_answer(&mut self, seat: Seat, action: G::Action) {
        self.chairs[seat].answer = Some(action);
    }

    /// The answer that a seat has given to the ask at hand.
    pub(crate) fn pending(&self, seat: Seat) -> Option<&G::Action> {
        self.chairs[seat].answer.as_ref()
    }

    fn list(&mut self, seat: Seat) {
        if self.listed_for.replace(seat) != Some(seat) {
            self.legal.clear();
            self.game.legal(seat, &mut self.legal);
        }
    }
}

impl<G: Game> AnyTable for Table<G> {
    #[inline]
    fn next(&self) -> Next {
        if self.forfeited.is_empty() { self.game.next() } else { Next::Over }
    }

    fn outcome(&self) -> Outcome {
        let mut out = self.forfeited.iter();
        let reason = match (out.next(), out.next()) {
            (None, _) => return self.game.outcome(),
            (Some(seat), None) => format!("{} forfeited", G::INFO.seat_name(seat).unwrap_or("a seat")),
            _ => "both forfeited".to_owned(),
        };
        Outcome::new((0..self.chairs.len()).map(|seat| f64::from(!self.forfeited.contains(seat))), reason)
    }

    fn write_setup(&self, seat: Seat, out: &mut Vec<u8>) {
        write_json(&self.game.setup(seat), out);
    }

    fn write_view(&self, seat: Seat, out: &mut Vec<u8>) {
        write_json(&self.game.view(seat), out);
    }

    fn write_legal(&mut self, seat: Seat, out: &mut Vec<u8>) -> bool {
        self.list(seat);
        if !self.legal.is_empty() {
            write_json(&self.legal, out);
        }
        !self.legal.is_empty()
    }

    fn write_snapshot(&self, seat: Seat, out: &mut Vec<u8>) -> bool {
        self.game.snapshot(seat).map(|snapshot| write_json(&snapshot, out)).is_some()
    }

    fn answer(&mut self, seat: Seat, action: &str) -> Result<(), String> {
        self.list(seat);
        let (answer, verdict) = match judge(&self.game, seat, &self.legal, action) {
            Ok(action) => (Some(action), Ok(())),
            Err(Illegal { why, salvaged }) => (salvaged, Err(why)),
        };
        self.chairs[seat].answer = answer;
        verdict
    }

    fn as_stored(&mut self, seat: Seat, action: &str) -> Result<String, Illegal<String>> {
        self.list(seat);
        match judge(&self.game, seat, &self.legal, action) {
            Ok(action) => Ok(to_json(&action)),
            Err(Illegal { why, salvaged }) => Err(Illegal { why, salvaged: salvaged.as_ref().map(to_json) }),
        }
    }

    fn seat_stock(&mut self, seat: Seat, bot: &StockBot) -> Result<(), BadInput> {
        let (index, params) = bot.part(&G::INFO, seat)?;
        let bot = (G::STOCK[index].build)(params, &self.game.setup(seat));
        self.chairs[seat].stock = Some((bot, Rng::new(self.seed.for_bot(seat).into())));
        Ok(())
    }

    #[inline]
    fn consult_stock(&mut self, seat: Seat) {
        let asked = matches!(self.game.next(), Next::Ask(_));
        if asked {
            self.list(seat);
        }
        let chair = &mut self.chairs[seat];
        let Some((bot, rng)) = &mut chair.stock else { return };
        let view = &self.game.view(seat);
        if asked {
            let number = chair.actions.len() as u32;
            chair.answer =
                Some(bot.act(Turn { seat, number, view, legal: &self.legal, rng, game: &self.game }));
        } else {
            bot.hear(view);
        }
    }

    #[inline]
    fn advance(&mut self) {
        self.listed_for = None;
        match self.next() {
            Next::Ask(seats) => match seats.only() {
                Some(seat) => {
                    let chair = &mut self.chairs[seat];
                    self.game.apply(std::slice::from_ref(&chair.answer));
                    chair.actions.push(chair.answer.take());
                }
                None => {
                    self.step.extend(seats.iter().map(|seat| self.chairs[seat].answer.take()));
                    self.game.apply(&self.step);
                    for (seat, action) in seats.iter().zip(self.step.drain(..)) {
                        self.chairs[seat].actions.push(action);
                    }
                }
            },
            Next::Tell(_) => self.game.apply(&[]),
            Next::Over => {}
        }
    }

    fn forfeit(&mut self, seats: Seats) {
        self.listed_for = None;
        for seat in seats.iter() {
            if !self.game.withdraw(seat) {
                self.forfeited = self.forfeited.with(seat);
            }
        }
    }

    fn actions(&self, seat: Seat) -> Box<RawValue> {
        serde_json::value::to_raw_value(&self.chairs[seat].actions).expect("actions are plain data")
    }

    fn turns(&self, seat: Seat) -> u32 {
        self.chairs[seat].actions.len() as u32
    }

    fn fingerprint(&self) -> u64 {
        let actions: Vec<_> = self.chairs.iter().map(|chair| &chair.actions).collect();
        let course =
            (self.start.setup(0), self.start.frame(), actions, self.game.frame(), self.outcome().scores);
        let hash = blake3::hash(to_json(&course).as_bytes());
        u64::from_le_bytes(*hash.as_bytes().first_chunk().expect("a hash has 32 bytes"))
    }

    fn frame(&self) -> Option<String> {
        self.game.frame().as_ref().map(to_json)
    }

    fn picture(&self) -> Option<String> {
        self.game.frame().map(|_| self.game.picture())
    }

    fn scene(&self) -> Option<Scene> {
        let frame = self.game.frame()?;
        Some(G::SHOW.map_or_else(|| Scene::new(&self.game.picture(), ""), |show| (show.scene)(&frame)))
    }

    fn standings(&self) -> Option<Vec<f64>> {
        self.game.frame()?;
        Some(G::SHOW.map_or_else(|| vec![0.0; self.chairs.len()], |show| (show.standings)(&self.game)))
    }

    fn menu(&mut self, seat: Seat) -> Vec<Choice> {
        self.list(seat);
        let Some(line) = G::SHOW.and_then(|show| show.menu) else { return Vec::new() };
        let choice = |action| Choice { action: to_json(action), label: line(&self.game, seat, action) };
        self.legal.iter().map(choice).collect()
    }

    fn epilogue(&self) -> String {
        self.game.epilogue(&self.outcome())
    }

    fn map(&self) -> Option<Vec<u8>> {
        self.game.map()
    }
}
