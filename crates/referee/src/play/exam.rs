//! Putting one bot through a game's own tests: its likeness to a stock bot, and its profile.

use std::cell::Cell;

use serde_json::Value;
use tiltyard_core::{AnyGame, BadInput, Exercises, Info, Likeness, Replay, Seat, Seed, Trial, bad_input};
use tiltyard_sandbox::Sandbox;

use crate::{Bot, Entry, Fixture, Limits, Unfit};

/// Where a bot is tested. Its own failures are [`Unfit::Broken`].
#[derive(Clone, Copy)]
pub struct Exam<'a> {
    /// The game.
    pub game: &'a dyn AnyGame,
    /// The bot's limits.
    pub limits: Limits,
    /// Where it runs.
    pub sandbox: &'a Sandbox,
}

impl Exam<'_> {
    /// Compares the bot with one of the exercises' models.
    pub fn like(
        &self,
        exercises: Exercises,
        mut bot: Bot,
        model: &str,
        seed: Seed,
    ) -> Result<Likeness, Unfit> {
        // From this a course's layer knows what the bot's constructor needs.
        bot.set_param("like", model);
        let play = |options: &Value, seed: Seed, rivals: &[&str]| {
            let rivals = rivals.iter().map(|words| self.stock(words)).collect::<Result<Vec<_>, _>>()?;
            self.play(options, seed, &[&bot].into_iter().chain(&rivals).collect::<Vec<_>>())
        };
        let blame = Blame::default();
        let likeness = (exercises.compare)(model, seed, &|options, seed, rivals| {
            blame.note(play(options, seed, rivals))
        });
        blame.assign(likeness)
    }

    /// Plays one trial of a profile, which the bot must not forfeit.
    pub fn trial(
        &self,
        bot: &Bot,
        seat: Seat,
        Trial { options, seed, rival }: &Trial,
    ) -> Result<Replay, Unfit> {
        let rival = self.stock(rival)?;
        let replay = self.play(options, *seed, &if seat == 0 { [bot, &rival] } else { [&rival, bot] })?;
        let Some(lost) = &replay.seats[seat].forfeit else { return Ok(replay) };
        let message = lost.message.replace('\n', "\n    ");
        Err(Unfit::Broken(format!("{} forfeited a trial ({}):\n    {message}", bot.name, lost.kind.name())))
    }

    fn stock(&self, words: &str) -> Result<Bot, Unfit> {
        let entry = Entry::parse(self.game, format!("stock:{words}").as_ref());
        entry
            .ok()
            .and_then(|entry| entry.as_stock())
            .ok_or_else(|| Unfit::Host(format!("there is no stock:{words}")))
    }

    fn play(&self, options: &Value, seed: Seed, bots: &[&Bot]) -> Result<Replay, Unfit> {
        let played = Fixture { game: self.game, options, limits: self.limits, seed, bots }.play(self.sandbox);
        played.map(|played| played.replay).map_err(|error| Unfit::Host(error.to_string()))
    }
}

/// Keeps the host's failures apart from a bot's, across a game's hook, which knows only one kind.
#[derive(Default)]
pub struct Blame(Cell<bool>);

impl Blame {
    /// Passes a result into the hook.
    pub fn note<T>(&self, result: Result<T, Unfit>) -> Result<T, BadInput> {
        self.0.set(self.0.get() || matches!(result, Err(Unfit::Host(_) | Unfit::Missing(_))));
        result.map_err(|unfit| BadInput(unfit.to_string()))
    }

    /// Takes the hook's own result.
    pub fn assign<T>(&self, result: Result<T, BadInput>) -> Result<T, Unfit> {
        result.map_err(|BadInput(why)| if self.0.get() { Unfit::Host(why) } else { Unfit::Broken(why) })
    }
}

impl Bot {
    /// The seat and role to profile it in: the one wanted, or else the game's second if it plays that.
    pub fn role_to_profile(
        &self,
        game: &Info,
        wanted: Option<&str>,
    ) -> Result<(Seat, &'static str), BadInput> {
        let usual = [1, 0].into_iter().filter_map(|seat| game.role(seat)).find(|role| self.plays(role));
        let (seat, role) = game.find_role(wanted.or(usual).unwrap_or_default())?;
        if self.plays(role) {
            Ok((seat, role))
        } else {
            Err(bad_input!("{} cannot play as {role}: leave out --role", self.name))
        }
    }
}
