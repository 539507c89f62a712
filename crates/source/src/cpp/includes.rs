//! Where a project's includes lead.

use std::collections::BTreeMap;
use std::path::{Component, Path, PathBuf};

use tiltyard_core::LAYER;
use tiltyard_core::text::slashed;

use super::{ENDINGS, Layer, Project, Unit, has_ending, is_source, stem};
use crate::tokens::blank;

/// Visual Studio's template for a project includes these, and has no use for them.
const WINDOWS: [(&str, &str); 2] = [("sdkddkver", "prelude.hpp"), ("tchar", "prelude.hpp")];

/// Follows includes as an IDE would: in any folder, and in any case.
pub struct Includes<'a> {
    replaced: &'a [(&'a str, &'a str)],
    home: &'a Path,
    by_path: BTreeMap<&'a Path, &'a Unit<'a>>,
    /// Of several files of one name, the nearest to the bot's.
    by_name: BTreeMap<String, &'a Unit<'a>>,
}

impl<'a> Includes<'a> {
    pub fn new(project: &'a Project, layer: &Layer<'a>, home: &'a Unit) -> Self {
        let mut units: Vec<&Unit> = project.units.iter().collect();
        units.sort_by_cached_key(|unit| crate::nearness(unit.path, home.path));
        Self {
            replaced: layer.replaced,
            home: home.path,
            by_path: units.iter().map(|unit| (unit.path, *unit)).collect(),
            by_name: units.iter().map(|unit| (name(unit.path), *unit)).collect(),
        }
    }

    /// Whether neither ours nor a nearer namesake takes this file's place.
    pub fn is_usable(&self, unit: &Unit) -> bool {
        self.by_name[&name(unit.path)].path == unit.path && self.stand_in(unit.path).is_none()
    }

    /// Our header that takes this file's place, if any.
    pub fn stand_in(&self, path: &Path) -> Option<&'a str> {
        let is_bots = name(path) == name(self.home) || is_source(path) && stem(path) == stem(self.home);
        let is_theirs = is_bots || !has_ending(path, &ENDINGS);
        self.replaced
            .iter()
            .chain(&WINDOWS)
            .find(|(own, _)| !is_theirs && *own == stem(path))
            .map(|(_, header)| *header)
    }

    fn find(&self, from: &Unit, included: &str) -> Option<&'a Unit<'a>> {
        let mut path = PathBuf::new();
        for part in from.path.with_file_name(included).components() {
            match part {
                Component::ParentDir => _ = path.pop(),
                part => path.push(part),
            }
        }
        self.by_path.get(&*path).or_else(|| self.by_name.get(&name(included.as_ref()))).copied()
    }

    /// The student's own files that this one includes.
    pub fn of(&self, unit: &'a Unit) -> impl Iterator<Item = &'a Unit<'a>> {
        let quoted = unit.includes.iter().filter(|(_, place)| unit.text[place.clone()].starts_with('"'));
        let own = quoted.filter(|(name, _)| self.stand_in(name.as_ref()).is_none());
        own.filter_map(move |(name, _)| self.find(unit, name))
    }

    /// The text with nothing in `main`, and with every include leading where it should.
    pub fn mended(&self, unit: &Unit) -> Vec<u8> {
        let mut text = unit.text.as_bytes().to_vec();
        unit.mains.iter().for_each(|body| blank(&mut text, body.clone()));
        let (mut mended, mut done) = (Vec::new(), 0);
        for (included, place) in unit.includes.iter().filter(|(_, place)| text[place.start] != b' ') {
            let ours = self.stand_in(included.as_ref()).map(|header| Path::new(LAYER).join(header));
            let theirs =
                self.find(unit, included).map(|other| other.path).filter(|_| text[place.start] == b'"');
            let theirs = theirs.filter(|path| *path != unit.path.with_file_name(included));
            if let Some(path) = ours.as_deref().or(theirs) {
                mended.extend(&text[done..place.start]);
                mended.extend(format!("\"{}\"", slashed(path).display()).bytes());
                done = place.end;
            }
        }
        [&mended, &text[done..]].concat()
    }
}

fn name(path: &Path) -> String {
    path.file_name().unwrap_or_default().to_string_lossy().to_lowercase()
}
