//! One contest for each section of a roster, each in a folder of its own.

use std::collections::BTreeMap;
use std::fs;
use std::path::Path;

use anyhow::{Context, Result, anyhow, bail};
use serde::{Deserialize, Serialize};
use tiltyard_lms::Roster;
use tiltyard_referee::tidy_name;

use super::{Arrival, Intake};
use crate::out::FileNames;

const FILE: &str = "sections.json";
const VERSION: u32 = 1;
/// For those whom the roster puts nowhere.
const NO_SECTION: &str = "No section";

/// The contests in a folder that has several.
#[derive(Debug, Serialize, Deserialize)]
pub struct Sections {
    version: u32,
    /// In order of name.
    pub sections: Vec<Section>,
}

/// One of them.
#[derive(Clone, Debug, Serialize, Deserialize)]
pub struct Section {
    /// As the roster has it.
    pub name: String,
    /// The name of its folder.
    pub folder: String,
}

impl Sections {
    /// Those of a folder, if it is divided.
    pub fn read(out: &Path) -> Result<Option<Self>> {
        let path = out.join(FILE);
        if !path.is_file() {
            return Ok(None);
        }
        let damaged = || format!("{} is damaged: remove it, and run the tournament again", path.display());
        let json: serde_json::Value =
            serde_json::from_slice(&crate::read_file(&path, 16)?).with_context(damaged)?;
        if json["version"].as_u64() > Some(VERSION.into()) {
            bail!("{} is from a newer tiltyard: upgrade tiltyard", path.display());
        }
        let sections: Self = serde_json::from_value(json).with_context(damaged)?;
        let is_inside =
            |section: &Section| Path::new(&section.folder).file_name() == Some(section.folder.as_ref());
        if sections.sections.is_empty() || !sections.sections.iter().all(is_inside) {
            bail!(damaged());
        }
        Ok(Some(sections))
    }

    /// Gives each name a folder, which is the one that it had before, and writes the list.
    pub fn write<'a>(out: &Path, names: impl Iterator<Item = &'a String>) -> Result<Self> {
        let earlier = Self::read(out)?.map(|earlier| earlier.sections).unwrap_or_default();
        let mut folders = FileNames::default();
        earlier.iter().for_each(|section| drop(folders.for_name(&section.folder)));
        let section = |name: &String| {
            let known = earlier.iter().find(|section| section.name == *name).cloned();
            known.unwrap_or_else(|| Section { name: name.clone(), folder: folders.for_name(name) })
        };
        let sections = Self { version: VERSION, sections: names.map(section).collect() };
        let draft = out.join(".sections");
        let write = || {
            tiltyard_sandbox::os::create_folder(out, 0o700)?;
            fs::write(&draft, serde_json::to_vec_pretty(&sections)?)?;
            fs::rename(&draft, out.join(FILE))
        };
        write().with_context(|| format!("cannot write to {}: give --out another folder", out.display()))?;
        Ok(sections)
    }
}

impl Intake {
    /// The arrivals of each section that has any. The organiser's bots are in all of them.
    pub fn divide(&mut self, roster: &Roster, column: &str) -> Result<BTreeMap<String, Vec<Arrival>>> {
        let cells = roster.column(column).map_err(|error| anyhow!("{error}"))?;
        let (students, common): (Vec<_>, Vec<_>) =
            self.arrivals.drain(..).partition(|one| one.receipt.is_some());
        // "Lab a" is Lab A, under whichever spelling comes first.
        let mut sections = BTreeMap::<String, (String, Vec<Arrival>)>::new();
        for arrival in students {
            let members = arrival.receipt.iter().flat_map(|receipt| &receipt.students);
            let rows = members.filter_map(|student| roster.find_from(student, self.system).ok()?);
            let mut names = rows.map(|row| cells[row].trim()).filter(|cell| !cell.is_empty()).map(tidy_name);
            let name = names.next().unwrap_or_else(|| {
                let who = &arrival.entry.name;
                self.remarks.push(format!(
                    "warning: the roster gives {who} no {column}, so they are in \"{NO_SECTION}\""
                ));
                NO_SECTION.to_owned()
            });
            if names.any(|other| other.to_lowercase() != name.to_lowercase()) {
                self.remarks.push(format!(
                    "warning: {} is from several sections, and plays in {name}",
                    arrival.entry.name
                ));
            }
            sections.entry(name.to_lowercase()).or_insert_with(|| (name, common.clone())).1.push(arrival);
        }
        Ok(sections.into_values().collect())
    }
}
