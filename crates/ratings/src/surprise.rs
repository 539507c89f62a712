//! How one opening's games compare with what a fit expects of them.

use crate::evidence::Outcome;

/// Sums over the games that share an opening, each averaged over what the gap between the two entrants
/// may be. The averaging aims the fit at the posterior's mean: its mode understates a wide field.
#[derive(Default)]
pub(crate) struct Surprise {
    /// Points scored less points expected.
    pub points: f64,
    /// The square of `points`.
    pub squared: f64,
    /// The variance that `points` would have were the games independent wins and losses. It is also
    /// the slope of the expected points in the gap.
    pub variance: f64,
    /// `points`, counted for whoever had the first seat's advantage.
    pub seat_points: f64,
    /// The variance of `seat_points`.
    pub seat_variance: f64,
    /// The covariance of `points` and `seat_points`.
    pub seat_covariance: f64,
}

impl Surprise {
    /// `seat_odds` is the factor on the odds of losing from a seat of -1, 0 and 1.
    pub fn new(games: &[Outcome], gap: f64, gap_variance: f64, seat_odds: &[f64; 3]) -> Self {
        let mut sum = Self::default();
        // Three-point Gauss-Hermite quadrature, in odds so as to spare an exponential for each game.
        let (middle, stride) = ((-gap).exp(), (3.0 * gap_variance).sqrt().exp());
        let nodes = [(middle / stride, 1.0 / 6.0), (middle, 2.0 / 3.0), (middle * stride, 1.0 / 6.0)];
        for &(losing_odds, weight) in &nodes {
            let mut points = 0.0;
            for game in games {
                let expected = 1.0 / (1.0 + losing_odds * seat_odds[(game.seat + 1) as usize]);
                let residual = f64::from(game.score) - expected;
                let variance = weight * expected * (1.0 - expected);
                let seat = f64::from(game.seat);
                points += residual;
                sum.variance += variance;
                sum.seat_points += weight * seat * residual;
                sum.seat_variance += seat * seat * variance;
                sum.seat_covariance += seat * variance;
            }
            sum.points += weight * points;
            sum.squared += weight * points * points;
        }
        sum
    }
}
