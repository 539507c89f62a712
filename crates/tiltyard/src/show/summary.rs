//! The result of a match, or of a series.

use std::collections::BTreeMap;

use serde_json::{Value, json};
use tiltyard_core::text::{count, quote};
use tiltyard_core::{ForfeitKind, Info, Replay, Seat, SeatRecord};

use super::{Table, indent, units};

/// The bot's name, with its seat's where that has one or is needed.
pub fn label(game: &Info, replay: &Replay, seat: Seat) -> String {
    let SeatRecord { name, alias, .. } = &replay.seats[seat];
    let name = &alias.as_ref().map_or(name.clone(), |alias| format!("{name} as {}", quote(alias)));
    match game.seat_name(seat) {
        Some(place) => format!("{name} ({place})"),
        None if replay.seats[seat].bystander => format!("{name} (bystander)"),
        None if replay.seats.iter().filter(|other| other.name == *name).count() > 1 => {
            format!("{name} (seat {seat})")
        }
        None => name.clone(),
    }
}

/// Who won and why, in one sentence.
pub fn headline(game: &Info, replay: &Replay) -> String {
    let label = |seat| label(game, replay, seat);
    let mut margin = String::new();
    let verdict = match (&replay.leaders()[..], &replay.contenders().collect::<Vec<_>>()[..]) {
        ([], _) => "Nobody wins".to_owned(),
        (_, &[only]) => format!("{} plays alone", label(only)),
        (&[winner], &[first, second]) => {
            let loser = first + second - winner;
            let [won, lost] = [winner, loser].map(|seat| units::number(replay.seats[seat].result.score));
            if (&*won, &*lost) != ("1", "0") {
                margin = format!(", {won} to {lost},");
            }
            format!("{} beats {}", label(winner), label(loser))
        }
        (&[winner], _) => format!("{} wins", label(winner)),
        (level, _) => {
            format!("{} draw", level.iter().map(|&seat| label(seat)).collect::<Vec<_>>().join(" and "))
        }
    };
    let kinds: Vec<&str> =
        replay.seats.iter().flat_map(|seat| &seat.forfeit).map(|lost| lost.kind.name()).collect();
    let kinds = if replay.seats.len() == 2 && !kinds.is_empty() {
        format!(" ({})", kinds.join(", "))
    } else {
        String::new()
    };
    format!(
        "{verdict}{margin} after {}: {}{kinds}.",
        count(replay.turns() as usize, "turn", "turns"),
        replay.reason
    )
}

/// The headline, each seat's figures, and all that went wrong.
pub fn in_full(game: &Info, replay: &Replay, mention_logs: bool) -> String {
    let stats: Vec<&String> =
        replay.seats.first().map_or(Vec::new(), |seat| seat.result.stats.keys().collect());
    let heading = |stat: &&String| {
        format!(
            ">{}",
            stat.chars().take(1).flat_map(char::to_uppercase).chain(stat.chars().skip(1)).collect::<String>()
        )
    };
    let headings = ["<Bot".to_owned(), ">Score".to_owned()].into_iter().chain(stats.iter().map(heading));
    let mut table = Table::new(headings.chain([">CPU ms", ">Faults", ">Skipped"].map(String::from)));
    let mut order: Vec<Seat> = (0..replay.seats.len()).collect();
    if order.len() > 2 {
        order.sort_by(|&a, &b| replay.seats[b].compare(&replay.seats[a]));
    }
    let mut troubles = String::new();
    for seat in order {
        let (record, label) = (&replay.seats[seat], label(game, replay, seat));
        troubles += &trouble(&label, record, mention_logs);
        let stats =
            stats.iter().map(|&stat| record.result.stats.get(stat).map(i64::to_string).unwrap_or_default());
        let counts = [
            format!("{:.1}", record.cpu_ms),
            unless_zero(record.fault_count as usize),
            unless_zero(record.skipped.len()),
        ];
        table.add([label, units::number(record.result.score)].into_iter().chain(stats).chain(counts));
    }
    format!("{}\n\n{table}{troubles}\nSeed {}", headline(game, replay), replay.seed)
}

