//! Who was found among the submissions: what `--dry-run` lists.

use anyhow::Result;
use serde::Serialize;
use serde_json::json;
use tiltyard_core::text::{count, shorten};
use tiltyard_grading::{Intake, Mark};
use tiltyard_league::Absentee;
use tiltyard_lms::{Receipt, Roster, Student, System};

use super::{Table, indent};
use crate::console::{say, say_json};
use crate::holding::Built;

/// Where a roster and the submissions disagree.
#[derive(Default, Serialize)]
pub struct Mismatch {
    pub no_submission: Vec<Student>,
    pub no_student: Vec<Student>,
}

impl Mismatch {
    pub fn new(roster: &Roster, Intake { arrivals, system, .. }: &Intake) -> Self {
        let (mut is_seen, mut no_student) = (vec![false; roster.students().len()], Vec::new());
        let receipts = arrivals.iter().flat_map(|arrival| &arrival.receipt);
        for student in &receipts.flat_map(|receipt| roster.authors(receipt, *system)).collect::<Vec<_>>() {
            match roster.find_from(student, *system) {
                Ok(Some(row)) => is_seen[row] = true,
                _ => no_student.push(student.clone()),
            }
        }
        let unseen = roster.students().iter().zip(is_seen).filter(|(_, is_seen)| !is_seen);
        Self { no_submission: unseen.map(|(student, _)| student.clone()).collect(), no_student }
    }

    /// The same, where the marks already have a row for each student of the roster.
    pub fn of_marks(roster: &Roster, system: System, marks: &[Mark]) -> Self {
        let is_stranger = |mark: &&Mark| !matches!(roster.find_from(&mark.as_handed_in, system), Ok(Some(_)));
        let those = |handed_in| marks.iter().filter(move |mark| mark.submission.is_some() == handed_in);
        Self {
            no_submission: those(false).map(|mark| mark.student.clone()).collect(),
            no_student: those(true).filter(is_stranger).map(|mark| mark.student.clone()).collect(),
        }
    }

    pub fn lists(&self) -> impl Iterator<Item = String> {
        let lists = [
            ("On the roster, with no submission", &self.no_submission),
            ("Handed in, and not found on the roster", &self.no_student),
        ];
        lists.into_iter().filter(|(_, all)| !all.is_empty()).map(|(title, all)| {
            all.iter().fold(format!("\n{title}"), |text, student| format!("{text}\n  {}", with_id(student)))
        })
    }
}

/// The id by which an instructor is likeliest to know a student.
pub fn id(student: &Student) -> &str {
    [&student.login, &student.sid, &student.id, &student.email]
        .into_iter()
        .flatten()
        .next()
        .map_or("", String::as_str)
}

pub fn with_id(student: &Student) -> String {
    if id(student).is_empty() { student.name.clone() } else { format!("{} ({})", student.name, id(student)) }
}

pub struct Listing {
    system: System,
    mismatch: Option<Mismatch>,
    rows: Vec<Row>,
}

#[derive(Serialize)]
struct Row {
    name: String,
    section: Option<String>,
    #[serde(flatten)]
    receipt: Receipt,
    /// `plays`, `excluded` or `waiting`.
    status: &'static str,
    bot: Option<String>,
    reason: Option<String>,
}

impl Listing {
    pub fn new(system: System, mismatch: Option<Mismatch>) -> Self {
        Self { system, mismatch, rows: Vec::new() }
    }

