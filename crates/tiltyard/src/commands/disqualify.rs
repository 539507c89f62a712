use std::path::PathBuf;

use anyhow::Result;
use tiltyard_grading::{Contest, Search};
use tiltyard_league::Report;

use crate::arena::with_arena;
use crate::arguments::Machine;
use crate::console::tell;
use crate::desk;
use crate::show::standings;

/// Take an entrant out of a tournament, and work the standings out again without it
#[derive(clap::Args)]
#[command(after_help = "Example: tiltyard disqualify results 'Ada Sample' --why 'copied from a classmate'")]
pub struct Arguments {
    /// The tournament's --out folder
    dir: PathBuf,
    /// A student's name or id, or their submission's name
    student: String,
    /// The reason, which the student will see
    #[arg(long, visible_alias = "reason", value_name = "TEXT", default_value = "by the instructor")]
    why: String,
    /// Let it back in
    #[arg(long, conflicts_with = "why")]
    undo: bool,
    /// Print the standings as JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    machine: Machine,
}

pub fn run(Arguments { dir, student, why, undo, json, machine }: Arguments) -> Result<()> {
    let mut contests = Contest::open_all(&dir, true)?;
    let search = Search::new(&contests, desk::roster(&contests, None)?)?;
    let (place, handin) = search.find(&student)?;
    with_arena(&mut contests, &machine, |contests, arena| {
        Contest::disqualify(contests, handin, (!undo).then_some(&why), arena)
    })?;
    let contest = &contests[place];
    tell(format_args!(
        "{} is {}.",
        handin.name,
        if undo { "back in" } else { "disqualified; --undo takes that back" }
    ));
    if contest.check_published().is_ok() {
        tell(
            "The marks are published, so nobody else's changes. grade --unpublish works them all out again.",
        );
    }
    standings::print(&contest.store, &contest.plan, &contest.folder, &Report::default(), json)
}
