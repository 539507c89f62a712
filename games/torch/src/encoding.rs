//! The game as arrays, for learning. Each sprite has a short menu of moves, and one of throws.

use std::f32::consts::FRAC_1_SQRT_2 as SLANT;

use tiltyard_core::{Encoding, Sight, Spaces};

use crate::bomb::{BLAST_RADIUS, MOST_FLYING, RANGE};
use crate::field::CORNER;
use crate::team::THROW_COST;
use crate::terrain::FASTEST;
use crate::{Action, Command, GOAL, HOME, Point, Sighting, TEAM, TICKS, Torch, Verb, View};

/// Clockwise from the right.
const COMPASS: [[f32; 2]; 8] = [
    [1.0, 0.0],
    [SLANT, SLANT],
    [0.0, 1.0],
    [-SLANT, SLANT],
    [-1.0, 0.0],
    [-SLANT, -SLANT],
    [0.0, -1.0],
    [SLANT, -SLANT],
];
/// How far a move by the compass goes.
const STRIDE: f32 = 100.0;
/// How far from a sprite the ground is sampled.
const FEELERS: [f32; 2] = [30.0, STRIDE];

/// None, stop, to the goal, to home, and by the compass.
const MOVES: usize = 4 + COMPASS.len();
/// None, at the goal, and at each foe.
const THROWS: usize = 2 + TEAM;
/// Its place, energy and destination, and the ground under and round it.
const OWN_SPRITE: usize = 5 + 1 + FEELERS.len() * COMPASS.len();

pub const ENCODING: Encoding<Torch> = Encoding {
    spaces: |_, _| Spaces {
        observation: vec![3 + TEAM * (OWN_SPRITE + 3) + 3 * MOST_FLYING],
        action: [MOVES, THROWS].repeat(TEAM),
    },
    observe,
    mask,
    decode,
    lead: Some(|view| f64::from(view.flags[0].max(0.0) - view.flags[1].max(0.0))),
};

fn observe(&Sight { setup, view, .. }: &Sight<Torch>, numbers: &mut [f32]) {
    let place = |point: Point| [point.x / CORNER.x, point.y / CORNER.y];
    let facts = |Sighting { at, energy }| place(at).into_iter().chain([energy]);
    let mut all = Vec::with_capacity(numbers.len());
    all.extend([view.step as f32 / TICKS as f32, view.flags[0], view.flags[1]]);
    for sprite in 0..TEAM {
        let own = view.own.get(sprite);
        all.extend(facts(own).chain(place(view.destinations.get(sprite))));
        let around = FEELERS.into_iter().flat_map(|far| COMPASS.map(|way| own.at + Point::from(way) * far));
        all.extend([own.at].into_iter().chain(around).map(|point| setup.terrain.speed(point) / FASTEST));
    }
    all.extend((0..TEAM).flat_map(|sprite| facts(view.foe.get(sprite))));
    all.extend(view.targets.iter().flat_map(|&target| [1.0].into_iter().chain(place(target))));
    // Destinations and targets may be far off the field.
    numbers.iter_mut().zip(all).for_each(|(number, value)| *number = value.clamp(-1.0, 1.0));
}

fn destination(from: Point, choice: usize) -> Option<Point> {
    match choice {
        0 => None,
        1 => Some(from),
        2 => Some(GOAL),
        3 => Some(HOME),
        _ => {
            let Point { x, y } = from + Point::from(COMPASS[choice - 4]) * STRIDE;
            Some(Point::new(x.clamp(0.0, CORNER.x), y.clamp(0.0, CORNER.y)))
        }
    }
}

fn target(view: &View, choice: usize) -> Option<Sighting> {
    match choice {
        0 => None,
        1 => Some(Sighting { at: GOAL, energy: view.flags[1] }),
        _ => Some(view.foe.get(choice - 2)),
    }
}

/// A view does not show cooldowns, so neither does this.
fn mask(&Sight { view, .. }: &Sight<Torch>, open: &mut [bool]) {
    for (sprite, open) in open.chunks_exact_mut(MOVES + THROWS).enumerate() {
        let (own, (moves, throws)) = (view.own.get(sprite), open.split_at_mut(MOVES));
        moves.fill(own.energy >= 0.0);
        moves[0] = true;
        let can_hurt = |Sighting { at, energy }| {
            own.energy >= THROW_COST && energy >= 0.0 && own.at.distance(at) < RANGE + BLAST_RADIUS
        };
        for (choice, open) in throws.iter_mut().enumerate() {
            *open = target(view, choice).is_none_or(can_hurt);
        }
    }
}

fn decode(&Sight { view, .. }: &Sight<Torch>, choice: &[usize]) -> Option<Action> {
    let mut action = Action::default();
    for (sprite, &[walk, throw]) in choice.as_chunks().0.iter().enumerate() {
        if let Some(aim) = destination(view.own.get(sprite).at, walk) {
            action.push(Command::new(Verb::Move, sprite, aim)?);
        }
        if let Some(target) = target(view, throw) {
            action.push(Command::new(Verb::Throw, sprite, target.at)?);
        }
    }
    Some(action)
}
