use std::fs;
use std::path::PathBuf;

use anyhow::{Context, Result, bail};
use tiltyard_grading::{Autograder, Contest, Intake, Mark, Marking, Rubric, results_json};
use tiltyard_lms::System;
use tiltyard_sandbox::Sandbox;

use super::handout::TournamentFile;
use super::tournament::check_host;
use crate::arena::with_arena;
use crate::arguments::{Machine, Venv};
use crate::console::say;
use crate::{Command, files};

/// Write a Gradescope autograder, which plays each submission against the baselines
#[derive(clap::Args)]
#[command(after_help = "Example: tiltyard autograder --config tournament.toml --out autograder.zip")]
pub struct Arguments {
    #[command(flatten)]
    file: TournamentFile,
    /// The zip to write
    #[arg(long, value_name = "FILE", default_value = "autograder.zip")]
    out: PathBuf,
}

pub fn run(Arguments { file, out }: Arguments) -> Result<()> {
    if !cfg!(target_os = "linux") {
        bail!(
            "the zip carries this very program to Gradescope's Linux machines: write it on Linux, or in WSL"
        );
    }
    let (config, game) = file.read()?;
    let program = std::env::current_exe().and_then(fs::read).context("cannot read tiltyard's own file")?;
    let Autograder { zip, left_out } = Autograder::new(&config, game, &program)?;
    // A zip has its first entry's name 30 bytes in.
    files::write(&out, &zip, |old| {
        old.get(30..38) == Some(b"setup.sh") && old.windows(8).any(|name| name == b"tiltyard")
    })?;
    let left_out = if left_out.is_empty() {
        String::new()
    } else {
        format!("It does without {}.\n", left_out.join(", "))
    };
    say(format_args!(
        "Wrote {}. Upload it under Configure Autograder, and switch on the assignment's leaderboard.\n{left_out}\
         Where Gradescope's machines cannot confine bots, it runs them unconfined, and says so in each result. \
         A bot could then read the baselines or forge its score, so take marks that count from a tournament of your own.",
        out.display()
    ))
}

/// What the autograder runs
#[derive(clap::Args)]
pub struct Run {
    /// The folder that holds source/, submission/ and results/
    root: PathBuf,
}

/// A failure of the host leaves no results, which Gradescope shows as the autograder's fault and not as a zero.
pub fn autograde(Run { root }: Run) -> Result<()> {
    let (file, results) = (root.join("source/tournament.toml"), root.join("results/results.json"));
    let machine = Machine { jobs: Some(1), no_sandbox: Sandbox::confining().is_err(), venv: Venv::default() };
    let words = ["tiltyard", "tournament", "--dry-run", "--jobs=1", "--config"]
        .map(Into::into)
        .into_iter()
        .chain([file.clone().into()]);
    let words = words.chain(machine.no_sandbox.then(|| "--no-sandbox".into()));
    let Command::Tournament(arguments) = crate::parse(words.collect())? else {
        bail!("that is no tournament")
    };
    let (config, game) = TournamentFile::at(file).read()?;
    let (holding, sandbox) = (arguments.holding(game, Some(&config))?, arguments.sandbox()?);

    let (mut intake, out) = (Intake::new(sandbox.scratch()?), sandbox.scratch()?);
    intake.gather(&arguments.gathering(game))?;
    let submission = root.join("submission");
    fs::create_dir_all(&submission)?;
    let mut arrival = intake.unpack(game, &submission)?;
    "Your bot".clone_into(&mut arrival.entry.name);
    intake.arrivals.push(arrival);
    check_host(&holding.hold(&sandbox, out.path(), System::Folders, intake.arrivals, false)?, false)?;

    let (mut contests, rubric) = (Contest::open_all(out.path(), true)?, Rubric::of(&config, game)?);
    let marking = with_arena(&mut contests, &machine, |contests, arena| {
        Marking::new(&contests[0], &rubric, None, arena)
    })?;
    let mark =
        Mark::all(&[(&contests[0], &marking)], &rubric, None)?.pop().context("there is no submission")?;
    if mark.mark.is_none() && contests[0].plan.excluded.is_empty() {
        bail!("the rubric cannot be applied: {}", mark.reason());
    }
    files::write(&results, format!("{:#}\n", results_json(&contests[0], &mark)?).as_bytes(), |_| true)
}
