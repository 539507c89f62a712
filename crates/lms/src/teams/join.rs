//! Making one submission of each team's.

use std::cmp::Reverse;
use std::collections::{HashMap, HashSet};

use tiltyard_core::text::quote;
use tiltyard_core::{BadInput, bad_input};

use super::{Member, Team, Teams};
use crate::directory::Directory;
use crate::download::{canvas, naming};
use crate::student::{is_digits, list, squeeze};
use crate::{Download, Receipt, Roster, Student, Submission, System};

/// A member, found.
#[derive(Default)]
struct Person {
    student: Student,
    /// In the roster.
    row: Option<usize>,
    /// Among the download's students.
    submitters: Vec<usize>,
}

/// The download's students and the roster's, and which of them are the same.
struct Class<'a> {
    system: System,
    submitters: Directory,
    /// Each submitter's submission.
    submission_of: Vec<usize>,
    roster: Option<&'a Roster>,
    submitters_of_row: HashMap<usize, Vec<usize>>,
    /// The submissions that bear a team's name, by that name squeezed.
    by_team: HashMap<String, usize>,
}

/// A team, found.
struct Crew {
    name: String,
    line: usize,
    students: Vec<Student>,
    /// By the order of their members.
    submissions: Vec<usize>,
    notes: Vec<String>,
}

impl Download {
    /// Makes one submission of each team's, with every member among its students. Others stay as they are.
    ///
    /// A team that handed in nothing becomes a refused submission with no files. On an error nothing changes.
    pub fn join_teams(&mut self, teams: &Teams, roster: Option<&Roster>) -> Result<(), BadInput> {
        let is_sure = teams.is_headed || roster.is_some();
        let teams = Class::new(self, &[], roster, is_sure).settle_first_column(teams);
        let crews = Class::new(self, &teams, roster, is_sure).crews(&teams)?;
        let mut crew_of = HashMap::new();
        for crew in &crews {
            for &submission in &crew.submissions {
                if let Some(line) = crew_of.insert(submission, crew.line) {
                    return Err(bad_input!(
                        "the students of {} are in the teams of lines {line} and {}: put them in one",
                        quote(&self.submissions[submission].name),
                        crew.line,
                    ));
                }
            }
        }
        let joined = crews.into_iter().map(|crew| crew.submission(&self.submissions, self.system));
        let alone = self.submissions.iter().enumerate().filter(|(at, _)| !crew_of.contains_key(at));
        let mut all: Vec<Submission> = joined.chain(alone.map(|(_, one)| one.clone())).collect();
        let names = naming::unique(all.iter().map(|one| (one.name.clone(), &one.receipt)));
        all.iter_mut().zip(names).for_each(|(one, name)| one.name = name);
        naming::sort(&mut all);
        self.submissions = all;
        Ok(())
    }
}

impl<'a> Class<'a> {
    /// Unless it `is_sure` that the teams' names are no students', whoever bears one stays a student.
    fn new(download: &Download, teams: &[Team], roster: Option<&'a Roster>, is_sure: bool) -> Self {
        let Download { system, submissions, .. } = download;
        let has_groups = may_name_groups(*system);
        let names: HashSet<String> =
            teams.iter().map(|team| squeeze(&team.name)).filter(|name| !name.is_empty()).collect();
        let (mut students, mut submission_of, mut by_team) = (Vec::new(), Vec::new(), HashMap::new());
        for (at, submission) in submissions.iter().enumerate() {
            for student in &submission.receipt.students {
                let name = squeeze(&student.name);
                let is_team = has_groups && names.contains(&name) && *by_team.entry(name).or_insert(at) == at;
                // Canvas gives a group's name with a member's id, but Moodle gives the group's own.
                if !is_team || !is_sure || *system == System::Canvas {
                    students.push(student.clone());
                    submission_of.push(at);
                }
            }
        }
        let mut submitters_of_row: HashMap<usize, Vec<usize>> = HashMap::new();
        for (at, student) in students.iter().enumerate() {
            let row = roster.and_then(|roster| roster.find_from(student, *system).ok()?);
            row.into_iter().for_each(|row| submitters_of_row.entry(row).or_default().push(at));
        }
        let submitters = Directory::new(students);
        Self { system: *system, submitters, submission_of, roster, submitters_of_row, by_team }
    }

