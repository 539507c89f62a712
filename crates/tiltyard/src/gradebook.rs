//! The grade file: which is wanted, and making it.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use serde::{Deserialize, Serialize};
use tiltyard_grading::{Contest, Mark, Rubric};
use tiltyard_league::Record;
use tiltyard_lms::{Grade, Roster, Sheet, System, Target};

use crate::console::{say_bytes, tell};
use crate::files;

#[derive(clap::Args)]
pub struct Gradebook {
    /// The gradebook or worksheet that you downloaded: the grade file is a copy of it, filled in
    #[arg(long, value_name = "FILE")]
    pub roster: Option<PathBuf>,
    /// Make a grade file for this system, on standard output unless --out is given
    #[arg(long, value_name = "SYSTEM")]
    to: Option<To>,
    /// Write the grade file here
    #[arg(long, value_name = "FILE")]
    out: Option<PathBuf>,
}

#[derive(Clone, Copy, clap::ValueEnum)]
enum To {
    Csv,
    Canvas,
    Moodle,
    Blackboard,
    Gradescope,
}

/// The hash of a grade file. Only such a file is ever replaced: one gradebook looks much like another.
#[derive(PartialEq, Serialize, Deserialize)]
struct Written(String);

impl Record for Written {
    const KIND: &'static str = "grade-file";
}

impl Written {
    fn of(bytes: &[u8]) -> Self {
        Self(blake3::hash(bytes).to_string())
    }
}

impl Gradebook {
    /// Whether the file goes to standard output.
    pub fn is_printed(&self) -> bool {
        self.to.is_some() && self.out.is_none()
    }

    /// Refuses what cannot be meant, before any time is spent.
    pub fn check(&self, roster: Option<&Roster>) -> Result<()> {
        let real = |path: &Option<PathBuf>| path.as_deref().and_then(|path| Path::canonicalize(path).ok());
        if real(&self.out).is_some() && real(&self.out) == real(&self.roster) {
            bail!("--out is the roster, which is kept as it was downloaded: give another name");
        }
        match (self.to.and_then(To::system), self.roster.as_ref().and(roster).and_then(Roster::system)) {
            (Some(wanted), Some(found)) if wanted != found => {
                bail!("the roster is from {found}, not {wanted}: leave out --to")
            }
            _ => Ok(()),
        }
    }

    /// Writes or prints the file, if one is wanted. The roster is filled in only if it was named this time.
    pub fn write(
        &self,
        contest: &Contest,
        rubric: &Rubric,
        roster: Option<&Roster>,
        marks: &[Mark],
    ) -> Result<()> {
        let (Self { to, out, roster: path }, from) = (self, contest.class.system);
        if to.is_none() && out.is_none() {
            return Ok(());
        }
        // Our own CSV is wanted even beside a system's gradebook, and lists those who handed in nothing too.
        let is_ours = |roster: &Roster| matches!(to, Some(To::Csv)) && roster.system().is_some();
        let to_fill = roster.filter(|roster| !is_ours(roster)).zip(path.as_ref());
        let lists_all = to_fill.is_none() && matches!(to, None | Some(To::Csv));
        let grade = |mark: &Mark| Grade {
            student: if to_fill.is_none() { &mark.student } else { &mark.as_handed_in }.clone(),
            submission: mark.submission.clone().unwrap_or_default(),
            mark: mark.mark,
            reason: mark.reason(),
        };
        let has_row = |mark: &&Mark| lists_all || mark.submission.is_some() || mark.mark.is_some();
        let grades: Vec<Grade> = marks.iter().filter(has_row).map(grade).collect();
        let sheet = Sheet { title: &rubric.title, out_of: rubric.out_of, from, grades: &grades };
        let (bytes, warnings) = match to_fill {
            Some((roster, path)) => {
                let filled = roster
                    .fill(&sheet)
                    .map_err(|error| anyhow!("{error}"))
                    .with_context(|| path.display().to_string())?;
                (filled.bytes, filled.warnings)
            }
            None => {
                let written =
                    sheet.write(to.unwrap_or(To::Csv).target()).map_err(|error| anyhow!("{error}"))?;
                (written.bytes, written.warnings)
            }
        };
        warnings.iter().for_each(|warning| tell(format_args!("warning: {warning}")));
        let Some(out) = out else { return say_bytes(&bytes) };
        let (earlier, new) = (contest.store.records::<Written>()?, Written::of(&bytes));
        if !earlier.contains(&new) {
            contest.store.add_record(&new)?;
        }
        files::write(out, &bytes, |old| old == bytes || earlier.contains(&Written::of(old)))
    }

    /// What was written, or how to have it.
    pub fn remark(&self) -> Option<String> {
        let what = if self.roster.is_some() {
            "a copy of the roster, filled in"
        } else {
            "the marks and their reasons"
        };
        match &self.out {
            Some(out) => Some(format!("Wrote {}.", out.display())),
            None => self.to.is_none().then(|| format!("--out FILE writes {what}.")),
        }
    }
}

impl To {
    fn system(self) -> Option<System> {
        [None, Some(System::Canvas), Some(System::Moodle), Some(System::Blackboard), Some(System::Gradescope)]
            [self as usize]
    }

    fn target(self) -> Target {
        [Target::Csv, Target::Canvas, Target::Moodle, Target::Blackboard, Target::Gradescope][self as usize]
    }
}
