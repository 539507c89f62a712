//! What the tournament file's `[students]` changes in single submissions.

use anyhow::Result;
use tiltyard_core::AnyGame;
use tiltyard_lms::{Receipt, Student};
use tiltyard_referee::Entry;

use super::search::{is_by, nobody, pick};
use super::{Arrival, Intake};
use crate::{Config, Field};

impl Intake {
    /// Replaces files and chooses entries as the tournament file says, and notes that in the receipts.
    pub fn apply_fixes(&mut self, game: &dyn AnyGame, config: &Config) -> Result<()> {
        for fix in config.0.get("students").map_or(Ok(&[][..]), Field::members)? {
            let place = self.find(fix)?;
            let mut notes = Vec::new();
            if let Some(file) = fix.get("file") {
                let new =
                    self.unpack(game, &file.path()?).map_err(|error| file.error(format!("{error:#}")))?;
                let what = replace(game, &mut self.arrivals[place].entry, new.entry);
                notes.push(format!("the tournament file puts {} in place of {what}", file.text()?));
            }
            let Arrival { entry, receipt, .. } = &mut self.arrivals[place];
            if let Some(choice) = fix.get("entry").map(Field::text).transpose()? {
                *entry = entry.clone().choosing(&choice);
                notes.push(format!("the tournament file chooses {choice} as its bot"));
            }
            receipt.iter_mut().for_each(|receipt| receipt.notes.append(&mut notes));
        }
        Ok(())
    }

    fn find(&mut self, fix: &Field) -> Result<usize> {
        let students = || {
            let places = self.arrivals.iter().enumerate();
            places.filter_map(|(place, arrival)| Some((place, arrival.name(), arrival.receipt.as_ref()?)))
        };
        if let Some(place) = pick(&fix.key, students(), |receipt| is_by(receipt, &fix.key))
            .map_err(|error| fix.error(error))?
        {
            return Ok(place);
        } else if !fix.is_on("new")? {
            let error = nobody(&fix.key, students().map(|(_, name, _)| name));
            return Err(fix.error(format!("{error}. For someone who is not in the download, add new = true")));
        }
        fix.need("file", "\"PATH\"")?;
        self.arrivals.push(Arrival {
            entry: Entry::handed_in(&fix.key, Err(String::new())),
            receipt: Some(Receipt { students: vec![Student::named(&fix.key)], ..Receipt::default() }),
            is_baseline: false,
        });
        Ok(self.arrivals.len() - 1)
    }
}

/// Puts one file in place of its namesake, or else the new in place of all. Returns what it replaced.
fn replace(game: &dyn AnyGame, entry: &mut Entry, mut new: Entry) -> String {
    let name = new.path().filter(|path| path.is_file()).and_then(|path| path.file_name());
    if let (Some(name), Ok((_, mut files)), Ok((_, mut patch))) = (name, entry.files(game), new.files(game))
        && let [old] = &files.keys().filter(|path| path.ends_with(name)).cloned().collect::<Vec<_>>()[..]
        && let Some(content) = patch.remove(std::path::Path::new(name))
    {
        files.insert(old.clone(), content);
        *entry = entry.clone().with_files(files);
        return old.display().to_string();
    }
    (new.name, new.origin, new.names_itself) = (entry.name.clone(), entry.origin.clone(), entry.names_itself);
    *entry = new;
    "all that was handed in".to_owned()
}
