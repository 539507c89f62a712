//! What a worker has, and what a match needs.

use std::collections::BTreeSet;
use std::env::consts::{ARCH, OS};

use serde::{Deserialize, Serialize};
use tiltyard_core::AnyGame;
use tiltyard_referee::{Fixture, Language};

use crate::wire;

/// Stock bots and kits change between versions, even where the rules do not.
const PROGRAM: &str = concat!("tiltyard ", env!("CARGO_PKG_VERSION"));
const SANDBOX: &str = "the sandbox";
const VENV: &str = "a --venv";

/// Each is a phrase that can follow "lacks".
#[derive(Clone, Debug, Default, PartialEq, Eq, Hash, Serialize, Deserialize)]
pub struct Abilities(BTreeSet<String>);

impl Abilities {
    pub fn of_worker(games: &[&dyn AnyGame], languages: &[Language], confines: bool, has_venv: bool) -> Self {
        let mut all = BTreeSet::from([PROGRAM.to_owned(), system()]);
        all.extend(games.iter().map(|&game| rules(game)));
        all.extend(languages.iter().map(|language| language.name().to_owned()));
        all.extend(confines.then(|| SANDBOX.to_owned()));
        all.extend(has_venv.then(|| VENV.to_owned()));
        Self(all)
    }

    pub fn needed_for(fixture: &Fixture) -> Self {
        let mut all = BTreeSet::from([PROGRAM.to_owned(), rules(fixture.game)]);
        for (bot, parcel) in fixture.bots.iter().filter_map(|bot| Some((bot, bot.parcel()?))) {
            all.extend(bot.language().map(|language| language.name().to_owned()));
            all.extend(parcel.is_confined.then(|| SANDBOX.to_owned()));
            all.extend(parcel.uses_venv.then(|| VENV.to_owned()));
            all.extend(parcel.is_native.then(system));
        }
        Self(all)
    }

    /// "lacks Java and the sandbox", unless these cover the needs.
    pub fn shortfall(&self, needs: &Self) -> Option<String> {
        let lacking: Vec<&str> = needs.0.difference(&self.0).map(String::as_str).collect();
        (!lacking.is_empty()).then(|| format!("lacks {}", lacking.join(" and ")))
    }

    /// The name of the queue that workers with just these share.
    pub fn queue(&self) -> String {
        blake3::hash(&wire::encode(self, &[])).to_hex()[..16].to_owned()
    }
}

/// A game in Python comes with the job.
fn rules(game: &dyn AnyGame) -> String {
    match game.source() {
        Some(_) => Language::Python.name().to_owned(),
        None => format!("version {} of the rules of {}", game.info().rules_version, game.info().name),
    }
}

fn system() -> String {
    format!("{OS} on {ARCH}")
}

#[cfg(test)]
impl<const N: usize> From<[&str; N]> for Abilities {
    fn from(phrases: [&str; N]) -> Self {
        Self(phrases.map(str::to_owned).into())
    }
}
