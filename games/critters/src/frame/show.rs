//! The game in the viewer.

use std::collections::HashMap;

use serde::Serialize;
use tiltyard_core::{Game, Scene, Seat, Show, web_files};

use super::{Bout, Frame};
use crate::Critters;
use crate::look::Color;

/// How many of a round's fights its caption tells.
const FIGHTS_TOLD: usize = 3;

pub const SHOW: Show<Critters> = Show {
    files: web_files!["main.js", "table.js", "style.css"],
    scene: |frame| Scene::new(&Columns::of(frame), caption(frame)),
    standings: |game| game.outcome().scores.iter().map(|seat| seat.score).collect(),
    playable: &[],
    menu: None,
};

/// A frame in columns, which take a tenth of the room.
#[derive(Serialize)]
struct Columns {
    kills: Vec<u32>,
    alive: Vec<u32>,
    looks: Vec<(Seat, char, Color)>,
    /// Each critter's place in `looks`.
    worn: Vec<usize>,
    xs: Vec<u32>,
    ys: Vec<u32>,
    fights: Vec<[u32; 2]>,
}

impl Columns {
    fn of(Frame { species, critters, fights, .. }: &Frame) -> Self {
        let (mut looks, mut places) = (Vec::new(), HashMap::new());
        let worn = critters.iter().map(|critter| {
            *places.entry((critter.species, critter.char.shown(), critter.color)).or_insert_with_key(
                |&look| {
                    looks.push(look);
                    looks.len() - 1
                },
            )
        });
        Self {
            kills: species.iter().map(|standing| standing.kills).collect(),
            alive: species.iter().map(|standing| standing.alive).collect(),
            worn: worn.collect(),
            looks,
            xs: critters.iter().map(|critter| critter.x).collect(),
            ys: critters.iter().map(|critter| critter.y).collect(),
            fights: fights.iter().map(|bout| [bout.x, bout.y]).collect(),
        }
    }
}

fn caption(frame: &Frame) -> String {
    let tell = |&Bout { x, y, winner, loser }| {
        format!("{} beats {} at {x},{y}", frame.describe(winner), frame.describe(loser))
    };
    let untold = frame.fights.len().saturating_sub(FIGHTS_TOLD);
    let rest = (untold > 0).then(|| format!("and {untold} more"));
    frame.fights.iter().take(FIGHTS_TOLD).map(tell).chain(rest).collect::<Vec<_>>().join("\n")
}
