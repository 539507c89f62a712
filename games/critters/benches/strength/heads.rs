//! Ways to learn the champion's attack. Throws 0, 1 and 2 are roar, pounce and scratch.

use tiltyard_ai::roshambo::{Cues, Reader, Repute, Throw, best, chances};
use tiltyard_core::Rng;

/// What a learner sees of the champion before a fight.
#[derive(Clone, Copy)]
pub struct Meeting {
    pub char: char,
    pub is_defending: bool,
}

/// A past fight with the champion.
pub struct Fight {
    pub meeting: Meeting,
    pub ours: Throw,
    pub theirs: Throw,
}

/// Chooses an attack, given the earlier fights.
pub type Head = fn(&[Fight], Meeting, &mut Rng) -> Throw;

pub const HEADS: [(&str, Head); 7] = [
    ("counter", |past, _, rng| beat(commonest(past.iter()), rng)),
    ("by-look", |past, now, rng| beat(by_look(past, now), rng)),
    ("sequence", |past, _, rng| beat(sequel(past), rng)),
    ("baiter", baiter),
    ("iocaine", iocaine),
    ("mirror", mirror),
    ("dice", |_, _, rng| rng.below(3)),
];

fn beat(guess: Option<Throw>, rng: &mut Rng) -> Throw {
    guess.map_or_else(|| rng.below(3), |throw| (throw + 1) % 3)
}

fn commonest<'a>(fights: impl Iterator<Item = &'a Fight>) -> Option<Throw> {
    let mut counts = [0.0; 3];
    fights.for_each(|fight| counts[fight.theirs] += 1.0);
    (counts != [0.0; 3]).then(|| best(counts))
}

/// What it last did in the same disguise.
fn by_look(past: &[Fight], now: Meeting) -> Option<Throw> {
    past.iter().rfind(|fight| fight.meeting.char == now.char).map(|fight| fight.theirs)
}

/// What it did after the longest earlier run of fights that matches the latest.
fn sequel(past: &[Fight]) -> Option<Throw> {
    let matching = |&end: &usize| {
        let pairs = past[..end].iter().rev().zip(past.iter().rev());
        pairs.flat_map(|(a, b)| [a.theirs == b.theirs, a.ours == b.ours]).take_while(|&same| same).count()
    };
    (0..past.len()).max_by_key(matching).map(|end| past[end].theirs)
}

/// Teaches a habit, and each time that it has been punished twice running, beats the punishment.
fn baiter(past: &[Fight], _: Meeting, _: &mut Rng) -> Throw {
    let punished = |fight: &Fight| fight.theirs == (fight.ours + 1) % 3;
    match past {
        [.., before, last] if punished(before) && punished(last) => (last.theirs + 1) % 3,
        [.., last] => last.ours,
        // It is dressed as a Stone, which invites a pounce.
        [] => 2,
    }
}

/// After Dan Egnor's Iocaine Powder: it follows whichever guess, shifted by 0, 1 or 2, has lately done best.
fn iocaine(past: &[Fight], now: Meeting, rng: &mut Rng) -> Throw {
    let guesses = |past: &[Fight], now| {
        let our_commonest =
            best([0, 1, 2].map(|throw| past.iter().filter(|f| f.ours == throw).count() as f64));
        let (ours, theirs) = past.last().map(|last| (last.ours, last.theirs)).unzip();
        let recent = commonest(past.iter().rev().take(5));
        [commonest(past.iter()), recent, by_look(past, now), sequel(past), theirs, ours, Some(our_commonest)]
    };
    let mut scores = [[0.0; 3]; 7];
    for (index, fight) in past.iter().enumerate() {
        for (scores, guess) in scores.iter_mut().zip(guesses(&past[..index], fight.meeting)) {
            *scores = scores.map(|score| score * 0.9);
            let Some(guess) = guess else { continue };
            scores[(fight.theirs + 3 - guess) % 3] += 1.0;
            scores[(fight.theirs + 4 - guess) % 3] -= 1.0;
        }
    }
    let shifted = scores.into_iter().zip(guesses(past, now)).filter_map(|(scores, guess)| {
        let shift = best(scores);
        Some((scores[shift], (guess? + shift) % 3))
    });
    beat(shifted.max_by(|a, b| a.0.total_cmp(&b.0)).filter(|top| top.0 > 0.0).map(|top| top.1), rng)
}

/// Has read the champion's source. It runs the champion's reading of itself, and answers what that leads to.
fn mirror(past: &[Fight], now: Meeting, _: &mut Rng) -> Throw {
    let cues = |Meeting { char, is_defending }| Cues {
        mask: u64::from(char),
        feint: "SEM".find(char).unwrap_or(0),
        tells: [0, 0, (!is_defending).into()],
        hint: Some(0),
    };
    let mut reader = Reader::new(Repute::Unknown, [0.5, 0.22, 0.28]);
    past.iter().for_each(|fight| reader.learn(&cues(fight.meeting), fight.theirs, fight.ours));
    best(chances(reader.plan(&cues(now))))
}
