//! Building every entry, and sorting out who plays.

use std::convert::Infallible;

use tiltyard_core::{AnyGame, Info, Seating};
use tiltyard_referee::{Bot, Entry, Unfit, Workshop};

use crate::{Absentee, Entrant, Role, in_order};

/// The entries of a tournament after building, each list in order of name.
#[derive(Default)]
pub struct Field {
    /// The bots that play.
    pub bots: Vec<Bot>,
    /// The same, as they are stored.
    pub entrants: Vec<Entrant>,
    /// Those that do not build.
    pub excluded: Vec<Absentee>,
    /// Those that the host cannot build.
    pub waiting: Vec<Absentee>,
    /// Whether any of those waits for something other than a language to be installed.
    pub host_failed: bool,
}

/// Builds the entries, whose names differ, on `jobs` threads. `built` is called after each.
/// With a `role`, submissions that declare none play only that.
pub fn enrol(
    workshop: &Workshop,
    game: &dyn AnyGame,
    mut entries: Vec<Entry>,
    role: Option<&str>,
    jobs: usize,
    built: impl Fn() + Sync,
) -> Field {
    entries.sort_by(|a, b| a.name.cmp(&b.name));
    let mut field = Field::default();
    let build = |entry: Entry| {
        let bot = workshop.build(game, &entry);
        built();
        (entry, bot)
    };
    let Ok(()) = in_order::<_, _, Infallible>(
        entries.into_iter(),
        jobs,
        build,
        |(Entry { name, origin, .. }, bot)| {
            field.host_failed |= matches!(bot, Err(Unfit::Host(_)));
            match bot {
                Ok(mut bot) => {
                    role.inspect(|role| bot.assume_role(role));
                    field.entrants.push(Entrant::of(game.info(), &bot, &origin));
                    field.bots.push(bot);
                }
                Err(Unfit::Broken(reason)) => field.excluded.push(Absentee { name, reason }),
                Err(Unfit::Missing(reason) | Unfit::Host(reason)) => {
                    field.waiting.push(Absentee { name, reason })
                }
            }
            Ok(())
        },
    );
    field
}

impl Entrant {
    /// A bot as a plan has it.
    pub fn of(game: &Info, bot: &Bot, origin: &str) -> Self {
        let (name, content) = (bot.name.clone(), bot.content.clone());
        Self { name, origin: origin.to_owned(), content, role: only_role(game, bot) }
    }
}

fn only_role(game: &Info, bot: &Bot) -> Option<Role> {
    let Seating::Roles(roles) = game.seating else { return None };
    let seat = 1 - roles.iter().position(|role| !bot.plays(role))?;
    Some(Role { seat, name: roles[seat].to_owned() })
}
