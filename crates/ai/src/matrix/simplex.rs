//! A matrix game as a linear program, solved by the simplex method.
//!
//! Let a cell cost the row player 2 minus its payoff, which is always positive. Give each row a
//! weight, so that no column costs more than 1 in all, and make the weights' total as great as it can
//! be. Then the weights over their total are the best mix, and it costs 1 over the total.
//!
//! A solver of a long game does this millions of times on a few cells, so nothing here allocates.

use super::{Equilibrium, TIE};

/// Smaller coefficients are rounding errors.
const NOISE: f64 = TIE / 10.0;

/// Solves the part of a game that lies in these rows and columns. Of the best mixes of rows, it gives
/// one with the highest mean gain.
pub fn solve<const N: usize>(
    rows: &[bool; N],
    columns: &[bool; N],
    gains: &[f64; N],
    mut payoff: impl FnMut(usize, usize) -> f64,
) -> Equilibrium<N> {
    let mut tableau = Tableau {
        lines: [[0.0; N]; N],
        levels: [1.0; N],
        total: rows.map(f64::from),
        gain: [0.0; N],
        basic: std::array::from_fn(Variable::Slack),
        free: std::array::from_fn(Variable::Weight),
    };
    for row in (0..N).filter(|&row| rows[row]) {
        tableau.gain[row] = gains[row];
        for column in (0..N).filter(|&column| columns[column]) {
            tableau.lines[column][row] = 2.0 - payoff(row, column);
        }
    }
    tableau.climb(|tableau, place| tableau.total[place] > NOISE);
    tableau.climb(|tableau, place| tableau.total[place] > -NOISE && tableau.gain[place] > NOISE);
    tableau.equilibrium()
}

#[derive(Clone, Copy, PartialEq, Eq, PartialOrd, Ord)]
enum Variable {
    /// The weight of this row.
    Weight(usize),
    /// How far this column's cost is below 1.
    Slack(usize),
}

/// The free variables are 0, and each basic one is its level less its line times the free ones.
struct Tableau<const N: usize> {
    lines: [[f64; N]; N],
    levels: [f64; N],
    /// What raising each free variable would add to the weights' total.
    total: [f64; N],
    /// What it would add to the gain.
    gain: [f64; N],
    basic: [Variable; N],
    free: [Variable; N],
}

impl<const N: usize> Tableau<N> {
    /// Raises free variables while any helps. Taking the least of equals rules out a cycle (Bland's rule).
    fn climb(&mut self, helps: impl Fn(&Self, usize) -> bool) {
        while let Some(place) =
            (0..N).filter(|&place| helps(self, place)).min_by_key(|&place| self.free[place])
        {
            let limits = || (0..N).filter(|&line| self.lines[line][place] > NOISE);
            let room = |line: usize| self.levels[line] / self.lines[line][place];
            let least = limits().map(room).fold(f64::INFINITY, f64::min);
            let line = limits().filter(|&line| room(line) <= least).min_by_key(|&line| self.basic[line]);
            self.pivot(line.expect("costs are positive, so every weight has a limit"), place);
        }
    }

    /// Swaps the basic variable of a line with the free one at a place.
    fn pivot(&mut self, line: usize, place: usize) {
        let scale = 1.0 / std::mem::replace(&mut self.lines[line][place], 1.0);
        let (solved, level) = (self.lines[line].map(|factor| factor * scale), self.levels[line] * scale);
        let substitute = |other: &mut [f64; N]| {
            let times = std::mem::take(&mut other[place]);
            if times != 0.0 {
                other.iter_mut().zip(&solved).for_each(|(factor, solved)| *factor -= times * solved);
            }
            times
        };
        for (other, other_level) in self.lines.iter_mut().zip(&mut self.levels) {
            // A level that is 0 must be exactly so, or Bland's rule would miss the tie.
            let left = *other_level - substitute(other) * level;
            *other_level = if left > NOISE { left } else { 0.0 };
        }
        substitute(&mut self.total);
        substitute(&mut self.gain);
        (self.lines[line], self.levels[line]) = (solved, level);
        std::mem::swap(&mut self.basic[line], &mut self.free[place]);
    }

    /// A column's share is the price of its limit: what the total would lose by slack in it.
    fn equilibrium(&self) -> Equilibrium<N> {
        let (mut rows, mut columns) = ([0.0; N], [0.0; N]);
        for index in 0..N {
            if let Variable::Weight(row) = self.basic[index] {
                rows[row] = self.levels[index];
            }
            if let Variable::Slack(column) = self.free[index]
                && self.total[index] < -NOISE
            {
                columns[column] = -self.total[index];
            }
        }
        let cost = 1.0 / rows.iter().sum::<f64>();
        let [rows, columns] = [rows, columns].map(|weights| weights.map(|weight| weight * cost));
        Equilibrium { value: (2.0 - cost).clamp(0.0, 1.0), rows, columns }
    }
}
