//! Terrains made from a seed: rolling ground, with fast winding ridges and slow swamps.
//!
//! Replays depend on every bit of this, so it uses only the arithmetic that IEEE 754 fixes.

use std::array;

use tiltyard_core::{Rng, Seed};

use crate::Terrain;
use crate::terrain::{FASTEST, PIXELS, Pixel, SIDE, SLOWEST};

/// As on the course's terrains.
const MEAN_SPEED: f32 = 1.15;
/// The fewest and the most pixels of swamp.
const SWAMP: [usize; 2] = [PIXELS * 5 / 100, PIXELS * 15 / 100];
/// Blue enough for the lowest speed.
const SWAMP_PIXEL: Pixel = [50, 200];

impl Terrain {
    /// The terrain that this seed gives.
    pub fn generate(seed: Seed) -> Self {
        let rng = &mut Rng::new(seed);
        let height = noise(rng, &[(15, 1.0), (6, 0.4)]);
        // A ridge runs where this is near its mean, which is along winding lines.
        let fold = noise(rng, &[(20, 1.0), (10, 0.35)]);
        let crest = fold.iter().sum::<f32>() / PIXELS as f32;

        let swamp = SWAMP[0] + rng.below(SWAMP[1] - SWAMP[0]);
        let water_line = *height.clone().select_nth_unstable_by(swamp, f32::total_cmp).1;
        let firmness: [f32; PIXELS] = array::from_fn(|pixel| {
            let dryness = (height[pixel] - water_line).max(0.0).sqrt();
            let ridge = (1.0 - 4.0 * (fold[pixel] - crest).abs()).max(0.0);
            dryness * (1.0 + 2.0 * ridge * ridge)
        });
        let scale = (MEAN_SPEED - SLOWEST) * PIXELS as f32 / firmness.iter().sum::<f32>();
        Self::new(firmness.map(|firm| if firm > 0.0 { paint(SLOWEST + scale * firm) } else { SWAMP_PIXEL }))
    }
}

/// A pixel of about this speed: the faster, the redder.
fn paint(speed: f32) -> Pixel {
    let speed = speed.min(FASTEST);
    let blue = 40.0 * (FASTEST - speed);
    [(50.0 * speed + 0.5 * blue + 0.5) as u8, blue as u8]
}

/// Smooth noise about zero for each pixel: the sum of layers, each with its spacing in pixels and its strength.
fn noise(rng: &mut Rng, layers: &[(usize, f32)]) -> [f32; PIXELS] {
    let mut sum = [0.0; PIXELS];
    for &(spacing, strength) in layers {
        // Knots cover the whole field and read the same backwards, so that its halves meet without a seam.
        let (across, down) = (2 * SIDE / spacing + 1, SIDE / spacing + 1);
        let mut knots = vec![0.0; across * down];
        for knot in 0..knots.len().div_ceil(2) {
            knots[knot] = strength * (2.0 * rng.unit() as f32 - 1.0);
            knots[across * down - 1 - knot] = knots[knot];
        }
        // For each row or column: the knot before it, and the weight of the one after.
        let places: [(usize, f32); SIDE] = array::from_fn(|index| {
            let part = ((index % spacing) as f32 + 0.5) / spacing as f32;
            (index / spacing, part * part * (3.0 - 2.0 * part))
        });
        let lines: Vec<[f32; SIDE]> = knots
            .chunks_exact(across)
            .map(|knots| places.map(|(left, weight)| blend(knots[left], knots[left + 1], weight)))
            .collect();
        for (row, (above, weight)) in sum.chunks_exact_mut(SIDE).zip(places) {
            for (column, value) in row.iter_mut().enumerate() {
                *value += blend(lines[above][column], lines[above + 1][column], weight);
            }
        }
    }
    sum
}

fn blend(from: f32, to: f32, weight: f32) -> f32 {
    from + (to - from) * weight
}
