//! Finding a download's top, under any folders that wrap it, and the system whose names are there.

use std::collections::{BTreeMap, HashSet};

use super::{blackboard, canvas, gradescope, moodle};
use crate::System;
use crate::archive::path::{is_litter, split_top};
use crate::archive::{Entry, Kind};
use crate::folder::{MANIFEST, Part};

const MOST_WRAPPERS: usize = 4;

/// By name.
pub type Tops<'a> = BTreeMap<&'a str, Top<'a>>;

/// A file or folder at the top of a download.
#[derive(Default)]
pub struct Top<'a> {
    pub is_folder: bool,
    /// Its entries, each with the rest of its path.
    entries: Vec<(usize, &'a str)>,
}

impl Top<'_> {
    /// Its entries as a student's, if it were called `name`. With no name, a folder's contents.
    pub fn parts(&self, name: &str) -> impl Iterator<Item = Part> {
        self.entries.iter().map(move |&(entry, rest)| {
            let slash = if name.is_empty() || rest.is_empty() { "" } else { "/" };
            Part { entry, path: format!("{name}{slash}{rest}") }
        })
    }

    /// Its entry, if it is not a folder.
    pub fn file(&self) -> Option<usize> {
        self.entries.last().filter(|_| !self.is_folder).map(|&(entry, _)| entry)
    }
}

pub struct Layout<'a> {
    pub system: System,
    pub tops: Tops<'a>,
    /// The files beside the wrapping folders.
    pub strays: Vec<String>,
}

impl<'a> Layout<'a> {
    /// In an archive, a lone folder wraps even a class of no system. On disk, it is a class of one.
    pub fn of(entries: &'a [Entry], is_packed: bool) -> Self {
        let paths = entries.iter().enumerate().map(|(index, entry)| (index, entry.path.as_str()));
        let mut levels = vec![group(entries, paths)];
        let mut strays = Vec::new();
        while let Some(tops) = levels.last().filter(|_| levels.len() <= MOST_WRAPPERS + 1) {
            if let Some(system) = system_of(tops) {
                return Self { system, tops: levels.pop().unwrap_or_default(), strays };
            }
            let (folders, files): (Vec<_>, Vec<_>) = visible(tops).partition(|(_, top)| top.is_folder);
            let [(_, wrapper)] = folders[..] else { break };
            strays.extend(files.into_iter().map(|(name, _)| name.to_owned()));
            levels.push(group(entries, wrapper.entries.iter().copied()));
        }
        let wraps_a_class = |pair: &&[Tops]| {
            let is_one_file =
                visible(&pair[1]).count() <= 1 && visible(&pair[1]).all(|(_, top)| !top.is_folder);
            is_packed && visible(&pair[0]).count() == 1 && !is_one_file && !pair[1].contains_key(MANIFEST)
        };
        let wrappers = levels.windows(2).take_while(wraps_a_class).count();
        Self { system: System::Folders, tops: levels.swap_remove(wrappers), strays: Vec::new() }
    }
}

fn group<'a>(entries: &[Entry], paths: impl Iterator<Item = (usize, &'a str)>) -> Tops<'a> {
    let mut tops = Tops::new();
    for (index, path) in paths {
        let (name, rest) = split_top(path);
        // A Mac's shadow of a file would pass for a student's.
        if !name.is_empty() && !name.starts_with("._") {
            let top = tops.entry(name).or_default();
            top.is_folder |=
                !rest.is_empty() || matches!(entries[index].kind, Kind::Folder | Kind::Forbidden);
            top.entries.push((index, rest));
        }
    }
    tops
}

fn visible<'a, 'b>(tops: &'b Tops<'a>) -> impl Iterator<Item = (&'a str, &'b Top<'a>)> {
    tops.iter().filter(|(name, _)| !is_litter(name)).map(|(name, top)| (*name, top))
}

/// The system to which at least half of the names belong.
fn system_of(tops: &Tops) -> Option<System> {
    if tops.contains_key(gradescope::METADATA) {
        return Some(System::Gradescope);
    } else if tops.contains_key(MANIFEST) {
        return None;
    }
    let names = || tops.keys().copied();
    // Canvas's names are the easiest to have by chance, but then seldom with a new attachment id each.
    let attachments: HashSet<_> = names().filter_map(canvas::parse).map(|name| name.upload()).collect();
    let counts = [
        (System::Moodle, names().filter_map(moodle::parse).count()),
        (System::Blackboard, names().filter_map(blackboard::parse).count()),
        (System::Canvas, attachments.len()),
        (System::Gradescope, names().filter(|name| gradescope::is_submission(name)).count()),
    ];
    let needed = visible(tops).count().div_ceil(2).max(1);
    counts.into_iter().find(|&(_, count)| count >= needed).map(|(system, _)| system)
}
