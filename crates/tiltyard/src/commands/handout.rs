use std::path::PathBuf;

use anyhow::Result;
use clap::CommandFactory;
use tiltyard_core::AnyGame;
use tiltyard_grading::{Config, write_handout};

use crate::console::say;

/// Write the folder that students get: the contest's settings, without its secrets
#[derive(clap::Args)]
#[command(after_help = "Example: tiltyard handout --config tournament.toml --out handout")]
pub struct Arguments {
    #[command(flatten)]
    file: TournamentFile,
    /// The folder to write
    #[arg(long, value_name = "FOLDER")]
    out: PathBuf,
}

#[derive(clap::Args)]
#[group(required = true, multiple = false)]
pub struct TournamentFile {
    /// The tournament file
    #[arg(long, value_name = "FILE")]
    config: Option<PathBuf>,
    #[arg(hide = true)]
    file: Option<PathBuf>,
}

impl TournamentFile {
    pub fn at(path: PathBuf) -> Self {
        Self { config: Some(path), file: None }
    }

    pub fn read(self) -> Result<(Config, &'static dyn AnyGame)> {
        let config = Config::read(&self.config.or(self.file).unwrap_or_default())?;
        let game = crate::config::check(&crate::Arguments::command(), &config)?;
        Ok((config, game))
    }
}

pub fn run(Arguments { file, out }: Arguments) -> Result<()> {
    let (config, game) = file.read()?;
    let (files, kept_back) = write_handout(&config, game, &out)?;
    let files: String = files.iter().map(|file| format!("  {}\n", file.display())).collect();
    let kept_back: String = kept_back.iter().map(|what| format!("  {what}\n")).collect();
    say(format_args!(
        "Wrote {}\n{files}\nKept back\n  the format, the rubric and all that names a student\n{kept_back}",
        out.display()
    ))
}
