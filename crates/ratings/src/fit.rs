//! A normal approximation (variational Bayes) to the posterior of the strengths, in log-odds.
//!
//! The expected score is logistic in the gap between two strengths plus the first seat's advantage.
//! Nothing else is assumed of a score, so draws need no model: they, and the tie between games that
//! share an opening, show as *dispersion*, the variance of results over that of independent wins and
//! losses. Each round of the fit estimates the dispersion and the covariance, takes a Newton step, and
//! estimates the spread of the normal prior.
//!
//! A heat gives a result between each two of its finishers, but one stroke of luck moves all of an
//! entrant's results there. So they are weighed down, and their dispersion is measured on its total.

use ndarray::{Array1, Array2, s};

use crate::evidence::{Evidence, Outcome};
use crate::matrix::invert;
use crate::surprise::Surprise;
use crate::{ELO, Finisher};

/// The spread has a log-normal prior about this value. Without one, a few level results would shrink
/// the spread, and every interval, to nothing.
const USUAL_SPREAD: f64 = 300.0 / ELO;

/// That prior's worth in entrants. It leaves the spread uncertain by a factor of three.
const USUAL_ENTRANTS: f64 = 0.4;

/// Where the stronger always wins, the games put no bound on the spread.
const MAX_SPREAD: f64 = 1000.0 / ELO;

/// Normal theory overstates how well results fix the spread, because a wider field also makes each
/// game say less. The factor by which it does is calibrated on simulated leagues.
const SPREAD_DOUBT: f64 = 4.0;

/// The standard deviation of the prior on the first seat's advantage.
const SEAT_SPREAD: f64 = 100.0 / ELO;

/// The dispersion is estimated as if there were also six even, independent games with no draw.
/// This is their variance. Without it two draws would claim that results never vary.
const USUAL_VARIANCE: f64 = 6.0 * 0.25;

/// Keeps the matrix well conditioned when thousands of games are all drawn.
const MIN_DISPERSION: f64 = 0.02;

/// Newton's method can overshoot where the logistic curve is flat.
const MAX_STEP: f64 = 400.0 / ELO;

/// The fit ends when no estimate or standard deviation moves by this much.
const TOLERANCE: f64 = 0.05 / ELO;

/// A dozen rounds are usual. Only a few one-sided games, which hardly fix the spread, need this many.
const MAX_ROUNDS: usize = 200;

/// The parameters are the entrants' strengths and then the first seat's advantage.
#[derive(Clone, Debug)]
pub(crate) struct Fit {
    entrants: usize,
    mean: Array1<f64>,
    covariance: Array2<f64>,
    dispersion: f64,
    /// The square of the spread.
    prior_variance: f64,
}

