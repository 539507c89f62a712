//! How fast one core of this machine is.

use std::hint::black_box;
use std::time::Duration;

use tiltyard_sandbox::thread_cpu;

const NUMBERS: usize = 4096;
const ROUNDS: usize = 5;
/// Longer than a tick of any system's CPU clock.
const ROUND: Duration = Duration::from_millis(20);

/// The lists of 4,096 random numbers that it sorts in a second of CPU time, which is what bots are
/// charged in. The best round counts, so that a busy moment does not.
pub fn measure() -> u32 {
    let (mut state, mut numbers) = (1_u64, [0_u32; NUMBERS]);
    let round = |_| {
        let (start, mut lists) = (thread_cpu(), 0_u32);
        loop {
            numbers.fill_with(|| {
                state = state.wrapping_mul(6_364_136_223_846_793_005).wrapping_add(1);
                (state >> 32) as u32
            });
            black_box(&mut numbers).sort_unstable();
            lists += 1;
            let spent = thread_cpu().saturating_sub(start);
            if spent >= ROUND {
                return (f64::from(lists) / spent.as_secs_f64()) as u32;
            }
        }
    };
    (0..ROUNDS).map(round).max().unwrap_or(0)
}
