use anyhow::{Result, ensure};
use tiltyard_sandbox::Sandbox;

use crate::arguments::workshop;
use crate::console::say_bytes;

/// Print the path of the rules' library, for the Python package's environments
#[derive(clap::Args)]
pub struct Arguments {}

pub fn run(Arguments {}: Arguments) -> Result<()> {
    let path = workshop(&Sandbox::off()).library()?;
    // A workshop that has no cache makes do with a folder that ends with it.
    ensure!(
        path.exists(),
        "the build cache cannot be used: set TILTYARD_CACHE to a folder that you can write to"
    );
    say_bytes(&[path.as_os_str().as_encoded_bytes(), b"\n"].concat())
}
