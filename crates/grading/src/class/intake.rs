//! Finding the submissions in what the instructor names: downloads, folders, files and stock bots.

use std::collections::HashSet;
use std::ffi::OsString;
use std::fs;
use std::path::{Path, PathBuf};

use anyhow::{Context, Result, anyhow, bail};
use tiltyard_core::text::{count, shorten};
use tiltyard_core::{AnyGame, bad_input};
use tiltyard_league::Store;
use tiltyard_lms::{Download, Receipt, Roster, Student, Submission, System, Teams, is_archive, unpack_one};
use tiltyard_referee::Entry;
use tiltyard_sandbox::Scratch;

use super::Class;

/// What the command line names.
pub struct Gathering<'a> {
    /// The game.
    pub game: &'a dyn AnyGame,
    /// Bots and downloads.
    pub entrants: &'a [OsString],
    /// Folders of bots, and downloads.
    pub folders: &'a [PathBuf],
    /// The organiser's bots.
    pub baselines: &'a [OsString],
    /// The tournament's own folder, which is no entrant.
    pub out: Option<&'a Path>,
}

/// Everything that was found.
pub struct Intake {
    /// Whose ids the students have.
    pub system: System,
    /// The baselines first.
    pub arrivals: Vec<Arrival>,
    /// What was left out, or decided.
    pub remarks: Vec<String>,
    /// Holds what was unpacked.
    scratch: Scratch,
    folders: usize,
}

/// A submission that is yet to be built.
#[derive(Clone)]
pub struct Arrival {
    /// Its files.
    pub entry: Entry,
    /// Whose it is. A baseline or a stock bot has none.
    pub receipt: Option<Receipt>,
    /// Whether it was given as a baseline.
    pub is_baseline: bool,
}

impl Arrival {
    /// What it is known by to the instructor. A name from `bot.toml` is only the bot's.
    pub(crate) fn name(&self) -> &str {
        if self.entry.names_itself && self.receipt.is_some() { &self.entry.origin } else { &self.entry.name }
    }

    /// An entry whose file's name is all that is known of its author.
    fn loose(entry: Entry) -> Self {
        let receipt = Receipt {
            students: vec![Student::named(if entry.names_itself { &entry.origin } else { &entry.name })],
            files: vec![entry.origin.clone()],
            ..Receipt::default()
        };
        Self { receipt: Some(receipt).filter(|_| !entry.is_stock()), entry, is_baseline: false }
    }

    fn unpacked(Submission { name, receipt, folder }: Submission) -> Self {
        Self { entry: Entry::handed_in(&name, folder), receipt: Some(receipt), is_baseline: false }
    }
}

impl Intake {
    /// Nothing yet. What is unpacked goes into the scratch folder.
    pub fn new(scratch: Scratch) -> Self {
        Self { system: System::Folders, arrivals: Vec::new(), remarks: Vec::new(), scratch, folders: 0 }
    }

    /// Finds all that is named, each thing once.
    pub fn gather(&mut self, named: &Gathering) -> Result<()> {
        for bot in named.baselines {
            self.arrivals.push(Arrival {
                entry: Entry::parse(named.game, bot)?,
                receipt: None,
                is_baseline: true,
            });
        }
        for bot in named.entrants {
            let entry = Entry::parse(named.game, bot)?;
            match entry.path() {
                Some(path) if system_of(path)?.is_some() => self.add_download(bot.as_ref())?,
                _ => self.arrivals.push(Arrival::loose(entry)),
            }
        }
        for folder in named.folders {
            match folder.exists() && system_of(folder)?.is_some() {
                true => self.add_download(folder)?,
                false => self.add_folder(named, folder)?,
            }
        }
        // A stock bot may be entered twice, but not once more for being a baseline.
        let baselines = self.arrivals.iter().filter(|arrival| arrival.is_baseline);
        let key =
            |entry: &Entry| (entry.path().map(Path::to_owned), entry.origin.clone(), entry.name.clone());
        let baselines: HashSet<_> = baselines.map(|arrival| key(&arrival.entry)).collect();
        let mut seen = HashSet::new();
        self.arrivals.retain(|Arrival { entry, .. }| {
            seen.insert(key(entry)) || entry.path().is_none() && !baselines.contains(&key(entry))
        });
        Ok(())
    }

    /// Takes in a class that has been unpacked already.
    pub fn add_unpacked(&mut self, Download { system, submissions, .. }: Download) {
        self.system = system;
        self.arrivals.extend(submissions.into_iter().map(Arrival::unpacked));
    }

    /// Makes one submission of each team's.
    pub fn join_teams(&mut self, teams: &Teams, roster: Option<&Roster>) -> Result<()> {
        let join =
            |download: &mut Download| download.join_teams(teams, roster).map_err(|error| anyhow!("{error}"));
        as_download(&mut self.arrivals, self.system, join)
    }

    /// Unpacks one student's archive, folder or file. A file keeps its neighbours, as in a match.
    pub fn unpack(&mut self, game: &dyn AnyGame, path: &Path) -> Result<Arrival> {
        let entry = Entry::parse(game, path.as_os_str())?;
        if entry.is_stock() {
            return Err(
                bad_input!("{} is no submission: give a file, a folder or an archive", entry.origin).into()
            );
        } else if path.is_file() && !is_archive(path) {
            return Ok(Arrival::loose(entry));
        }
        let submission = unpack_one(path, &self.new_folder()?).map_err(|error| anyhow!("{error}"))?;
        Ok(Arrival::unpacked(submission))
    }

