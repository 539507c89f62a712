//! A stock bot is never timed in a match, so this works out what it would have been charged.

use tiltyard_core::{AnyTable, Clock, Next, Outcome, Seat, Seats};

use crate::thread_cpu;

/// One seat's account on a clock, over any number of matches.
#[derive(Clone, Copy, Debug)]
pub struct Bank {
    clock: Clock,
    held_ms: f64,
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
        Self { clock, held_ms: clock.bank_ms.into(), lowest_ms: clock.bank_ms.into(), used_ms: 0.0, turns: 0 }
    }

    /// Plays a match of stock bots to its end, and charges this seat. It is asked before the others,
    /// so that it pays for whatever they could share.
    pub fn play(&mut self, table: &mut dyn AnyTable, seat: Seat) -> Outcome {
        self.refill();
        loop {
            let seats = match table.next() {
                Next::Ask(seats) => seats,
                Next::Tell(told) => Seats::one(told),
                Next::Over => return table.outcome(),
            };
            if seats.contains(seat) {
                self.consult(table, seat);
            }
            seats.iter().filter(|&other| other != seat).for_each(|other| table.consult_stock(other));
            table.advance();
        }
    }

    /// Starts a new match, for a caller that drives the table itself.
    pub fn refill(&mut self) {
        self.held_ms = self.clock.bank_ms.into();
    }

    /// Has the seat's stock bot answer or listen, and charges it.
    pub fn consult(&mut self, table: &mut dyn AnyTable, seat: Seat) {
        let (is_ask, start) = (matches!(table.next(), Next::Ask(_)), thread_cpu());
        table.consult_stock(seat);
        let used = (thread_cpu() - start).as_secs_f64() * 1e3;
        let earned = if is_ask { self.clock.turn_ms.into() } else { 0.0 };
        self.held_ms = f64::min(self.clock.bank_ms.into(), self.held_ms + earned - used);
        self.lowest_ms = self.lowest_ms.min(self.held_ms);
        self.used_ms += used;
        self.turns += u32::from(is_ask);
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
