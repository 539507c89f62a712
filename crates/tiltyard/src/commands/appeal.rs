use std::path::{Path, PathBuf};

use anyhow::{Result, anyhow};
use serde_json::{Value, json};
use tiltyard_core::bad_input;
use tiltyard_core::text::unknown;
use tiltyard_grading::{Arena, Arrival, Contest, Intake, Mark, Marking, Rubric, Search};
use tiltyard_lms::{Receipt, Student};
use tiltyard_referee::tidy_name;

use crate::arena::with_arena;
use crate::arguments::Machine;
use crate::console::{say, say_json};
use crate::desk;
use crate::show::entries::with_id;
use crate::show::marks;

/// After marks are published, play one student's new or late bot against the frozen field
#[derive(clap::Args)]
#[command(after_help = "Example: tiltyard appeal results 'Ada Sample' fixed/ada.py")]
pub struct Arguments {
    /// The tournament's --out folder
    dir: PathBuf,
    /// A student's name or id, or their submission's name
    student: String,
    /// The file, folder or archive that takes the place of what they handed in [default: what the tournament now has]
    bot: Option<PathBuf>,
    /// The student handed in nothing before. Give their name or id as the roster has it
    #[arg(long)]
    new: bool,
    /// The section of a new student, where there are several
    #[arg(long, value_name = "NAME", requires = "new")]
    section: Option<String>,
    /// Count it as late; with a time, as handed in then [default: as their earlier submission]
    #[arg(long, value_name = "YYYY-MM-DD hh:mm", num_args = 0..=1, require_equals = true, default_missing_value = "")]
    late: Option<String>,
    /// Take the appeal back
    #[arg(long, conflicts_with_all = ["bot", "new", "late"])]
    undo: bool,
    /// The rubric [default: the one last given]
    #[arg(long, value_name = "FILE")]
    rubric: Option<PathBuf>,
    /// Print JSON
    #[arg(long)]
    json: bool,
    #[command(flatten)]
    machine: Machine,
}

pub fn run(arguments: Arguments) -> Result<()> {
    let mut contests = Contest::open_all(&arguments.dir, true)?;
    contests.iter().try_for_each(Contest::check_published)?;
    let rubric = desk::rubric(&contests, arguments.rubric.as_deref())?.for_part();
    let (place, name, earlier) = arguments.find(&contests)?;
    let [before, after] = with_arena(&mut contests, &arguments.machine, |contests, arena| {
        let contest = &contests[place];
        let before = marks_of(contest, &name, &rubric, arena)?;
        if arguments.undo {
            contest.withdraw_appeal(&name)?;
        } else {
            let scratch = arena.tools.map_err(|why| anyhow!("{why}"))?.0.scratch()?;
            let mut intake = Intake::new(scratch);
            let mut arrival = match &arguments.bot {
                Some(bot) => replacement(intake.unpack(arena.game, bot)?, bot, earlier),
                None => {
                    let own = contest.class.handins.iter().find(|handin| handin.name == name);
                    own.ok_or_else(|| bad_input!("the tournament has nothing of {name}'s: name a BOT"))?
                        .again(&contest.store)?
                }
            };
            if let Some((receipt, time)) = arrival.receipt.as_mut().zip(arguments.late.clone()) {
                (receipt.late, receipt.submitted) = (true, Some(time).filter(|time| !time.is_empty()));
            }
            arrival.entry.name.clone_from(&name);
            contest.appeal(arrival, &rubric, arena)?;
        }
        Ok([before, marks_of(contest, &name, &rubric, arena)?])
    })?;
    if arguments.json {
        let [before, after] =
            [before, after].map(|marks| marks.iter().map(marks::to_json).collect::<Value>());
        return say_json(&json!({ "before": before, "after": after }));
    }
    let told = |marks: &[Mark]| match marks {
        [] => "No submission.".to_owned(),
        _ => marks.iter().map(marks::reasons).collect::<Vec<_>>().join("\n"),
    };
    say(format_args!(
        "Before\n{}\n\nNow\n{}\n\nNobody else's mark has changed. `tiltyard grade` writes the grade file again.",
        told(&before),
        told(&after)
    ))
}

impl Arguments {
    /// The place of the student's contest, and their submission's name and receipt.
    fn find(&self, contests: &[Contest]) -> Result<(usize, String, Receipt)> {
        if let Some(time) = self.late.as_ref().filter(|time| !time.is_empty() && !Rubric::is_time(time)) {
            return Err(bad_input!("{time:?} is no time: write --late='2026-03-02 18:04'").into());
        }
        let search = Search::new(contests, desk::roster(contests, None)?)?;
        if !self.new {
            let hint = |error| bad_input!("{error}. For a student who handed in nothing, give --new");
            let (place, handin) = search.find(&self.student).map_err(hint)?;
            return Ok((place, handin.name.clone(), handin.receipt.clone().unwrap_or_default()));
        } else if let Some((_, handin)) = search.look_for(&self.student)? {
            return Err(bad_input!("{} has handed in before: leave out --new", handin.name).into());
        }
        let sections = || contests.iter().filter_map(|contest| contest.section.as_deref());
        let place = match &self.section {
            None if contests.len() == 1 => 0,
            None => Err(bad_input!("give --section, one of {}", sections().collect::<Vec<_>>().join(", ")))?,
            Some(typed) => sections()
                .position(|name| name.eq_ignore_ascii_case(typed.trim()))
                .ok_or_else(|| unknown("there is no section", typed, sections()))?,
        };
        let student = search
            .listed(&self.student)
            .cloned()
            .unwrap_or_else(|| Student::named(&tidy_name(&self.student)));
        // A namesake may have handed in.
        let is_free = search.look_for(&student.name).is_ok_and(|found| found.is_none());
        let name = tidy_name(&if is_free { student.name.clone() } else { with_id(&student) });
        Ok((place, name, Receipt { students: vec![student], ..Receipt::default() }))
    }
}

/// New files under the earlier receipt.
fn replacement(mut arrival: Arrival, path: &Path, earlier: Receipt) -> Arrival {
    let mut notes = vec!["handed in after the marks were published".to_owned()];
    notes.extend(arrival.receipt.into_iter().flat_map(|receipt| receipt.notes));
    arrival.receipt = Some(Receipt { files: vec![path.display().to_string()], notes, ..earlier });
    arrival
}

fn marks_of(contest: &Contest, name: &str, rubric: &Rubric, arena: &Arena) -> Result<Vec<Mark>> {
    let marking = Marking::new(contest, rubric, None, arena)?;
    let roster = desk::roster(std::slice::from_ref(contest), None)?;
    let mut marks = Mark::all(&[(contest, &marking)], rubric, roster.as_ref())?;
    marks.retain(|mark| mark.submission.as_deref() == Some(name));
    Ok(marks)
}
