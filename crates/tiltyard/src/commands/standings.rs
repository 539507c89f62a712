use std::path::PathBuf;

use anyhow::Result;
use tiltyard_league::{Report, Store};

use crate::arguments::Ranking;
use crate::show::standings;

/// Show a tournament's table from its stored results, even while it runs
#[derive(clap::Args)]
#[command(after_help = "Example: tiltyard standings results --rank-by rating")]
pub struct Arguments {
    /// The tournament's --out folder
    dir: PathBuf,
    #[command(flatten)]
    ranking: Ranking,
    /// Print JSON
    #[arg(long)]
    json: bool,
}

pub fn run(Arguments { dir, ranking, json }: Arguments) -> Result<()> {
    let (store, mut plan) = Store::open(&dir)?;
    plan.scoring = ranking.over(plan.scoring);
    standings::print(&store, &plan, &dir, &Report::default(), json)
}
