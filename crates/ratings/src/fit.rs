//! A normal approximation to the posterior of the strengths, in log-odds.
//!
//! The expected score is logistic in the gap between two strengths plus the first seat's advantage.
//! Nothing else is assumed of a score, so draws need no model: they, and the tie between games that
//! share an opening, show as *dispersion*, the variance of results over that of independent wins and
//! losses. Each round of the fit takes a Newton step, and estimates again the dispersion and the spread
//! of the normal prior.

use std::f64::consts::FRAC_PI_8;

use ndarray::{Array1, Array2, s};

use crate::ELO;
use crate::evidence::Evidence;
use crate::matrix::invert;

/// The spread is estimated as if the field had `USUAL_ENTRANTS` more, `USUAL_SPREAD` from its mean.
/// Without them a few level results would shrink the spread, and every interval, to nothing.
const USUAL_SPREAD: f64 = 350.0 / ELO;
const USUAL_ENTRANTS: f64 = 4.0;

/// Where the stronger always wins, the games put no bound on the spread.
const MAX_SPREAD: f64 = 1200.0 / ELO;

/// The standard deviation of the prior on the first seat's advantage.
const SEAT_SPREAD: f64 = 100.0 / ELO;

/// The dispersion is estimated as if there were also four even, independent games with no draw.
/// This is their variance. Without it two draws would claim that results never vary.
const USUAL_VARIANCE: f64 = 4.0 * 0.25;

/// Keeps the matrix well conditioned when thousands of games are all drawn.
const MIN_DISPERSION: f64 = 0.02;

/// Newton's method can overshoot where the logistic curve is flat.
const MAX_STEP: f64 = 400.0 / ELO;
const TOLERANCE: f64 = 0.02 / ELO;
const MAX_ROUNDS: usize = 200;

/// The parameters are the entrants' strengths and then the first seat's advantage.
#[derive(Clone, Debug)]
pub(crate) struct Fit {
    entrants: usize,
    mean: Array1<f64>,
    covariance: Array2<f64>,
}

/// What the games say about the parameters near a fit, were they independent wins and losses.
struct Likelihood {
    gradient: Array1<f64>,
    information: Array2<f64>,
    dispersion: f64,
}

impl Fit {
    pub fn new(entrants: usize, evidence: &Evidence) -> Self {
        let size = entrants + 1;
        let mut fit = Self { entrants, mean: Array1::zeros(size), covariance: Array2::zeros((size, size)) };
        let mut prior_variance = USUAL_SPREAD.powi(2);
        for round in 0..MAX_ROUNDS {
            let moved = fit.step(fit.likelihood(evidence), prior_variance);
            prior_variance = fit.field_variance(prior_variance);
            if round > 3 && moved < TOLERANCE {
                break;
            }
        }
        fit.allow_for_unknown_spread(prior_variance);
        fit
    }

    pub fn strength(&self, entrant: usize) -> f64 {
        self.mean[entrant]
    }

    pub fn first_seat(&self) -> f64 {
        self.mean[self.entrants]
    }

    pub fn variance(&self, entrant: usize) -> f64 {
        self.covariance[[entrant, entrant]].max(0.0)
    }

    pub fn gap_variance(&self, a: usize, b: usize) -> f64 {
        (self.variance(a) + self.variance(b) - 2.0 * self.covariance[[a, b]]).max(0.0)
    }

    /// Makes the covariance that of strengths measured from the mean of those who played. The
    /// estimates need no shift: games say nothing of that mean, so the prior holds it at 0.
    pub fn centre(&mut self, played: &[bool]) {
        let share = 1.0 / played.iter().filter(|&&played| played).count().max(1) as f64;
        let weights: Array1<f64> = played.iter().map(|&played| if played { share } else { 0.0 }).collect();
        let mut covariance = self.covariance.slice_mut(s![..-1, ..-1]);
        let with_mean = covariance.dot(&weights);
        let of_mean = with_mean.dot(&weights);
        for ((a, b), entry) in covariance.indexed_iter_mut() {
            *entry += of_mean - with_mean[a] - with_mean[b];
        }
    }

