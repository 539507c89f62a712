use std::path::PathBuf;

use anyhow::Result;

use crate::console::say;

/// Copy a class server's data, even while it runs. To restore it, serve the copy
#[derive(clap::Args)]
#[command(after_help = "Example: tiltyard backup contest --out backups/monday")]
pub struct Arguments {
    /// The server's --data folder
    data: PathBuf,
    /// A new folder for the copy
    #[arg(long, value_name = "DIR")]
    out: PathBuf,
}

pub fn run(Arguments { data, out }: Arguments) -> Result<()> {
    tiltyard_server::back_up(&data, &out)?;
    say(format_args!("Wrote {}. It holds every student's code, so keep it private.", out.display()))
}
