//! What the games' `strength` benchmarks share: intervals, a bot's clock, and the report.

mod bank;
mod interval;
mod report;

pub use bank::Bank;
pub use interval::{Mean, Share};
pub use report::{Part, Report};
pub use tiltyard_sandbox::thread_cpu;
