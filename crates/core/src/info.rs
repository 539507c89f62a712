//! What a game declares about itself.

use serde::{Deserialize, Serialize};

use crate::text::unknown;
use crate::{BadInput, Seat, Setting, bad_input};

/// A game's fixed description.
#[derive(Clone, Copy, Debug)]
pub struct Info {
    /// The name that users type.
    pub name: &'static str,
    /// One line for the list of games.
    pub about: &'static str,
    /// Goes up whenever the same options, seed and actions could give another match.
    pub rules_version: u32,
    /// Who sits at the table.
    pub seating: Seating,
    /// Whether a bot aims to gather a high score, and not to beat its rival's.
    pub ranked_by_score: bool,
    /// The options that `--set` takes.
    pub options: &'static [Setting],
    /// The default clock.
    pub clock: Clock,
    /// A bot this far in debt, or less, is skipped until it has paid; beyond it, it forfeits.
    pub debt_ms: u32,
    /// What an illegal action costs.
    pub illegal: Penalty,
    /// What an exception that the kit caught costs.
    pub exception: Penalty,
    /// How long matches are, for a tournament's estimates.
    pub length: Length,
}

/// The seats of a game.
#[derive(Clone, Copy, Debug)]
pub enum Seating {
    /// Two named seats with the same task.
    Sides([&'static str; 2]),
    /// Two seats with different tasks, each named after its role.
    Roles([&'static str; 2]),
    /// Any number of seats with the same task.
    Crowd {
        /// The fewest seats.
        least: usize,
        /// The most seats.
        most: usize,
        /// Stock bots that sit beside the two entrants in a tournament's match.
        bystanders: &'static [&'static str],
    },
}

/// A bank of CPU time that each turn tops up.
#[derive(Clone, Copy, Debug, PartialEq, Eq, Serialize, Deserialize)]
pub struct Clock {
    /// What each turn adds.
    pub turn_ms: u32,
    /// What the bank starts with, and the most that it holds.
    pub bank_ms: u32,
}

/// The price of a mistake.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Penalty {
    /// It is reported, and the rules act in the bot's place.
    Fault,
    /// The bot is out of the match.
    Forfeit,
}

/// How many actions one seat gives in a match, and how large they are.
#[derive(Clone, Copy, Debug)]
pub struct Length {
    /// Between competent bots.
    pub usual: u32,
    /// The most that the rules allow under the default options.
    pub most: u32,
    /// About the most that one action can add to a compressed replay.
    pub action_bytes: u32,
}

impl Info {
    /// The seat's name, where seats have names.
    pub fn seat_name(&self, seat: Seat) -> Option<&'static str> {
        match self.seating {
            Seating::Sides(names) | Seating::Roles(names) => names.get(seat).copied(),
            Seating::Crowd { .. } => None,
        }
    }

    /// The seat's role, where roles differ.
    pub fn role(&self, seat: Seat) -> Option<&'static str> {
        self.seat_name(seat).filter(|_| matches!(self.seating, Seating::Roles(_)))
    }

    /// The seat and name of the role that a user typed. "ghost" will do for "ghosts".
    pub fn find_role(&self, typed: &str) -> Result<(Seat, &'static str), BadInput> {
        let roles = || (0..2).filter_map(|seat| Some((seat, self.role(seat)?)));
        let spellings = [typed.trim().to_lowercase(), typed.trim().to_lowercase() + "s"];
        let found = roles().find(|(_, role)| spellings.iter().any(|spelling| spelling == role));
        found.ok_or_else(|| {
            unknown(&format!("{} has no role", self.name), typed, roles().map(|(_, role)| role))
        })
    }

    /// The stock bots that sit beside the two entrants in a tournament's match.
    pub fn bystanders(&self) -> &'static [&'static str] {
        if let Seating::Crowd { bystanders, .. } = self.seating { bystanders } else { &[] }
    }

    /// Refuses a number of bots that cannot play one match.
    pub fn check_seats(&self, count: usize) -> Result<(), BadInput> {
        let name = self.name;
        match self.seating {
            Seating::Sides([first, second]) | Seating::Roles([first, second]) if count != 2 => {
                Err(bad_input!("{name} takes 2 bots ({first}, then {second}), not {count}"))
            }
            Seating::Crowd { least, most, .. } if !(least..=most).contains(&count) => {
                let span = if least < most { format!("{least} to {most}") } else { most.to_string() };
                Err(bad_input!("{name} takes {span} bots, not {count}"))
            }
            _ => Ok(()),
        }
    }
}
