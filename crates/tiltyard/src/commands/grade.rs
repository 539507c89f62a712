use std::path::PathBuf;

use anyhow::Result;
use serde_json::{Value, json};
use tiltyard_core::bad_input;
use tiltyard_core::text::count;
use tiltyard_grading::{Contest, Feedback, Mark, Marking, Rubric};
use tiltyard_lms::System;

use crate::arena::{game_of, with_arena};
use crate::arguments::Machine;
use crate::console::{Progress, say, say_json, tell};
use crate::desk::{self, Desk};
use crate::gradebook::Gradebook;
use crate::show::entries::Mismatch;
use crate::show::marks;

/// Turn a tournament into marks, each with its reason, and a file for the gradebook
#[derive(clap::Args)]
#[command(
    after_help = "Example: tiltyard grade results --rubric rubric.toml --roster gradebook.csv --out grades.csv"
)]
pub struct Arguments {
    /// The tournament's --out folder
    dir: PathBuf,
    /// A rubric, or a tournament file that has one [default: the one last given]
    #[arg(long, value_name = "FILE")]
    rubric: Option<PathBuf>,
    #[command(flatten)]
    gradebook: Gradebook,
    /// Write a private page for each student in this folder
    #[arg(long, value_name = "FOLDER")]
    feedback: Option<PathBuf>,
    /// Where the games leave a threshold in doubt, play up to this many more for it [default: 400]
    #[arg(long, value_name = "MATCHES", num_args = 0..=1, default_missing_value = "400")]
    #[arg(value_parser = clap::value_parser!(u32).range(2..=1_000_000))]
    settle: Option<u32>,
    /// Freeze the marks: from now on, an appeal or a late bot changes nobody else's
    #[arg(long)]
    publish: bool,
    /// Let published marks follow the tournament and the rubric again
    #[arg(long)]
    unpublish: bool,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    machine: Machine,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let Arguments { dir, rubric: path, gradebook, feedback, settle, publish, unpublish, json, machine } =
        arguments;
    if json && gradebook.is_printed() {
        return Err(bad_input!("--json and --to would both print: give --out FILE for the grade file").into());
    }
    let mut contests = Contest::open_all(&dir, true)?;
    let (rubric, roster) =
        (desk::rubric(&contests, path.as_deref())?, desk::roster(&contests, gradebook.roster.as_deref())?);
    gradebook.check(roster.as_ref())?;
    let mark = if unpublish { Marking::afresh } else { Marking::new };
    let mut markings = with_arena(&mut contests, &machine, |contests, arena| {
        contests.iter().map(|contest| mark(contest, &rubric, settle, arena)).collect::<Result<Vec<_>>>()
    })?;
    let (marked, system) = (contests.iter().zip(&markings).collect::<Vec<_>>(), contests[0].class.system);
    let all = Mark::all(&marked, &rubric, roster.as_ref())?;
    warn(&marked, &rubric, &all);

    gradebook.write(&contests[0], &rubric, roster.as_ref(), &all)?;
    let mut remarks = Vec::from_iter(gradebook.remark());
    if let Some(folder) = feedback {
        let pages = all.iter().filter(|mark| mark.submission.is_some()).count();
        let progress = Progress::new("Writing", pages);
        Feedback::new(game_of(&contests)?, &folder)?.write(&marked, &rubric, &all, || progress.add_one())?;
        let pages = count(pages, "student's page", "students' pages");
        remarks.push(format!("Wrote {pages} in {}. Give each only their own.", folder.display()));
    }
    // Only now, so that a command that fails leaves the marks as they were.
    for (contest, marking) in contests.iter().zip(&mut markings) {
        Desk { rubric: path.as_deref(), roster: gradebook.roster.as_deref(), venv: None }
            .remember(&contest.store, &contest.folder)?;
        for name in if unpublish { contest.unpublish()? } else { Vec::new() } {
            tell(format_args!("warning: the appeal of {name} no longer counts"));
        }
        if publish {
            marking.publish(contest, &rubric)?;
        }
    }

    let is_published = markings.iter().all(|marking| marking.is_published);
    let mismatch = roster.map(|roster| Mismatch::of_marks(&roster, system, &all)).unwrap_or_default();
    if json {
        return say_json(&json!({
            "title": rubric.title, "out_of": rubric.out_of, "published": is_published,
            "marks": all.iter().map(marks::to_json).collect::<Value>(),
            "no_submission": mismatch.no_submission, "no_student": mismatch.no_student,
        }));
    }
    let lists: String = mismatch.lists().map(|list| list + "\n").collect();
    let text = format!(
        "{}{lists}\n{}",
        marks::in_full(&rubric, &all, is_published, settle.is_some()),
        remarks.join("\n")
    );
    if gradebook.is_printed() {
        tell(text.trim_end());
        return Ok(());
    }
    say(text)
}

fn warn(marked: &[(&Contest, &Marking)], rubric: &Rubric, marks: &[Mark]) {
    if marked.iter().any(|(_, marking)| marking.is_behind) {
        tell("warning: submissions have changed since the marks were published. Only an appeal counts now");
    }
    let knows_lateness =
        |(contest, _): &(&Contest, _)| contest.class.system == System::Canvas || contest.class.has_times();
    if rubric.has_late_rule() && !marked.iter().any(knows_lateness) && marks.iter().all(|mark| !mark.late) {
        tell("warning: these submissions carry no times or late flags, so the late rule applies to nobody");
    }
}
