//! Bots written for the original courses, handed in as students hand them in.

mod critters;
mod ece141;
mod folders;
mod greenfoot;
mod pokemon;
mod torch;

use std::path::Path;

use serde_json::Value;

/// A file in a game's `tests` folder.
fn fixture(game: &str, path: &str) -> Vec<u8> {
    let games = Path::new(env!("CARGO_MANIFEST_DIR")).join("../../games");
    std::fs::read(games.join(game).join("tests").join(path)).unwrap()
}

/// Insists that no seat of a match had a fault or forfeited.
#[track_caller]
fn assert_clean(result: &Value) {
    for seat in result["seats"].as_array().unwrap() {
        assert!(seat["forfeit"].is_null() && seat["faults"] == 0, "{seat}");
    }
}
