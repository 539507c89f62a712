//! The short look ahead, which finds better dodges and throws than instinct's.
//!
//! It climbs from the plans that it has: it changes them a little at random, and keeps what does better on a fork.

use tiltyard_core::Rng;

use super::forecast::Forecast;
use super::instinct::{BEAT, FAR, Scene};
use super::plan::{Aim, Detour, Plan, Plans, Role};
use crate::bomb::BLAST_RADIUS;
use crate::team::COOLDOWN;
use crate::{Point, TEAM};

/// The most beats in a detour: enough to outlast a bomb's flight.
const LONGEST_DETOUR: usize = 16;
/// What a detour or a held throw must gain, so that those which have served their turn are dropped.
const BOTHER: f32 = 0.5;

pub fn improve(forecast: &Forecast<'_>, present: Plans, rng: &mut Rng) -> Plans {
    let scene = forecast.instinct.scene(forecast.now, forecast.seat);
    let engaged: Vec<usize> = (0..TEAM).filter(|&sprite| scene.is_engaged(sprite)).collect();
    let plain = present.map(|plan| Plan::from(plan.role));
    if engaged.is_empty() {
        return plain;
    }
    let (mut best, mut most) = (plain, worth(forecast, &plain));
    for node in 1..forecast.instinct.params.nodes as usize {
        let plans = if node == 1 { present } else { vary(best, *rng.pick(&engaged), forecast, &scene, rng) };
        if plans != best {
            let worth = worth(forecast, &plans);
            if worth > most {
                (best, most) = (plans, worth);
            }
        }
    }
    best
}

/// Each sprite has time for one throw.
fn worth(forecast: &Forecast<'_>, plans: &Plans) -> f32 {
    let cost = |plan: &Plan| {
        let of_aim = match plan.aim {
            Aim::Usual => 0.0,
            Aim::Hold => BOTHER,
            // The best of many throws is partly the one that best fits a wrong guess at the foe's dodge.
            Aim::Beside { .. } => BOTHER + forecast.instinct.params.doubt,
        };
        of_aim + plan.detour.map_or(0.0, |_| BOTHER)
    };
    let fork = forecast.play(plans, COOLDOWN as u32);
    forecast.judge(&fork, plans.map(|plan| plan.role == Role::Raid)) - plans.iter().map(cost).sum::<f32>()
}

fn vary(mut plans: Plans, sprite: usize, forecast: &Forecast<'_>, scene: &Scene<'_>, rng: &mut Rng) -> Plans {
    let at = forecast.now.teams[forecast.seat].at.get(sprite);
    let until = forecast.now.step + BEAT * (1 + rng.below(LONGEST_DETOUR) as u32);
    let beside = |foe, rng: &mut Rng| Aim::Beside { foe, offset: scatter(rng) * BLAST_RADIUS };
    match (rng.below(12), scene.opponent(sprite)) {
        (0, _) => plans[sprite].detour = None,
        (1, _) => plans[sprite].detour = Some(Detour { to: at, until }),
        (2, _) => plans[sprite].aim = if plans[sprite].aim == Aim::Usual { Aim::Hold } else { Aim::Usual },
        (3..=5, Some(foe)) => plans[sprite].aim = beside(foe, rng),
        // A foe that can dodge any one bomb may be caught between several.
        (6, Some(foe)) => {
            for thrower in (0..TEAM).filter(|&thrower| scene.opponent(thrower).is_some()) {
                plans[thrower].aim = beside(foe, rng);
            }
        }
        _ => plans[sprite].detour = Some(Detour { to: at + at.heading(at + scatter(rng)) * FAR, until }),
    }
    plans
}

/// Up to 1 either way on each axis.
fn scatter(rng: &mut Rng) -> Point {
    Point::new(rng.unit() as f32, rng.unit() as f32) * 2.0 - Point::new(1.0, 1.0)
}
