//! Canvas: `<name>[_LATE]_<user id>_<attachment id>_<file name>`, with no manifest.

use std::collections::BTreeMap;

use super::Claim;
use super::layout::Tops;
use crate::archive::path::{confine, split_name};
use crate::{Receipt, Student};

pub struct Name<'a> {
    /// None under anonymous grading.
    student: Option<&'a str>,
    id: &'a str,
    late: bool,
    content: Content<'a>,
}

#[derive(Clone, Copy)]
enum Content<'a> {
    File { attachment: u64, name: &'a str },
    Other(&'static str),
}

impl<'a> Name<'a> {
    fn attachment(&self) -> Option<u64> {
        match self.content {
            Content::File { attachment, .. } => Some(attachment),
            Content::Other(_) => None,
        }
    }

    /// What tells this upload from any other.
    pub fn upload(&self) -> Result<u64, &'a str> {
        self.attachment().ok_or(self.id)
    }
}

pub fn parse(entry: &str) -> Option<Name<'_>> {
    parse_anonymous(entry).or_else(|| {
        entry.match_indices('_').find_map(|(at, _)| {
            let (id, rest) = entry[at + 1..].split_once('_').filter(|(id, _)| number(id).is_some())?;
            let (student, late) =
                entry[..at].strip_suffix("_LATE").map_or((&entry[..at], false), |name| (name, true));
            let is_squeezed = !student.contains(|c: char| c.is_ascii_uppercase() || c == ' ' || c == '.');
            is_squeezed.then_some(Name { student: Some(student), id, late, content: content(rest)? })
        })
    })
}

fn parse_anonymous(entry: &str) -> Option<Name<'_>> {
    let prefixes = [("LATE_anon_", true), ("anon_LATE_", true), ("anon_", false)];
    let (rest, late) =
        prefixes.iter().find_map(|&(prefix, late)| Some((entry.strip_prefix(prefix)?, late)))?;
    let (id, rest) = rest.split_once('_')?;
    Some(Name { student: None, id, late, content: content(rest)? })
}

fn content(text: &str) -> Option<Content<'_>> {
    match text {
        "text.html" => Some(Content::Other("a text entry")),
        "link.html" => Some(Content::Other("a link")),
        _ => {
            let (attachment, name) = text.split_once('_')?;
            Some(Content::File { attachment: number(attachment)?, name })
        }
    }
}

fn number(text: &str) -> Option<u64> {
    text.parse().ok().filter(|_| !text.starts_with(['0', '+']))
}

pub(super) fn claims(tops: &Tops, strays: &mut Vec<String>) -> Vec<Claim> {
    let mut uploads = Vec::new();
    for (&entry, top) in tops {
        match parse(entry) {
            Some(name) => uploads.push((name, top)),
            None => strays.push(entry.to_owned()),
        }
    }
    uploads.sort_by_key(|(name, _)| name.attachment());
    let mut claims = BTreeMap::new();
    for (Name { student, id, late, content }, top) in uploads {
        let claim = claims.entry(id).or_insert_with(|| match student {
            Some(name) => Claim::of(Student { id: Some(id.to_owned()), ..Student::named(name) }),
            None => Claim::of(Student::named(&format!("anon_{id}"))),
        });
        claim.receipt.late |= late;
        match content {
            Content::File { name, .. } => claim.parts.extend(top.parts(&confine(name))),
            Content::Other(what) => claim.not_a_file = Some(what),
        }
    }
    claims.into_values().collect()
}

/// The highest attachment id of a submission. They grow with time, which Canvas does not otherwise give.
pub fn last_attachment(receipt: &Receipt) -> Option<u64> {
    receipt.files.iter().filter_map(|entry| parse(split_name(entry).1)?.attachment()).max()
}
