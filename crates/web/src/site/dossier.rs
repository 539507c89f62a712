//! One bot's page, and which of its matches tell most about it.

use serde_json::{Value, json};
use tiltyard_core::text::printable;
use tiltyard_league::{Heat, Key, Leg, Placing};

use super::Site;
use super::edition::{Edition, Meeting, Shelf};
use crate::Failure;

const WORST_SHOWN: usize = 3;
const FORFEITS_SHOWN: usize = 5;
/// Times are only in replays, and a large tournament has too many to read them all.
const MATCHES_TIMED: usize = 60;
/// A melee's replay holds every bot, and each bot's page reads it.
const WORLDS_TIMED: usize = 1;

/// A bot's part in one match.
struct Appearance {
    key: Key,
    seat: usize,
    has_forfeited: bool,
    company: Company,
}

enum Company {
    Rival(usize),
    World(u32),
}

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

    fn appearances(&self, entrant: usize) -> impl Iterator<Item = Appearance> {
        let in_heats = self.heats(entrant).filter(|(_, own)| own.is_own).map(|(heat, own)| Appearance {
            key: heat.key,
            seat: own.seat,
            has_forfeited: own.forfeit.is_some(),
            company: Company::World(heat.world),
        });
        let in_duels = self.meetings(entrant).flat_map(|meeting| meeting.legs).map(move |leg| {
            let seat = seat_of(entrant, leg);
            let (has_forfeited, company) =
                (leg.forfeits[seat].is_some(), Company::Rival(leg.seats[1 - seat]));
            Appearance { key: leg.key, seat, has_forfeited, company }
        });
        in_heats.chain(in_duels)
    }

    fn forfeits(&self, entrant: usize) -> impl Iterator<Item = Appearance> {
        self.appearances(entrant).filter(|appearance| appearance.has_forfeited)
    }

    /// The matches that a bot's author would most want to see, in that order.
    pub fn most_telling(&self, entrant: usize) -> Vec<Key> {
        let results = self.results(entrant);
        let mut worst = worst_losses(&results).into_iter().map(|place| results[place].legs);
        let best = results.iter().find(|meeting| meeting.score > 0.0 && is_played_out(meeting));
        let first = [worst.next(), best.map(|meeting| meeting.legs)];
        let any = results.first().map(|meeting| meeting.legs);
        let legs = first.into_iter().flatten().chain(worst).chain(any).flatten();
        self.forfeits(entrant).take(1).map(|forfeit| forfeit.key).chain(legs.map(|leg| leg.key)).collect()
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
            json!({ "replay": shelf.id(leg.key), "place": place, "scores": scores, "forfeit": forfeit })
        };
        let duel = |&Meeting { rival, score, legs }| json!({ "rival": edition.bots[rival], "score": score, "legs": legs.iter().map(leg).collect::<Value>() });
        let mut forfeits = Vec::new();
        for Appearance { key, seat, company, .. } in edition.forfeits(entrant).take(FORFEITS_SHOWN) {
            let mut replay = self.replay(edition, key)?;
            if !edition.disclosure.private {
                replay.withhold_private();
            }
            forfeits.extend(replay.seats.get(seat).and_then(|record| record.forfeit.as_ref()).map(|lost| {
                let company = match company {
                    Company::Rival(rival) => format!("against {}", edition.bots[rival].name),
                    Company::World(world) => format!("in world {world}"),
                };
                json!({ "company": company, "replay": shelf.id(key), "kind": lost.kind, "message": printable(&lost.message) })
            }));
        }
        let world = |(heat, own): (&Heat, &Placing)| {
            json!({
                "world": heat.world, "place": own.place, "of": heat.placings.len(), "score": own.score,
                "forfeit": own.forfeit, "replay": shelf.id(heat.key),
            })
        };
        let results = edition.results(entrant);
        Ok(json!({
            "worlds": edition.heats(entrant).filter(|(_, own)| own.is_own).map(world).collect::<Value>(),
            "duels": results.iter().map(duel).collect::<Value>(),
            "worst": worst_losses(&results),
            "forfeits": forfeits,
            "history": self.history(&edition.plan.entrants[entrant].name)?,
            "time": self.time_used(edition, entrant)?,
        }))
    }

    fn time_used(&self, edition: &Edition, entrant: usize) -> Result<Option<Value>, Failure> {
        let all: Vec<Appearance> = edition.appearances(entrant).collect();
        let most = if edition.standings.heats.is_empty() { MATCHES_TIMED } else { WORLDS_TIMED };
        let sample = (0..all.len().min(most)).map(|index| &all[index * all.len().max(most) / most]);
        let (matches, mut total_us, mut turns, mut most_us) = (sample.len(), 0.0, 0.0, None);
        for appearance in sample {
            let replay = self.replay(edition, appearance.key)?;
            let Some(record) = replay.seats.get(appearance.seat) else { continue };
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
