//! What a student's code says about the names of its files.

use std::fs::File;
use std::io::Read;

use tiltyard_core::text::decode;
use unicode_normalization::UnicodeNormalization;

use super::{Files, Staged};
use crate::archive::path::{has_ending, split_name};
use crate::error::Trouble;

const SOURCE_ENDINGS: [&str; 22] = [
    "py", "java", "cpp", "cc", "cxx", "c", "hpp", "hh", "h", "rs", "go", "js", "ts", "rb", "lua", "kt", "cs",
    "hs", "ml", "jl", "pl", "sh",
];

/// How much is read of each file, and of all.
const MOST_BYTES_A_FILE: u64 = 1 << 20;
const MOST_BYTES: usize = 4 << 20;

/// The text of the sources and build files.
#[derive(Default)]
pub struct Code(String);

impl Code {
    pub fn of(files: &Files) -> Result<Self, Trouble> {
        let is_build_file = |path: &str| {
            let name = split_name(path).1.to_lowercase();
            has_ending(&name, &["toml"]) || name.starts_with("makefile") || name.starts_with("cmakelists")
        };
        let mut text = String::new();
        for (_, staged) in files.iter().filter(|(path, _)| is_source(path) || is_build_file(path)) {
            if text.len() < MOST_BYTES {
                text.extend(decode(&start_of(staged, MOST_BYTES_A_FILE)?).nfc());
                text.push('\n');
            }
        }
        Ok(Self(text))
    }

    /// Whether this stands anywhere in the code, other than as part of a longer word.
    pub fn names(&self, name: &str) -> bool {
        self.0.match_indices(name).any(|(at, _)| {
            !self.0[..at].ends_with(is_in_word) && !self.0[at + name.len()..].starts_with(is_in_word)
        })
    }

    /// Whether the folder is imported as a package, or begins a path in quotes.
    pub fn needs_folder(&self, folder: &str) -> bool {
        let imports = |line: &str| {
            let rest =
                ["import ", "from ", "package "].iter().find_map(|word| line.trim().strip_prefix(word));
            rest.and_then(|rest| rest.strip_prefix(folder)).is_some_and(|rest| !rest.starts_with(is_in_word))
        };
        self.0.lines().any(imports)
            || ['"', '\''].iter().any(|mark| self.0.contains(&format!("{mark}{folder}/")))
    }
}

pub fn is_source(path: &str) -> bool {
    has_ending(path, &SOURCE_ENDINGS)
}

/// Whether any file is source, or something that could be run.
pub fn has_program(files: &Files) -> Result<bool, Trouble> {
    if files.keys().any(|path| is_source(path) || has_ending(path, &["jar"])) {
        return Ok(true);
    }
    for staged in files.values() {
        if matches!(start_of(staged, 4)?.as_slice(), [b'#', b'!', ..] | b"\x7fELF") {
            return Ok(true);
        }
    }
    Ok(false)
}

fn is_in_word(c: char) -> bool {
    c.is_alphanumeric() || c == '_'
}

fn start_of(staged: &Staged, most: u64) -> Result<Vec<u8>, Trouble> {
    let mut start = Vec::new();
    File::open(&staged.file)
        .and_then(|file| file.take(most).read_to_end(&mut start))
        .map_err(Trouble::Host)?;
    Ok(start)
}
