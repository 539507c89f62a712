//! Estimates with 95% intervals.

use std::fmt;

/// Standard errors either side of a 95% interval.
const Z: f64 = 1.96;

/// A sample's mean. It prints to the precision asked for, or to three places.
#[derive(Clone, Copy, Debug)]
pub struct Mean {
    /// The estimate.
    pub value: f64,
    /// Half the width of its interval.
    pub margin: f64,
}

impl Mean {
    /// Of two or more independent values.
    pub fn of(sample: impl IntoIterator<Item = f64>) -> Self {
        let sample: Vec<f64> = sample.into_iter().collect();
        let count = sample.len() as f64;
        let value = sample.iter().sum::<f64>() / count;
        let variance = sample.iter().map(|one| (one - value).powi(2)).sum::<f64>() / (count - 1.0);
        Self { value, margin: Z * (variance / count).sqrt() }
    }
}

impl fmt::Display for Mean {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let places = f.precision().unwrap_or(3);
        write!(f, "{:.places$} ± {:.places$}", self.value, self.margin)
    }
}

/// How often something happened, from 0 to 1, with Wilson's interval.
#[derive(Clone, Copy, Debug)]
pub struct Share {
    /// The estimate.
    pub value: f64,
    /// The interval's lower end.
    pub low: f64,
    /// Its upper end.
    pub high: f64,
}

impl Share {
    /// Of independent trials.
    pub fn of(trials: impl IntoIterator<Item = bool>) -> Self {
        let (hits, count) =
            trials.into_iter().fold((0.0, 0.0), |(hits, count), hit| (hits + f64::from(hit), count + 1.0));
        Self::new(hits / count, count)
    }

    /// As if it had been seen in this many tosses of a coin.
    pub fn new(value: f64, tosses: f64) -> Self {
        let pull = Z * Z / tosses;
        let reach = (pull * value * (1.0 - value) + pull * pull / 4.0).sqrt();
        let [low, high] = [-reach, reach].map(|reach| (value + pull / 2.0 + reach) / (1.0 + pull));
        Self { value, low, high }
    }
}

impl fmt::Display for Share {
    fn fmt(&self, f: &mut fmt::Formatter<'_>) -> fmt::Result {
        let [value, low, high] = [self.value, self.low, self.high].map(|share| 100.0 * share);
        write!(f, "{value:.1}% ({low:.1} to {high:.1})")
    }
}

#[cfg(test)]
mod tests {
    use super::*;

    #[test]
    fn intervals_are_those_of_the_formulas() {
        assert_eq!(Share::of((0..10).map(|trial| trial < 8)).to_string(), "80.0% (49.0 to 94.3)");
        assert_eq!(format!("{:.2}", Mean::of([1.0, 2.0, 3.0, 4.0])), "2.50 ± 1.27");
    }
}
