//! The classes of a submission, and which of them are species.

use std::collections::{BTreeMap, BTreeSet};
use std::path::Path;

use tiltyard_core::text::decode;
use tiltyard_core::{Candidate, Files, Standing};
use tiltyard_source::python::{Class, Module};

/// The course's base class.
pub const BASE: &str = "Critter";

/// The species that every student writes, or is given.
const EXAMPLES: [&str; 7] = ["Stone", "Mouse", "Tiger", "Elephant", "Chameleon", "Sloth", "OppositeElephant"];

/// The text of each Python file.
pub fn texts(files: &Files) -> Vec<(&Path, String)> {
    let sources = files.iter().filter(|(path, _)| path.extension().is_some_and(|ending| ending == "py"));
    sources.map(|(path, bytes)| (&**path, decode(bytes))).collect()
}

/// One Python file.
pub struct Source<'a> {
    pub path: &'a Path,
    text: &'a str,
    pub module: Module<'a>,
}

impl Source<'_> {
    pub fn stem(&self) -> &str {
        self.path.file_stem().and_then(|stem| stem.to_str()).unwrap_or_default()
    }

    /// Whether the kit could run it as it is: it has `act`, or speaks the protocol.
    fn could_be_kit_bot(&self) -> bool {
        let has = |word| self.text.contains(word);
        self.module.globals.contains("act")
            || (has("\"ready") || has("'ready")) && (has("stdin") || has("input("))
    }

    fn imports_framework(&self) -> bool {
        ["critter", "attack", "direction"].iter().any(|name| self.module.imported.contains(name))
    }

    fn is_test(&self) -> bool {
        self.stem().split('_').any(|word| matches!(word, "test" | "tests"))
    }
}

/// A class, and the file that it is in.
pub type Placed<'a> = (&'a Source<'a>, &'a Class<'a>);

pub struct Project<'a> {
    pub sources: Vec<Source<'a>>,
}

impl<'a> Project<'a> {
    pub fn read(texts: &'a [(&'a Path, String)]) -> Self {
        let read = |(path, text): &'a (&Path, String)| Source { path, text, module: Module::read(text) };
        Self { sources: texts.iter().map(read).collect() }
    }

    pub fn classes(&self) -> impl Iterator<Item = Placed<'_>> {
        self.sources.iter().flat_map(|source| source.module.classes.iter().map(move |class| (source, class)))
    }

    pub fn candidates(&self) -> Vec<Candidate> {
        let species = self.species();
        let is_unmistakable = |(source, class): &Placed| {
            let has = |names: &[&str]| names.iter().any(|name| class.method(name).is_some());
            source.imports_framework() && has(&["fight"]) && has(&["getChar", "get_char"])
        };
        if self.sources.iter().any(Source::could_be_kit_bot) && !species.iter().any(is_unmistakable) {
            return Vec::new();
        }

        let is_example = |name: &str| EXAMPLES.iter().any(|example| example.eq_ignore_ascii_case(name));
        let heirs = species.iter().filter(|(source, _)| !source.is_test());
        let extended: BTreeSet<&str> = heirs
            .flat_map(|(_, class)| class.parents.iter().copied().filter(|parent| *parent != class.name))
            .collect();
        let is_part = |class: &Class| {
            let lacks = |names: &[&str]| names.iter().all(|name| class.method(name).is_none());
            let inherits = class.parents.iter().any(|parent| *parent != BASE);
            !inherits && (lacks(&["fight"]) || lacks(&["getMove", "get_move"]))
        };
        let candidate = |(source, class): &Placed| {
            let standing = match extended.contains(class.name) {
                _ if is_example(class.name) => Standing::Example,
                // What several species have in common is none itself.
                true if is_part(class) => return None,
                true => Standing::Helper,
                false if source.is_test() && species.len() > 1 => Standing::Helper,
                false => Standing::Own,
            };
            Some(Candidate { class: class.name.to_owned(), file: source.path.to_owned(), standing })
        };
        species.iter().filter_map(candidate).collect()
    }

    /// The bot's class and then its ancestors, the nearest first, without the course's base class.
    pub fn lineage(&self, bot: &Candidate) -> Vec<Placed<'_>> {
        let mut by_name = BTreeMap::<&str, Vec<Placed>>::new();
        for (source, class) in self.classes().filter(|(_, class)| class.name != BASE) {
            by_name.entry(class.name).or_default().push((source, class));
        }
        let is_bot = |(source, class): &Placed| class.name == bot.class && source.path == bot.file;
        let mut lineage = Vec::from_iter(self.classes().filter(is_bot).last());
        let mut next = 0;
        while let Some(&(_, class)) = lineage.get(next) {
            next += 1;
            lineage.extend(class.parents.iter().filter_map(|parent| by_name.remove(parent)).flatten());
        }
        lineage
    }

    /// The classes that the original would take for species.
    fn species(&self) -> Vec<Placed<'_>> {
        let can_move = |(source, class): &Placed| {
            class.method("getMove").is_some()
                || class.method("get_move").is_some() && source.imports_framework()
        };
        let mut children = BTreeMap::<&str, Vec<&str>>::new();
        for (_, class) in self.classes() {
            class.parents.iter().for_each(|parent| children.entry(parent).or_default().push(class.name));
        }
        let mut to_visit: Vec<_> = self.classes().filter(can_move).map(|(_, class)| class.name).collect();
        to_visit.extend([BASE].iter().chain(&EXAMPLES));
        let mut family = BTreeSet::new();
        while let Some(name) = to_visit.pop() {
            family.insert(name);
            to_visit.extend(children.remove(name).into_iter().flatten());
        }

        // An IDE, or a cautious student, may keep a copy of a file: the least buried one counts.
        let mut sources: Vec<_> = self.sources.iter().collect();
        sources.sort_by_cached_key(|source| (source.path.iter().count(), source.path.as_os_str().len()));
        let (mut texts, mut species) = (BTreeSet::new(), Vec::new());
        for source in sources.into_iter().filter(|source| texts.insert(source.text)) {
            let mut names = BTreeSet::from([BASE]);
            let latest = source.module.classes.iter().rev().filter(|class| names.insert(class.name));
            let inherits = |class: &Class| class.parents.iter().any(|parent| family.contains(parent));
            let start = species.len();
            species
                .extend(latest.map(|class| (source, class)).filter(|one| can_move(one) || inherits(one.1)));
            species[start..].reverse();
        }
        species
    }
}
