//! The names of entries. A path here is relative, with `/` between parts that are never empty, `.` or `..`.

use unicode_normalization::UnicodeNormalization;

use crate::student::is_digits;

/// The longest path in a student's folder. It leaves room for the folder's own within Linux's 4,096.
pub const MOST_BYTES: usize = 1024;

/// The file that marks a folder as a virtual environment of Python's.
pub const ENVIRONMENT: &str = "pyvenv.cfg";

/// A name from a tar file or a disk, which states no encoding.
pub fn decode(bytes: &[u8]) -> String {
    match str::from_utf8(bytes) {
        Ok(name) => name.to_owned(),
        Err(_) => encoding_rs::WINDOWS_1252.decode_without_bom_handling(bytes).0.into_owned(),
    }
}

/// The name as a composed path that cannot lead out of a folder. Like `unzip`, this drops what would.
pub fn confine(name: &str) -> String {
    let parts = without_drive(name).split(['/', '\\']).filter(|part| !matches!(*part, "" | "." | ".."));
    parts.collect::<Vec<_>>().join("/").replace('\0', "_").nfc().collect()
}

/// Whether the name, taken at its word, is absolute or goes up.
pub fn leads_out(name: &str) -> bool {
    without_drive(name).starts_with(['/', '\\']) || name.split(['/', '\\']).any(|part| part == "..")
}

fn without_drive(name: &str) -> &str {
    match name.as_bytes() {
        [letter, b':', b'/' | b'\\', ..] if letter.is_ascii_alphabetic() => &name[2..],
        _ => name,
    }
}

pub fn is_litter(path: &str) -> bool {
    path.split('/').any(|part| tiltyard_core::submission::is_litter(part) || part == "node_modules")
}

/// The first part, and the rest if there is any.
pub fn split_top(path: &str) -> (&str, &str) {
    path.split_once('/').unwrap_or((path, ""))
}

/// The folder with its final `/` if there is one, and the file's name.
pub fn split_name(path: &str) -> (&str, &str) {
    path.split_at(path.rfind('/').map_or(0, |slash| slash + 1))
}

/// The file's name less its last ending.
pub fn stem(path: &str) -> &str {
    let name = split_name(path).1;
    name.rsplit_once('.').map_or(name, |(stem, _)| stem)
}

pub fn has_ending(path: &str, endings: &[&str]) -> bool {
    path.rsplit_once('.')
        .is_some_and(|(_, own)| endings.iter().any(|ending| own.eq_ignore_ascii_case(ending)))
}

/// The name less its endings, if they are an archive's. Canvas once renamed `bot.tar.gz` to `bot.tar-1.gz`.
pub fn archive_stem(path: &str) -> Option<&str> {
    let rest = stem(path);
    if has_ending(path, &["zip", "tar", "tgz"]) {
        return Some(rest);
    }
    let (stem, inner) = rest.rsplit_once('.').filter(|_| has_ending(path, &["gz"]))?;
    let inner = inner.split_once('-').filter(|(_, count)| is_digits(count)).map_or(inner, |(inner, _)| inner);
    inner.eq_ignore_ascii_case("tar").then_some(stem)
}
