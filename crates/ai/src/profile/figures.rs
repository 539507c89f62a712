//! The figures that describe an actor, and the class that they put it in.

use std::collections::HashMap;

use crate::{Move, Moves};

/// What an actor did in one act.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub struct Act {
    /// How it really moved, whatever it asked for.
    pub moved: Move,
    /// Whether it tried to fire.
    pub fired: bool,
    /// The moves that it could have made, staying included.
    pub legal: Moves,
    /// Whether no move would have left it nearer its target: in a straight line, and by walking.
    /// `None` if it was already there.
    pub best: Option<[bool; 2]>,
}

/// The measurements of an actor.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Figures {
    /// N: the share of acts that change with the actor's seed.
    pub randomness: f64,
    /// R: the share of acts that change with the opponent's track. It is `None` for an actor whose
    /// acts change even when nothing else does.
    pub reactivity: Option<f64>,
    /// G: the share of acts with a best move towards the target.
    pub greed: f64,
    /// P: how well its last three moves foretell the next, from 0 (a guess) to 1.
    pub predictability: f64,
    /// J: the share of its steps that undo the step before.
    pub jitter: f64,
}

/// The four kinds of behaviour.
#[derive(Clone, Copy, Debug, PartialEq, Eq)]
pub enum Class {
    /// It uses no chance.
    Deterministic,
    /// It takes the step that best advances its goal right now.
    Greedy,
    /// Chance alone decides.
    Random,
    /// Chance decides, within limits.
    ConstrainedRandom,
}

impl Class {
    /// All four.
    pub const ALL: [Self; 4] = [Self::Deterministic, Self::Greedy, Self::Random, Self::ConstrainedRandom];

    /// The name in lower case with hyphens.
    pub fn name(self) -> &'static str {
        match self {
            Self::Deterministic => "deterministic",
            Self::Greedy => "greedy",
            Self::Random => "random",
            Self::ConstrainedRandom => "constrained-random",
        }
    }
}

impl Figures {
    /// The figures of one trial: a run, the same with another seed, and the same on another track.
    pub fn of_trial(base: &[Act], other_seed: &[Act], other_track: &[Act]) -> Self {
        Self {
            randomness: difference(base, other_seed),
            reactivity: Some(difference(base, other_track)),
            greed: greed(base),
            predictability: predictability(base),
            jitter: jitter(base),
        }
    }

    /// Each figure's mean. Reactivity has one only if all have it.
    pub fn mean(all: &[Self]) -> Self {
        let reactivities: Option<Vec<f64>> = all.iter().map(|one| one.reactivity).collect();
        Self {
            randomness: mean(all.iter().map(|one| one.randomness)),
            reactivity: reactivities.map(mean),
            greed: mean(all.iter().map(|one| one.greed)),
            predictability: mean(all.iter().map(|one| one.predictability)),
            jitter: mean(all.iter().map(|one| one.jitter)),
        }
    }

    /// The first class that fits.
    pub fn class(&self) -> Class {
        if self.greed >= 0.9 && self.reactivity.is_none_or(|reactivity| reactivity >= 0.05) {
            Class::Greedy
        } else if self.randomness == 0.0 && self.reactivity.is_some() {
            Class::Deterministic
        } else if self.predictability < 0.5 {
            Class::Random
        } else {
            Class::ConstrainedRandom
        }
    }
}

/// The mean, or 0 if there is nothing to take it of. For truth values it is the share that hold.
pub(super) fn mean(values: impl IntoIterator<Item = impl Into<f64>>) -> f64 {
    let (sum, count) =
        values.into_iter().fold((0.0, 0), |(sum, count), value| (sum + value.into(), count + 1));
    sum / f64::from(count.max(1))
}

/// The share of acts in which two runs move or fire differently.
pub(super) fn difference(one: &[Act], other: &[Act]) -> f64 {
    mean(one.iter().zip(other).map(|(one, other)| (one.moved, one.fired) != (other.moved, other.fired)))
}

fn greed(run: &[Act]) -> f64 {
    let share = |measure: usize| mean(run.iter().filter_map(|act| Some(act.best?[measure])));
    share(0).max(share(1))
}

fn jitter(run: &[Act]) -> f64 {
    let steps: Vec<Move> = run.iter().map(|act| act.moved).filter(|&moved| moved != Move::Stay).collect();
    mean(steps.windows(2).map(|pair| pair[1] == pair[0].back()))
}

/// A predictor names the move that has most often followed the same situation. It learns all the
/// way, is marked on the second half of the run, and is compared with guessing.
fn predictability(run: &[Act]) -> f64 {
    let used: Moves = run.iter().map(|act| act.moved).collect();
    let mut seen = HashMap::<([Move; 3], Moves), [u32; Move::ALL.len()]>::new();
    let mut recent = [Move::Stay; 3];
    let mut marks = Vec::new();
    for act in run {
        let counts = seen.entry((recent, act.legal)).or_default();
        let options = act.legal.with(act.moved).iter().filter(|&option| used.contains(option));
        let options = options.map(|option| counts[option as usize]);
        let most = options.clone().max().unwrap_or(0);
        let tied = options.clone().filter(|&count| count == most).count();
        let predicted = f64::from(counts[act.moved as usize] == most) / tied as f64;
        marks.push((predicted, 1.0 / options.count() as f64));
        counts[act.moved as usize] += 1;
        recent = [recent[1], recent[2], act.moved];
    }
    let marks = &marks[run.len() / 2..];
    let accuracy = mean(marks.iter().map(|&(predicted, _)| predicted));
    let chance = mean(marks.iter().map(|&(_, guessed)| guessed));
    if chance == 1.0 { 1.0 } else { (accuracy - chance) / (1.0 - chance) }
}
