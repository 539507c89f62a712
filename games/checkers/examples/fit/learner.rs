//! The network in real numbers, and gradient descent on it.

use tiltyard_checkers::champion::Network;
use tiltyard_core::Rng;

use crate::games::{Sample, expected_score};

const EPOCHS: usize = 8;
const BATCH: usize = 256;
/// The size of the first step. It falls evenly to nothing.
const RATE: f32 = 0.004;
/// How fast weights shrink towards nothing, so that rare positions do not make them wild.
const DECAY: f32 = 0.02;
/// The hundredths of a pawn for an output weight of 1, so that all weights want steps of one size.
const OUTPUT: f32 = 60.0;

type Rows = [[f32; Network::UNITS]; Network::ROWS];

pub struct Learner(Rows);

/// What a row's weights are multiplied by to make the network's whole numbers.
fn scale(row: usize) -> f32 {
    if row <= Network::BIASES { Network::ON.into() } else { OUTPUT * f32::from(Network::POINT) }
}

impl Learner {
    pub fn random(rng: &mut Rng) -> Self {
        let mut rows: Rows = [[0.0; _]; _];
        rows.as_flattened_mut().fill_with(|| 0.2 * (rng.unit() as f32 - 0.5));
        rows[Network::BIASES].fill(0.3);
        Self(rows)
    }

    pub fn of(network: &Network) -> Self {
        Self(std::array::from_fn(|row| network.0[row].map(|weight| f32::from(weight) / scale(row))))
    }

    pub fn network(&self) -> Network {
        let whole = |weight: f32| (weight.round() as i16).clamp(-Network::MOST, Network::MOST);
        Network(std::array::from_fn(|row| self.0[row].map(|weight| whole(weight * scale(row)))))
    }

    /// Lessens the squared error in expected score, by AdamW. Returns the last pass's root mean square.
    pub fn train(&mut self, samples: &mut [Sample], rng: &mut Rng) -> f32 {
        let steps = EPOCHS * samples.len().div_ceil(BATCH);
        let mut moments = vec![(0.0, 1e-3); Network::ROWS * Network::UNITS];
        let (mut step, mut squares) = (0, 0.0);
        for _ in 0..EPOCHS {
            rng.shuffle(samples);
            squares = 0.0;
            for batch in samples.chunks(BATCH) {
                let mut slopes: Rows = [[0.0; _]; _];
                squares += batch.iter().map(|sample| self.study(sample, &mut slopes).powi(2)).sum::<f32>();
                let rate = RATE * (1.0 - step as f32 / steps as f32);
                let weights = self.0.as_flattened_mut().iter_mut().zip(slopes.as_flattened());
                for ((weight, slope), (mean, spread)) in weights.zip(&mut moments) {
                    // The tiny terms keep unused weights from sinking to denormals, which are slow.
                    *mean = 0.9 * *mean + 0.1 * slope + 1e-20;
                    *spread = 0.999 * *spread + 0.001 * slope * slope + 1e-12;
                    *weight -= rate * (*mean / f32::sqrt(*spread) + DECAY * *weight);
                }
                step += 1;
            }
        }
        (squares / samples.len() as f32).sqrt()
    }

    /// Returns the error on one sample, and adds its slope by each weight, up to a common factor.
    fn study(&self, (position, score): &Sample, slopes: &mut Rows) -> f32 {
        let inputs = || Network::inputs(position).chain([Network::BIASES]);
        let output = Network::output(position);
        let mut sums = [0.0; Network::UNITS];
        inputs().for_each(|input| add(&mut sums, &self.0[input]));
        let levels = sums.map(|sum| sum.clamp(0.0, 1.0));
        let total: f32 =
            levels.iter().zip(&self.0[output]).map(|(level, weight)| level * level * weight).sum();
        let guess = expected_score(Network::material(position) as f32 + OUTPUT * total);

        let slope = (guess - score) * guess * (1.0 - guess);
        add(&mut slopes[output], &levels.map(|level| slope * level * level));
        let by_sum = std::array::from_fn(|unit| {
            let level = if levels[unit] < 1.0 { levels[unit] } else { 0.0 };
            slope * 2.0 * level * self.0[output][unit]
        });
        inputs().for_each(|input| add(&mut slopes[input], &by_sum));
        guess - score
    }
}

fn add(sums: &mut [f32; Network::UNITS], terms: &[f32; Network::UNITS]) {
    sums.iter_mut().zip(terms).for_each(|(sum, term)| *sum += term);
}
