//! The names of submissions, which results are stored under, and so must not depend on the order of entries.

use std::collections::{HashMap, HashSet};

use tiltyard_core::text::is_unprintable;
use unicode_normalization::UnicodeNormalization;

use super::{Download, Receipt, Submission};
use crate::Student;
use crate::archive::path::split_name;

/// With an id and a number, a name stays within the 80 characters that a bot's may have.
const MOST_CHARACTERS: usize = 46;
const MOST_ID_CHARACTERS: usize = 24;

/// What a submission is called if it has no namesake.
pub fn of(receipt: &Receipt) -> String {
    let names = receipt.students.iter().map(|student| match student.name.trim() {
        "" => student.surest_id().unwrap_or_default(),
        name => name,
    });
    tidy(&names.collect::<Vec<_>>().join(" & "), MOST_CHARACTERS)
}

/// The names, with an id added to each that is shared.
pub fn unique<'a>(wishes: impl Iterator<Item = (String, &'a Receipt)>) -> Vec<String> {
    let wishes: Vec<_> = wishes.collect();
    let mut bearers: HashMap<String, usize> = HashMap::new();
    wishes.iter().for_each(|(name, _)| *bearers.entry(name.to_lowercase()).or_default() += 1);
    let mut taken = Taken::new(bearers.keys().cloned());
    let name = |(name, receipt): (String, &Receipt)| {
        if bearers[&name.to_lowercase()] == 1 { name } else { taken.claim(&name, receipt) }
    };
    wishes.into_iter().map(name).collect()
}

pub fn sort(submissions: &mut [Submission]) {
    submissions.sort_by_cached_key(|submission| submission.name.to_lowercase());
}

/// A team's name, fit for a submission.
pub fn of_team(name: &str) -> String {
    tidy(name, MOST_CHARACTERS)
}

impl Download {
    /// Gives each submission the name that one of its students' had before.
    ///
    /// Names are the same in a later download by themselves, unless a namesake has handed in since, a
    /// partner has joined, or a student's name was corrected.
    pub fn keep_names<'a>(&mut self, earlier: impl IntoIterator<Item = (&'a str, &'a Receipt)>) {
        let earlier: Vec<_> = earlier.into_iter().collect();
        let mut taken = Taken::new(earlier.iter().map(|(name, _)| name.to_lowercase()));
        let mut vacant: HashSet<&str> = earlier.iter().map(|&(name, _)| name).collect();
        let bearers =
            earlier.iter().flat_map(|&(name, receipt)| marks(name, receipt).map(move |mark| (mark, name)));
        let name_of: HashMap<&str, &str> = bearers.collect();
        for submission in &mut self.submissions {
            let former = marks(&submission.name, &submission.receipt)
                .find_map(|mark| name_of.get(mark).filter(|name| vacant.remove(**name)));
            if let Some(&name) = former {
                submission.name = name.to_owned();
            } else if !taken.is_new(&submission.name) {
                submission.name = taken.claim(&submission.name, &submission.receipt);
            }
        }
        sort(&mut self.submissions);
    }
}

/// What each student is known by. One without an id has only the submission's name.
fn marks<'a>(name: &'a str, receipt: &'a Receipt) -> impl Iterator<Item = &'a str> {
    receipt.students.iter().map(move |student| student.surest_id().unwrap_or(name))
}

/// Names in lower case, each with the last number that was added to it.
struct Taken(HashMap<String, usize>);

impl Taken {
    fn new(names: impl Iterator<Item = String>) -> Self {
        Self(names.map(|name| (name, 1)).collect())
    }

    /// Takes the name, if it is free.
    fn is_new(&mut self, name: &str) -> bool {
        let is_free = !self.0.contains_key(&name.to_lowercase());
        self.0.entry(name.to_lowercase()).or_insert(1);
        is_free
    }

    /// A free name: this one with an id, or failing that a file's name, or failing that a number.
    fn claim(&mut self, name: &str, receipt: &Receipt) -> String {
        let file = receipt.files.first().filter(|_| receipt.files.len() == 1).map(|file| split_name(file).1);
        let id = receipt.students.iter().find_map(Student::surest_id).or(file);
        let tagged = id.map_or(name.to_owned(), |id| format!("{name} ({})", tidy(id, MOST_ID_CHARACTERS)));
        let mut name = tagged.clone();
        while !self.is_new(&name) {
            let number = self.0.entry(tagged.to_lowercase()).or_insert(1);
            *number += 1;
            name = format!("{tagged} {number}");
        }
        name
    }
}

fn tidy(name: &str, most: usize) -> String {
    let visible = name.nfc().filter(|c| !matches!(c, '\u{200B}' | '\u{2060}' | '\u{FEFF}'));
    let name: String = visible.map(|c| if is_unprintable(c) { ' ' } else { c }).take(most).collect();
    let name = name.split_whitespace().collect::<Vec<_>>().join(" ");
    if name.is_empty() { "unnamed".to_owned() } else { name }
}
