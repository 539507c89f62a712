//! Blackboard: `<assignment>_<username>_attempt_<time>_<file name>`, and a `.txt` receipt for each attempt.

use std::collections::BTreeMap;
use std::io::Read;

use tiltyard_core::text::decode;

use super::Claim;
use super::layout::{Top, Tops};
use crate::archive::Archive;
use crate::archive::path::confine;
use crate::error::Trouble;
use crate::{Error, Student};

const ANCHOR: &str = "_attempt_";
const TIME: &str = "0000-00-00-00-00-00";
const MOST_RECEIPT_BYTES: u64 = 1 << 20;

pub struct Name<'a> {
    /// The assignment and the username, either of which may have underscores.
    owner: &'a str,
    time: &'a str,
    /// None for the receipt.
    file: Option<&'a str>,
}

pub fn parse(entry: &str) -> Option<Name<'_>> {
    entry.match_indices(ANCHOR).find_map(|(at, _)| {
        let (time, rest) = entry[at + ANCHOR.len()..].split_at_checked(TIME.len())?;
        let fits = |(own, form): (u8, u8)| if form == b'0' { own.is_ascii_digit() } else { own == form };
        let file = if rest == ".txt" { None } else { Some(rest.strip_prefix('_')?) };
        time.bytes().zip(TIME.bytes()).all(fits).then_some(Name { owner: &entry[..at], time, file })
    })
}

#[derive(Default)]
struct Attempt<'a> {
    receipt: Option<usize>,
    /// Each one's whole name, the student's part of that, and its entries.
    files: Vec<(&'a str, &'a str, &'a Top<'a>)>,
}

pub(super) fn claims(archive: &Archive, tops: &Tops, strays: &mut Vec<String>) -> Result<Vec<Claim>, Error> {
    let mut owners: BTreeMap<&str, BTreeMap<&str, Attempt>> = BTreeMap::new();
    for (&entry, top) in tops {
        let Some(Name { owner, time, file }) = parse(entry) else {
            strays.push(entry.to_owned());
            continue;
        };
        let attempt = owners.entry(owner).or_default().entry(time).or_default();
        match file {
            Some(file) => attempt.files.push((entry, file, top)),
            None => attempt.receipt = top.file(),
        }
    }
    let title = title_length(owners.keys().next().unwrap_or(&""), owners.keys().next_back().unwrap_or(&""));
    let mut claims = Vec::new();
    for (owner, mut attempts) in owners {
        let Some((time, latest)) = attempts.pop_last() else { continue };
        let receipt = latest.receipt.map(|entry| read(archive, entry)).transpose()?.unwrap_or_default();
        let (name, login) = signature(&receipt, owner).unwrap_or((&owner[title..], &owner[title..]));
        let mut claim = Claim::of(Student { login: Some(login.to_owned()), ..Student::named(name) });
        claim.receipt.submitted = Some(readable(time));
        let passed_over = |time: &&str| format!("the earlier attempt of {} was passed over", readable(time));
        claim.receipt.notes.extend(attempts.keys().map(passed_over));
        claim.not_a_file = latest.files.is_empty().then_some("a text entry or a comment");
        for (entry, file, top) in latest.files {
            claim.parts.extend(top.parts(&confine(original_name(&receipt, entry).unwrap_or(file))));
        }
        claims.push(claim);
    }
    Ok(claims)
}

/// How much of every owner is the assignment's title, given the first and the last.
fn title_length(first: &str, last: &str) -> usize {
    let ends = first.match_indices('_').map(|(at, _)| at + 1);
    ends.take_while(|&end| last.starts_with(&first[..end])).last().unwrap_or(0)
}

/// A receipt's text. One that cannot be read costs only the full name.
fn read(archive: &Archive, entry: usize) -> Result<String, Error> {
    let mut bytes = Vec::new();
    match archive.read(entry, |receipt| Ok(receipt.take(MOST_RECEIPT_BYTES).read_to_end(&mut bytes)?)) {
        Ok(_) => Ok(decode(&bytes)),
        Err(Trouble::Refused(_)) => Ok(String::new()),
        Err(Trouble::Host(error)) => Err(Error::Host(error)),
    }
}

/// What follows a line's label, whose words vary with the locale.
fn value(line: &str) -> Option<&str> {
    line.split_once([':', '：']).map(|(_, value)| value.trim())
}

/// The full name and the username in the first line, `Name: Ada Lovelace (ada)`.
fn signature<'a>(receipt: &'a str, owner: &str) -> Option<(&'a str, &'a str)> {
    let (name, login) = value(receipt.trim_start().lines().next()?)?.strip_suffix(')')?.rsplit_once('(')?;
    owner.strip_suffix(login)?.ends_with('_').then_some((name.trim(), login))
}

/// The name that the student gave a file, which stands in the line above the entry's.
fn original_name<'a>(receipt: &'a str, entry: &str) -> Option<&'a str> {
    let lines = || receipt.lines().rev();
    let (_, above) = lines().zip(lines().skip(1)).find(|(line, _)| value(line) == Some(entry))?;
    // Old browsers sent the whole path.
    value(above)?.rsplit(['/', '\\']).next().filter(|name| !name.is_empty())
}

fn readable(time: &str) -> String {
    format!("{} {}", &time[..10], time[11..].replace('-', ":"))
}
