//! All printing. Names, logs and messages come from bots, so nothing reaches a terminal raw.

use std::fmt::Display;
use std::io::{self, IsTerminal, Write};
use std::sync::Mutex;
use std::time::{Duration, Instant};

use anyhow::{Context, Result};
use indicatif::{ProgressBar, ProgressStyle};
use serde::Serialize;
use tiltyard_core::text::{is_unprintable, printable};

use crate::show::units;

/// Prints a result on standard output.
pub fn say(text: impl Display) -> Result<()> {
    write_line(&printable(text.to_string().trim_end_matches('\n')))
}

/// Prints a result as one line of JSON.
pub fn say_json(value: &impl Serialize) -> Result<()> {
    let mut line = String::new();
    for c in serde_json::to_string(value)?.chars() {
        if is_unprintable(c) { line.push_str(&format!("\\u{:04x}", c as u32)) } else { line.push(c) }
    }
    write_line(&line)
}

/// Prints a file's content as it is, unless that is to a terminal.
pub fn say_bytes(bytes: &[u8]) -> Result<()> {
    if io::stdout().is_terminal() {
        return say(tiltyard_core::text::decode(bytes));
    }
    io::stdout().lock().write_all(bytes).context("cannot write to standard output")
}

fn write_line(line: &str) -> Result<()> {
    writeln!(io::stdout().lock(), "{line}").context("cannot write to standard output")
}

/// Prints progress or a warning on standard error.
pub fn tell(text: impl Display) {
    let _ = writeln!(io::stderr().lock(), "{}", printable(&text.to_string()));
}

/// The same without ending the line, as for a prompt.
pub fn tell_in_part(text: &str) {
    let _ = write!(io::stderr().lock(), "{}", printable(text));
}

/// A bar on a terminal; elsewhere, as in a log file, a line now and then.
pub struct Progress {
    bar: ProgressBar,
    what: &'static str,
    last_line: Mutex<Instant>,
}

impl Progress {
    const BETWEEN_LINES: Duration = Duration::from_secs(30);

    pub fn new(what: &'static str, total: usize) -> Self {
        Self::of(ProgressBar::new(total as u64), what, "{prefix} {wide_bar} {human_pos}/{human_len} {msg:24}")
    }

    /// For work whose end is not known. It shows only what it is given to [`note`](Self::note).
    pub fn open_ended(what: &'static str) -> Self {
        let progress = Self::of(ProgressBar::no_length(), what, "{prefix} {wide_msg}");
        progress.bar.tick();
        progress
    }

    fn of(bar: ProgressBar, what: &'static str, template: &str) -> Self {
        let style = ProgressStyle::with_template(template).expect("the template is valid");
        let bar = bar.with_prefix(what).with_style(style);
        Self { bar, what, last_line: Mutex::new(Instant::now()) }
    }

    pub fn add_one(&self) {
        self.bar.inc(1);
        self.show_time_left();
    }

    pub fn set(&self, done: usize) {
        self.bar.set_position(done as u64);
        self.show_time_left();
    }

    /// Prints a warning above the bar.
    pub fn tell(&self, text: impl Display) {
        self.bar.suspend(|| tell(text));
    }

    pub fn clear(&self) {
        self.bar.finish_and_clear();
    }

    fn show_time_left(&self) {
        let (done, total) = (self.bar.position(), self.bar.length().unwrap_or(0));
        // Rounds are balanced, so the pace so far is the best guide.
        let left = self.bar.elapsed().mul_f64(total.saturating_sub(done) as f64 / done.max(1) as f64);
        let left = if done == 0 { String::new() } else { format!("about {} left", units::time(left)) };
        self.show(left, &format!(" {done}/{total}"));
    }

    pub fn note(&self, state: String) {
        self.show(state, "");
    }

    fn show(&self, message: String, count: &str) {
        if io::stderr().is_terminal() {
            self.bar.set_message(message);
        } else if let Ok(mut last_line) = self.last_line.lock()
            && last_line.elapsed() > Self::BETWEEN_LINES
        {
            *last_line = Instant::now();
            tell(format_args!("{}{count} {message}", self.what));
        }
    }
}

impl Drop for Progress {
    fn drop(&mut self) {
        self.clear();
    }
}
