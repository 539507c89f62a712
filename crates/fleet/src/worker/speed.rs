//! How fast one core of this machine is.

use std::hint::black_box;
use std::time::Duration;

use tiltyard_sandbox::thread_cpu;

const ROUNDS: usize = 5;
/// Longer than a tick of any system's CPU clock.
const ROUND: Duration = Duration::from_millis(20);
/// The steps between two looks at the clock.
const STRIDE: u32 = 50_000;
const MIXER: u64 = 6_364_136_223_846_793_005;

/// Millions of steps in a second of CPU time, which is what bots are charged in. The best round counts,
/// so that a busy moment does not.
pub fn measure() -> u32 {
    let table: Vec<u64> = (0..4096_u64).map(|index| index.wrapping_mul(MIXER) >> 32).collect();
    let mut state = 1;
    let round = |_| {
        let (start, mut steps) = (thread_cpu(), 0.0);
        loop {
            (state, steps) = (stride(&table, state), steps + f64::from(STRIDE));
            let spent = thread_cpu().saturating_sub(start);
            if spent >= ROUND {
                return (steps / spent.as_secs_f64() / 1e6) as u32;
            }
        }
    };
    (0..ROUNDS).map(round).max().unwrap_or(0)
}

/// A step is a look-up, a product and a branch that cannot be foreseen, as in a search. Each waits for
/// the last, so the figure depends little on the compiler, or on a neighbour that shares the core.
fn stride(table: &[u64], mut state: u64) -> u64 {
    let mut left = STRIDE;
    while left > 0 {
        state = (state ^ table[(state >> 52) as usize]).wrapping_mul(MIXER) | 1;
        if state & (1 << 40) != 0 {
            state = black_box(state).rotate_left(7);
        }
        left -= 1;
    }
    state
}
