//! A scratch folder in which the steps of one build run, confined.

use std::path::Path;
use std::time::Duration;

use tiltyard_core::text::shorten;
use tiltyard_sandbox::{Event, Exit, Pen, Profile, Sandbox, Scratch, SpawnError};

use crate::Unfit;
use crate::bot::Command;
use crate::entry::sources::Sources;

const TIME_ALLOWED: Duration = Duration::from_secs(120);
const OUTPUT_KEPT: usize = 64 << 10;
const LINES_SHOWN: usize = 20;

pub struct Bench<'a> {
    sandbox: &'a Sandbox,
    scratch: Scratch,
    time_used: Duration,
}

impl<'a> Bench<'a> {
    /// A bench with these files on it.
    pub fn new(sandbox: &'a Sandbox, sources: &Sources) -> Result<Self, Unfit> {
        let scratch = sandbox.scratch().map_err(host)?;
        sources.write(scratch.path()).map_err(host)?;
        Ok(Self { sandbox, scratch, time_used: Duration::ZERO })
    }

    pub fn folder(&self) -> &Path {
        self.scratch.path()
    }

    /// Runs one step. If it fails, the error is the start of what it printed.
    pub fn run(&mut self, command: &Command) -> Result<(), Unfit> {
        let mut pen = Pen::new(self.sandbox).map_err(host)?;
        let id = pen.spawn(&command.launch(Profile::Build), self.scratch.clone()).map_err(
            |error| match error {
                SpawnError::Program(error) => {
                    Unfit::Broken(format!("cannot run {}: {error}", command.program.display()))
                }
                SpawnError::Host(error) => host(error),
            },
        )?;
        pen.close_input(id);
        let (mut output, mut ended) = (Vec::new(), None);
        while ended.is_none() && self.time_used < TIME_ALLOWED {
            let waited = pen.wait(|_, event| match event {
                Event::Output(bytes) | Event::Errors(bytes) => {
                    output.extend(bytes.iter().take(OUTPUT_KEPT - output.len()));
                }
                Event::Ended(exit) => ended = Some(exit),
            });
            self.time_used += waited.map_err(host)?;
        }
        drop(pen);

        let output = String::from_utf8_lossy(&output).replace(&*self.folder().join("").to_string_lossy(), "");
        let bounds = Profile::Build.bounds();
        // A quick step can end between two looks.
        Err(match ended.map(|exit| if self.scratch.is_within(bounds, 0) { exit } else { Exit::Scratch }) {
            Some(Exit::Status(0)) => return Ok(()),
            Some(Exit::Killed) => host(format_args!("the compiler {}", Exit::Killed)),
            _ if self.scratch.is_on_full_disk() => {
                host("the disk is full; make room, or set TMPDIR to another folder")
            }
            Some(Exit::Status(_)) if !output.trim().is_empty() => Unfit::Broken(first_errors(&output)),
            Some(exit) => {
                let why = format!("its build {}\n{}", bounds.explain(exit), first_errors(&output));
                Unfit::Broken(why.trim_end().to_owned())
            }
            None => Unfit::Broken(format!("its build took over {} s", TIME_ALLOWED.as_secs())),
        })
    }
}

pub fn host(cause: impl std::fmt::Display) -> Unfit {
    Unfit::Host(format!("the build could not run: {cause}"))
}

/// The output from just before its first error: later ones mostly follow from that.
fn first_errors(output: &str) -> String {
    let lines: Vec<&str> = output.trim_end().lines().collect();
    let first = lines.iter().position(|line| line.contains("error")).filter(|_| lines.len() > LINES_SHOWN);
    let lines = &lines[first.unwrap_or(0).saturating_sub(2)..];
    let shown = lines.iter().take(LINES_SHOWN).map(|line| shorten(line, 240));
    shown.chain((lines.len() > LINES_SHOWN).then_some("...".into())).collect::<Vec<_>>().join("\n")
}
