//! The fights that each species lost, by rival and by attack. A moment is one way of losing, at the
//! round where it first happened, and its cost is the critters lost in that way.

use std::cmp::Reverse;
use std::collections::BTreeMap;

use tiltyard_core::text::count;
use tiltyard_core::{Fact, Moment, Review, Seat, Study, When};

use crate::frame::Bout;
use crate::{Attack, Critters, Verb};

/// How many rivals get a fact of their own.
const RIVALS_TOLD: usize = 5;

/// One species' fights.
#[derive(Default)]
struct Record {
    /// Fights won and lost against other species, by rival and by its own attack.
    by_rival: BTreeMap<Seat, [u32; 2]>,
    by_attack: BTreeMap<&'static str, [u32; 2]>,
    /// By rival and the two attacks: the first such loss, and how many there were.
    losses: BTreeMap<(Seat, [&'static str; 2]), (When, Bout, u32)>,
}

pub fn coach(study: &Study<'_, Critters>, reviews: &mut [Review]) {
    let mut records: Vec<Record> = reviews.iter().map(|_| Record::default()).collect();
    study.walk(|beat| {
        for &bout @ Bout { winner, loser, .. } in beat.game().last_rounds_bouts() {
            let is_civil = winner.species == loser.species;
            let way =
                (winner.species, if is_civil { [""; 2] } else { [loser.attack, winner.attack].map(word) });
            records[loser.species].losses.entry(way).or_insert((beat.past(loser.species), bout, 0)).2 += 1;
            for (result, own, rival) in
                [(0, winner, loser), (1, loser, winner)].into_iter().filter(|_| !is_civil)
            {
                let record = &mut records[own.species];
                record.by_rival.entry(rival.species).or_default()[result] += 1;
                record.by_attack.entry(word(own.attack)).or_default()[result] += 1;
            }
        }
    });
    for (review, record) in reviews.iter_mut().zip(records) {
        review.moments.extend(record.losses.into_values().map(|loss| moment(study, loss)));
        let mut rivals: Vec<_> = record.by_rival.into_iter().collect();
        rivals.sort_by_key(|&(_, [_, lost])| Reverse(lost));
        let rivals = rivals.into_iter().take(RIVALS_TOLD);
        review
            .facts
            .extend(rivals.map(|(rival, fights)| fact("lost_to", "Against", study.name(rival), fights)));
        let attacks = record.by_attack.into_iter();
        review
            .facts
            .extend(attacks.map(|(attack, fights)| fact("lost_with", "With", attack.to_owned(), fights)));
    }
}

fn fact(name: &'static str, preposition: &str, of: String, [won, lost]: [u32; 2]) -> Fact {
    let words =
        format!("{preposition} {of}: lost {lost} of {}.", count((won + lost) as usize, "fight", "fights"));
    Fact { name, of: Some(of), value: lost.into(), words }
}

fn moment(
    study: &Study<'_, Critters>,
    (when, Bout { x, y, winner, loser }, times): (When, Bout, u32),
) -> Moment {
    let critters = count(times as usize, "critter", "critters");
    let place = format!("{}at {x},{y}", if times > 1 { "the first " } else { "" });
    if winner.species == loser.species {
        let words = format!("Lost {critters} to its own kind, {place}: do not step onto them.");
        return Moment::new(when, times, words);
    }
    let better = winner.attack.map(|attack| word(Some(attack.counter())));
    let advice = better.map(|better| format!(": {better} would have won")).unwrap_or_default();
    let [own, rivals] = [loser.attack, winner.attack].map(word);
    let words = format!(
        "Lost {critters} to {} with {own} against {rivals}, {place}{advice}.",
        study.name(winner.species)
    );
    let played = loser.attack.map(|_| own.to_owned());
    Moment { played, better: better.map(str::to_owned), ..Moment::new(when, times, words) }
}

fn word(attack: Option<Attack>) -> &'static str {
    attack.map_or("no attack", |attack| Verb::Fight(attack).word())
}
