//! A stock bot is never timed in a match, so this works out what it would have been charged.

use tiltyard_core::{AnyTable, Clock, Next, Outcome, Seat};

use crate::thread_cpu;

/// One seat's account on a clock, over any number of matches.
#[derive(Clone, Copy, Debug)]
pub struct Bank {
    clock: Clock,
    /// The least that it ever held after a turn, in ms. Below 0, the bot would have run out.
    pub lowest_ms: f64,
    /// All the CPU time that the bot used.
    pub used_ms: f64,
    /// How often it was asked.
    pub turns: u32,
}

impl Bank {
    /// An account that has seen no match.
    pub fn new(clock: Clock) -> Self {
        Self { clock, lowest_ms: clock.bank_ms.into(), used_ms: 0.0, turns: 0 }
    }

    /// Plays a match of stock bots to its end, and charges this seat. It is asked before the others,
    /// so that it pays for whatever they could share.
    pub fn play(&mut self, table: &mut dyn AnyTable, seat: Seat) -> Outcome {
        let (turn_ms, full) = (f64::from(self.clock.turn_ms), f64::from(self.clock.bank_ms));
        let mut held = full;
        loop {
            let (seats, is_ask) = match table.next() {
                Next::Ask(seats) => (seats.iter().collect(), true),
                Next::Tell(told) => (vec![told], false),
                Next::Over => return table.outcome(),
            };
            if seats.contains(&seat) {
                let start = thread_cpu();
                table.consult_stock(seat);
                let used = (thread_cpu() - start).as_secs_f64() * 1e3;
                held = full.min(held + if is_ask { turn_ms } else { 0.0 } - used);
                self.lowest_ms = self.lowest_ms.min(held);
                self.used_ms += used;
                self.turns += u32::from(is_ask);
            }
            seats.into_iter().filter(|&other| other != seat).for_each(|other| table.consult_stock(other));
            table.advance();
        }
    }

    /// Whether the bot never ran out.
    pub fn fits(&self) -> bool {
        self.lowest_ms >= 0.0
    }
}

impl std::fmt::Display for Bank {
    fn fmt(&self, f: &mut std::fmt::Formatter<'_>) -> std::fmt::Result {
        let (each, Clock { turn_ms, bank_ms }) = (self.used_ms / f64::from(self.turns), self.clock);
        write!(f, "{each:.3} ms a turn of {turn_ms}; the bank of {bank_ms} ms fell to {:.0}", self.lowest_ms)
    }
}
