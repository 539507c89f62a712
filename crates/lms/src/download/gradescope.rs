//! Gradescope: a folder `submission_<id>` each, and `submission_metadata.yml` to say whose they are.

use std::collections::{BTreeMap, HashMap};
use std::io::{self, BufRead, BufReader, Read};
use std::iter;

use base64::Engine;
use saphyr_parser::{Event, Parser, ScanError};

use super::Claim;
use super::layout::Tops;
use crate::archive::Archive;
use crate::error::Trouble;
use crate::student::is_digits;
use crate::{Error, Receipt, Student};

pub const METADATA: &str = "submission_metadata.yml";

/// No name or id is longer, and so an alias cannot multiply more.
const MOST_VALUE_BYTES: usize = 1000;

pub fn is_submission(name: &str) -> bool {
    name.strip_prefix("submission_").is_some_and(is_digits)
}

pub(super) fn claims(archive: &Archive, tops: &Tops, strays: &mut Vec<String>) -> Result<Vec<Claim>, Error> {
    let mut receipts = match tops.get(METADATA).and_then(|top| top.file()) {
        Some(entry) => archive.read(entry, read_metadata).map_err(|trouble| trouble.about(METADATA))?,
        None => BTreeMap::new(),
    };
    for &name in tops.keys().filter(|&&name| name != METADATA) {
        if is_submission(name) {
            receipts.entry(name.to_owned()).or_default();
        } else if !receipts.contains_key(name) {
            strays.push(name.to_owned());
        }
    }
    let mut receipts: Vec<_> = receipts.into_iter().collect();
    receipts.sort_by(|a, b| b.1.submitted.cmp(&a.1.submitted));

    let mut claims: Vec<Claim> = Vec::new();
    let mut claim_of: HashMap<Vec<String>, usize> = HashMap::new();
    for (name, mut receipt) in receipts {
        receipt.students.retain(|student| *student != Student::default());
        receipt.students.sort_by(|a, b| (&a.name, &a.email).cmp(&(&b.name, &b.email)));
        if receipt.students.is_empty() {
            receipt.students.push(Student::named(&name));
            receipt.notes.push(format!("{METADATA} does not say whose this is"));
        }
        let emails: Option<Vec<String>> =
            receipt.students.iter().map(|student| student.email.clone()).collect();
        let position = emails.map_or(claims.len(), |emails| *claim_of.entry(emails).or_insert(claims.len()));
        if let Some(later) = claims.get_mut(position) {
            later.receipt.notes.push(format!("the earlier attempt {} was passed over", name.escape_debug()));
            continue;
        }
        let top = tops.get(name.as_str());
        let parts =
            top.into_iter().flat_map(|top| top.parts(if top.is_folder { "" } else { &name })).collect();
        claims.push(Claim { receipt, parts, not_a_file: None });
    }
    Ok(claims)
}

/// Streams the file, since with an autograder's output it can be larger than all the submissions.
fn read_metadata(file: &mut dyn Read) -> Result<BTreeMap<String, Receipt>, Trouble> {
    let mut failure: Option<io::Error> = None;
    let lines =
        BufReader::new(file).split(b'\n').map_while(|line| line.map_err(|error| failure = Some(error)).ok());
    let receipts = parse(lines.flat_map(|line| characters(&line)));
    failure.map_or_else(|| receipts.map_err(Trouble::damaged), |error| Err(error.into()))
}

fn characters(line: &[u8]) -> Vec<char> {
    // Older Rubies do not indent the closing quote of a text that ends in a newline, which YAML forbids.
    let indent = if line.trim_ascii() == b"'" { 200 } else { 0 };
    let line = String::from_utf8_lossy(line);
    iter::repeat_n(' ', indent).chain(line.trim_start_matches('\u{FEFF}').chars()).chain(['\n']).collect()
}

/// Where the parser is within one collection.
enum Place {
    Key,
    Value(String),
    Item,
}

/// Follows the parser's events, so that nothing recurses, and only an alias of a scalar is expanded.
fn parse(characters: impl Iterator<Item = char>) -> Result<BTreeMap<String, Receipt>, ScanError> {
    let mut receipts: BTreeMap<String, Receipt> = BTreeMap::new();
    let mut anchors: HashMap<usize, String> = HashMap::new();
    let mut places: Vec<Place> = Vec::new();
    for event in Parser::new_from_iter(characters) {
        let text = match event?.0 {
            Event::MappingStart(..) => {
                match &places[..] {
                    [Place::Value(folder)] => _ = receipts.entry(folder.clone()).or_default(),
                    [Place::Value(folder), Place::Value(key), Place::Item] if is(key, "submitters") => {
                        receipts.entry(folder.clone()).or_default().students.push(Student::default());
                    }
                    _ => {}
                }
                places.push(Place::Key);
                continue;
            }
            Event::SequenceStart(..) => {
                places.push(Place::Item);
                continue;
            }
            Event::MappingEnd | Event::SequenceEnd => {
                places.pop();
                String::new()
            }
            Event::Scalar(text, ..) if text.len() > MOST_VALUE_BYTES => String::new(),
            Event::Scalar(text, _, anchor, tag) => {
                // Ruby writes a string of unknown encoding in base64.
                let binary = tag.filter(|tag| tag.suffix == "binary").and_then(|_| from_base64(&text));
                let text = binary.unwrap_or_else(|| text.into_owned());
                anchors.extend((anchor > 0).then(|| (anchor, text.clone())));
                text
            }
            Event::Alias(anchor) => anchors.get(&anchor).cloned().unwrap_or_default(),
            _ => continue,
        };
        record(&mut receipts, &places, text.trim());
        match places.last_mut() {
            Some(place @ Place::Key) => *place = Place::Value(text),
            Some(place @ Place::Value(_)) => *place = Place::Key,
            _ => {}
        }
    }
    Ok(receipts)
}

fn record(receipts: &mut BTreeMap<String, Receipt>, places: &[Place], text: &str) -> Option<()> {
    let [Place::Value(folder), Place::Value(key), deeper @ ..] = places else { return None };
    let receipt = receipts.get_mut(folder).filter(|_| !matches!(text, "" | "~" | "null"))?;
    match deeper {
        [] if is(key, "created_at") => {
            let zone = text.get(19..)?.trim_start_matches(|c: char| c == '.' || c.is_ascii_digit()).trim();
            receipt.submitted = Some(text.get(..19)?.replace('T', " ") + zone);
        }
        [Place::Item, Place::Value(field)] if is(key, "submitters") => {
            let student = receipt.students.last_mut()?;
            match field.trim_start_matches(':') {
                "name" => student.name = text.to_owned(),
                "sid" => student.sid = Some(text.to_owned()),
                "email" => student.email = Some(text.to_owned()),
                _ => {}
            }
        }
        _ => {}
    }
    Some(())
}

/// Keys are Ruby's symbols, which begin with a colon.
fn is(key: &str, name: &str) -> bool {
    key.trim_start_matches(':') == name
}

fn from_base64(text: &str) -> Option<String> {
    let bytes = base64::engine::general_purpose::STANDARD.decode(text.split_whitespace().collect::<String>());
    String::from_utf8(bytes.ok()?).ok()
}
