//! Telling a bot that was written for a course's API from any other, and choosing its class.

use std::path::Path;

use memchr::memmem;
use tiltyard_core::text::{shorten, unknown};
use tiltyard_core::{Adapted, Candidate, Course, Files, Standing};

use super::Entry;
use super::manifest::Manifest;
use super::neighbours::Neighbours;
use super::sources::{SOURCE_ENDINGS, STALE_ENDINGS, Sources, has_ending};
use crate::Unfit;

/// What is to be built.
pub struct Recipe {
    pub sources: Sources,
    pub manifest: Manifest,
    /// A hash of the student's part alone, so that a new layer does not set results aside.
    pub content: String,
    /// The bot's class, if it was written for a course.
    pub class: Option<String>,
    /// What was decided for its author, who may have meant otherwise.
    pub guesses: Vec<String>,
}

impl Recipe {
    /// The files as they are.
    pub fn plain(sources: Sources, manifest: Manifest) -> Self {
        Self { content: sources.hash().to_string(), sources, manifest, class: None, guesses: Vec::new() }
    }

    /// The files with the course's layer, if they were written for it. What would explain a failure
    /// to build is added to `advice`.
    pub fn for_course(
        course: &Course,
        entry: &Entry,
        sources: Sources,
        mut manifest: Manifest,
        advice: &mut Vec<String>,
    ) -> Result<Self, Unfit> {
        let has_kit_bot = sources.files.values().any(|file| uses_kit(file));
        if !manifest.run.is_empty() || has_kit_bot && manifest.entry.is_none() {
            return Ok(Self::plain(sources, manifest));
        }
        let file = entry.path().filter(|path| path.is_file());
        let gathered = file.and_then(|file| Neighbours::in_folder(course, file.parent()?).gather(file));
        let (files, candidates) = match &gathered {
            Some(gathered) => (&gathered.files, gathered.candidates.clone()),
            None => (&sources.files, (course.find)(&sources.files)),
        };
        let preferred = |one: &&Candidate| {
            entry.class.as_ref().is_some_and(|class| one.class.eq_ignore_ascii_case(class))
        };
        let preferred: Vec<_> = candidates.iter().filter(preferred).cloned().collect();
        let entry_has_class = preferred.len() == 1;
        let bot = match preferred.len() {
            1 => preferred.into_iter().next(),
            _ => choose(candidates.clone(), manifest.entry.as_deref())?,
        };
        let Some(bot) = bot else {
            return match manifest.entry.as_deref().filter(|_| !has_kit_bot && !candidates.is_empty()) {
                Some(entry) => {
                    let classes = candidates.iter().map(|one| one.class.as_str());
                    Err(Unfit::Broken(unknown("bot.toml: the entry cannot be", entry, classes).0))
                }
                None => Ok(Self::plain(sources, manifest)),
            };
        };
        let withheld = gathered.iter().flat_map(|gathered| &gathered.withheld);
        if let Some((other, is_imported)) = withheld.max_by_key(|(_, is_imported)| *is_imported) {
            let other = other.display();
            let why =
                format!("{other} was left out, as it could be a rival: to use it, make one folder of both");
            if *is_imported {
                return Err(Unfit::Broken(why));
            }
            advice.push(why);
        }
        let Adapted { mut files, layer, entry, role, advice: more, guess } =
            (course.adapt)(files, &bot).map_err(Unfit::Broken)?;
        advice.extend(more);
        let is_chosen = manifest.entry.is_some() || entry_has_class;
        let guesses =
            class_guess(&bot, &candidates).filter(|_| !is_chosen).into_iter().chain(guess).collect();
        tidy(&mut files, course, &bot.file);

        let mut sources = Sources::of(files);
        let content = format!("{} {}", sources.hash(), bot.class);
        sources.files.extend(layer.into_iter().map(|(path, text)| (path, text.into_bytes())));
        manifest.entry = Some(entry);
        manifest.roles = role.map_or(manifest.roles, |role| vec![role.to_owned()]);
        Ok(Self { sources, manifest, content, class: Some(bot.class), guesses })
    }
}