    /// In a file without a header, the first cells are members if a third of them are surely students.
    fn settle_first_column(&self, file: &Teams) -> Vec<Team> {
        let directories =
            [self.roster.map(Roster::directory), (!may_name_groups(self.system)).then_some(&self.submitters)];
        let is_student = |team: &&Team| {
            let is_known =
                directories.iter().flatten().any(|people| !people.find_typed(&team.name).is_empty());
            let is_team_number = is_digits(&team.name) && team.name.len() < 3;
            team.name.contains('@') || is_known && !is_team_number
        };
        let mut teams = file.teams.clone();
        if !file.is_headed && 3 * teams.iter().filter(is_student).count() >= teams.len() {
            for team in &mut teams {
                let student = Student::named(&std::mem::take(&mut team.name));
                team.members.insert(0, Member { student, line: team.line });
            }
        }
        teams.retain(|team| !team.members.is_empty());
        teams
    }

    fn crews(&self, teams: &[Team]) -> Result<Vec<Crew>, BadInput> {
        let mut team_of: HashMap<(Option<usize>, Vec<usize>, String), usize> = HashMap::new();
        let mut crews = Vec::new();
        for team in teams {
            let (mut people, mut notes) = (Vec::new(), Vec::new());
            for member in &team.members {
                for person in self.people(member)? {
                    let is_known = person.is_known();
                    let key = (person.row, person.submitters.clone(), person.student.describe());
                    match team_of.insert(key, team.line) {
                        Some(line) if line == team.line => continue,
                        Some(line) if is_known => {
                            let (who, here) = (person.student.describe(), member.line);
                            return Err(bad_input!(
                                "line {here}: {who} is also in the team of line {line}: keep one"
                            ));
                        }
                        _ if !is_known && self.roster.is_some() => {
                            notes.push(format!("{} is not in the roster", person.student.describe()));
                        }
                        _ => {}
                    }
                    people.push(person);
                }
            }
            crews.push(self.crew(team, people, notes));
        }
        Ok(crews)
    }

    fn crew(&self, team: &Team, people: Vec<Person>, mut notes: Vec<String>) -> Crew {
        let submitters: Vec<usize> = people.iter().flat_map(|person| person.submitters.clone()).collect();
        let own = self.by_team.get(&squeeze(&team.name)).copied();
        let mut seen = HashSet::new();
        let submissions =
            own.into_iter().chain(submitters.iter().map(|&submitter| self.submission_of[submitter]));
        let submissions: Vec<usize> = submissions.filter(|&submission| seen.insert(submission)).collect();

        let mut students: Vec<Student> = people.into_iter().map(|person| person.student).collect();
        for &submission in &submissions {
            let first = self.submission_of.partition_point(|&other| other < submission);
            let all =
                (first..self.submission_of.len()).take_while(|&at| self.submission_of[at] == submission);
            for other in all.filter(|at| !submitters.contains(at)).map(|at| &self.submitters.students[at]) {
                notes.push(format!("{} handed it in, and gets the mark too", other.describe()));
                students.push(other.clone());
            }
        }
        Crew { name: team.name.clone(), line: team.line, students, submissions, notes }
    }

    /// One member; or several, if the commas in the cell turn out to be a list's.
    fn people(&self, member: &Member) -> Result<Vec<Person>, BadInput> {
        let on_line = |BadInput(why)| bad_input!("line {}: {why}", member.line);
        let whole = self.person(&member.student).map_err(on_line)?;
        let parts: Vec<&str> =
            member.student.name.split(',').map(str::trim).filter(|part| !part.is_empty()).collect();
        if whole.is_known() || parts.len() < 2 || member.student.surest_id().is_some() {
            return Ok(vec![whole]);
        }
        let people = parts.iter().map(|part| self.person(&Student::named(part)));
        let people = people.collect::<Result<Vec<_>, _>>().map_err(on_line)?;
        let is_list = parts.len() > 2
            || parts.iter().all(|part| part.contains(' '))
            || people.iter().any(Person::is_known);
        Ok(if is_list { people } else { vec![whole] })
    }