    fn likelihood(&self, evidence: &Evidence) -> Likelihood {
        let seat = self.entrants;
        let mut gradient = Array1::zeros(self.mean.raw_dim());
        let mut information = Array2::zeros(self.covariance.raw_dim());
        let (mut seen_variance, mut expected_variance) = (USUAL_VARIANCE, USUAL_VARIANCE);
        for group in evidence.groups() {
            let (a, b) = (group[0].entrants.0 as usize, group[0].entrants.1 as usize);
            let (gap, gap_variance) = (self.strength(a) - self.strength(b), self.gap_variance(a, b));
            // Averaging the logistic curve over an uncertain gap flattens it by this factor. That aims
            // the fit at the posterior's mean; its mode understates a wide field of one-sided results.
            let flatten = 1.0 / (1.0 + FRAC_PI_8 * gap_variance).sqrt();
            let (mut surprise, mut weight, mut seat_weight) = (0.0, 0.0, 0.0);
            for game in group {
                let side = f64::from(game.seat);
                let expected = 1.0 / (1.0 + (-flatten * (gap + side * self.first_seat())).exp());
                let residual = f64::from(game.score) - expected;
                let slope = flatten * expected * (1.0 - expected);
                surprise += residual;
                weight += slope;
                seat_weight += side * slope;
                gradient[seat] += side * residual;
                information[[seat, seat]] += side * side * slope;
            }
            for (own, other, sign) in [(a, b, 1.0), (b, a, -1.0)] {
                gradient[own] += sign * surprise;
                information[[own, own]] += weight;
                information[[own, other]] -= weight;
                information[[own, seat]] += sign * seat_weight;
                information[[seat, own]] += sign * seat_weight;
            }
            // The second term restores the part of the surprise that the fit itself has absorbed.
            seen_variance += surprise.powi(2) + weight.powi(2) * gap_variance;
            expected_variance += weight;
        }
        let dispersion = (seen_variance / expected_variance).max(MIN_DISPERSION);
        Likelihood { gradient, information, dispersion }
    }

    /// Takes one Newton step, and returns the largest change that it called for.
    fn step(&mut self, likelihood: Likelihood, prior_variance: f64) -> f64 {
        let mut prior_precision = Array1::from_elem(self.mean.len(), 1.0 / prior_variance);
        prior_precision[self.entrants] = SEAT_SPREAD.powi(-2);
        let gradient = likelihood.gradient / likelihood.dispersion - &prior_precision * &self.mean;
        let mut precision = likelihood.information / likelihood.dispersion;
        precision.diag_mut().scaled_add(1.0, &prior_precision);
        invert(precision.view_mut());
        self.covariance = precision;

        let step = self.covariance.dot(&gradient);
        let longest = step.fold(0.0, |longest, change| change.abs().max(longest));
        self.mean.scaled_add(MAX_STEP / longest.max(MAX_STEP), &step);
        longest
    }

    /// The squared spread that the fit suggests (MacKay's update): the strengths' sum of squares over
    /// the number of them that the games, rather than the prior, have settled.
    fn field_variance(&self, prior_variance: f64) -> f64 {
        let squares: f64 = (0..self.entrants).map(|entrant| self.strength(entrant).powi(2)).sum();
        let settled: f64 =
            (0..self.entrants).map(|entrant| 1.0 - self.variance(entrant) / prior_variance).sum();
        let variance = (squares + USUAL_ENTRANTS * USUAL_SPREAD.powi(2)) / (settled + USUAL_ENTRANTS);
        variance.min(MAX_SPREAD.powi(2))
    }

    /// Adds the error that comes of having estimated the spread: how far each parameter would move
    /// with the logarithm of the prior's variance, times the variance of that logarithm.
    fn allow_for_unknown_spread(&mut self, prior_variance: f64) {
        let strengths = self.mean.slice(s![..-1]);
        let drift = self.covariance.slice(s![.., ..-1]).dot(&strengths) / prior_variance;
        let settled =
            Array2::<f64>::eye(self.entrants) - &self.covariance.slice(s![..-1, ..-1]) / prior_variance;
        let log_variance = 2.0 / (settled.fold(0.0, |sum, entry| sum + entry * entry) + USUAL_ENTRANTS);
        for ((a, b), entry) in self.covariance.indexed_iter_mut() {
            *entry += log_variance * drift[a] * drift[b];
        }
    }
}
