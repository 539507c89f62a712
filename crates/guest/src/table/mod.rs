//! One match of a Python game. The process has the state, and this has the seats and their actions.

mod ask;
mod line;
mod show;

use std::cell::OnceCell;

use serde_json::value::{RawValue, to_raw_value};
use serde_json::{Map, Value, json};
use tiltyard_core::text::shorten;
use tiltyard_core::{
    AnyTable, BadInput, Choice, Illegal, Next, Outcome, Rng, Scene, Score, Seat, Seats, Seed, StockBot,
    refusal_words,
};

use self::ask::{Answer, Ask};
use self::line::{Line, Standing};
use crate::description::RANDOM;
use crate::game::{Loaded, open};
use crate::{Failure, Rule, Runner};

const LONGEST_ACTION: usize = 10_000;

pub struct Table {
    game: &'static Loaded,
    line: Line,
    setup: String,
    seed: Seed,
    /// In order of seats; none once the game's own rules have ended the match.
    asks: Vec<Ask>,
    chairs: Vec<Chair>,
    forfeited: Seats,
    /// The scores in the present state, once they have been wanted.
    standing: OnceCell<Option<Standing>>,
    /// The actions that led to the present state.
    last_step: Vec<(Seat, Box<RawValue>)>,
    watcher: Option<Seat>,
}

#[derive(Default)]
struct Chair {
    stock: Option<Player>,
    /// Plays where the seat gives no action, as after its forfeit. It plays again in a replay.
    stand_in: Option<Player>,
    actions: Vec<Option<Box<RawValue>>>,
    /// How often the game has asked the seat or its stand-in.
    asked: u32,
}

/// A stock bot in a seat.
struct Player {
    /// Its place among the game's own; a place past those is the free `random`.
    index: usize,
    seed: u64,
    rng: Rng,
}

impl Player {
    fn new(index: usize, seed: u64) -> Self {
        Self { index, seed, rng: Rng::new(seed.into()) }
    }
}

impl Table {
    /// Starts a match. If the game fails, now or later, the match is over and has a failure.
    pub fn new(
        game: &'static Loaded,
        runner: &Runner,
        values: &Map<String, Value>,
        seats: usize,
        seed: Seed,
        is_strict: bool,
    ) -> Self {
        let mut table = Self {
            game,
            line: Line::new(open(&game.source, runner, is_strict).map(|(process, _)| process)),
            setup: json!(values).to_string(),
            seed,
            asks: Vec::new(),
            chairs: (0..seats).map(|_| Chair::default()).collect(),
            forfeited: Seats::default(),
            standing: OnceCell::new(),
            last_step: Vec::new(),
            watcher: None,
        };
        table.step(json!(["start", seats, seed.derive(&[b"game"]), values]).to_string(), "");
        table
    }

    pub fn broken_rule(&self) -> Option<&Failure> {
        self.line.failure()
    }

    /// The JSON actions of the last step, by seat.
    pub fn last_actions(&self) -> impl Iterator<Item = (Seat, &str)> {
        self.last_step.iter().map(|(seat, action)| (*seat, action.get()))
    }

    /// Where rivals have scores to gather, one bot's forfeit must not cost them those.
    fn is_ended_by_forfeit(&self) -> bool {
        let plays_on = self.chairs.len() > 2 || self.game.info.ranked_by_score;
        !self.forfeited.is_empty() && (!plays_on || self.forfeited.iter().count() == self.chairs.len())
    }

    fn is_over(&self) -> bool {
        self.asks.is_empty() || self.line.failure().is_some() || self.is_ended_by_forfeit()
    }

    fn awaited(&self) -> Seats {
        self.asks.iter().map(|ask| ask.seat).filter(|&seat| !self.forfeited.contains(seat)).collect()
    }

    fn ask(&self, seat: Seat) -> Option<&Ask> {
        self.asks.iter().find(|ask| ask.seat == seat)
    }

    fn take(&mut self, seat: Seat, answer: Option<Answer>) {
        if let Some(ask) = self.asks.iter_mut().find(|ask| ask.seat == seat) {
            ask.answer = answer;
        }
    }

    fn standing(&self) -> Option<&Standing> {
        self.standing.get_or_init(|| self.line.standing(self.chairs.len())).as_ref()
    }

