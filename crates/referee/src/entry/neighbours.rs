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
    files: OnceCell<Files>,
}

/// A loose file with all that it needs.
pub struct Gathered {
    pub files: Files,
    /// The classes in the file itself, or in another of its stem.
    pub candidates: Vec<Candidate>,
    /// Files that it names and does not get, each with whether it cannot start without that.
    pub withheld: Vec<(PathBuf, bool)>,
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
        let own = self.groups.get_key_value(&stem(file)).filter(|_| has_ending(file, self.course.endings))?.0;
        if self.source(own).any(uses_kit) {
            return None;
        }
        // A class may be a bot only by what it inherits, so all that can be reached is judged together.
        let (named, _) = self.reach(vec![own], |_| false);
        let (candidates, others): (Vec<_>, Vec<_>) =
            (self.course.find)(&self.files(&named)).into_iter().partition(|class| stem(&class.file) == *own);
        if candidates.is_empty() {
            return None;
        }
        let rivals: Vec<_> = others.into_iter().filter(|class| class.standing > Standing::Example).collect();
        let is_rivals = |group: &str| {
            self.source(group).any(uses_kit)
                || rivals.iter().any(|rival| stem(&rival.file) == group || self.implements(group, rival))
        };
        let parts = self.groups.keys().filter(|group| {
            *group != own
                && candidates.iter().any(|class| self.implements(group, class))
                && !self.holds_bot(group)
        });
        let (reached, withheld) =
            self.reach([own].into_iter().chain(parts).map(String::as_str).collect(), is_rivals);

        let is_imported =
            |group| reached.iter().flat_map(|own| self.source(own)).any(|text| imports(text, group));
        let withheld = withheld
            .iter()
            .filter_map(|group| Some((self.read(group).keys().next()?.clone(), is_imported(group))));
        Some(Gathered { withheld: withheld.collect(), files: self.files(&reached), candidates })
    }

    /// These groups and those that their source names, and so on; and those named that are barred.
    fn reach<'b>(
        &'b self,
        mut reached: Vec<&'b str>,
        is_barred: impl Fn(&str) -> bool,
    ) -> (Vec<&'b str>, Vec<&'b str>) {
        let mut others: Vec<&str> = self.groups.keys().map(String::as_str).collect();
        others.retain(|group| !reached.contains(group));
        let (mut barred, mut next) = (Vec::new(), 0);
        while let Some(&group) = reached.get(next) {
            next += 1;
            for other in others.extract_if(.., |other| self.source(group).any(|text| has_word(text, other))) {
                if is_barred(other) { barred.push(other) } else { reached.push(other) }
            }
        }
        (reached, barred)
    }

    /// Whether this is a lone C++ source file with members of a class that another file declares.
    fn implements(&self, group: &str, class: &Candidate) -> bool {
        matches!(&self.groups[group].paths[..], [lone] if has_ending(lone, &["cpp", "cc", "cxx"]))
            && self.source(group).any(|text| has_start(text, &format!("{}::", class.class)))
    }

    fn holds_bot(&self, group: &str) -> bool {
        self.source(group).any(uses_kit)
            || (self.course.find)(self.read(group)).iter().any(|class| class.standing > Standing::Example)
    }

    /// Whether the file is blank, or is named like one of the framework's and holds no bot.
    fn is_filler(&self, file: &Path) -> bool {
        let group = &stem(file);
        let is_blank = || self.read(group).values().map(|text| text.trim_ascii().len()).max() == Some(0);
        let is_framework = self.course.framework.contains(&&*group.to_lowercase());
        self.groups.contains_key(group) && (is_blank() || is_framework && !self.holds_bot(group))
    }

    fn files(&self, groups: &[&str]) -> Files {
        groups.iter().flat_map(|group| self.read(group).clone()).collect()
    }

    fn source(&self, group: &str) -> impl Iterator<Item = &[u8]> {
        self.read(group)
            .iter()
            .filter(|(path, _)| has_ending(path, self.course.endings))
            .map(|(_, text)| &text[..])
    }

    fn read(&self, group: &str) -> &Files {
        let Group { paths, files } = &self.groups[group];
        files.get_or_init(|| {
            let mut sources = Sources::default();
            // One that cannot be read is reported when it is built as an entry.
            paths.iter().for_each(|path| drop(sources.add(path)));
            sources.files
        })
    }
}

/// Of one entry for each thing in a folder: an entry for each bot, and the names of the rest.
pub fn sort_out(course: &Course, folder: &Path, entries: Vec<Entry>) -> (Vec<Entry>, Vec<String>) {
    let neighbours = Neighbours::in_folder(course, folder);
    let (mut bots, mut support) = (BTreeMap::new(), BTreeSet::new());
    for path in entries.iter().filter_map(Entry::path).filter(|path| path.is_file()) {
        if let Some(Gathered { files, candidates, .. }) = neighbours.gather(path) {
            support.extend(files.keys().map(|file| stem(file)).filter(|other| *other != stem(path)));
            bots.insert(path.to_owned(), likeliest(candidates));
        }
    }
    if bots.is_empty() {
        return (entries, Vec::new());
    }
    let stems: BTreeSet<String> = bots.keys().map(|path| stem(path)).collect();
    // Examples are entered only where there is nothing else.
    let has_own = bots.values().flatten().any(|class| class.standing > Standing::Example);
    for (path, classes) in &mut bots {
        let is_spare =
            |class: &Candidate| class.standing == Standing::Example || support.contains(&stem(path));
        classes.retain(|class| !(has_own && is_spare(class)) && is_same_kind(&class.file, path));
    }
    let is_part = |path: &Path| {
        let is_ours =
            support.contains(&stem(path)) || stems.contains(&stem(path)) || neighbours.is_filler(path);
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

fn is_same_kind(a: &Path, b: &Path) -> bool {
    a.extension().map(|ending| ending.to_ascii_lowercase())
        == b.extension().map(|ending| ending.to_ascii_lowercase())
}

fn stem(path: &Path) -> String {
    path.file_stem().unwrap_or_default().to_string_lossy().into_owned()
}

/// Whether Python source imports this module as it starts.
fn imports(text: &[u8], module: &str) -> bool {
    String::from_utf8_lossy(text).lines().any(|line| {
        let modules = match line.split('#').next().and_then(|code| code.split_once(' ')) {
            Some(("import" | "from", modules)) => modules,
            _ => "",
        };
        let mut names = modules.split(',').take(if line.starts_with("from") { 1 } else { usize::MAX });
        names.any(|name| name.split_whitespace().next() == Some(module))
    })
}

fn has_word(text: &[u8], word: &str) -> bool {
    starts(text, word).any(|at| !is_letter(text.get(at + word.len())))
}

fn has_start(text: &[u8], start: &str) -> bool {
    starts(text, start).next().is_some()
}

/// The places where a word begins like this.
fn starts<'a>(text: &'a [u8], start: &'a str) -> impl Iterator<Item = usize> + 'a {
    memmem::find_iter(text, start).filter(|&at| !is_letter(text[..at].last()))
}

fn is_letter(byte: Option<&u8>) -> bool {
    byte.is_some_and(|&byte| byte.is_ascii_alphanumeric() || byte == b'_')
}
