//! What spectators are shown.

pub(crate) mod show;

use std::cmp::Reverse;
use std::fmt::{self, Display, Formatter};

use serde::{Serialize, Serializer};
use tiltyard_core::text::{is_unprintable, shorten};
use tiltyard_core::{Score, Seat};

use crate::look::{Color, Glyph};
use crate::world::World;
use crate::{Attack, Verb};

/// The world after a round.
#[derive(Clone, Debug, Serialize)]
pub struct Frame {
    /// How many rounds have been played.
    round: u32,
    width: u32,
    height: u32,
    /// By seat.
    species: Vec<Standing>,
    critters: Vec<Sprite>,
    /// Those of this round, in order.
    fights: Vec<Bout>,
}

/// A species' line in the table.
#[derive(Clone, Debug, Serialize)]
pub struct Standing {
    pub name: String,
    pub kills: u32,
    pub alive: u32,
}

#[derive(Clone, Debug, Serialize)]
struct Sprite {
    species: Seat,
    critter: u32,
    x: u32,
    y: u32,
    #[serde(serialize_with = "first_character")]
    char: Glyph,
    color: Color,
}

fn first_character<S: Serializer>(glyph: &Glyph, serializer: S) -> Result<S::Ok, S::Error> {
    serializer.serialize_char(glyph.shown())
}

/// A fight that has been decided, at the defender's cell.
#[derive(Clone, Copy, Debug, Serialize)]
pub struct Bout {
    pub x: u32,
    pub y: u32,
    pub winner: Fighter,
    pub loser: Fighter,
}

#[derive(Clone, Copy, Debug, Serialize)]
pub struct Fighter {
    pub species: Seat,
    pub critter: u32,
    /// `None` after a fault.
    pub attack: Option<Attack>,
}

impl Standing {
    fn total(&self) -> u32 {
        self.kills + self.alive
    }

    pub fn score(&self) -> Score {
        let stats = [("kills", self.kills), ("alive", self.alive), ("total", self.total())];
        Score {
            score: self.total().into(),
            tiebreaks: vec![self.alive.into()],
            stats: stats.map(|(name, figure)| (name.to_owned(), figure.into())).into(),
        }
    }
}

impl Frame {
    pub(crate) fn new(round: u32, world: &World, species: Vec<Standing>, fights: Vec<Bout>) -> Self {
        let living = world.critters.iter().filter(|critter| critter.is_alive);
        let critters = living.map(|critter| Sprite {
            species: critter.seat(),
            critter: critter.number,
            x: critter.x,
            y: critter.y,
            char: critter.seen.char,
            color: critter.color,
        });
        Self {
            round,
            width: world.width,
            height: world.height,
            species,
            critters: critters.collect(),
            fights,
        }
    }

    fn name(&self, seat: Seat) -> String {
        shorten(&self.species[seat].name, 40).replace(is_unprintable, "?")
    }

    fn describe(&self, fighter: Fighter) -> String {
        let attack = fighter.attack.map_or("no attack", |attack| Verb::Fight(attack).word());
        format!("{} ({attack})", self.name(fighter.species))
    }
}

impl Display for Frame {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        writeln!(f, "Round {}", self.round)?;
        let mut rows = vec![vec!['.'; self.width as usize]; self.height as usize];
        for sprite in &self.critters {
            rows[sprite.y as usize][sprite.x as usize] = sprite.char.in_terminal();
        }
        for row in rows {
            writeln!(f, "{}", String::from_iter(row))?;
        }
        for &Bout { x, y, winner, loser } in &self.fights {
            writeln!(f, "At {x},{y} {} beats {}", self.describe(winner), self.describe(loser))?;
        }
        let mut ranking: Vec<_> = self.species.iter().enumerate().collect();
        ranking.sort_by_key(|(_, standing)| Reverse((standing.total(), standing.alive)));
        writeln!(f, " kills  alive  total  species")?;
        for (seat, standing) in ranking {
            writeln!(
                f,
                "{:6} {:6} {:6}  {}",
                standing.kills,
                standing.alive,
                standing.total(),
                self.name(seat)
            )?;
        }
        Ok(())
    }
}
