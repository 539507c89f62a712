//! Undoing the `-1` that Canvas adds to a name that the student has used before.
//!
//! A name that the student chose, such as `level-1.txt`, looks the same, so the code decides.

use std::cmp::Reverse;
use std::collections::HashSet;

use tiltyard_core::text::quote;

use super::code::{Code, is_source};
use super::{Files, MANIFEST};
use crate::archive::path::stem;
use crate::error::Trouble;
use crate::student::is_digits;

/// Names that mean something though no code has them.
const CONVENTIONS: [&str; 6] = [MANIFEST, "bot.py", "main.py", "__init__.py", "Makefile", "CMakeLists.txt"];

/// Renames those of the first `uploads` files that need it.
pub fn undo(files: &mut Files, uploads: usize, notes: &mut Vec<String>) -> Result<(), Trouble> {
    let suffixed = files.iter().filter(|(name, file)| file.order < uploads && !originals(name).is_empty());
    let mut suffixed: Vec<_> = suffixed.map(|(name, file)| (Reverse(file.order), name.clone())).collect();
    if suffixed.is_empty() {
        return Ok(());
    }
    suffixed.sort();
    let code = Code::of(files)?;
    let is_code = |name: &str| is_source(name) || CONVENTIONS.contains(&name);
    let is_needed = |name: &str| {
        CONVENTIONS.contains(&name) || code.names(name) || is_source(name) && code.names(stem(name))
    };
    let mut restored = HashSet::new();
    for (Reverse(order), name) in suffixed {
        let is_meant = code.names(&name) || is_source(&name) && code.names(stem(&name));
        let Some(original) = originals(&name).into_iter().find(|name| !is_meant && is_needed(name)) else {
            continue;
        };
        let rival = files.get(&original).map(|file| file.order);
        // Data may be a numbered series, but two versions of one source would clash.
        if rival.is_some() && !is_code(&original) {
            continue;
        }
        let (old, new) = (quote(&name), quote(&original));
        let file = files.remove(&name);
        if restored.contains(&original) || rival.is_some_and(|rival| (order..uploads).contains(&rival)) {
            notes.push(format!("{old} was left out, as a later upload is also {new}"));
            continue;
        }
        let displaced = if rival.is_some() { ", in place of an earlier file of that name" } else { "" };
        notes.push(format!("{old} was renamed {new}{displaced}"));
        files.extend(file.map(|file| (original.clone(), file)));
        restored.insert(original);
    }
    Ok(())
}

/// What the name may have been, the least changed first. A file that was downloaded again has two suffixes.
pub fn originals(name: &str) -> Vec<String> {
    std::iter::successors(without_suffix(name), |name| without_suffix(name)).take(3).collect()
}

/// The suffix stands before the first ending or the last, by the age of the Canvas.
fn without_suffix(name: &str) -> Option<String> {
    let mut ends = name.match_indices('.').map(|(dot, _)| dot).chain([name.len()]);
    ends.find_map(|end| {
        let (front, endings) = name.split_at(end);
        let counted = || front.rsplit_once('-').filter(|(_, count)| is_count(count)).map(|(stem, _)| stem);
        let stem = without_uuid(front).or_else(counted)?;
        (!stem.is_empty() && !stem.starts_with('.') && !name.contains('/'))
            .then(|| format!("{stem}{endings}"))
    })
}

fn is_count(text: &str) -> bool {
    is_digits(text) && text.len() <= 3 && !text.starts_with('0')
}

fn without_uuid(text: &str) -> Option<&str> {
    [12, 4, 4, 4, 8].iter().try_fold(text, |text, &length| {
        let (front, group) = text.rsplit_once('-')?;
        (group.len() == length && group.bytes().all(|byte| byte.is_ascii_hexdigit())).then_some(front)
    })
}
