//! Writing a tournament out as files that work from disk or from any web host.

use std::collections::{BTreeMap, HashSet};
use std::fs;
use std::path::Path;

use tiltyard_league::{Key, in_order};

use super::Site;
use super::edition::{Edition, Shelf, TILE, match_id};
use crate::Failure;
use crate::page::{self, Document, Home};
use crate::source::pack;

/// A site has every replay if that makes no more files than this, in no more bytes.
const MOST_REPLAYS: usize = 5000;
const MOST_BYTES: usize = 250 << 20;

/// What went into a static site.
pub struct Exported {
    /// The matches that count.
    pub matches: usize,
    /// How many of them have their replay there.
    pub replays: usize,
    /// The made-up name of each entry that has one.
    pub names: BTreeMap<String, String>,
}

impl Site {
    /// Writes `index.html` and `data/` into an empty folder, on this many threads. `progress` is told
    /// the files done and the files in all.
    pub fn export(
        &self,
        folder: &Path,
        jobs: usize,
        progress: impl Fn(usize, usize),
    ) -> Result<Exported, Failure> {
        let edition = &*self.edition();
        for kind in ["match", "bot", "cross", "stage"] {
            fs::create_dir_all(folder.join("data").join(kind))?;
        }
        let write = |documents: &[Document]| {
            fs::write(folder.join(format!("data/{}.js", documents[0].0)), page::script(documents))
        };
        let closest = self.closest(edition)?;
        let keys = self.choose(edition, &closest)?;
        let shelf = &Shelf::Written(keys.iter().copied().collect());
        let [tall, wide] = [edition.bots.len(), edition.columns().len()].map(|bots| bots.div_ceil(TILE));

        let make = |file: usize| -> Result<(), Failure> {
            let documents = match file.checked_sub(keys.len()) {
                None => {
                    let series = shelf.ids(&edition.series(keys[file]));
                    self.match_documents(edition, keys[file], &series)?
                }
                Some(entrant) => {
                    vec![(
                        format!("bot/{}", edition.bots[entrant].id),
                        pack(&self.dossier(edition, entrant, shelf)?),
                    )]
                }
            };
            Ok(write(&documents)?)
        };
        let (mut done, all) = (0, keys.len() + edition.bots.len());
        in_order(0..all, jobs, make, |made| {
            done += 1;
            progress(done, all);
            made
        })?;
        for (down, across) in (0..tall * wide).map(|tile| (tile / wide, tile % wide)) {
            write(&[(format!("cross/{down}-{across}"), pack(&edition.tile(down, across, shelf)?))])?;
        }
        for stage in 0..edition.stages().len() {
            write(&[(format!("stage/{stage}"), pack(&edition.stage(stage, shelf)?))])?;
        }
        if edition.standings.bracket.is_some() {
            write(&[("bracket".to_owned(), pack(&edition.bracket(shelf)?))])?;
        }
        write(&[("closest".to_owned(), pack(&shelf.ids(&closest)))])?;
        write(&[("overview".to_owned(), pack(&edition.overview(shelf)))])?;
        fs::write(folder.join("index.html"), page::html(self, Home::Folder)?)?;

        let plan = &edition.plan;
        let absent = plan.excluded.iter().chain(&plan.waiting).map(|absent| &absent.name);
        let present: HashSet<&String> =
            plan.entrants.iter().map(|entrant| &entrant.name).chain(absent).collect();
        let mut names = edition.names.made_up.clone();
        names.retain(|name, _| present.contains(name));
        Ok(Exported { matches: edition.keys().count(), replays: keys.len(), names })
    }

    /// Without the coach, whose search would take far longer than all the rest.
    fn match_documents(
        &self,
        edition: &Edition,
        key: Key,
        series: &[String],
    ) -> Result<Vec<Document>, Failure> {
        Ok(self.record(edition, key)?.coaching(&[]).documents(&match_id(key), series))
    }

    /// The matches to write: all, or else as many of each bot's most telling as fit, and one at least.
    /// Every world of a melee tells of every bot, so there any will do to fill the room.
    fn choose(&self, edition: &Edition, closest: &[Key]) -> Result<Vec<Key>, Failure> {
        const SAMPLE: usize = 10;
        let all: Vec<Key> = edition.keys().collect();
        let mut sizes = Vec::new();
        for &key in all.iter().step_by(all.len().div_ceil(SAMPLE).max(1)) {
            sizes.push(page::script(&self.match_documents(edition, key, &[])?).len());
        }
        let room = MOST_REPLAYS.min(MOST_BYTES * sizes.len() / sizes.iter().sum::<usize>().max(1));
        if all.len() <= room {
            return Ok(all);
        }
        let each = (room / edition.bots.len()).max(1);
        let telling =
            (0..edition.bots.len()).flat_map(|entrant| edition.most_telling(entrant).into_iter().take(each));
        let mut chosen = HashSet::new();
        let wanted = closest.iter().copied().chain(telling);
        if edition.standings.heats.is_empty() {
            return Ok(wanted.filter(|&key| chosen.insert(key)).collect());
        }
        Ok(wanted.chain(all).filter(|&key| chosen.insert(key)).take(room.max(closest.len())).collect())
    }
}
