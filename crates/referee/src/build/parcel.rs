//! A bot's sources as one run of bytes, from which another machine can build it.
//!
//! A parcel is a list of parts, each after its length: a label in JSON, then each file's path and content.

use std::path::{Component, PathBuf};
use std::{fs, io};

use serde::{Deserialize, Serialize};
use tiltyard_core::Files;

use super::cache::damaged;
use super::{Language, Workshop};
use crate::bot::Player;
use crate::entry::course::Recipe;
use crate::entry::manifest::Manifest;
use crate::entry::sources::{Sources, is_program};
use crate::{Bot, Unfit};

const VERSION: u32 = 1;

/// A bot's parcel, which waits in the build cache and so takes no memory.
#[derive(Clone, Debug)]
pub struct Parcel {
    /// The BLAKE3 hash of its bytes.
    pub hash: String,
    /// Their number.
    pub size: u64,
    /// Whether the bot was built in the sandbox.
    pub is_confined: bool,
    /// Whether it has Python, and was built with a virtual environment.
    pub uses_venv: bool,
    /// Whether it runs a program that was compiled for this system.
    pub is_native: bool,
    file: PathBuf,
}

/// What the build takes from `bot.toml` and the course, beyond the files.
#[derive(Serialize, Deserialize)]
struct Label {
    version: u32,
    entry: Option<String>,
    build: Vec<String>,
    run: Vec<String>,
    class: Option<String>,
}

impl Parcel {
    /// Its bytes.
    pub fn read(&self) -> Result<Vec<u8>, Unfit> {
        let is_intact = |bytes: &Vec<u8>| blake3::hash(bytes).to_hex().as_str() == self.hash;
        let bytes = Some(fs::read(&self.file).map_err(damaged)?).filter(is_intact);
        bytes.ok_or_else(|| damaged(io::ErrorKind::InvalidData.into()))
    }
}

impl Workshop<'_> {
    /// Builds the bot in a [`Parcel`]'s bytes. It has yet to be given its name and parameters.
    pub fn unpack(&self, bytes: &[u8]) -> Result<Bot, Unfit> {
        let recipe = unpack(bytes).ok_or_else(|| {
            Unfit::Host("its parcel is damaged, or from another version of tiltyard".to_owned())
        })?;
        let player = Player::Program(Box::new(self.program(&recipe)?));
        Ok(Bot { name: String::new(), content: recipe.content, player })
    }

    pub(super) fn parcel(&self, recipe: &Recipe, language: Option<Language>) -> Result<Parcel, Unfit> {
        let (bytes, sources) = (pack(recipe), &recipe.sources);
        let hash = blake3::hash(&bytes).to_string();
        let is_binary = |file: &Vec<u8>| is_program(file) && !file.starts_with(b"#!");
        Ok(Parcel {
            file: self.cache()?.keep(&[b"parcel", hash.as_bytes()], &bytes)?,
            hash,
            size: bytes.len() as u64,
            is_confined: self.sandbox.confines(),
            uses_venv: self.venv.is_some() && sources.ending_in(&["py"]).next().is_some(),
            is_native: language.is_none() && sources.files.values().any(is_binary),
        })
    }
}

fn pack(Recipe { sources, manifest, class, .. }: &Recipe) -> Vec<u8> {
    let (entry, build, run) = (manifest.entry.clone(), manifest.build.clone(), manifest.run.clone());
    let label = Label { version: VERSION, entry, build, run, class: class.clone() };
    let label = serde_json::to_vec(&label).expect("a label is plain data");
    let files = sources.files.iter().flat_map(|(path, file)| [path.as_os_str().as_encoded_bytes(), file]);
    let mut bytes = Vec::new();
    for part in [&*label].into_iter().chain(files) {
        bytes.extend((part.len() as u64).to_le_bytes());
        bytes.extend_from_slice(part);
    }
    bytes
}

fn unpack(mut bytes: &[u8]) -> Option<Recipe> {
    let label = serde_json::from_slice(take_part(&mut bytes)?).ok();
    let Label { entry, build, run, class, .. } = label.filter(|label: &Label| label.version == VERSION)?;
    let mut files = Files::new();
    while !bytes.is_empty() {
        let path = path_of(take_part(&mut bytes)?);
        // The files are written out, and not in the sandbox.
        if !path.components().all(|part| matches!(part, Component::Normal(_))) {
            return None;
        }
        files.insert(path, take_part(&mut bytes)?.to_vec());
    }
    let manifest = Manifest { entry, build, run, ..Manifest::default() };
    Some(Recipe { class, ..Recipe::plain(Sources::of(files), manifest) })
}

fn take_part<'a>(bytes: &mut &'a [u8]) -> Option<&'a [u8]> {
    let (length, rest) = bytes.split_first_chunk()?;
    let (part, rest) = rest.split_at_checked(u64::from_le_bytes(*length).try_into().ok()?)?;
    *bytes = rest;
    Some(part)
}

/// Only Unix has names that are not text.
fn path_of(bytes: &[u8]) -> PathBuf {
    #[cfg(unix)]
    return <std::ffi::OsStr as std::os::unix::ffi::OsStrExt>::from_bytes(bytes).into();
    #[cfg(not(unix))]
    return String::from_utf8_lossy(bytes).into_owned().into();
}

#[cfg(test)]
mod tests {
    use super::*;

    fn recipe(path: &str) -> Recipe {
        let manifest =
            Manifest { entry: Some("Ada".into()), run: vec!["./go".into()], ..Manifest::default() };
        let sources = Sources::of_texts(&[(path, "text"), ("empty", "")]);
        Recipe { class: Some("Ada".into()), ..Recipe::plain(sources, manifest) }
    }

    #[test]
    fn a_parcel_gives_back_what_was_packed() {
        let (before, after) = (recipe("a/b.py"), unpack(&pack(&recipe("a/b.py"))).unwrap());
        assert_eq!(after.sources.files, before.sources.files);
        assert_eq!((after.manifest, after.class), (before.manifest, before.class));
    }

    #[test]
    fn one_that_is_cut_or_leads_out_of_its_folder_is_refused() {
        let whole = pack(&recipe("a/b.py"));
        // Cut after the label or after the first file, it is a parcel of fewer files.
        assert_eq!((0..whole.len()).filter_map(|length| unpack(&whole[..length])).count(), 2);
        assert!(
            ["../b.py", "/b.py", "a/../../b.py"].iter().all(|path| unpack(&pack(&recipe(path))).is_none())
        );
    }
}
