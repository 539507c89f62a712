//! What went wrong for one bot over several matches.

use std::collections::BTreeMap;

use tiltyard_core::{ForfeitKind, Replay, Seat};

/// A bot's forfeits, faults and skipped turns.
#[derive(Clone, Debug, Default)]
pub struct Trouble {
    /// The matches that it played.
    pub matches: usize,
    /// Those that it forfeited, by kind.
    pub forfeits: BTreeMap<ForfeitKind, u32>,
    /// Its faults.
    pub faults: usize,
    /// The turns that it missed to pay off time.
    pub skipped: usize,
    /// The first match with the gravest of these, and its seat there.
    pub example: Option<(Replay, Seat)>,
}

impl Trouble {
    pub(crate) fn add(&mut self, replay: &Replay, seat: Seat) {
        let gravity = |replay: &Replay, seat: Seat| {
            let record = &replay.seats[seat];
            match record {
                _ if record.forfeit.is_some() => 3,
                _ if record.fault_count > 0 => 2,
                _ => u8::from(!record.skipped.is_empty()),
            }
        };
        let record = &replay.seats[seat];
        self.matches += 1;
        record.forfeit.iter().for_each(|lost| *self.forfeits.entry(lost.kind).or_default() += 1);
        self.faults += record.fault_count as usize;
        self.skipped += record.skipped.len();
        if gravity(replay, seat) > self.example.as_ref().map_or(0, |(replay, seat)| gravity(replay, *seat)) {
            self.example = Some((replay.clone(), seat));
        }
    }

    /// How many matches it forfeited.
    pub fn forfeited(&self) -> usize {
        self.forfeits.values().sum::<u32>() as usize
    }
}
