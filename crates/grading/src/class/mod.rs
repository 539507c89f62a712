//! Who handed in what.

mod arena;
mod bans;
mod contest;
mod fixes;
mod intake;
mod search;
mod sections;

use std::collections::{HashMap, HashSet};

use anyhow::Result;
use serde::{Deserialize, Serialize};
use tiltyard_core::AnyGame;
use tiltyard_league::{Record, Store};
use tiltyard_lms::{Receipt, System};
use tiltyard_referee::{Bot, Entry, choices};

pub use self::arena::Arena;
pub use self::bans::Bans;
pub use self::contest::Contest;
pub use self::intake::{Arrival, Gathering, Intake};
pub use self::search::Search;
pub(crate) use self::search::nobody;
pub use self::sections::{Section, Sections};

const NO_FILES: &str = "it has no file that can be read";

/// A tournament's submissions, as they are stored with it.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Class {
    /// Whose ids the students have.
    pub system: System,
    /// The one role of every submission that declares none.
    pub role: Option<String>,
    /// Whether every bot in a submission is entered.
    pub each: bool,
    /// The students' submissions, and the organiser's bots.
    pub handins: Vec<Handin>,
}

impl Record for Class {
    const KIND: &'static str = "class";
}

/// One submission.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub struct Handin {
    /// Its name, which no other has.
    pub name: String,
    /// Whose it is. A baseline or a stock bot has none, and is not graded.
    pub receipt: Option<Receipt>,
    /// The hash under which the store keeps its files, if it has any.
    pub files: Option<String>,
    pub(crate) bots: Vec<Contender>,
}

/// A bot of a submission, with what it takes to build it again from the kept files.
#[derive(Clone, Debug, PartialEq, Serialize, Deserialize)]
pub(crate) struct Contender {
    pub name: String,
    choice: Option<String>,
    class: Option<String>,
}

impl Class {
    /// The submissions that are graded.
    pub fn graded(&self) -> impl Iterator<Item = (&Handin, &Receipt)> {
        self.handins.iter().filter_map(|handin| Some((handin, handin.receipt.as_ref()?)))
    }

    /// Whether the download says when any was handed in.
    pub fn has_times(&self) -> bool {
        self.graded().any(|(_, receipt)| receipt.submitted.is_some())
    }

    /// Makes this the class that counts.
    pub fn adopt(&self, store: &Store) -> Result<()> {
        if store.latest_record::<Self>()?.as_ref() != Some(self) {
            store.add_record(self)?;
        }
        Ok(())
    }
}

impl Handin {
    /// Keeps the arrivals' files in the store, if there is one, and gives the entries to build.
    pub fn register(
        game: &dyn AnyGame,
        store: Option<&Store>,
        arrivals: Vec<Arrival>,
        each: bool,
    ) -> Result<(Vec<Self>, Vec<Entry>)> {
        let (mut handins, mut all) = (Vec::new(), Vec::new());
        let mut uses = HashMap::<String, usize>::new();
        arrivals.iter().for_each(|arrival| *uses.entry(arrival.name().to_owned()).or_default() += 1);
        let read = |arrival: Arrival| {
            // Bots' names differ already, but a folder's may be another bot's.
            let name = match arrival.name() {
                name if name == arrival.entry.name || uses[name] == 1 => name.to_owned(),
                name => format!("{name} ({})", arrival.entry.name),
            };
            let Arrival { entry, receipt, .. } = arrival;
            // What cannot be read is reported when it is built.
            let kept = entry.files(game).ok().filter(|(_, files)| !files.is_empty());
            let several = kept.as_ref().filter(|_| each && receipt.is_some() && entry.choice().is_none());
            let mut several = several.map(|(_, files)| choices(game, files)).unwrap_or_default();
            several.retain(|choice| !choice.is_example);
            let mut entries = vec![entry.clone()];
            if several.len() > 1 {
                entries.clear();
                for choice in &several {
                    let is_shared = several.iter().any(|other| other != choice && other.name == choice.name);
                    let mut own = entry.clone().choosing(&choice.entry);
                    own.name = format!("{name}: {}", if is_shared { &choice.entry } else { &choice.name });
                    entries.push(own);
                }
            }
            let contender = |entry: &Entry| Contender {
                name: entry.name.clone(),
                choice: entry.choice().map(str::to_owned),
                class: None,
            };
            let (files, bots) =
                (kept.as_ref().map(|(hash, _)| hash.clone()), entries.iter().map(contender).collect());
            handins.push(Self { name, receipt, files, bots });
            all.append(&mut entries);
            kept
        };
        let sets = arrivals.into_iter().filter_map(read);
        match store {
            Some(store) => store.keep_files(sets)?,
            None => sets.for_each(drop),
        }
        Ok((handins, all))
    }

    /// Drops those of its bots that are not admitted, as to finals.
    pub fn keep_to(&mut self, admitted: &HashSet<&str>) {
        self.bots.retain(|bot| admitted.contains(&*bot.name));
    }

    /// It once more, from the files that the store keeps.
    pub fn again(&self, store: &Store) -> Result<Arrival> {
        let mut entries = self.entries(store)?;
        let entry = match (entries.pop(), &self.files) {
            (Some(only), _) if entries.is_empty() => only,
            (_, Some(hash)) => Entry::of_files(&self.name, store.files(hash)?),
            (_, None) => Entry::handed_in(&self.name, Err(NO_FILES.to_owned())),
        };
        Ok(Arrival { entry, receipt: self.receipt.clone(), is_baseline: false })
    }

    /// Notes which of its classes were built, given bots in order of name.
    pub fn note_classes(&mut self, bots: &[Bot]) {
        for contender in &mut self.bots {
            let bot = bots.binary_search_by(|bot| bot.name.cmp(&contender.name));
            contender.class = bot.ok().and_then(|place| bots[place].class()).map(str::to_owned);
        }
    }

    /// The names under which it plays.
    pub fn entrants(&self) -> impl Iterator<Item = &str> {
        self.bots.iter().map(|bot| &*bot.name)
    }

    /// Its bots, from the files that the store keeps.
    pub(crate) fn entries(&self, store: &Store) -> Result<Vec<Entry>> {
        let Some(hash) = &self.files else {
            let refused = |name| Entry::handed_in(name, Err(NO_FILES.to_owned()));
            return Ok(self.entrants().map(refused).collect());
        };
        let whole = Entry::of_files(&self.name, store.files(hash)?);
        let entry = |Contender { name, choice, class }: &Contender| {
            let mut entry = whole.clone();
            entry.name.clone_from(name);
            match (choice, class) {
                (Some(choice), _) => entry.choosing(choice),
                (None, Some(class)) => entry.preferring(class),
                (None, None) => entry,
            }
        };
        Ok(self.bots.iter().map(entry).collect())
    }
}