    fn add_download(&mut self, path: &Path) -> Result<()> {
        let shown = path.display();
        let Download { system, submissions, strays } =
            Download::unpack(path, &self.new_folder()?).map_err(|error| anyhow!("{error}"))?;
        if submissions.is_empty() {
            bail!("{shown} has no submissions in it: download it again");
        } else if system != System::Folders && ![System::Folders, system].contains(&self.system) {
            bail!(
                "{shown} is from {system}, and another download from {}: give each a tournament",
                self.system
            );
        } else if system != System::Folders {
            self.system = system;
        }
        if !strays.is_empty() {
            self.remarks
                .push(format!("Not entered, as they are nobody's: {}", shorten(&strays.join(", "), 2000)));
        }
        if system != System::Folders {
            self.make_way(&submissions, path)?;
        }
        self.arrivals.extend(submissions.into_iter().map(Arrival::unpacked));
        Ok(())
    }

    /// Of a student who is in two downloads, the one that is named later counts.
    fn make_way(&mut self, newer: &[Submission], path: &Path) -> Result<()> {
        let (shown, mut replaced) = (path.display(), 0);
        let mut kept = Vec::new();
        for arrival in self.arrivals.drain(..) {
            let authors = arrival.receipt.as_ref().map_or(&[][..], |receipt| &receipt.students);
            let is_anew = |author: &&Student| {
                newer.iter().flat_map(|one| &one.receipt.students).any(|other| author.is(other))
            };
            match authors.iter().filter(is_anew).count() {
                0 => kept.push(arrival),
                all if all == authors.len() => replaced += 1,
                _ => bail!("{shown} has only some of the team {}: give just one download", arrival.name()),
            }
        }
        self.arrivals = kept;
        if replaced > 0 {
            let replaced = count(replaced, "earlier submission", "earlier submissions");
            self.remarks.push(format!("warning: {shown} takes the place of {replaced} by the same students"));
        }
        Ok(())
    }

    fn add_folder(&mut self, named: &Gathering, folder: &Path) -> Result<()> {
        let (mut found, others) = Entry::all_in(named.game, folder)
            .map_err(|error| bad_input!("cannot read the folder {}: {error}", folder.display()))?;
        if !others.is_empty() {
            let others = shorten(&others.join(", "), 2000).into_owned();
            self.remarks.push(format!(
                "Not entered, as they belong to the course or to another file's bot: {others}"
            ));
        }
        let out = named.out.and_then(|out| out.canonicalize().ok());
        found.retain(|entry| {
            !out.as_ref().zip(entry.path()).is_some_and(|(out, path)| Store::is_part(out, path))
        });
        if found.is_empty() {
            bail!("{} has no bots in it: put one file or folder for each entrant there", folder.display());
        }
        for entry in found {
            match entry.path().filter(|path| is_archive(path)) {
                // One student's broken archive must not stop the class.
                Some(path) if system_of(path).is_ok_and(|system| system != Some(System::Folders)) => {
                    self.add_download(path)?
                }
                Some(path) => {
                    let arrival = self.unpack(named.game, path)?;
                    self.arrivals.push(arrival);
                }
                None => self.arrivals.push(Arrival::loose(entry)),
            }
        }
        Ok(())
    }

    fn new_folder(&mut self) -> Result<PathBuf> {
        self.folders += 1;
        let folder = self.scratch.path().join(self.folders.to_string());
        let made = fs::create_dir(&folder).and_then(|()| folder.canonicalize());
        made.context("cannot make a temporary folder: make room, or set TMPDIR")
    }
}

impl Class {
    /// Gives students of a download the names that their submissions had in this class, since results,
    /// disqualifications and marks go by those.
    pub fn pass_on_names(&self, arrivals: &mut Vec<Arrival>) -> Result<()> {
        if self.system == System::Folders {
            return Ok(());
        }
        as_download(arrivals, self.system, |download| {
            download.keep_names(self.graded().map(|(handin, receipt)| (&*handin.name, receipt)));
            Ok(())
        })
    }
}

/// Changes the students' arrivals as if they were a download's submissions.
fn as_download(
    arrivals: &mut Vec<Arrival>,
    system: System,
    change: impl FnOnce(&mut Download) -> Result<()>,
) -> Result<()> {
    let (mut entries, mut download) =
        (Vec::new(), Download { system, submissions: Vec::new(), strays: Vec::new() });
    for arrival in arrivals.extract_if(.., |arrival| arrival.receipt.is_some()) {
        let (name, Arrival { entry, receipt, .. }) = (arrival.name().to_owned(), arrival);
        // An entry is more than its folder, so its number travels in the folder's place.
        let folder = entry.refusal().map_or(Ok(entries.len().to_string().into()), |why| Err(why.to_owned()));
        download.submissions.push(Submission { name, receipt: receipt.unwrap_or_default(), folder });
        entries.push(entry);
    }
    change(&mut download)?;
    for submission in download.submissions {
        let own = submission
            .folder
            .as_ref()
            .ok()
            .and_then(|path| entries.get(path.to_str()?.parse::<usize>().ok()?));
        let mut arrival = Arrival::unpacked(submission);
        if let Some(own) = own {
            let name = std::mem::replace(&mut arrival.entry, own.clone()).name;
            if name != arrival.name() {
                (arrival.entry.name, arrival.entry.names_itself) = (name, false);
            }
        }
        arrivals.push(arrival);
    }
    Ok(())
}

fn system_of(path: &Path) -> Result<Option<System>> {
    Download::recognise(path).map_err(|error| anyhow!("{error}"))
}
