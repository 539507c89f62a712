//! What a bot did between one frame and the next.

use std::borrow::Cow;

use serde::Serialize;
use tiltyard_core::text::printable;
use tiltyard_core::{AnyTable, Clock, Remark, Seat, SeatRecord, Shape};

/// A place on the time line where something went wrong.
#[derive(Serialize)]
pub struct Mark {
    pub frame: usize,
    seat: Seat,
    kind: &'static str,
}

/// One seat's turns on the way to a frame. In a crowd's round there are many.
#[derive(Default, PartialEq, Serialize)]
pub struct Turns<'a> {
    seat: Seat,
    #[serde(skip_serializing_if = "Option::is_none")]
    used_us: Option<u64>,
    #[serde(skip_serializing_if = "Option::is_none")]
    bank_us: Option<i64>,
    #[serde(skip_serializing_if = "std::ops::Not::not")]
    skipped: bool,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    notes: Vec<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    log: Vec<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    faults: Vec<Cow<'a, str>>,
    #[serde(skip_serializing_if = "Vec::is_empty")]
    draw: Vec<Shape>,
}

/// Goes through one seat's record, a frame at a time.
pub struct Reader {
    seat: Seat,
    clock: Option<Clock>,
    bank_us: i64,
    /// The first turn that has not been read. `None` is start-up.
    next: Option<u32>,
    was_skipped: bool,
}

impl Reader {
    pub fn new(seat: Seat, clock: Option<Clock>) -> Self {
        let bank_us = clock.map_or(0, |clock| i64::from(clock.bank_ms) * 1000);
        Self { seat, clock, bank_us, next: None, was_skipped: false }
    }

    /// The turns that the table has had since the last call, unless there is nothing to tell of them.
    pub fn read<'a>(
        &mut self,
        record: &'a SeatRecord,
        table: &dyn AnyTable,
        step: u64,
        frame: usize,
        marks: &mut Vec<Mark>,
    ) -> Option<Turns<'a>> {
        // The table never counts the turn on which a seat forfeits.
        let is_out = record.forfeit.as_ref().is_some_and(|lost| lost.step <= step);
        let (seat, end) = (self.seat, if is_out { u32::MAX } else { table.turns(self.seat) });
        let start = self.next.replace(end);
        if start == Some(end) {
            return None;
        }
        let texts = |remarks: &'a [Remark]| {
            let remarks = within(remarks, start, end, |remark| remark.turn);
            remarks.iter().map(|remark| printable(remark.text.trim_end())).collect()
        };
        let charges = record.turn_us.get(start.unwrap_or(0) as usize..record.turn_us.len().min(end as usize));
        let charges = charges.filter(|charges| !charges.is_empty());
        let drawings = within(&record.drawings, start, end, |drawing| Some(drawing.turn));
        let turns = Turns {
            seat,
            used_us: charges.map(|charges| charges.iter().copied().map(u64::from).sum()),
            bank_us: charges.and_then(|charges| self.pay(charges)),
            skipped: !within(&record.skipped, start, end, |&turn| Some(turn)).is_empty(),
            notes: texts(&record.notes),
            log: texts(&record.log),
            faults: texts(&record.faults),
            draw: drawings.iter().flat_map(|drawing| &drawing.shapes).filter_map(Shape::tidy).collect(),
        };
        let starts_skipping = !std::mem::replace(&mut self.was_skipped, turns.skipped) && turns.skipped;
        let troubles =
            [("skipped", starts_skipping), ("fault", !turns.faults.is_empty()), ("forfeit", is_out)];
        marks.extend(troubles.into_iter().filter(|(_, happened)| *happened).map(|(kind, _)| Mark {
            frame,
            seat,
            kind,
        }));
        (turns != Turns { seat, ..Turns::default() }).then_some(turns)
    }

    /// The balance after these turns, as the referee's bank had it.
    fn pay(&mut self, charges: &[u32]) -> Option<i64> {
        let [turn_us, full_us] = [self.clock?.turn_ms, self.clock?.bank_ms].map(|ms| i64::from(ms) * 1000);
        for &used_us in charges {
            self.bank_us = full_us.min(self.bank_us + turn_us - i64::from(used_us));
        }
        Some(self.bank_us)
    }
}

/// The entries from one turn up to another. The list is in order, unless the replay is damaged.
fn within<T>(list: &[T], start: Option<u32>, end: u32, turn_of: impl Fn(&T) -> Option<u32>) -> &[T] {
    let rest = &list[list.partition_point(|entry| turn_of(entry) < start)..];
    &rest[..rest.partition_point(|entry| turn_of(entry) < Some(end))]
}
