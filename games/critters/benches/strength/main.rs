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

use crate::heads::{HEADS, Head};
use crate::learner::{Learner, Legs};

/// The champion and the learners were tuned on seeds below 1,000.
const SEEDS: Range<u64> = 1_000_000..1_000_200;
const FIVE: [&str; 5] = ["stone", "mouse", "tiger", "elephant", "chameleon"];
const PARTS: [&str; 3] = ["stock", "own", "borrowed"];
/// Standard errors either side of a 95% interval.
const Z: f64 = 1.96;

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
        let started = cpu_time();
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
            cpu: cpu_time() - started,
        }
    }
}

/// What the champion is held to.
#[derive(Clone, Copy)]
enum Target {
    Rout,
    First,
}

#[derive(Default)]
struct Report {
    misses: usize,
    slowest: Duration,
}

impl Report {
    fn row(&mut self, name: &str, field: &Field, target: Target) {
        let worlds: Vec<World> = SEEDS.map(|seed| field.play(seed.into())).collect();
        self.slowest = worlds.iter().map(|world| world.cpu).fold(self.slowest, Duration::max);
        let [first, low, high] = share(worlds.iter().filter(|world| world.is_first).count(), worlds.len());
        let [total, total_margin] = mean(worlds.iter().map(|world| world.total).collect());
        let [lead, lead_margin] = mean(worlds.iter().map(|world| world.lead).collect());
        print!("{name:<20} first {first:5.1}% ({low:.1} to {high:.1})  ");
        print!("total {total:5.1} ± {total_margin:.1}  lead {lead:+6.1} ± {lead_margin:.1}  ");
        let [won, lost] = [0, 1].map(|side| worlds.iter().map(|world| world.fights[side]).sum::<u32>());
        let [wins, wins_low, wins_high] = share(won as usize, (won + lost) as usize);
        if won + lost > 0 {
            print!("fights won {wins:.1}% ({wins_low:.1} to {wins_high:.1})  ");
        }
        self.judge(match target {
            Target::Rout => first >= 95.0 && total >= 105.0,
            Target::First => low > 50.0,
        });
    }

    fn judge(&mut self, is_met: bool) {
        println!("{}", if is_met { "ok" } else { "MISS" });
        self.misses += usize::from(!is_met);
    }
}

/// A percentage, and its Wilson interval.
fn share(hits: usize, trials: usize) -> [f64; 3] {
    let (hits, trials) = (hits as f64, trials as f64);
    let margin = Z * (hits * (trials - hits) / trials + Z * Z / 4.0).sqrt();
    let [low, high] = [-margin, margin].map(|margin| (hits + Z * Z / 2.0 + margin) / (trials + Z * Z));
    [hits / trials, low, high].map(|share| 100.0 * share)
}

/// A mean, and half the width of its interval.
fn mean(values: Vec<f64>) -> [f64; 2] {
    let count = values.len() as f64;
    let mean = values.iter().sum::<f64>() / count;
    let variance = values.iter().map(|value| (value - mean).powi(2)).sum::<f64>() / (count - 1.0);
    [mean, Z * (variance / count).sqrt()]
}

#[cfg(unix)]
fn cpu_time() -> Duration {
    let time = rustix::time::clock_gettime(rustix::time::ClockId::ThreadCPUTime);
    time.try_into().expect("CPU time is not negative")
}

/// Wall time, which is never less.
#[cfg(not(unix))]
fn cpu_time() -> Duration {
    std::time::UNIX_EPOCH.elapsed().unwrap_or_default()
}

fn main() -> ExitCode {
    let chosen: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
    if let Some(word) = chosen.iter().find(|word| !PARTS.contains(&word.as_str())) {
        eprintln!("there is no part {word:?}: choose from {}", PARTS.join(", "));
        return ExitCode::from(2);
    }
    let runs = |part: &str| chosen.is_empty() || chosen.iter().any(|word| word == part);
    let field = |learners, legs| Field { learners, legs, named: true };
    let mut report = Report::default();
    println!("{} worlds a row, with 95% intervals.", SEEDS.count());
    if runs("stock") {
        println!("\nWith the five stock species. Targets: first in 95%, and a total of 105.");
        report.row("named", &field(&[], Legs::Own), Target::Rout);
        report.row("names hidden", &Field { named: false, ..field(&[], Legs::Own) }, Target::Rout);
    }
    if runs("own") {
        println!("\nWith them and learners on their own legs. Target: first in over half, beyond doubt.");
        HEADS.chunks(1).for_each(|one| report.row(one[0].0, &field(one, Legs::Own), Target::First));
        report.row("all at once", &field(&HEADS, Legs::Own), Target::First);
    }
    if runs("borrowed") {
        println!("\nWith them and a learner on the champion's legs. Target: the same.");
        HEADS.chunks(1).for_each(|one| report.row(one[0].0, &field(one, Legs::Borrowed), Target::First));
    }
    // A bot that spends less than its bank in a whole match cannot run out, however its time is spread.
    let (used, bank) = (report.slowest.as_millis(), Critters::INFO.clock.bank_ms);
    print!("\nThe slowest match took {used} ms of CPU time in all, against one bot's bank of {bank} ms.  ");
    report.judge(used < bank.into());
    ExitCode::from(u8::from(report.misses > 0))
}
