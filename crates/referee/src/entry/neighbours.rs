//! Courses keep bots side by side in one folder, among the framework and their support files.
//!
//! A bot there gets the files that it names, but never one that could be a rival.

use std::cell::OnceCell;
use std::collections::{BTreeMap, BTreeSet};
use std::path::{Path, PathBuf};

use memchr::memmem;
use tiltyard_core::{Candidate, Course, Files, Standing};

use super::course::{likeliest, uses_kit};
use super::sources::{STALE_ENDINGS, Sources, has_ending, listing};
use super::{Entry, tidy_name};

const DATA_ENDINGS: [&str; 8] = ["txt", "csv", "tsv", "json", "dat", "png", "pkl", "ser"];

/// The loose files of a folder, by stem: a header and its source file belong together.
pub struct Neighbours<'a> {
    course: &'a Course,
    groups: BTreeMap<String, Group>,
}

#[derive(Default)]
struct Group {
    paths: Vec<PathBuf>,
    read: OnceCell<Contents>,
}

struct Contents {
    files: Files,
    could_be_rival: bool,
}

/// A loose file with all that it needs.
pub struct Gathered {
    pub files: Files,
    /// The classes in the file itself, or in another of its stem.
    pub candidates: Vec<Candidate>,
    /// Files that it names and does not get.
    pub withheld: Vec<PathBuf>,
}

impl<'a> Neighbours<'a> {
    pub fn in_folder(course: &'a Course, folder: &Path) -> Self {
        let mut groups = BTreeMap::<String, Group>::new();
        for (name, kind) in listing(folder).unwrap_or_default() {
            let path = folder.join(name);
            if kind.is_file() && (has_ending(&path, course.endings) || has_ending(&path, &DATA_ENDINGS)) {
                groups.entry(stem(&path)).or_default().paths.push(path);
            }
        }
        Self { course, groups }
    }

    /// `None` unless the file holds a class for the course.
    pub fn gather(&self, file: &Path) -> Option<Gathered> {
        let own = stem(file);
        let first = self.contents(self.groups.get(&own).filter(|_| has_ending(file, self.course.endings))?);
        let (mut reached, mut withheld) = (vec![first], Vec::new());
        let mut others: Vec<_> = self.groups.iter().filter(|(stem, _)| **stem != own).collect();
        let mut next = 0;
        while let Some(contents) = reached.get(next).copied() {
            next += 1;
            let sources = || contents.files.iter().filter(|(path, _)| has_ending(path, self.course.endings));
            for (_, group) in
                others.extract_if(.., |(stem, _)| sources().any(|(_, text)| has_word(text, stem)))
            {
                match self.contents(group) {
                    other if other.could_be_rival => withheld.extend(other.files.keys().next().cloned()),
                    other => reached.push(other),
                }
            }
        }
        let files: Files = reached.into_iter().flat_map(|contents| contents.files.clone()).collect();
        let mut candidates = (self.course.find)(&files);
        candidates.retain(|candidate| stem(&candidate.file) == own);
        let is_for_course = !candidates.is_empty() && !first.files.values().any(|text| uses_kit(text));
        is_for_course.then_some(Gathered { files, candidates, withheld })
    }

    /// Whether the file is blank, or is named like one of the framework's and holds no bot.
    fn is_filler(&self, file: &Path) -> bool {
        self.groups.get(&stem(file)).is_some_and(|group| {
            let Contents { files, could_be_rival } = self.contents(group);
            let is_framework = self.course.framework.contains(&&*stem(file).to_lowercase());
            let is_blank = !files.is_empty() && files.values().all(|text| text.trim_ascii().is_empty());
            is_blank || is_framework && !could_be_rival
        })
    }

    fn contents<'b>(&self, group: &'b Group) -> &'b Contents {
        group.read.get_or_init(|| {
            let mut sources = Sources::default();
            // One that cannot be read is reported when it is built as an entry.
            group.paths.iter().for_each(|path| drop(sources.add(path)));
            let could_be_rival = sources.files.values().any(|text| uses_kit(text))
                || (self.course.find)(&sources.files).iter().any(|one| one.standing > Standing::Example);
            Contents { files: sources.files, could_be_rival }
        })
    }
}

/// Of one entry for each thing in a folder: an entry for each bot, and the names of the rest.
pub fn sort_out(course: &Course, folder: &Path, entries: Vec<Entry>) -> (Vec<Entry>, Vec<String>) {
    let neighbours = Neighbours::in_folder(course, folder);
    let (mut bots, mut used) = (BTreeMap::new(), BTreeSet::new());
    for path in entries.iter().filter_map(Entry::path).filter(|path| path.is_file()) {
        if let Some(gathered) = neighbours.gather(path) {
            used.extend(gathered.files.keys().map(|path| stem(path)));
            let mut classes = likeliest(gathered.candidates);
            classes.retain(|class| {
                has_ending(path, &[&class.file.extension().unwrap_or_default().to_string_lossy()])
            });
            bots.insert(path.to_owned(), classes);
        }
    }
    if bots.is_empty() {
        return (entries, Vec::new());
    }
    // Examples are entered only where there is nothing else.
    if bots.values().flatten().any(|class| class.standing > Standing::Example) {
        bots.values_mut().for_each(|classes| classes.retain(|class| class.standing > Standing::Example));
    }
    let is_part = |path: &Path| {
        let is_ours = used.contains(&stem(path)) || neighbours.is_filler(path);
        let is_shared = has_ending(path, course.endings) || has_ending(path, &DATA_ENDINGS);
        path.is_file() && (is_ours && is_shared || has_ending(path, &STALE_ENDINGS))
    };
    let (mut kept, mut others) = (Vec::new(), Vec::new());
    for entry in entries {
        let path = entry.path().unwrap_or(Path::new(""));
        match bots.get(path).map_or(&[][..], Vec::as_slice) {
            [] if is_part(path) => others.push(entry.origin),
            [] | [_] => kept.push(entry),
            several => kept.extend(several.iter().map(|Candidate { class, .. }| Entry {
                name: tidy_name(class),
                ..entry.clone().preferring(class)
            })),
        }
    }
    (kept, others)
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

fn has_word(text: &[u8], word: &str) -> bool {
    let is_letter = |at: Option<usize>| {
        at.and_then(|at| text.get(at)).is_some_and(|&byte| byte.is_ascii_alphanumeric() || byte == b'_')
    };
    memmem::find_iter(text, word).any(|at| !is_letter(at.checked_sub(1)) && !is_letter(Some(at + word.len())))
}
