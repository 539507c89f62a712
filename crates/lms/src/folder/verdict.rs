//! Refusing what is plainly not a bot. Whatever might be one is left for the build to judge.

use super::Files;
use super::code::has_program;
use crate::archive::path::{has_ending, split_name};
use crate::error::Trouble;

const REPACK: &str = "pack the files again as a .zip";
const SEND_SOURCE: &str = "hand in the bot's source files";
const WORD_ENDINGS: &[&str] = &["doc", "docx", "odt", "rtf", "pages"];

/// Endings, what they are, and the remedy. The likeliest to hold the bot come first.
const UNUSABLE: [(&[&str], &str, &str); 8] = [
    (&["rar"], "a RAR archive", REPACK),
    (&["7z"], "a 7-Zip archive", REPACK),
    (&["gz", "bz2", "xz", "zst", "zipx", "dmg"], "packed in a way that tiltyard cannot open", REPACK),
    (&["ipynb"], "a notebook", "export it as a .py file"),
    (WORD_ENDINGS, "a word processor's document", SEND_SOURCE),
    (&["pdf"], "a PDF", SEND_SOURCE),
    (&["png", "jpg", "jpeg", "heic"], "a picture", SEND_SOURCE),
    (&["url", "webloc", "lnk"], "a shortcut", SEND_SOURCE),
];

pub fn check(files: &Files) -> Result<(), Trouble> {
    let refuse = |why: &str| Err(Trouble::Refused(why.to_owned()));
    if files.is_empty() {
        return refuse(&format!("it has no files that could be a bot: {SEND_SOURCE}"));
    } else if files.contains_key("HEAD") && files.keys().any(|path| path.starts_with("objects/")) {
        return refuse("it is a bare Git repository: clone it, and give the clone");
    } else if has_program(files)? || files.contains_key(super::MANIFEST) {
        return Ok(());
    }
    let unusable = UNUSABLE.iter().find_map(|(endings, what, remedy)| {
        let path = files.keys().find(|path| has_ending(path, endings))?;
        Some(Trouble::Refused(format!("is {what}: {remedy}")).about(path))
    });
    unusable.map_or(Ok(()), Err)
}

/// Whether this is for people to read, like a report beside the project's folder.
pub fn is_document(path: &str) -> bool {
    let name = split_name(path).1.to_lowercase();
    has_ending(path, WORD_ENDINGS)
        || has_ending(path, &["pdf", "md"])
        || matches!(name.trim_end_matches(".txt"), "readme" | "license")
}