/// Drops what compilers left, and scripts that would put the language in doubt. A project may lie
/// some folders down, and data beside or above the bot must open by its bare name.
fn tidy(files: &mut Files, course: &Course, bot: &Path) {
    let is_data = |path: &Path| !has_ending(path, &SOURCE_ENDINGS) && !has_ending(path, &STALE_ENDINGS);
    files.retain(|path, _| is_data(path) || has_ending(path, course.endings));
    for folder in bot.ancestors().skip(1) {
        let beside = files.keys().filter(|path| path.parent() == Some(folder) && is_data(path));
        for path in beside.cloned().collect::<Vec<_>>() {
            let name = Path::new(path.file_name().unwrap_or_default());
            if files.range(name.to_owned()..).next().is_none_or(|(other, _)| !other.starts_with(name)) {
                files.insert(name.to_owned(), files[&path].clone());
            }
        }
    }
}

/// Whether this source is written for a kit, whatever examples from a course lie beside it.
pub fn uses_kit(source: &[u8]) -> bool {
    let signs: [&[u8]; 4] = [b"\ndef act(turn", b"import tiltyard.", b"tiltyard.Bot", b"tiltyard.hpp"];
    source.starts_with(b"def act(turn") || signs.iter().any(|sign| memmem::find(source, sign).is_some())
}

/// Those of the highest standing.
pub fn likeliest(mut candidates: Vec<Candidate>) -> Vec<Candidate> {
    let best = candidates.iter().map(|candidate| candidate.standing).max();
    candidates.retain(|candidate| Some(candidate.standing) == best);
    candidates
}

/// The bot; or none if `entry` names something else, which may be a bot for a kit.
fn choose(mut candidates: Vec<Candidate>, entry: Option<&str>) -> Result<Option<Candidate>, Unfit> {
    if let Some(entry) = entry.map(|entry| entry.trim_start_matches("./")) {
        let is_class = |one: &Candidate| one.class == entry || entry == qualified(one);
        let is_file = |one: &Candidate| one.file.with_extension("").ends_with(stem(entry));
        let by_class = candidates.iter().any(is_class);
        candidates.retain(|one| if by_class { is_class(one) } else { is_file(one) });
    }
    let mut candidates = likeliest(candidates);
    if candidates.len() < 2 {
        return Ok(candidates.pop());
    }
    let first = &candidates[0];
    let is_unique = candidates[1..].iter().all(|other| other.class != first.class);
    let example = if is_unique { first.class.clone() } else { qualified(first) };
    let names: Vec<_> =
        candidates.iter().map(|one| format!("{} in {}", one.class, one.file.display())).collect();
    Err(Unfit::Broken(format!(
        "{} could each be the bot: choose one with entry = \"{example}\" in a bot.toml in its folder",
        shorten(&names.join(" and "), 1000),
    )))
}

/// Says which class was taken, if the student has others.
fn class_guess(bot: &Candidate, candidates: &[Candidate]) -> Option<String> {
    let others = candidates.iter().filter(|one| *one != bot && one.standing > Standing::Example);
    let others: Vec<&str> = others.map(|one| one.class.as_str()).collect();
    let (class, names) = (&bot.class, shorten(&others.join(" or "), 200).into_owned());
    (!others.is_empty())
        .then(|| format!("its class is {class}, not {names}; entry in a bot.toml can choose another"))
}

pub fn qualified(candidate: &Candidate) -> String {
    format!("{}:{}", candidate.file.display(), candidate.class)
}

/// The entry less its ending, if it is a source file's: a class in a header may be named by its `.cpp`.
fn stem(entry: &str) -> &str {
    entry
        .rsplit_once('.')
        .filter(|_| has_ending(entry.as_ref(), &SOURCE_ENDINGS))
        .map_or(entry, |(stem, _)| stem)
}
