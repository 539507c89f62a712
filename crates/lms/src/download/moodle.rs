//! Moodle: `<name>_<participant id>_assignsubmission_file`, then `/`, `_/` or `_`, and the file's path.

use std::collections::BTreeMap;

use super::Claim;
use super::layout::Tops;
use crate::Student;
use crate::archive::path::confine;
use crate::student::is_digits;

pub struct Name<'a> {
    owner: &'a str,
    /// `file`, `onlinetext` or another kind of submission.
    plugin: &'a str,
    /// Empty for a folder.
    file: &'a str,
}

pub fn parse(entry: &str) -> Option<Name<'_>> {
    let (owner, rest) = entry.split_once("_assignsubmission_")?;
    let (plugin, file) = rest.split_once('_').unwrap_or((rest, ""));
    Some(Name { owner, plugin, file })
}

/// A team looks like a student, with its group's name and id. The default team has no id.
fn student(owner: &str) -> Student {
    let (name, id) = match owner.rsplit_once('_') {
        Some((name, id)) if is_digits(id) => (name, Some(id.to_owned())),
        _ => (owner, None),
    };
    // Moodle turns a name's own underscores into spaces, so one here follows a username that the site added.
    let (login, name) = match name.rsplit_once('_') {
        Some((login, name)) if name.contains(' ') => (Some(login.to_owned()), name),
        _ => (None, name),
    };
    Student { id, login, ..Student::named(name.replace('_', " ").trim()) }
}

pub(super) fn claims(tops: &Tops, strays: &mut Vec<String>) -> Vec<Claim> {
    let mut claims = BTreeMap::new();
    for (&entry, top) in tops {
        let Some(Name { owner, plugin, file }) = parse(entry) else {
            strays.push(entry.to_owned());
            continue;
        };
        let claim = claims.entry(owner).or_insert_with(|| Claim::of(student(owner)));
        match plugin {
            "file" => claim.parts.extend(top.parts(&confine(file))),
            "onlinetext" => claim.not_a_file = Some("online text"),
            _ => claim.not_a_file = Some("a submission of another kind than a file"),
        }
    }
    claims.into_values().collect()
}
