use anyhow::Result;
use tiltyard_sandbox::Sandbox;

use crate::arguments::workshop;
use crate::console::say_bytes;

/// Print the path of the rules' library, for the Python package's environments
#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(Arguments {}: Arguments) -> Result<()> {
    let path = workshop(&Sandbox::off()).library()?;
    say_bytes(&[path.as_os_str().as_encoded_bytes(), b"\n"].concat())
}
