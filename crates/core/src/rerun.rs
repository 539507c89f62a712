//! Playing a stored match again from its actions.

use std::collections::BTreeMap;

use serde_json::value::RawValue;

use crate::{AnyGame, AnyTable, BadInput, Next, Replay, Seats, bad_input};

/// Plays the replay's actions under the rules, showing `watch` the state before each step and at the end.
///
/// It stops where the match ends or the actions run out, and returns the table as it then stands;
/// [`Replay::verify`] also insists on the stored result.
pub fn rerun(
    game: &dyn AnyGame,
    replay: &Replay,
    mut watch: impl FnMut(&dyn AnyTable),
) -> Result<Box<dyn AnyTable>, BadInput> {
    retrace(game, replay, |table, forfeiting| {
        if !forfeiting {
            watch(table);
        }
    })
}

/// As [`rerun`], but `watch` also sees the state in which seats were about to forfeit, and is told so.
pub fn retrace(
    game: &dyn AnyGame,
    replay: &Replay,
    mut watch: impl FnMut(&mut dyn AnyTable, bool),
) -> Result<Box<dyn AnyTable>, BadInput> {
    let info = game.info();
    if replay.rules != info.rules_version {
        return Err(bad_input!(
            "this replay follows version {} of the rules of {}, and this tiltyard has version {}: use {} tiltyard",
            replay.rules,
            info.name,
            info.rules_version,
            if replay.rules > info.rules_version { "a newer" } else { "an older" },
        ));
    }
    let mut table = game.start(&replay.options, &replay.names(), replay.seed)?;
    let followed = follow(&mut *table, replay, |table, stage| {
        if stage != Stage::Answered {
            watch(table, stage == Stage::Forfeiting);
        }
    });
    table.failure().map_or(followed, |failure| Err(BadInput(failure))).map(|()| table)
}

/// The points in a step at which [`follow`] shows the table.
#[derive(Clone, Copy, PartialEq, Eq)]
pub(crate) enum Stage {
    /// Seats are about to forfeit.
    Forfeiting,
    /// Nobody has answered yet, or the match is over.
    Waiting,
    /// The answers are in, and are about to be applied.
    Answered,
}

/// Leads a table from its start through a replay's actions.
pub(crate) fn follow<T: AnyTable + ?Sized>(
    table: &mut T,
    replay: &Replay,
    mut watch: impl FnMut(&mut T, Stage),
) -> Result<(), BadInput> {
    let mut scripts = Vec::new();
    let mut forfeits = BTreeMap::<u64, Seats>::new();
    for (seat, record) in replay.seats.iter().enumerate() {
        let actions: Vec<Option<&RawValue>> = serde_json::from_str(record.actions.get())
            .map_err(|_| bad_input!("the actions of seat {seat} are not a list"))?;
        scripts.push(actions.into_iter().enumerate());
        if let Some(forfeit) = &record.forfeit {
            let seats = forfeits.entry(forfeit.step).or_default();
            *seats = seats.with(seat);
        }
    }

    'steps: for step in 0.. {
        if table.next() != Next::Over
            && let Some(seats) = forfeits.remove(&step)
        {
            watch(table, Stage::Forfeiting);
            table.forfeit(seats);
        }
        watch(table, Stage::Waiting);
        match table.next() {
            Next::Ask(seats) => {
                for seat in seats.iter() {
                    let Some((turn, action)) = scripts[seat].next() else { break 'steps };
                    if let Some(Err(why)) = action.map(|action| table.answer(seat, action.get())) {
                        return Err(bad_input!("at turn {turn} of seat {seat}, {why}"));
                    }
                }
            }
            Next::Tell(_) => {}
            Next::Over => break,
        }
        watch(table, Stage::Answered);
        table.advance();
    }
    if !forfeits.is_empty() || scripts.iter().any(|script| script.len() > 0) {
        return Err(bad_input!("the replay holds actions or forfeits that the match never reaches"));
    }
    Ok(())
}

impl Replay {
    /// Checks that the actions, played under the rules, end in the stored result.
    pub fn verify(&self, game: &dyn AnyGame) -> Result<(), BadInput> {
        self.verify_ending(&*rerun(game, self, |_| {})?)
    }

    /// The same, given the table that [`rerun`] returned.
    pub fn verify_ending(&self, table: &dyn AnyTable) -> Result<(), BadInput> {
        if table.next() != Next::Over {
            return Err(bad_input!("the actions stop before the match ends"));
        }
        let outcome = table.outcome();
        for (seat, (record, score)) in self.seats.iter().zip(&outcome.scores).enumerate() {
            if record.result != *score {
                let json = |score| serde_json::to_string(score).unwrap_or_default();
                return Err(bad_input!(
                    "seat {seat} is stored with {}, but its actions earn {} ({})",
                    json(&record.result),
                    json(score),
                    outcome.reason,
                ));
            }
        }
        Ok(())
    }
}
