//! How strong `stock:champion` is. The game's README gives the method.
//!
//! `cargo bench -p tiltyard-critters --bench strength [-- PART...]`, where a part is `stock`, `own` or `borrowed`.

mod heads;
mod learner;

use std::ops::Range;
use std::process::ExitCode;
use std::time::Duration;

use tiltyard_core::{AnyTable, Game, Next, Occasion, Rng, Seed, Settings, StockBot, Table};
use tiltyard_critters::Critters;
use tiltyard_gauge::{Mean, Report, Share, thread_cpu};

use crate::heads::{HEADS, Head};
use crate::learner::{Learner, Legs};

/// The champion and the learners were tuned on seeds below 1,000.
const SEEDS: Range<u64> = 1_000_000..1_000_200;
const FIVE: [&str; 5] = ["stone", "mouse", "tiger", "elephant", "chameleon"];

/// The champion, some learners and the five stock species, seated in that order.
struct Field<'a> {
    learners: &'a [(&'a str, Head)],
    legs: Legs,
    /// Whether the stock species go by their names.
    named: bool,
}

/// How the champion did in one world.
struct World {
    total: f64,
    /// Its total less the best of the others'.
    lead: f64,
    is_first: bool,
    /// Its fights with learners that it won, and lost.
    fights: [u32; 2],
    /// Of the whole match, and so more than the champion's own.
    cpu: Duration,
}

impl Field<'_> {
    fn play(&self, seed: Seed) -> World {
        let started = thread_cpu();
        let occasion = if self.learners.len() == 1 { Occasion::Tournament } else { Occasion::Match };
        let options = Critters::options(&Settings::default(), occasion).expect("the defaults are valid");
        let mut names = vec!["champion"];
        names.extend(self.learners.iter().map(|learner| learner.0));
        names.extend(if self.named { FIVE } else { ["a", "b", "c", "d", "e"] });
        let mut table = Table::<Critters>::new(&options, &names, seed).expect("the field fits the world");

        let list: Vec<_> = Critters::STOCK.iter().map(|stock| stock.info).collect();
        let borrowed = self.learners.iter().map(|_| (self.legs == Legs::Borrowed).then_some("champion"));
        for (seat, name) in [Some("champion")].into_iter().chain(borrowed).chain(FIVE.map(Some)).enumerate() {
            let Some(name) = name else { continue };
            let bot = StockBot::choose(&Critters::INFO, &list, name, &[]).expect("it is a stock bot");
            table.seat_stock(seat, &bot).expect("critters has no roles");
        }
        let learner = |(&(_, head), seat)| {
            Learner::new(&table, seat, head, self.legs, Rng::new(seed.derive(&[b"learner", &[seat as u8]])))
        };
        let mut learners: Vec<Learner> = self.learners.iter().zip(1..).map(learner).collect();
        loop {
            let seat = match table.next() {
                Next::Ask(seats) => seats.only().expect("one critter is asked at a time"),
                Next::Tell(seat) => seat,
                Next::Over => break,
            };
            match seat.checked_sub(1).and_then(|index| learners.get_mut(index)) {
                Some(learner) => learner.play(&mut table),
                None => drop(table.play_step()),
            }
        }

        let scores = table.outcome().scores;
        let (ours, others) = (&scores[0], &scores[1..]);
        World {
            total: ours.score,
            lead: ours.score - others.iter().map(|other| other.score).fold(0.0, f64::max),
            is_first: others
                .iter()
                .all(|other| (ours.score, &ours.tiebreaks) > (other.score, &other.tiebreaks)),
            fights: [0, 1].map(|side| learners.iter().map(|learner| learner.record[side]).sum()),
            cpu: thread_cpu() - started,
        }
    }
}

/// What the champion is held to.
#[derive(Clone, Copy)]
enum Target {
    Rout,
    First,
}

fn main() -> ExitCode {
    Report::run(&[("stock", stock), ("own", own), ("borrowed", borrowed)])
}

fn stock(report: &mut Report) {
    let fields = [("The five stock species", true), ("The same, with their names hidden", false)];
    let fields =
        fields.map(|(what, named)| (what.to_owned(), Field { learners: &[], legs: Legs::Own, named }));
    measure(report, fields, Target::Rout);
}

fn own(report: &mut Report) {
    let all =
        ("All the learners at once".to_owned(), Field { learners: &HEADS, legs: Legs::Own, named: true });
    measure(report, each_learner(Legs::Own, "").chain([all]), Target::First);
}

fn borrowed(report: &mut Report) {
    measure(report, each_learner(Legs::Borrowed, ", moving as the champion does"), Target::First);
}

fn each_learner(legs: Legs, how: &str) -> impl Iterator<Item = (String, Field<'static>)> {
    HEADS
        .chunks(1)
        .map(move |one| (format!("`{}`{how}", one[0].0), Field { learners: one, legs, named: true }))
}

fn measure<'a>(report: &mut Report, fields: impl IntoIterator<Item = (String, Field<'a>)>, target: Target) {
    let mut slowest = Duration::ZERO;
    for (what, field) in fields {
        let worlds: Vec<World> = SEEDS.map(|seed| field.play(seed.into())).collect();
        slowest = worlds.iter().map(|world| world.cpu).fold(slowest, Duration::max);
        let first = Share::of(worlds.iter().map(|world| world.is_first));
        let total = Mean::of(worlds.iter().map(|world| world.total));
        let lead = Mean::of(worlds.iter().map(|world| world.lead));
        let mut result = format!("first in {first}; total {total:.1}; lead {lead:.1}");
        let [won, lost] =
            [0, 1].map(|side| worlds.iter().map(|world| f64::from(world.fights[side])).sum::<f64>());
        if won + lost > 0.0 {
            result += &format!("; fights won {}", Share::new(won / (won + lost), won + lost));
        }
        match target {
            Target::Rout => {
                report.row(what, result, "95%, and 105", first.value >= 0.95 && total.value >= 105.0)
            }
            Target::First => report.row(what, result, "over half, beyond doubt", first.low > 0.5),
        }
    }
    // A bot that spends less than its bank in a whole match cannot run out, however its time is spread.
    let (used, bank) = (slowest.as_millis(), Critters::INFO.clock.bank_ms);
    let target = format!("one bot's bank of {bank} ms");
    report.row("The slowest of those matches, in all", format!("{used} ms"), target, used < bank.into());
}
