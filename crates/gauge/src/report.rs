//! A benchmark's command line, and its table of results.

use std::fmt::Display;
use std::process::ExitCode;

/// A name to choose it by, and what it measures.
pub type Part = (&'static str, fn(&mut Report));

/// Prints a Markdown table, a row at a time.
pub struct Report {
    all_met: bool,
}

impl Report {
    /// Runs the parts that the command line names, or all of them. It fails if a target is missed.
    pub fn run(parts: &[Part]) -> ExitCode {
        let chosen: Vec<String> = std::env::args().skip(1).filter(|word| word != "--bench").collect();
        let names: Vec<&str> = parts.iter().map(|part| part.0).collect();
        if let Some(word) = chosen.iter().find(|word| !names.contains(&word.as_str())) {
            eprintln!("there is no part {word:?}: choose from {}", names.join(", "));
            return ExitCode::from(2);
        }
        let mut report = Self { all_met: true };
        println!("| What | Result, with a 95% interval | Target |\n|---|---|---|");
        let is_chosen = |name: &str| chosen.is_empty() || chosen.iter().any(|word| word == name);
        parts.iter().filter(|part| is_chosen(part.0)).for_each(|part| part.1(&mut report));
        if report.all_met { ExitCode::SUCCESS } else { ExitCode::FAILURE }
    }

    /// A result that is held to a target.
    pub fn row(&mut self, what: impl Display, result: impl Display, target: impl Display, is_met: bool) {
        println!("| {what} | {result} | {target}{} |", if is_met { "" } else { ": **missed**" });
        self.all_met &= is_met;
    }

    /// A result that has none.
    pub fn note(&mut self, what: impl Display, result: impl Display) {
        self.row(what, result, "", true);
    }
}
