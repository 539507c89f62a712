//! A bot's CPU time.

use std::time::Duration;

use tiltyard_core::Clock;

/// The clock of one process. It is told the process's CPU time so far, so work done on any thread,
/// on or off its turn, is charged at its next turn.
pub struct Bank {
    turn_us: i64,
    full_us: i64,
    debt_us: i64,
    balance_us: i64,
    /// The CPU time that has been paid for.
    paid: Duration,
}

impl Bank {
    pub fn new(clock: Clock, debt_ms: u32) -> Self {
        let [turn_us, full_us, debt_us] =
            [clock.turn_ms, clock.bank_ms, debt_ms].map(|ms| i64::from(ms) * 1000);
        Self { turn_us, full_us, debt_us, balance_us: full_us, paid: Duration::ZERO }
    }

    /// Leaves the time so far unpaid for: start-up has its own allowance, and waiting for a person is free.
    pub fn open(&mut self, cpu: Duration) {
        self.paid = cpu;
    }

    /// Ends a turn of a stored match, for which so many microseconds were charged.
    pub fn charge_again(&mut self, used_us: u32) {
        self.charge(self.paid + Duration::from_micros(used_us.into()));
    }

    pub fn balance_ms(&self) -> i64 {
        self.balance_us / 1000
    }

    pub fn is_in_debt(&self) -> bool {
        self.balance_us < 0
    }

    /// What is wrong, if the time used since the last turn is more than the next allows.
    pub fn overdraft(&self, cpu: Duration) -> Option<String> {
        let (used, allowed) = (self.used_us(cpu), self.balance_us + self.turn_us + self.debt_us);
        (used > allowed).then(|| {
            let [used, allowed, turn, bank, debt] =
                [used, allowed, self.turn_us, self.balance_us, self.debt_us].map(|us| us as f64 / 1000.0);
            let debt = if debt > 0.0 { format!(" + {debt} ms of debt") } else { String::new() };
            format!(
                "used {used:.1} ms of CPU time where {allowed:.1} ms was allowed \
                 ({turn} ms a turn + {bank:.1} ms in the bank{debt})"
            )
        })
    }

    /// Ends a turn, and returns the microseconds charged.
    pub fn charge(&mut self, cpu: Duration) -> u32 {
        let used = self.used_us(cpu);
        self.balance_us = self.full_us.min(self.balance_us + self.turn_us - used);
        self.paid += Duration::from_micros(used as u64);
        used.try_into().unwrap_or(u32::MAX)
    }

    fn used_us(&self, cpu: Duration) -> i64 {
        cpu.saturating_sub(self.paid).as_micros() as i64
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    const CLOCK: Clock = Clock { turn_ms: 20, bank_ms: 100 };
    const MS: Duration = Duration::from_millis(1);

    #[test]
    fn the_bank_is_capped_and_start_up_is_free() {
        let mut bank = Bank::new(CLOCK, 0);
        bank.open(MS * 900);
        assert_eq!((bank.charge(MS * 905), bank.balance_ms()), (5000, 100));
        assert_eq!((bank.charge(MS * 975), bank.balance_ms()), (70_000, 50));
        assert_eq!(bank.overdraft(MS * (975 + 70)), None);
        let message = bank.overdraft(MS * (975 + 71)).unwrap();
        assert_eq!(
            message,
            "used 71.0 ms of CPU time where 70.0 ms was allowed (20 ms a turn + 50.0 ms in the bank)"
        );
    }

    #[test]
    fn debt_is_paid_off_by_turns() {
        let mut bank = Bank::new(CLOCK, 5000);
        assert_eq!(bank.overdraft(MS * 5120), None);
        assert!(bank.overdraft(MS * 5121).is_some());
        bank.charge(MS * 170);
        let skipped = std::iter::from_fn(|| bank.is_in_debt().then(|| bank.charge(MS * 170))).count();
        assert_eq!((skipped, bank.balance_ms()), (3, 10));
    }
}
