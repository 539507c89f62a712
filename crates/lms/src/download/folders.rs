//! No system: one folder, repository, archive or file a student.

use super::Claim;
use super::layout::Tops;
use crate::Student;
use crate::archive::path::{archive_stem, has_ending, is_litter, stem};

/// What an instructor keeps beside the submissions.
const PAPERWORK: [&str; 9] = ["csv", "tsv", "xls", "xlsx", "md", "txt", "json", "yml", "toml"];

pub(super) fn claims(tops: &Tops, strays: &mut Vec<String>) -> Vec<Claim> {
    let mut claims = Vec::new();
    for (&name, top) in tops.iter().filter(|(name, _)| !is_litter(name)) {
        if !top.is_folder && has_ending(name, &PAPERWORK) {
            strays.push(name.to_owned());
        } else {
            let parts = top.parts(if top.is_folder { "" } else { name }).collect();
            claims.push(Claim { parts, ..Claim::of(Student::named(owner(name, top.is_folder))) });
        }
    }
    claims
}

/// The student whom a file or folder is named after.
pub fn owner(name: &str, is_folder: bool) -> &str {
    if is_folder { name } else { archive_stem(name).unwrap_or(stem(name)) }
}
