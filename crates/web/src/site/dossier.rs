//! One bot's page, and which of its matches tell most about it.

use serde_json::{Value, json};
use tiltyard_core::text::printable;
use tiltyard_league::Leg;

use super::Site;
use super::edition::{Edition, Meeting, Shelf};
use crate::Failure;

const WORST_SHOWN: usize = 3;
const FORFEITS_SHOWN: usize = 5;
/// Times are only in replays, and a large tournament has too many to read them all.
const MATCHES_TIMED: usize = 60;

fn seat_of(entrant: usize, leg: &Leg) -> usize {
    usize::from(leg.seats[1] == entrant)
}

fn is_played_out(meeting: &Meeting) -> bool {
    meeting.legs.iter().all(|leg| leg.forfeits == [None; 2])
}

impl Edition {
    /// A bot's results, those against the strongest rivals first.
    fn results(&self, entrant: usize) -> Vec<Meeting<'_>> {
        let mut results: Vec<Meeting> = self.meetings(entrant).collect();
        results.sort_by(|a, b| {
            let [a, b] = [a, b].map(|meeting| &self.bots[meeting.rival]);
            b.row.rating.total_cmp(&a.row.rating).then_with(|| a.name.cmp(&b.name))
        });
        results
    }

    fn forfeits(&self, entrant: usize) -> impl Iterator<Item = &Leg> {
        let legs = self.meetings(entrant).flat_map(|meeting| meeting.legs);
        legs.filter(move |leg| leg.forfeits[seat_of(entrant, leg)].is_some())
    }

    /// The matches that a bot's author would most want to see, in that order.
    pub fn most_telling(&self, entrant: usize) -> Vec<&Leg> {
        let results = self.results(entrant);
        let mut worst = worst_losses(&results).into_iter().map(|place| results[place].legs);
        let best = results.iter().find(|meeting| meeting.score > 0.0 && is_played_out(meeting));
        let forfeit = self.forfeits(entrant).next().map(std::slice::from_ref);
        let first = [forfeit, worst.next(), best.map(|meeting| meeting.legs)];
        let any = results.first().map(|meeting| meeting.legs);
        first.into_iter().flatten().chain(worst).chain(any).flatten().collect()
    }
}

/// The places of the losses to the weakest rivals.
fn worst_losses(results: &[Meeting]) -> Vec<usize> {
    let is_loss = |&place: &usize| results[place].score == 0.0 && is_played_out(&results[place]);
    (0..results.len()).rev().filter(is_loss).take(WORST_SHOWN).collect()
}

impl Site {
    pub(super) fn dossier(&self, edition: &Edition, entrant: usize, shelf: &Shelf) -> Result<Value, Failure> {
        let leg = |leg: &Leg| {
            let seat = seat_of(entrant, leg);
            let forfeit = match (leg.forfeits[seat], leg.forfeits[1 - seat]) {
                (Some(kind), _) => Some(kind.name()),
                (None, rivals) => rivals.map(|_| "rival forfeited"),
            };
            let (place, scores) =
                (self.game.info().seat_name(seat), [leg.scores[seat], leg.scores[1 - seat]]);
            json!({ "replay": shelf.id(leg), "place": place, "scores": scores, "forfeit": forfeit })
        };
        let duel = |&Meeting { rival, score, legs }| json!({ "rival": edition.bots[rival], "score": score, "legs": legs.iter().map(leg).collect::<Value>() });
        let mut forfeits = Vec::new();
        for leg in edition.forfeits(entrant).take(FORFEITS_SHOWN) {
            let (mut replay, seat) = (self.replay(edition, leg)?, seat_of(entrant, leg));
            if !self.disclosure.private {
                replay.withhold_private();
            }
            forfeits.extend(replay.seats.get(seat).and_then(|record| record.forfeit.as_ref()).map(|lost| {
                let rival = &edition.bots[leg.seats[1 - seat]];
                json!({ "rival": rival, "replay": shelf.id(leg), "kind": lost.kind, "message": printable(&lost.message) })
            }));
        }
        let results = edition.results(entrant);
        Ok(json!({
            "duels": results.iter().map(duel).collect::<Value>(),
            "worst": worst_losses(&results),
            "forfeits": forfeits,
            "time": self.time_used(edition, entrant)?,
        }))
    }

    fn time_used(&self, edition: &Edition, entrant: usize) -> Result<Option<Value>, Failure> {
        let legs: Vec<&Leg> = edition.meetings(entrant).flat_map(|meeting| meeting.legs).collect();
        let sample = (0..legs.len().min(MATCHES_TIMED))
            .map(|index| legs[index * legs.len().max(MATCHES_TIMED) / MATCHES_TIMED]);
        let (matches, mut total_us, mut turns, mut most_us) = (sample.len(), 0.0, 0.0, None);
        for leg in sample {
            let replay = self.replay(edition, leg)?;
            let Some(record) = replay.seats.get(seat_of(entrant, leg)) else { continue };
            // A program's total has its start-up in it, and a stock bot has nothing but a total.
            total_us += match record.turn_us.is_empty() && record.turns > 0 {
                true => record.cpu_ms * 1000.0,
                false => record.turn_us.iter().copied().map(f64::from).sum(),
            };
            turns += f64::from(record.turns);
            most_us = most_us.max(record.turn_us.iter().copied().max());
        }
        let turn_ms = edition.plan.conditions.limits.clock.turn_ms;
        Ok((turns > 0.0).then(|| json!({ "matches": matches, "mean_us": total_us / turns, "most_us": most_us, "turn_ms": turn_ms })))
    }
}
