//! The random changes that the search makes to a plan of steps.

use tiltyard_core::Rng;

/// Makes up to three changes, as the way into a stream of bullets is no good without a way out.
pub fn vary(steps: &mut [i32], max_step: i32, rng: &mut Rng) {
    for _ in 0..=rng.below(3) {
        change(steps, max_step, rng);
    }
}

/// Changes one stretch. Early ones are likelier, being urgent, and so are short ones.
fn change(steps: &mut [i32], max_step: i32, rng: &mut Rng) {
    let start = rng.below(steps.len());
    let start = if rng.coin() { start } else { rng.below(start + 1) };
    let rest = &mut steps[start..];
    let longest = 1 << rng.below(7);
    let length = rest.len().min(1 + rng.below(longest));
    let any = rng.below(2 * max_step as usize + 1) as i32 - max_step;
    let step = *rng.pick(&[-max_step, max_step, any]);
    match rng.below(4) {
        // Another way, and so another place for all that follows.
        0 => rest[..length].fill(step),
        // All that follows, later.
        1 => {
            rest.rotate_right(length);
            rest[..length].fill(step);
        }
        // All that follows, sooner.
        2 => rest.rotate_left(length),
        // A detour, which makes up its ground as fast as it can.
        _ => {
            let mut owed = 0;
            for (act, old) in rest.iter_mut().enumerate() {
                let new = if act < length { step } else { (*old + owed).clamp(-max_step, max_step) };
                owed += std::mem::replace(old, new) - new;
                if act >= length && owed == 0 {
                    break;
                }
            }
        }
    }
}
