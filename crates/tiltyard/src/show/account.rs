//! A match turn by turn.

use std::collections::BTreeMap;

use anyhow::Result;
use tiltyard_core::{AnyGame, Next, Replay, SeatRecord, rerun};

use super::{indent, summary};
use crate::console::say;

/// Prints each position, and after it what the bots that were asked there had to say.
pub fn print_positions(game: &dyn AnyGame, replay: &Replay, with_logs: bool) -> Result<()> {
    let mut remarks: Vec<_> = replay.seats.iter().map(|seat| remarks(seat, with_logs)).collect();
    let mut turns = vec![0; replay.seats.len()];
    let mut pieces: Vec<String> = remarks.iter_mut().filter_map(|remarks| remarks.remove(&None)).collect();
    if replay.seats.iter().any(|seat| seat.alias.is_some()) {
        let labels: Vec<_> = (0..turns.len()).map(|seat| summary::label(game.info(), replay, seat)).collect();
        say(format_args!("{}\n", labels.join(" against ")))?;
    }
    let mut printed = Ok(());
    let table = rerun(game, replay, |table| {
        pieces.extend(table.picture());
        if let Next::Ask(seats) = table.next() {
            for seat in seats.iter() {
                pieces.extend(remarks[seat].remove(&Some(turns[seat])));
                turns[seat] += 1;
            }
        }
        if printed.is_ok() {
            printed = pieces.drain(..).try_for_each(say);
        }
    })?;
    printed?;
    let closing = remarks.into_iter().flat_map(BTreeMap::into_values).chain([table.epilogue()]);
    closing.filter(|text| !text.is_empty()).try_for_each(say)?;
    say("")
}

pub fn print_logs(replay: &Replay) -> Result<()> {
    replay.seats.iter().flat_map(|seat| remarks(seat, true).into_values()).try_for_each(say)?;
    say("")
}

/// A seat's log, notes and faults as text, by turn.
fn remarks(seat: &SeatRecord, with_log: bool) -> BTreeMap<Option<u32>, String> {
    let mut by_turn = BTreeMap::<_, String>::new();
    let log = if with_log { &seat.log[..] } else { &[] };
    for (what, remarks) in [("log", log), ("note", &seat.notes), ("fault", &seat.faults)] {
        for remark in remarks {
            let when = remark.turn.map_or("start-up".to_owned(), |turn| format!("turn {turn}"));
            let text = remark.text.trim_end();
            let text = if text.contains('\n') { format!("\n{}", indent(text)) } else { format!(" {text}") };
            *by_turn.entry(remark.turn).or_default() += &format!("[{}, {when}, {what}]{text}\n", seat.name);
        }
    }
    by_turn
}
