//! What bots and spectators are shown.

pub(crate) mod show;

use std::collections::BTreeMap;

use schemars::JsonSchema;
use serde::{Deserialize, Serialize};

use crate::species::{SPECIES, Species};
use crate::{Action, Battle, Event, Options, Team};

type DamageTable = [[BTreeMap<Action, u32>; 3]; 3];

/// The facts that hold for the whole battle.
#[derive(Clone, Debug, Serialize, Deserialize, JsonSchema)]
pub struct Setup {
    /// The three Pokémon that each player has, by index.
    pub(crate) pokemon: [Species; 3],
    /// What each side has at the start.
    pub(crate) limits: Options,
    /// `damage[attacker][target]["move-2"]` is the hit points that this attack takes.
    pub(crate) damage: DamageTable,
    /// The same when the target defends.
    pub(crate) damage_defended: DamageTable,
}

impl Setup {
    pub(crate) fn new(limits: Options) -> Self {
        Self { pokemon: SPECIES.clone(), limits, damage: table(false), damage_defended: table(true) }
    }
}

fn table(defended: bool) -> DamageTable {
    SPECIES.each_ref().map(|attacker| {
        SPECIES.each_ref().map(|target| {
            let entry =
                |action| Some((action, attacker.damage(attacker.attack_of(action)?, target, defended)));
            Action::ATTACKS.into_iter().filter_map(entry).collect()
        })
    })
}

/// The battle as one player sees it. Nothing is hidden but the rival's choice this turn.
#[derive(Clone, Copy, Debug, Serialize, JsonSchema)]
pub struct View {
    /// 0 for the first pick; then the round that you are choosing for, from 1.
    pub round: u32,
    /// Your team.
    pub you: Team,
    /// Your rival's team.
    pub rival: Team,
}

/// The battle after a turn, and what happened in it.
#[derive(Clone, Debug, Serialize)]
pub struct Frame {
    #[serde(flatten)]
    pub(crate) battle: Battle,
    pub(crate) events: Vec<Event>,
}
