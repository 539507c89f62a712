//! The game as arrays, for learning.

use tiltyard_core::{Encoding, Seat, Sight, Spaces};

use crate::{ACTS, Action, Boss, HEIGHT, Mode, ROCKET, Setup, Spec, WIDTH};

/// The time, the gap between the ships, and four numbers for each.
const HEAD: usize = 2 + 2 * 4;
/// Whether there is one, and how far it is from its target in x and in y.
const BULLET: usize = 3;

pub const ENCODING: Encoding<Boss> = Encoding {
    spaces: |seat, setup| Spaces {
        observation: vec![HEAD + BULLET * (most_bullets(&setup.rocket) + most_bullets(&setup.boss))],
        action: vec![2 * steps(seat, setup).len()],
    },
    observe,
    mask: |sight, open| {
        let (holding, firing) = open.split_at_mut(open.len() / 2);
        holding.fill(true);
        firing.fill(sight.view.ship(sight.seat).cooldown == 0);
    },
    decode: |sight, choice| {
        let steps = steps(sight.seat, sight.setup);
        Some(Action { dx: steps[choice[0] % steps.len()], fire: choice[0] >= steps.len() })
    },
    lead: None,
};

fn steps(seat: Seat, setup: &Setup) -> &'static [i32] {
    match (seat, setup.mode) {
        (ROCKET, _) => &[-4, -3, -2, -1, 0, 1, 2, 3, 4],
        (_, Mode::League) => &[-2, -1, 0, 1, 2],
        (_, Mode::Free) => &[-128, -32, -8, -2, -1, 0, 1, 2, 8, 32, 128],
    }
}

/// What a ship can pay for while one bullet crosses the world.
fn most_bullets(spec: &Spec) -> usize {
    let way = if spec.bullet_dy < 0 { spec.bullet_y } else { HEIGHT - spec.bullet_y };
    let acts = (way / spec.bullet_dy).unsigned_abs();
    (spec.max_tank + acts).checked_div(spec.shot_cost).unwrap_or(acts) as usize
}

fn observe(&Sight { seat, setup, view, .. }: &Sight<Boss>, numbers: &mut [f32]) {
    let across = |pixels: i32| pixels as f32 / WIDTH as f32;
    let share = |part: u32, whole: u32| part as f32 / whole.max(1) as f32;
    let (specs, (head, mut rest)) = (Spec::both(setup.mode), numbers.split_at_mut(HEAD));
    head[0] = share(view.act - 1, ACTS);
    head[1] = across(view.rival(seat).x - view.ship(seat).x);
    for (seat, facts) in [seat, 1 - seat].into_iter().zip(head[2..].as_chunks_mut().0) {
        let (ship, spec) = (view.ship(seat), &specs[seat]);
        *facts = [
            across(ship.x),
            share(ship.health, spec.max_health),
            share(ship.tank, spec.max_tank),
            share(ship.shield, spec.shield_acts),
        ];
        let slots;
        (slots, rest) = rest.split_at_mut(BULLET * most_bullets(spec));
        for (slot, bullet) in slots.as_chunks_mut::<BULLET>().0.iter_mut().zip(&ship.bullets) {
            let to_fly = (specs[1 - seat].y - bullet.y) * spec.bullet_dy.signum();
            *slot = [1.0, across(bullet.x - view.rival(seat).x), to_fly as f32 / HEIGHT as f32];
        }
    }
}
