use std::{env, fs};

use anyhow::Result;
use tiltyard_core::bad_input;
use tiltyard_fleet::Worker;
use tiltyard_referee::tidy_name;

use crate::arguments::{Code, Machine};
use crate::broker::Address;
use crate::console::tell;
use crate::finder;
use crate::playing::stop_flag;

/// A worker does not know its matches beforehand, so it leaves room for bots of the usual size.
const MEMORY_MB: u32 = 512;

/// Play matches for tournaments and servers on other machines, until stopped
#[derive(clap::Args)]
#[command(after_help = "Example: tiltyard worker --nats nats://broker.example.edu:4222

Ctrl-C or SIGTERM lets it finish the matches in hand. A second one leaves them to other workers.")]
pub struct Arguments {
    /// What messages and replays call this worker [default: the machine's name]
    #[arg(long)]
    name: Option<String>,
    #[command(flatten)]
    machine: Machine,
    #[command(flatten)]
    address: Address,
}

pub fn run(Arguments { name, machine, address }: Arguments) -> Result<()> {
    let access = address.access()?.ok_or_else(|| bad_input!("a worker needs a broker: give --nats URL"))?;
    let sandbox = machine.sandbox(Code::OtherPeoples)?;
    let worker = Worker {
        name: tidy_name(&name.or_else(host_name).unwrap_or_default()),
        games: tiltyard_catalog::GAMES,
        load_game: finder::sent,
        sandbox: &sandbox,
        workshop: &machine.workshop(&sandbox).keeping_private(address.secrets()),
        has_venv: machine.venv.venv.is_some(),
        places: machine.jobs(2, MEMORY_MB).try_into()?,
        tell: |line| tell(line),
    };
    worker.work(&access, stop_flag()?)
}

fn host_name() -> Option<String> {
    let variable = || ["HOSTNAME", "COMPUTERNAME"].into_iter().find_map(|name| env::var(name).ok());
    fs::read_to_string("/proc/sys/kernel/hostname").ok().or_else(variable)
}
