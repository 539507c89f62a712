//! Taking in a match that was played on another machine.

use tiltyard_core::{BadInput, Replay, bad_input, rerun};

use super::{Fixture, Played};

impl Fixture<'_> {
    /// The match that a replay records, if it is this one and its actions earn its result.
    /// A replay does not say how much memory was used.
    pub fn accept(&self, mut replay: Replay) -> Result<Played, BadInput> {
        let info = self.game.info();
        let names: Vec<&str> = self.bots.iter().map(|bot| &*bot.name).collect();
        let is_confined = self.bots.iter().any(|bot| bot.parcel().is_some_and(|parcel| parcel.is_confined));
        let differences = [
            ("game", replay.game != info.name),
            ("options", replay.options != *self.options),
            ("seed", replay.seed != self.seed),
            ("clock", replay.clock != Some(self.limits.clock)),
            ("bots", replay.names() != names || replay.seats.iter().any(|seat| seat.bystander)),
            ("sandbox", is_confined && replay.protections.is_empty()),
        ];
        if let Some((what, _)) = differences.iter().find(|(_, differs)| *differs) {
            return Err(bad_input!("it differs from the match that was asked for in its {what}"));
        }

        // The fingerprint may depend on the names that the rules were given.
        let seats = replay.seats.iter_mut().zip(self.bots);
        seats.for_each(|(seat, bot)| bot.name_in_game(info).clone_into(&mut seat.name));
        let table = rerun(self.game, &replay, |_| {})?;
        replay.verify_ending(&*table)?;
        replay.seats.iter_mut().zip(names).for_each(|(seat, name)| name.clone_into(&mut seat.name));
        replay.reason = table.outcome().reason;
        let peak_memory_mb = vec![0; replay.seats.len()];
        Ok(Played { replay, fingerprint: table.fingerprint(), standings: table.standings(), peak_memory_mb })
    }
}
