//! What bots and spectators are shown. The manual's examples are the expected values.

use serde_json::{Value, json, to_value};
use tiltyard_core::Game;

use crate::after;

const MANUAL: &str = include_str!("../../README.md");
const TURNS: &str = "pick-1 pick-0, move-3 change-2";

#[test]
fn the_view_is_the_manuals() {
    let example = MANUAL.split("```json").nth(1).and_then(|rest| rest.split("```").next()).unwrap();
    assert_eq!(to_value(after(TURNS).view(0)).unwrap(), serde_json::from_str::<Value>(example).unwrap());
}

#[test]
fn the_picture_is_the_manuals() {
    let picture = after(TURNS).picture();
    assert!(MANUAL.contains(&format!("```\n{picture}```")), "{picture}");
}

#[test]
fn a_frame_lists_the_events_in_order() {
    let events = json!([
        {"seat": 1, "pokemon": 2, "event": "defend"},
        {"seat": 0, "pokemon": 0, "event": "attack", "move": "Vinewhip", "target": 2, "damage": 34, "weak": true},
    ]);
    assert_eq!(to_value(after("pick-0 pick-2, move-2 move-4").frame()).unwrap()["events"], events);
    let change = after("pick-0 pick-2, change-1 move-1").picture();
    assert!(
        change.contains("40 damage\n  red calls back Bulbasaur\n  red sends out Charmander\n"),
        "{change}"
    );
}

#[test]
fn the_setup_describes_each_species() {
    let setup = to_value(after("").setup(0)).unwrap();
    let charmander = &setup["pokemon"][1];
    assert_eq!([&charmander["type"], &charmander["weak_to"]], ["fire", "water"]);
    assert_eq!(charmander["moves"][2], json!({"name": "Flamethrower", "type": "fire", "power": 180}));
    assert_eq!(setup["limits"], json!({"changes": 3, "uses": [35, 15, 1, 1]}));
}
