use std::ffi::OsString;

use anyhow::{Context, Result, bail};
use serde_json::json;
use tiltyard_referee::Language;
use tiltyard_sandbox::{Sandbox, Unavailable, trial};

use crate::console::{say, say_json};
use crate::show::Table;

/// Try each language and each protection on this machine, and say which work
#[derive(clap::Args)]
#[command(after_help = "Example: tiltyard doctor

The exit status is 1 if a protection does not hold. A missing language is only reported.")]
pub struct Arguments {
    /// Show what bots could do without the sandbox
    #[arg(long)]
    no_sandbox: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    /// Be the bot in one of the trials
    #[arg(long, hide = true, num_args = 1..)]
    attempt: Vec<OsString>,
}

pub fn run(Arguments { no_sandbox, json, attempt }: Arguments) -> Result<()> {
    if !attempt.is_empty() {
        std::process::exit(trial::attempt(&attempt).unwrap_or(2));
    }
    let chosen = if no_sandbox { Err(Unavailable("--no-sandbox was given")) } else { Sandbox::confining() };
    let unavailable = chosen.as_ref().err().map(|why| why.0);
    let sandbox = chosen.unwrap_or_else(|_| Sandbox::off());
    let workshop = crate::arguments::workshop(&sandbox);
    let languages = Language::ALL.map(|language| (language.name(), workshop.check(language)));
    let program = std::env::current_exe().context("cannot find tiltyard's own file")?;
    let trials =
        trial::run_all(&sandbox, &program, &["doctor", "--attempt"]).context("cannot try the protections")?;

    if json {
        let languages = languages.map(|(name, found)| {
            json!({"name": name, "version": found.as_ref().ok(), "problem": found.as_ref().err().map(ToString::to_string)})
        });
        let trials: Vec<_> =
            trials.iter().map(|(deed, holds)| json!({"against": deed, "holds": holds})).collect();
        say_json(
            &json!({"languages": languages, "protections": sandbox.protections(), "unavailable": unavailable, "trials": trials}),
        )?;
    } else {
        let mut found = Table::without_heading("<<<");
        for (name, version) in languages {
            let verdict = if version.is_ok() { "  ok" } else { "  MISSING" };
            found.add([
                verdict,
                name,
                &version.map_or_else(|unfit| unfit.to_string().replace('\n', "\n    "), str::to_owned),
            ]);
        }
        let mut held = Table::without_heading("<<");
        for &(deed, holds) in &trials {
            let (verdict, can) = if holds { ("  ok", "cannot") } else { ("  FAILS", "can") };
            held.add([verdict, &format!("a bot {can} {deed}")]);
        }
        let sandbox =
            unavailable.map_or_else(|| sandbox.protections().join(", "), |why| format!("none: {why}"));
        say(format_args!("Languages\n{found}\nSandbox ({sandbox})\n{held}"))?;
    }
    if trials.iter().any(|(_, holds)| !holds) {
        bail!("not every protection holds: run only bots that you trust here");
    }
    Ok(())
}