    fn person(&self, typed: &Student) -> Result<Person, BadInput> {
        let search = |directory: &Directory| {
            let loose = if typed.surest_id().is_some() { typed.id.as_ref() } else { Some(&typed.name) };
            let found = loose.map(|loose| directory.find_typed(loose)).filter(|found| !found.is_empty());
            match found.unwrap_or_else(|| directory.find(&Student { id: None, ..typed.clone() })).as_slice() {
                [] => Ok(None),
                [one] => Ok(Some(*one)),
                several => Err(bad_input!(
                    "{} could be any of {}: write an id or an email address",
                    quote(&typed.describe()),
                    list(several.iter().map(|&one| &directory.students[one])),
                )),
            }
        };
        let listed = self.roster.map(|roster| Ok(search(roster.directory())?.map(|row| (roster, row))));
        if let Some((roster, row)) = listed.transpose()?.flatten() {
            let listed = &roster.students()[row];
            let id = listed.id.clone().filter(|_| roster.shares_ids_with(self.system));
            let mut student = Student { id, ..listed.clone() };
            let submitters = self.submitters_of_row.get(&row).cloned().unwrap_or_default();
            if let Some(&submitter) = submitters.first() {
                student = student.completed_by(&self.submitters.students[submitter]);
            }
            return Ok(Person { student, row: Some(row), submitters });
        }
        Ok(match search(&self.submitters)? {
            Some(submitter) => {
                let student = self.submitters.students[submitter].clone();
                Person { student, row: None, submitters: vec![submitter] }
            }
            None => Person { student: as_typed(typed), ..Person::default() },
        })
    }
}

impl Person {
    fn is_known(&self) -> bool {
        self.row.is_some() || !self.submitters.is_empty()
    }
}

/// Whether what looks like a student's name in a download may be a group's.
fn may_name_groups(system: System) -> bool {
    !matches!(system, System::Blackboard | System::Gradescope)
}

/// A member who matches nobody. An `id` of unknown kind must not pass for the download's.
fn as_typed(typed: &Student) -> Student {
    let name = if typed.name.is_empty() { typed.surest_id().unwrap_or_default() } else { &typed.name };
    let email = typed.email.clone().or_else(|| name.contains('@').then(|| name.to_owned()));
    Student { name: name.to_owned(), id: None, email, ..typed.clone() }
}

impl Crew {
    fn submission(self, all: &[Submission], system: System) -> Submission {
        let Self { name, students, submissions, mut notes, .. } = self;
        let merit = |one: &Submission| {
            let attachment = canvas::last_attachment(&one.receipt).filter(|_| system == System::Canvas);
            (one.folder.is_ok(), one.receipt.submitted.clone(), attachment)
        };
        let handed_in = || submissions.iter().map(|&submission| &all[submission]);
        let taken = handed_in().min_by_key(|one| Reverse(merit(one)));
        if let Some(taken) = taken {
            for other in handed_in().filter(|other| other.name != taken.name) {
                let why = match &other.folder {
                    Err(why) if taken.folder.is_ok() => format!("that was refused: {why}"),
                    _ if merit(other) < merit(taken) => "it is the later".to_owned(),
                    _ => "nothing shows which is later, and its member is listed first".to_owned(),
                };
                notes.push(format!(
                    "what {} handed in counts, and not what {} did, as {why}",
                    taken.name, other.name
                ));
            }
        }
        let mut receipt =
            Receipt { students, ..taken.map(|taken| taken.receipt.clone()).unwrap_or_default() };
        receipt.notes.extend(notes);
        let nothing =
            || Err("no member of the team handed anything in: check the teams file's spelling".to_owned());
        let name = if name.is_empty() { naming::of(&receipt) } else { naming::of_team(&name) };
        Submission { name, receipt, folder: taken.map_or_else(nothing, |taken| taken.folder.clone()) }
    }
}
