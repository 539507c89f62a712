//! A turn in words, for `--show`.

use std::fmt::{self, Display, Formatter};

use crate::battle::Deed;
use crate::game::SIDES;
use crate::species::SPECIES;
use crate::{Event, Frame};

impl Display for Frame {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        match self.battle.round {
            0 => writeln!(f, "The teams")?,
            1 => writeln!(f, "First picks")?,
            next => writeln!(f, "Round {}", next - 1)?,
        }
        for event in &self.events {
            writeln!(f, "  {event}")?;
        }
        for (side, team) in SIDES.iter().zip(&self.battle.teams) {
            write!(f, "  {side:4}")?;
            for (index, (member, species)) in team.pokemon.iter().zip(&SPECIES).enumerate() {
                let mark = if team.active == Some(index) { '>' } else { ' ' };
                write!(f, "  {mark}{} {:3}/{}", species.name, member.hp, species.hp)?;
            }
            writeln!(f, "   changes left: {}", team.changes_left)?;
        }
        Ok(())
    }
}

impl Display for Event {
    fn fmt(&self, f: &mut Formatter<'_>) -> fmt::Result {
        let (side, pokemon) = (SIDES[self.seat], &SPECIES[self.pokemon].name);
        match self.deed {
            Deed::Enter => write!(f, "{side} sends out {pokemon}"),
            Deed::Leave => write!(f, "{side} calls back {pokemon}"),
            Deed::Defend => write!(f, "{side}'s {pokemon} defends"),
            Deed::Faint => write!(f, "{side}'s {pokemon} faints"),
            Deed::Attack { name, target, damage, weak } => {
                let (target, remark) = (&SPECIES[target].name, if weak { " (super effective)" } else { "" });
                write!(f, "{side}'s {pokemon} uses {name} on {target}: {damage} damage{remark}")
            }
        }
    }
}
