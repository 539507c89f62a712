//! The files of a game that is not built in.

use std::collections::BTreeMap;

use serde::{Deserialize, Serialize};
use serde_json::Value;

use crate::{BadInput, bad_input};

/// Text files, each under a name that stays within its folder, and their hash.
#[derive(Clone, Debug, Serialize, Deserialize)]
#[serde(try_from = "Unchecked")]
pub struct GameSource {
    hash: String,
    entry: String,
    files: BTreeMap<String, String>,
}

#[derive(Deserialize)]
struct Unchecked {
    hash: String,
    entry: String,
    files: BTreeMap<String, String>,
}

impl GameSource {
    /// The most that its files may hold as they are saved.
    pub const MOST_BYTES: usize = 256 << 10;
    const MOST_FILES: usize = 100;

    /// These files, of which `entry` has the game.
    pub fn new(entry: String, files: BTreeMap<String, String>) -> Result<Self, BadInput> {
        // Latin-1 may double when it is read.
        let is_small = files.values().map(String::len).sum::<usize>() <= 2 * Self::MOST_BYTES;
        if !is_small || files.len() > Self::MOST_FILES {
            return Err(bad_input!(
                "a game has at most {} files, and {} kB",
                Self::MOST_FILES,
                Self::MOST_BYTES >> 10
            ));
        }
        if !files.contains_key(&entry) || !files.keys().all(|name| Self::is_file_name(name)) {
            return Err(bad_input!("a game's files need plain names, without \\ or : in them"));
        }
        let hash = blake3::hash(crate::judge::to_json(&(&entry, &files)).as_bytes()).to_string();
        Ok(Self { hash, entry, files })
    }

    /// The source that a match's options carry, unless its game is built in.
    pub fn in_options(options: &Value) -> Result<Option<Self>, BadInput> {
        let damaged = |error| bad_input!("the game that it carries is damaged ({error}): get another copy");
        options.get("source").map(Self::deserialize).transpose().map_err(damaged)
    }

    /// Whether this names a file within a folder, on every system.
    pub fn is_file_name(name: &str) -> bool {
        let is_odd = |c: char| c.is_control() || c == '\\' || c == ':';
        name.len() <= 200
            && !name.contains(is_odd)
            && name.split('/').all(|part| !["", ".", ".."].contains(&part))
    }

    /// The BLAKE3 hash of all the rest, in hexadecimal.
    pub fn hash(&self) -> &str {
        &self.hash
    }

    /// The name of the file that has the game.
    pub fn entry(&self) -> &str {
        &self.entry
    }

    /// Each file's name and text.
    pub fn files(&self) -> &BTreeMap<String, String> {
        &self.files
    }
}

impl TryFrom<Unchecked> for GameSource {
    type Error = BadInput;

    fn try_from(Unchecked { hash, entry, files }: Unchecked) -> Result<Self, BadInput> {
        Some(Self::new(entry, files)?)
            .filter(|source| source.hash == hash)
            .ok_or_else(|| bad_input!("its files do not match their hash"))
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn no_name_leads_out_of_the_folder() {
        assert!(["game.py", "maps/a b.txt", ".x"].into_iter().all(GameSource::is_file_name));
        assert!(
            !["../a", "/a", "a/../../b", "a//b", "C:a", "a\\b", "", "a\0"]
                .into_iter()
                .any(GameSource::is_file_name)
        );
    }
}
