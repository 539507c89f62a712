//! A stored tournament with its class.

use std::path::{Path, PathBuf};

use anyhow::{Context, Result};
use tiltyard_league::{Plan, Store};

use super::{Class, Sections};

/// One tournament, or one section's.
pub struct Contest {
    /// The section's name, where there are several.
    pub section: Option<String>,
    /// Its folder.
    pub folder: PathBuf,
    /// Its store.
    pub store: Store,
    /// Its latest plan.
    pub plan: Plan,
    /// Its latest class.
    pub class: Class,
}

impl Contest {
    /// The contests in a tournament's folder: at least one. While they are open to change, none can be run.
    pub fn open_all(dir: &Path, to_change: bool) -> Result<Vec<Self>> {
        let open = |section, folder: PathBuf| {
            let (mut store, mut plan) = Store::open(&folder)?;
            if to_change {
                store = Store::open_to_play(&folder)?;
                plan = store.latest_plan()?.unwrap_or(plan);
            }
            let class = store.latest_record()?.context("the tournament has lost its class: run it again")?;
            Ok(Self { section, folder, store, plan, class })
        };
        match Sections::read(dir)? {
            Some(all) => {
                all.sections.into_iter().map(|one| open(Some(one.name), dir.join(one.folder))).collect()
            }
            None if dir.is_file() => {
                Ok(vec![open(None, dir.parent().filter(|_| Store::is_at(dir)).unwrap_or(dir).into())?])
            }
            None => Ok(vec![open(None, dir.to_owned())?]),
        }
    }
}