    /// With a roster, students go by their names there, which a download may have squeezed.
    pub fn add(
        &mut self,
        section: Option<String>,
        Built { mut handins, field, .. }: Built,
        roster: Option<&Roster>,
    ) {
        for (receipt, roster) in handins.iter_mut().filter_map(|handin| handin.receipt.as_mut().zip(roster)) {
            receipt.students = roster.authors(receipt, self.system);
            for student in &mut receipt.students {
                let listed = roster
                    .find_from(student, self.system)
                    .ok()
                    .flatten()
                    .map(|row| &roster.students()[row].name);
                listed.filter(|name| !name.is_empty()).inspect(|name| student.name.clone_from(name));
            }
        }
        handins.sort_by_cached_key(|handin| handin.name.to_lowercase());
        for (handin, receipt) in handins.iter().filter_map(|handin| Some((handin, handin.receipt.as_ref()?)))
        {
            for name in handin.entrants() {
                let among = |list: &[Absentee]| {
                    list.iter().find(|one| one.name == name).map(|one| one.reason.clone())
                };
                let (status, reason) = match (among(&field.excluded), among(&field.waiting)) {
                    (None, None) => ("plays", None),
                    (None, reason) => ("waiting", reason),
                    (reason, _) => ("excluded", reason),
                };
                let bot = field
                    .bots
                    .binary_search_by(|bot| (*bot.name).cmp(name))
                    .ok()
                    .map(|at| field.bots[at].about());
                let (name, section, receipt) = (name.to_owned(), section.clone(), receipt.clone());
                self.rows.push(Row { name, section, receipt, status, bot, reason });
            }
        }
    }

    pub fn print(&self, json: bool) -> Result<()> {
        let with = |status| self.rows.iter().filter(move |row| row.status == status);
        if json {
            let absent = |status| {
                with(status).map(|row| json!({"name": row.name, "reason": row.reason})).collect::<Vec<_>>()
            };
            let Mismatch { no_submission, no_student } =
                self.mismatch.as_ref().map_or(
                    const { &Mismatch { no_submission: Vec::new(), no_student: Vec::new() } },
                    |found| found,
                );
            return say_json(&json!({
                "system": self.system, "submissions": self.rows, "excluded": absent("excluded"), "waiting": absent("waiting"),
                "no_submission": no_submission, "no_student": no_student,
            }));
        }
        let mut table = Table::new(["<Section", "<Submission", "<Id", "<By", "<Late", "<Bot"]);
        for Row { name, section, receipt, status, bot, .. } in &self.rows {
            let (id, team) = match &receipt.students[..] {
                [student] if student.name == *name => (id(student).to_owned(), String::new()),
                [student] => (id(student).to_owned(), student.name.clone()),
                team => {
                    (String::new(), team.iter().map(|member| &*member.name).collect::<Vec<_>>().join("; "))
                }
            };
            let (late, bot) = (
                if receipt.late { "late" } else { "" },
                bot.clone().unwrap_or_else(|| status.to_uppercase()),
            );
            table.add([
                section.clone().unwrap_or_default(),
                name.clone(),
                id,
                shorten(&team, 60).into(),
                late.into(),
                bot,
            ]);
        }
        let from =
            if self.system == System::Folders { String::new() } else { format!(" from {}", self.system) };
        let (all, playing) = (count(self.rows.len(), "submission", "submissions"), with("plays").count());
        let mut text =
            format!("{all}{from}, of which {playing} would play. Nothing was played or stored.\n\n{table}");
        let mut list = |title: &str, rows: Vec<(&String, String)>| {
            text += &if rows.is_empty() { String::new() } else { format!("\n{title}\n") };
            rows.iter().for_each(|(name, words)| text += &format!("  {name}\n{}\n", indent(words)));
        };
        let noted = self.rows.iter().filter(|row| !row.receipt.notes.is_empty());
        list("Notes", noted.map(|row| (&row.name, row.receipt.notes.join("\n"))).collect());
        for (status, title) in [
            ("excluded", "Would be excluded"),
            ("waiting", "Would be left out for now, through no fault of theirs"),
        ] {
            list(
                title,
                with(status).map(|row| (&row.name, row.reason.clone().unwrap_or_default())).collect(),
            );
        }
        self.mismatch.iter().flat_map(Mismatch::lists).for_each(|list| text += &format!("{list}\n"));
        say(text)
    }
}
