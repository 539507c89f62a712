//! What a run may cost, before it starts.

use std::time::Duration;

use tiltyard_core::{Info, Length};
use tiltyard_referee::Limits;

/// A stored match apart from its turns.
const MATCH_BYTES: u64 = 600;
/// A turn apart from its action, and the action of a bot that is not trying to be large.
const TURN_BYTES: u64 = 2;
const USUAL_ACTION_BYTES: u32 = 25;
/// A bot's log, notes and faults at their caps.
const REMARK_BYTES: u64 = 450 << 10;

/// The cost of the matches yet to be played. Stock bots have no clock, and are left out of the times.
#[derive(Clone, Copy, Debug)]
pub struct Estimate {
    /// How many there are, or where results decide that, about how many.
    pub matches: usize,
    /// The most that there can be.
    pub most_matches: usize,
    /// The time, if every bot uses its whole clock in matches of the usual length.
    pub usual_time: Duration,
    /// The time, if every bot uses all its allowances in the longest possible matches.
    pub worst_time: Duration,
    /// The disk, for matches of the usual length between quiet bots.
    pub usual_bytes: u64,
    /// The disk, for the longest possible matches between bots that fill their logs.
    pub worst_bytes: u64,
}

/// Some matches, their entrants' seats, and how many of those are not stock bots'.
#[derive(Clone, Copy, Default)]
pub(crate) struct Load {
    pub matches: usize,
    pub seats: usize,
    pub processes: usize,
}

impl Estimate {
    pub(crate) fn new(game: &Info, limits: Limits, likely: Load, worst: Load, jobs: usize) -> Self {
        let time = |load: Load, turns: u32, extra_ms: [u32; 3]| {
            let fixed_ms: f64 = extra_ms.into_iter().chain([limits.clock.bank_ms]).map(f64::from).sum();
            let seat_ms = f64::from(turns) * f64::from(limits.clock.turn_ms) + fixed_ms;
            let seconds = seat_ms / 1000.0 * load.processes as f64 / jobs.min(load.matches).max(1) as f64;
            Duration::try_from_secs_f64(seconds).unwrap_or(Duration::MAX)
        };
        let Length { usual, most, action_bytes } = game.length;
        let bytes = |load: Load, turns: u32, action: u32| {
            let seat_bytes = u64::from(turns) * (TURN_BYTES + u64::from(action));
            load.matches as u64 * MATCH_BYTES + load.seats as u64 * seat_bytes
        };
        Self {
            matches: likely.matches,
            most_matches: worst.matches,
            usual_time: time(likely, usual, [0; 3]),
            worst_time: time(worst, most, [limits.start_ms, limits.sleep_ms, game.debt_ms]),
            usual_bytes: bytes(likely, usual, action_bytes.min(USUAL_ACTION_BYTES)),
            worst_bytes: bytes(worst, most, action_bytes) + worst.processes as u64 * REMARK_BYTES,
        }
    }
}