pub fn to_json(replay: &Replay, with_logs: bool) -> Value {
    let seat = |record: &SeatRecord| {
        let mut seat = json!({
            "name": record.name,
            "score": record.result.score,
            "cpu_ms": record.cpu_ms,
            "faults": record.fault_count,
            "first_faults": record.faults,
            "skipped": record.skipped.len(),
            "forfeit": record.forfeit.as_ref().map(|lost| json!({"kind": lost.kind, "message": lost.message})),
        });
        for (name, &value) in &record.result.stats {
            seat.as_object_mut().map(|seat| seat.entry(name).or_insert(value.into()));
        }
        if let Some(alias) = &record.alias {
            seat["alias"] = json!(alias);
        }
        if with_logs {
            (seat["log"], seat["notes"]) = (json!(record.log), json!(record.notes));
            seat["drawings"] = json!(record.drawings);
        }
        seat
    };
    json!({
        "game": replay.game,
        "seed": replay.seed,
        "turns": replay.turns(),
        "reason": replay.reason,
        "protections": replay.protections,
        "seats": replay.seats.iter().map(seat).collect::<Value>(),
    })
}

/// "2 crash, 1 timeout".
pub fn forfeits(counts: &BTreeMap<ForfeitKind, u32>) -> String {
    counts.iter().map(|(kind, count)| format!("{count} {}", kind.name())).collect::<Vec<_>>().join(", ")
}

/// Totals over matches with the same seats.
#[derive(Default)]
pub struct Series(Vec<Totals>);

#[derive(Default)]
struct Totals {
    /// Wins, draws and losses.
    results: [usize; 3],
    score: f64,
    cpu_ms: f64,
    faults: usize,
    forfeits: BTreeMap<ForfeitKind, u32>,
    /// The first match in which it had any trouble, or else any match.
    example: Option<(bool, SeatRecord)>,
}

impl Series {
    pub fn add(&mut self, replay: &Replay) {
        self.0.resize_with(replay.seats.len(), Totals::default);
        let leaders = replay.leaders();
        for (seat, (totals, record)) in self.0.iter_mut().zip(&replay.seats).enumerate() {
            totals.results[if leaders.contains(&seat) { usize::from(leaders.len() > 1) } else { 2 }] += 1;
            totals.score += record.result.score;
            totals.cpu_ms += record.cpu_ms;
            totals.faults += record.fault_count as usize;
            record.forfeit.iter().for_each(|lost| *totals.forfeits.entry(lost.kind).or_default() += 1);
            let troubled = record.forfeit.is_some() || record.fault_count > 0;
            if totals.example.as_ref().is_none_or(|(was_troubled, _)| troubled && !was_troubled) {
                totals.example = Some((troubled, record.clone()));
            }
        }
    }

    pub fn table(&self, game: &Info) -> String {
        let mut table = Table::new([
            "<Bot",
            "<Seat",
            ">Wins",
            ">Draws",
            ">Losses",
            ">Mean score",
            ">Mean CPU ms",
            ">Faults",
            "<Forfeits",
        ]);
        let mut troubles = String::new();
        for (seat, totals) in self.0.iter().enumerate() {
            let Some((_, example)) = &totals.example else { continue };
            troubles += &trouble(&example.name, example, false);
            let matches = totals.results.iter().sum::<usize>() as f64;
            let who = [example.name.clone(), game.seat_name(seat).unwrap_or_default().to_owned()];
            let means = [format!("{:.3}", totals.score / matches), format!("{:.1}", totals.cpu_ms / matches)];
            let lapses = [unless_zero(totals.faults), forfeits(&totals.forfeits)];
            table.add(
                who.into_iter()
                    .chain(totals.results.map(|count| count.to_string()))
                    .chain(means)
                    .chain(lapses),
            );
        }
        format!("{table}{troubles}\n")
    }
}

pub fn trouble(who: &str, record: &SeatRecord, mention_logs: bool) -> String {
    let mut text = String::new();
    if let Some(lost) = &record.forfeit {
        let turn = (record.turns as usize + record.skipped.len()).checked_sub(1);
        let when = turn.map_or("at start-up".to_owned(), |turn| format!("at its turn {turn}"));
        text += &format!("\n{who} forfeited {when} ({}):\n{}\n", lost.kind.name(), indent(&lost.message));
    }
    if let Some(first) = record.faults.first() {
        let (faults, turn) = (count(record.fault_count as usize, "fault", "faults"), first.turn.unwrap_or(0));
        text += &format!("\n{who} made {faults}, the first at its turn {turn}:\n{}\n", indent(&first.text));
    }
    if let Some(first) = record.skipped.first() {
        let turns = count(record.skipped.len(), "turn", "turns");
        text += &format!(
            "\n{who} overspent its CPU time, and was skipped for {turns} to pay, from its turn {first}.\n"
        );
    }
    if mention_logs && text.is_empty() && !record.log.is_empty() {
        text += &format!("\n{who} printed something: --log shows it.\n");
    }
    text
}

pub fn unless_zero(count: usize) -> String {
    if count == 0 { String::new() } else { count.to_string() }
}
