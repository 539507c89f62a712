//! The conformance suite, for a game that is written in Python.
//!
//! Stock bots play in a strict process, which tries more at each step than a match would. A second,
//! ordinary process is given the same actions, and must show the same.

use serde_json::{Map, Value};
use tiltyard_core::text::shorten;
use tiltyard_core::{AnyGame, AnyTable, BadInput, Next, Seat, Seating, Seed, StockBot};

use crate::description::RANDOM;
use crate::table::Table;
use crate::{Failure, Guest, Rule, Runner};

/// What some matches showed of a game.
#[derive(Debug, Default)]
pub struct Checkup {
    /// The matches that were played.
    pub matches: u32,
    /// The actions in them.
    pub turns: u64,
    /// The first failure of each rule, with the seed of its match.
    pub failures: Vec<(Seed, Failure)>,
}

/// How the seats of a match choose.
#[derive(Clone, Copy)]
enum Habit {
    Stock,
    First,
    Last,
}

impl Guest {
    /// Enough matches for every number of seats, and for each stock bot in two seats.
    pub fn matches_to_check(&self) -> u32 {
        let counts =
            if let Seating::Crowd { least, most, .. } = self.0.info.seating { most - least + 1 } else { 1 };
        2 * counts.max(self.0.stock.len()).max(10) as u32
    }

    /// Plays so many matches, on successive seeds, with each number of seats and each stock bot in turn.
    /// In two more, all seats keep to the first action that is listed, or to the last, as careless bots do.
    pub fn check(
        &self,
        options: &Value,
        first_seed: Seed,
        matches: u32,
        progress: impl Fn(),
    ) -> Result<Checkup, BadInput> {
        let (values, mut checkup) = (self.values(options)?, Checkup::default());
        let habits = (0..matches).map(|_| Habit::Stock).chain([Habit::First, Habit::Last]);
        for (number, habit) in habits.enumerate() {
            let seed = first_seed.plus(number as u64);
            checkup.matches += 1;
            progress();
            let Err(mut failure) =
                self.play_twice(values, &self.lineup(number)?, habit, seed, &mut checkup.turns)
            else {
                continue;
            };
            failure.text += match habit {
                Habit::Stock => "",
                Habit::First => "\nEvery seat always took the first of its actions.",
                Habit::Last => "\nEvery seat always took the last of its actions.",
            };
            // Each further match could take as long.
            let is_last = [Rule::Ends, Rule::Host].contains(&failure.rule);
            if checkup.failures.iter().all(|(_, earlier)| earlier.rule != failure.rule) {
                checkup.failures.push((seed, failure));
            }
            if is_last {
                break;
            }
        }
        Ok(checkup)
    }

    /// One stock bot among random ones. Each has every seat before the next has any.
    fn lineup(&self, number: usize) -> Result<Vec<StockBot>, BadInput> {
        let seats = match self.0.info.seating {
            Seating::Crowd { least, most, .. } if number.is_multiple_of(2) => {
                least + number / 2 % (most - least + 1)
            }
            Seating::Crowd { most, .. } => most,
            _ => 2,
        };
        let bot = self.0.stock[number / 2 % self.0.stock.len()].name;
        (0..seats)
            .map(|seat| self.choose_stock(if seat == number % seats { bot } else { RANDOM }, &[]))
            .collect()
    }

    fn play_twice(
        &self,
        values: &Map<String, Value>,
        bots: &[StockBot],
        habit: Habit,
        seed: Seed,
        turns: &mut u64,
    ) -> Result<(), Failure> {
        let mut tables = [(&self.0.runner, true), (&elsewhere(&self.0.runner), false)]
            .map(|(runner, is_strict)| Table::new(self.0, runner, values, bots.len(), seed, is_strict));
        for (seat, bot) in bots.iter().enumerate() {
            tables[0].seat_stock(seat, bot).map_err(|why| Rule::Stock.broken(why))?;
        }
        for step in 0.. {
            let sights = tables.each_mut().map(sight);
            let [first, second] = &mut tables;
            first.broken_rule().or(second.broken_rule()).cloned().map_or(Ok(()), Err)?;
            compare(step, &sights)?;
            let Next::Ask(seats) = first.next() else { break };
            for seat in seats.iter() {
                let menu = first.menu(seat);
                match (habit, &menu[..]) {
                    (Habit::First, [choice, ..]) | (Habit::Last, [.., choice]) => {
                        _ = first.answer(seat, &choice.action)
                    }
                    _ => first.consult_stock(seat),
                }
            }
            first.advance();
            follow(first, second)?;
            *turns += seats.iter().count() as u64;
        }
        Ok(())
    }
}

/// As on another machine, whose Python may put a set of strings in another order.
fn elsewhere(runner: &Runner) -> Runner {
    let mut runner = Runner { print: |_| {}, ..runner.clone() };
    runner.launch.env.retain(|(key, _)| *key != "PYTHONHASHSEED");
    runner.launch.env.push(("PYTHONHASHSEED", "1".into()));
    runner
}

/// Gives the second table the step that the first has just taken.
fn follow(first: &Table, second: &mut Table) -> Result<(), Failure> {
    first.broken_rule().cloned().map_or(Ok(()), Err)?;
    for (seat, action) in first.last_actions() {
        second.answer(seat, action).map_err(|why| differs(&format!("the second time, {why}")))?;
    }
    second.advance();
    Ok(())
}

/// All that the game shows in its present state, each part under the name of its method.
fn sight(table: &mut Table) -> Vec<(String, String)> {
    let seats: Vec<Seat> =
        if let Next::Ask(seats) = table.next() { seats.iter().collect() } else { Vec::new() };
    let mut parts = vec![("asked()".to_owned(), format!("{seats:?}"))];
    for seat in seats {
        let (mut view, mut legal) = (Vec::new(), Vec::new());
        table.write_view(seat, &mut view);
        table.write_legal(seat, &mut legal);
        for (method, json) in [("view", view), ("legal", legal)] {
            parts.push((format!("{method}({seat})"), String::from_utf8_lossy(&json).into_owned()));
        }
    }
    parts.push(("scores()".to_owned(), format!("{:?}", table.standings().unwrap_or_default())));
    parts.push(("picture()".to_owned(), format!("{:?}", table.picture().unwrap_or_default())));
    parts
}

fn compare(step: u64, [first, second]: &[Vec<(String, String)>; 2]) -> Result<(), Failure> {
    let Some(((method, one), (_, other))) = first.iter().zip(second).find(|(one, other)| one != other) else {
        return Ok(());
    };
    let alike = one.chars().zip(other.chars()).take_while(|(one, other)| one == other).count();
    let [one, other] = [one, other].map(|text| {
        let from = alike.saturating_sub(40);
        let rest: String = text.chars().skip(from).collect();
        format!("{}{}", if from > 0 { "..." } else { "" }, shorten(&rest, 100))
    });
    Err(differs(&format!("after {step} steps, `{method}` gave\n    {one}\nand then\n    {other}")))
}

fn differs(how: &str) -> Failure {
    Rule::Chance.broken(format_args!(
        "a match was played twice, and {how}\nDraw all chance from `self.rng`, read no clock, and sort a set \
         before you go through it"
    ))
}
