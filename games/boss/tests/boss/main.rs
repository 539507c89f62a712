//! Rocket against boss, through its public face.

mod champion;
mod coach;
mod profile;
mod rules;
mod stock;
mod table;

use tiltyard_boss::{Boss, Options};
use tiltyard_core::{Game, Occasion, Settings};

const ROCKET: usize = 0;
const BOSS: usize = 1;

fn settings(mode: &str) -> Settings {
    Settings::parse("boss", Boss::INFO.options, &[format!("mode={mode}")]).unwrap()
}

fn options(mode: &str) -> Options {
    Boss::options(&settings(mode), Occasion::Match).unwrap()
}
