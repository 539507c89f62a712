//! For whoever runs the server: its log, and its metrics.

use std::fmt::Write as _;
use std::io::Write;
use std::sync::atomic::{AtomicU64, Ordering::Relaxed};
use std::time::Duration;

use serde_json::{Value, json};
use tiltyard_core::text::is_unprintable;

/// The upper ends of the histogram's buckets.
const SECONDS: [f64; 7] = [0.005, 0.02, 0.05, 0.2, 1.0, 5.0, f64::INFINITY];

/// Writes one line of JSON on standard error. It names accounts by number, and never holds a token.
pub fn log(event: &str, mut fields: Value) {
    (fields["time"], fields["event"]) = (json!(format!("{:.3}", jiff::Timestamp::now())), json!(event));
    let escape = |c: char| if is_unprintable(c) { format!("\\u{:04x}", c as u32) } else { c.into() };
    let line: String = fields.to_string().chars().map(escape).chain(["\n".to_owned()]).collect();
    let _ = std::io::stderr().write_all(line.as_bytes());
}

/// Counts since the start.
#[derive(Default)]
pub struct Metrics {
    pub uploads: AtomicU64,
    pub matches: AtomicU64,
    pub failures: AtomicU64,
    /// By the first digit of the status, from 2.
    responses: [AtomicU64; 4],
    buckets: [AtomicU64; SECONDS.len()],
    total_us: AtomicU64,
}

impl Metrics {
    pub fn note_response(&self, status: u16, took: Duration) {
        self.responses[usize::from(status / 100).clamp(2, 5) - 2].fetch_add(1, Relaxed);
        self.buckets[SECONDS.partition_point(|&end| end < took.as_secs_f64())].fetch_add(1, Relaxed);
        self.total_us.fetch_add(took.as_micros() as u64, Relaxed);
    }

    /// Logs a failure of the host's.
    pub fn note_failure(&self, doing: &str, cause: impl ToString) {
        self.failures.fetch_add(1, Relaxed);
        log("failure", json!({ "doing": doing, "cause": cause.to_string() }));
    }

    /// In Prometheus's text format, with some gauges: each a name, its meaning and its value.
    pub fn expose(&self, gauges: &[(&str, &str, u64)]) -> String {
        let mut text = String::new();
        let mut family = |kind: &str, name: &str, help: &str, samples: &[(String, f64)]| {
            let _ = writeln!(text, "# HELP tiltyard_{name} {help}\n# TYPE tiltyard_{name} {kind}");
            samples.iter().for_each(|(rest, value)| _ = writeln!(text, "tiltyard_{name}{rest} {value}"));
        };
        let read = |count: &AtomicU64| count.load(Relaxed) as f64;
        for &(name, help, value) in gauges {
            family("gauge", name, help, &[(String::new(), value as f64)]);
        }
        for (name, help, count) in [
            ("uploads_total", "Uploads that were stored.", &self.uploads),
            ("matches_total", "Matches of the ladder and of challenges.", &self.matches),
            ("failures_total", "Failures of the host, each of which is in the log.", &self.failures),
        ] {
            family("counter", name, help, &[(String::new(), read(count))]);
        }
        let by_status =
            (2..).zip(&self.responses).map(|(n, count)| (format!("{{status=\"{n}xx\"}}"), read(count)));
        family("counter", "responses_total", "Responses.", &by_status.collect::<Vec<_>>());
        let (mut samples, mut so_far) = (Vec::new(), 0.0);
        for (end, count) in SECONDS.iter().zip(&self.buckets) {
            so_far += read(count);
            samples.push((format!("_bucket{{le=\"{}\"}}", end.to_string().replace("inf", "+Inf")), so_far));
        }
        samples.extend([("_sum".to_owned(), read(&self.total_us) / 1e6), ("_count".to_owned(), so_far)]);
        family("histogram", "response_seconds", "The time taken to answer.", &samples);
        text
    }
}