    fn judge(&self, seat: Seat, json: &str) -> Result<Answer, String> {
        let ask = self.ask(seat).ok_or("the seat is not asked")?;
        if let Some(legal) = &ask.legal {
            let listed = || legal.iter().map(|action| action.get().to_owned()).collect::<Vec<_>>();
            return ask.find(json).ok_or_else(|| refusal_words(json, "is not legal here", &listed()));
        }
        let refusal = |problem: &str| refusal_words(json, problem, &[]);
        if json.len() > LONGEST_ACTION {
            return Err(refusal(&format!("is too long: an action has at most {LONGEST_ACTION} bytes")));
        }
        let action = serde_json::from_str::<Value>(json).ok().filter(|action| !action.is_null());
        let action = action
            .and_then(|action| to_raw_value(&action).ok())
            .ok_or_else(|| refusal("is not an action"))?;
        match self.line.call::<Option<String>>(format!(r#"["vet",{seat},{action}]"#)).flatten() {
            Some(why) => Err(refusal(&format!("is not legal here: {}", shorten(&why, 600)))),
            None => Ok(Answer { action, index: None }),
        }
    }

    fn consult(&self, seat: Seat, player: &mut Player) -> Option<Answer> {
        let ask = self.ask(seat)?;
        let Some(bot) = self.game.description.stock.get(player.index) else {
            let count = ask.legal.as_ref().map_or(0, Vec::len);
            return self.line.insist(count > 0).then(|| ask.listed(player.rng.below(count)))?;
        };
        let (game, number) = (self.game.info.name, self.chairs[seat].asked);
        let head = json!({ "game": game, "seat": seat, "number": number, "seed": player.seed });
        let action: Box<RawValue> = self.line.call(json!(["consult", bot.name, head]).to_string())?;
        let refuse =
            |why| self.line.fail(Rule::Stock.broken(format_args!("{}: its action {why}", bot.place)));
        self.judge(seat, action.get()).map_err(refuse).ok()
    }

    fn stand_in(&mut self, seat: Seat) -> Option<Answer> {
        let mut player = self.chairs[seat].stand_in.take().or_else(|| {
            let index = self.game.stock.iter().position(|bot| bot.name == RANDOM)?;
            Some(Player::new(index, self.seed.derive(&[b"stand-in"]).for_bot(seat)))
        })?;
        let answer = self.consult(seat, &mut player);
        self.chairs[seat].stand_in = Some(player);
        answer
    }

    fn apply(&mut self) {
        let mut answers = Vec::new();
        self.last_step.clear();
        for at in 0..self.asks.len() {
            let (seat, given) = (self.asks[at].seat, self.asks[at].answer.take());
            let given = given.filter(|_| !self.forfeited.contains(seat));
            if !self.forfeited.contains(seat) {
                self.chairs[seat].actions.push(given.as_ref().map(|answer| answer.action.clone()));
            }
            let Some(Answer { action, index }) = given.or_else(|| self.stand_in(seat)) else { return };
            answers.push(index.map_or_else(|| action.to_string(), |index| index.to_string()));
            self.chairs[seat].asked += 1;
            self.last_step.push((seat, action));
        }
        let answers = answers.join(",");
        self.step(format!(r#"["apply",[{answers}]]"#), &answers);
    }

    fn step(&mut self, request: String, answers: &str) {
        let asks: Vec<Ask> = self.line.step(request, answers).unwrap_or_default();
        let is_sound = asks.is_sorted_by(|a, b| a.seat < b.seat)
            && asks.last().is_none_or(|ask| ask.seat < self.chairs.len());
        (self.asks, self.standing) =
            (if self.line.insist(is_sound) { asks } else { Vec::new() }, OnceCell::new());
        let most = self.game.info.length.most;
        if let Some(Ask { seat, .. }) = self.asks.iter().find(|ask| self.chairs[ask.seat].asked >= most) {
            self.line.fail(Rule::Ends.broken(format_args!(
                "{}: it still asks seat {seat} after {most} turns. Return [] in time whatever the bots do, or if a \
                 match can be so long, raise `most_turns`",
                self.game.description.place_of_asked
            )));
        } else if self.asks.is_empty() {
            // Whoever sees that the match is over must also see whether it has a result.
            self.standing();
        }
    }

    fn skip_the_forfeited(&mut self) {
        while !self.is_over() && self.awaited().is_empty() {
            self.apply();
        }
    }
}

impl AnyTable for Table {
    fn next(&self) -> Next {
        if self.is_over() { Next::Over } else { Next::Ask(self.awaited()) }
    }

    fn failure(&self) -> Option<String> {
        let text = self.line.failure()?.text.replace('\n', "\n    ");
        Some(format!("the game {} failed:\n    {text}", self.game.info.name))
    }

    fn outcome(&self) -> Outcome {
        let Some(Standing { scores, least, reason }) = self.standing() else {
            return Outcome::new(vec![0.0; self.chairs.len()], "the game failed");
        };
        // A forfeit comes last, and never pays.
        let (least, is_cut_short) =
            (scores.iter().copied().fold(*least, f64::min), self.is_ended_by_forfeit());
        let score = |(seat, &score): (Seat, &f64)| match self.forfeited.contains(seat) {
            true if is_cut_short => least.into(),
            true => Score { score: least, tiebreaks: vec![-1.0], ..Score::default() },
            false if is_cut_short => score.max(least + 1.0).into(),
            false => Score {
                score,
                tiebreaks: Vec::from_iter((!self.forfeited.is_empty()).then_some(0.0)),
                ..Score::default()
            },
        };
        let reason = match self.forfeited.only() {
            _ if !is_cut_short => shorten(reason, 200).replace('\n', " "),
            Some(seat) => format!("{} forfeited", self.game.info.seat_name(seat).unwrap_or("a seat")),
            None => "all forfeited".to_owned(),
        };
        Outcome::new(scores.iter().enumerate().map(score), reason)
    }

    fn write_setup(&self, _: Seat, out: &mut Vec<u8>) {
        out.extend_from_slice(self.setup.as_bytes());
    }

    fn write_view(&self, seat: Seat, out: &mut Vec<u8>) {
        out.extend_from_slice(self.ask(seat).map_or("null", |ask| ask.view.get()).as_bytes());
    }

    fn write_legal(&mut self, seat: Seat, out: &mut Vec<u8>) -> bool {
        let legal = self.ask(seat).and_then(|ask| ask.legal.as_ref());
        legal.is_some_and(|legal| serde_json::to_writer(out, legal).is_ok())
    }

    /// Its forks are made from views.
    fn write_snapshot(&self, _: Seat, _: &mut Vec<u8>) -> bool {
        false
    }

    fn answer(&mut self, seat: Seat, action: &str) -> Result<(), String> {
        self.take(seat, None);
        self.judge(seat, action).map(|answer| self.take(seat, Some(answer)))
    }

    fn as_stored(&mut self, seat: Seat, action: &str) -> Result<String, Illegal<String>> {
        self.judge(seat, action)
            .map(|answer| answer.action.to_string())
            .map_err(|why| Illegal { why, salvaged: None })
    }

    fn seat_stock(&mut self, seat: Seat, bot: &StockBot) -> Result<(), BadInput> {
        let (index, _) = bot.part(&self.game.info, seat)?;
        self.chairs[seat].stock = Some(Player::new(index, self.seed.for_bot(seat)));
        Ok(())
    }

    fn consult_stock(&mut self, seat: Seat) {
        let Some(mut player) = self.chairs[seat].stock.take() else { return };
        let answer = self.consult(seat, &mut player);
        self.chairs[seat].stock = Some(player);
        self.take(seat, answer);
    }

    fn advance(&mut self) {
        if !self.is_over() {
            self.apply();
            self.skip_the_forfeited();
        }
    }

    fn forfeit(&mut self, seats: Seats) {
        self.forfeited = seats.iter().fold(self.forfeited, Seats::with);
        self.skip_the_forfeited();
        if self.is_over() {
            self.standing();
        }
    }

    fn actions(&self, seat: Seat) -> Box<RawValue> {
        to_raw_value(&self.chairs[seat].actions).expect("actions are JSON")
    }

    fn turns(&self, seat: Seat) -> u32 {
        self.chairs[seat].actions.len() as u32
    }

    fn fingerprint(&self) -> u64 {
        let hash = self.line.course().update(json!(self.outcome().scores).to_string().as_bytes()).finalize();
        u64::from_le_bytes(*hash.as_bytes().first_chunk().expect("a hash has 32 bytes"))
    }

    fn show_to(&mut self, seat: Seat) {
        self.watcher = Some(seat);
    }

    fn frame(&self) -> Option<String> {
        self.public_frame()
    }

    fn picture(&self) -> Option<String> {
        Some(self.line.look(self.watcher)?.picture)
    }

    fn scene(&self) -> Option<Scene> {
        self.viewers_scene()
    }

    fn standings(&self) -> Option<Vec<f64>> {
        Some(self.standing()?.scores.clone())
    }

    fn menu(&mut self, seat: Seat) -> Vec<Choice> {
        let legal = self.ask(seat).into_iter().flat_map(|ask| ask.legal.iter().flatten());
        legal.map(|action| Choice { action: action.to_string(), label: show::label(action) }).collect()
    }

    fn epilogue(&self) -> String {
        String::new()
    }

    fn map(&self) -> Option<Vec<u8>> {
        None
    }
}
