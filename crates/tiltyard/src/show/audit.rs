//! All that one student's mark rests on.

use std::fmt;

use serde::Serialize;
use tiltyard_core::text::count;
use tiltyard_core::{ForfeitKind, Replay};
use tiltyard_league::Absentee;
use tiltyard_lms::Receipt;

use super::entries::with_id;
use super::{Table, indent, summary, units};

#[derive(Serialize)]
pub struct Audit {
    pub name: String,
    pub section: Option<String>,
    #[serde(flatten)]
    pub receipt: Receipt,
    pub hash: Option<String>,
    pub used: Vec<Used>,
    pub excluded: Vec<Absentee>,
    pub matches: Vec<Counted>,
}

#[derive(Serialize)]
pub struct Used {
    pub path: String,
    pub bytes: usize,
}

#[derive(Serialize)]
pub struct Counted {
    number: usize,
    bot: String,
    seat: usize,
    rivals: Vec<String>,
    /// Among it and those rivals, from 1.
    place: usize,
    result: &'static str,
    score: f64,
    faults: u32,
    forfeit: Option<ForfeitKind>,
    reason: String,
}

impl Counted {
    pub fn new(number: usize, replay: &Replay, seat: usize) -> Self {
        let own = &replay.seats[seat];
        let rivals = || {
            replay
                .seats
                .iter()
                .enumerate()
                .filter(|(at, other)| *at != seat && !other.bystander)
                .map(|(_, other)| other)
        };
        let best = rivals().map(|rival| own.compare(rival)).min().map_or(1, |order| order as i8);
        Self {
            number,
            bot: own.name.clone(),
            seat,
            rivals: rivals().map(|rival| rival.name.clone()).collect(),
            place: 1 + rivals().filter(|rival| rival.compare(own).is_gt()).count(),
            result: if own.forfeit.is_some() { "lost" } else { ["lost", "drew", "won"][(best + 1) as usize] },
            score: own.result.score,
            faults: own.fault_count,
            forfeit: own.forfeit.as_ref().map(|lost| lost.kind),
            reason: replay.reason.clone(),
        }
    }
}

impl fmt::Display for Audit {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let Self { name, section, receipt, hash, used, excluded, matches } = self;
        let size = |Used { path, bytes }: &Used| format!("{path} ({})", count(*bytes, "byte", "bytes"));
        let facts: [(&str, Vec<String>); 7] = [
            ("By", receipt.students.iter().map(with_id).collect()),
            ("Section", Vec::from_iter(section.clone())),
            (
                "When",
                receipt.submitted.clone().into_iter().chain(receipt.late.then(|| "late".into())).collect(),
            ),
            ("Handed in", receipt.files.clone()),
            ("Notes", receipt.notes.clone()),
            ("Used", used.iter().map(size).collect()),
            ("Hash", Vec::from_iter(hash.clone())),
        ];
        let mut list = Table::without_heading("<<");
        for (what, lines) in facts {
            lines.iter().enumerate().for_each(|(at, line)| list.add([if at == 0 { what } else { "" }, line]));
        }
        writeln!(f, "{name}\n\n{list}")?;
        for bot in excluded {
            writeln!(f, "{} does not play\n{}\n", bot.name, indent(&bot.reason))?;
        }
        write!(f, "{} counted\n\n{}", count(matches.len(), "match", "matches"), table(matches, name))
    }
}

fn table(matches: &[Counted], name: &str) -> Table {
    let mut table = Table::new([
        ">Match", "<Bot", ">Seat", "<Against", "<Result", ">Score", ">Faults", "<Forfeit", "<Ending",
    ]);
    for game in matches {
        let (against, result) = match &game.rivals[..] {
            [rival] => (rival.clone(), game.result.to_owned()),
            rivals => (count(rivals.len(), "other", "others"), format!("place {}", game.place)),
        };
        table.add([
            game.number.to_string(),
            if game.bot == name { String::new() } else { game.bot.clone() },
            game.seat.to_string(),
            against,
            result,
            units::number(game.score),
            summary::unless_zero(game.faults as usize),
            game.forfeit.map_or("", ForfeitKind::name).to_owned(),
            game.reason.clone(),
        ]);
    }
    table
}