impl Fit {
    pub fn new(entrants: usize, evidence: &Evidence) -> Self {
        let mut fit = Self {
            entrants,
            mean: Array1::zeros(entrants + 1),
            covariance: Array2::zeros((entrants + 1, entrants + 1)),
            dispersion: 1.0,
            prior_variance: USUAL_SPREAD.powi(2),
        };
        for _ in 0..MAX_ROUNDS {
            let deviations = fit.deviations();
            fit.update_covariance(evidence);
            let step = fit.update_mean(evidence);
            if step.max(longest(&(fit.deviations() - deviations))) < TOLERANCE {
                break;
            }
            fit.update_spread();
        }
        fit.allow_for_unknown_spread();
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

    fn deviations(&self) -> Array1<f64> {
        self.covariance.diag().mapv(|variance| variance.max(0.0).sqrt())
    }

    fn prior_precision(&self) -> Array1<f64> {
        let mut precision = Array1::from_elem(self.entrants + 1, 1.0 / self.prior_variance);
        precision[self.entrants] = SEAT_SPREAD.powi(-2);
        precision
    }

    /// Visits each opening of each pairing, and each result in a heat, with the two entrants.
    /// It returns the dispersion that they show.
    fn for_each_surprise(&self, evidence: &Evidence, mut visit: impl FnMut(usize, usize, &Surprise)) -> f64 {
        let (mut seen, mut expected) = (USUAL_VARIANCE, USUAL_VARIANCE);
        let seat_odds = [self.first_seat().exp(), 1.0, (-self.first_seat()).exp()];
        for games in evidence.groups() {
            let (a, b) = (games[0].entrants.0 as usize, games[0].entrants.1 as usize);
            let gap = self.strength(a) - self.strength(b);
            let surprise = Surprise::new(games, gap, self.gap_variance(a, b), &seat_odds);
            visit(a, b, &surprise);
            (seen, expected) = (seen + surprise.squared, expected + surprise.variance);
        }
        for total in evidence.heats.iter().flat_map(|heat| self.visit_heat(heat, &mut visit)) {
            // Each result is in the totals of two.
            (seen, expected) = (seen + total.squared / 2.0, expected + total.variance / 2.0);
        }
        (seen / expected).max(MIN_DISPERSION)
    }

    /// Visits each result in a heat, and returns the total of each finisher that is no yardstick.
    fn visit_heat(&self, heat: &[Finisher], mut visit: impl FnMut(usize, usize, &Surprise)) -> Vec<Surprise> {
        let size = heat.len() as f64;
        // Among equals a place is uniform. At this weight a total then varies as independent games would.
        let weight = 3.0 / (size + 1.0);
        // For each: its points above those expected, their variance, and how unsure that expectation is.
        let mut sums = vec![[0.0; 3]; heat.len()];
        let pairs = (0..heat.len()).flat_map(|one| (0..one).map(move |other| (one, other)));
        for (one, other) in
            pairs.filter(|&(one, other)| !(heat[one].is_yardstick && heat[other].is_yardstick))
        {
            let (a, b) = (heat[one].entrant as usize, heat[other].entrant as usize);
            let (gap, gap_variance) = (self.strength(a) - self.strength(b), self.gap_variance(a, b));
            let whole =
                Surprise::new(&[Outcome::in_heat(&heat[one], &heat[other])], gap, gap_variance, &[1.0; 3]);
            let (points, variance) = (weight * whole.points, weight * whole.variance);
            visit(a, b, &Surprise { points, variance, ..Surprise::default() });
            for (place, points) in [(one, points), (other, -points)] {
                let [sum, variances, doubt] = sums[place];
                sums[place] = [sum + points, variances + variance, doubt + variance * gap_variance];
            }
        }
        // The errors of its rivals' strengths, which are half of each gap's, mostly cancel in its total.
        let own_share = size / (2.0 * (size - 1.0));
        let total = |[points, variance, doubt]: [f64; 3]| Surprise {
            squared: points * points + own_share * variance * doubt,
            variance,
            ..Surprise::default()
        };
        heat.iter()
            .zip(sums)
            .filter(|(finisher, _)| !finisher.is_yardstick)
            .map(|(_, sums)| total(sums))
            .collect()
    }

    fn update_covariance(&mut self, evidence: &Evidence) {
        let seat = self.entrants;
        let mut precision = Array2::zeros(self.covariance.raw_dim());
        self.dispersion = self.for_each_surprise(evidence, |a, b, surprise| {
            for (own, other, sign) in [(a, b, 1.0), (b, a, -1.0)] {
                precision[[own, own]] += surprise.variance;
                precision[[own, other]] -= surprise.variance;
                precision[[own, seat]] += sign * surprise.seat_covariance;
                precision[[seat, own]] += sign * surprise.seat_covariance;
            }
            precision[[seat, seat]] += surprise.seat_variance;
        });
        precision /= self.dispersion;
        precision.diag_mut().scaled_add(1.0, &self.prior_precision());
        invert(precision.view_mut());
        self.covariance = precision;
    }

    /// Takes a Newton step, and returns the largest change that it called for. It reads the games
    /// afresh: with a gradient from before the covariance changed, one-sided records oscillate.
    fn update_mean(&mut self, evidence: &Evidence) -> f64 {
        let mut points = Array1::<f64>::zeros(self.entrants + 1);
        self.for_each_surprise(evidence, |a, b, surprise| {
            points[a] += surprise.points;
            points[b] -= surprise.points;
            points[self.entrants] += surprise.seat_points;
        });
        let gradient = points / self.dispersion - self.prior_precision() * &self.mean;
        let step = self.covariance.dot(&gradient);
        let length = longest(&step);
        self.mean.scaled_add(MAX_STEP / length.max(MAX_STEP), &step);
        length
    }

    /// Moves towards the spread at which the strengths' standardised squares sum to the number of them
    /// that the games, rather than the prior, have settled (MacKay's condition).
    fn update_spread(&mut self) {
        let (mut squares, mut settled) = (0.0, 0.0);
        for entrant in 0..self.entrants {
            squares += self.strength(entrant).powi(2) / self.prior_variance;
            settled += 1.0 - self.variance(entrant) / self.prior_variance;
        }
        let pull = USUAL_ENTRANTS * (self.prior_variance / USUAL_SPREAD.powi(2)).ln();
        let log_step = (squares - settled - pull) / (squares.max(settled) + USUAL_ENTRANTS);
        self.prior_variance = (self.prior_variance * log_step.exp()).min(MAX_SPREAD.powi(2));
    }

    /// Adds the error that comes of having estimated the spread: how far each parameter would drift
    /// with the logarithm of the prior's variance, times the variance of that logarithm.
    fn allow_for_unknown_spread(&mut self) {
        let shrinkage = &self.covariance.slice(s![.., ..-1]) / self.prior_variance;
        let drift = shrinkage.dot(&self.mean.slice(s![..-1]));
        let settled = Array2::<f64>::eye(self.entrants) - shrinkage.slice(s![..-1, ..]);
        let information =
            (settled.fold(0.0, |sum, entry| sum + entry * entry) / SPREAD_DOUBT + USUAL_ENTRANTS) / 2.0;
        for ((a, b), entry) in self.covariance.indexed_iter_mut() {
            *entry += drift[a] * drift[b] / information;
        }
    }
}

fn longest(changes: &Array1<f64>) -> f64 {
    changes.fold(0.0, |longest, change| change.abs().max(longest))
}
