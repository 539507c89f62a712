//! Matrix games: two players choose at once, and what one gains the other loses.
//!
//! One player chooses a row and the other a column. The cell holds the row player's chance of
//! winning, from 0 to 1. In a game of many turns each cell is the value of a whole later game, so a
//! [`Matrix`] asks only for the cells that it needs.
//!
//! ```
//! use tiltyard_ai::matrix::Matrix;
//!
//! let rock_paper_scissors = [[0.5, 0.0, 1.0], [1.0, 0.5, 0.0], [0.0, 1.0, 0.5]];
//! let solution = Matrix::<3, _>::new(3, 3, |row, column, _| rock_paper_scissors[row][column]).solve();
//! assert!((solution.value - 0.5).abs() < 1e-12);
//! assert!(solution.rows.iter().all(|share| (share - 1.0 / 3.0).abs() < 1e-12));
//! ```

mod simplex;

use tiltyard_core::Rng;

/// Payoffs that are closer than this count as equal.
pub const TIE: f64 = 1e-10;

/// A game of at most `N` rows and `N` columns, whose cells are worked out on demand, each once.
pub struct Matrix<const N: usize, F> {
    rows: usize,
    columns: usize,
    known: [[Option<f64>; N]; N],
    payoff: F,
}

/// A way for each player to choose, on which neither can improve alone.
#[derive(Clone, Copy, Debug, PartialEq)]
pub struct Equilibrium<const N: usize> {
    /// The row player's chance of winning.
    pub value: f64,
    /// How often each row is played.
    pub rows: [f64; N],
    /// How often each column is played.
    pub columns: [f64; N],
}

impl<const N: usize, F: FnMut(usize, usize, Option<f64>) -> f64> Matrix<N, F> {
    /// A game whose cells are `payoff(row, column, None)`. Put each player's likely best choices first.
    ///
    /// Where it matters only whether a cell is above some bar, the bar is passed in place of `None`.
    /// Then any answer on the right side of it will do, which is often far less work: see [`bound`].
    ///
    /// # Panics
    /// Unless `rows` and `columns` are from 1 to `N`.
    pub fn new(rows: usize, columns: usize, payoff: F) -> Self {
        assert!((1..=N).contains(&rows) && (1..=N).contains(&columns));
        Self { rows, columns, known: [[None; N]; N], payoff }
    }

    /// Solves the game by the double oracle method: solve a small part of it, add a row or a column
    /// that does better against that solution, and stop when there is none.
    pub fn solve(&mut self) -> Equilibrium<N> {
        let (mut rows, mut columns) = ([false; N], [false; N]);
        (rows[0], columns[0]) = (true, true);
        loop {
            let part = simplex::solve(&rows, &columns, &[0.0; N], |row, column| self.cell(row, column));
            if let Some(row) = (0..self.rows)
                .find(|&row| !rows[row] && self.row_exceeds(row, &part.columns, part.value + TIE))
            {
                rows[row] = true;
            } else if let Some(column) = self.refutation(&part, &columns) {
                columns[column] = true;
            } else {
                return part;
            }
        }
    }

    /// The rows that lose nothing against this equilibrium. A safe mix has no others in it.
    pub fn best_rows(&mut self, equilibrium: &Equilibrium<N>) -> [bool; N] {
        std::array::from_fn(|row| {
            equilibrium.rows[row] > 0.0
                || row < self.rows && self.row_exceeds(row, &equilibrium.columns, equilibrium.value - TIE)
        })
    }

    /// Of all the mixes of rows that guarantee the game's value, one with the highest mean gain.
    /// Only the gains of the [`best_rows`](Self::best_rows) matter.
    pub fn safe_mix(&mut self, equilibrium: &Equilibrium<N>, gains: &[f64; N]) -> [f64; N] {
        let (rows, mut columns) = (self.best_rows(equilibrium), equilibrium.columns.map(|share| share > 0.0));
        loop {
            let part = simplex::solve(&rows, &columns, gains, |row, column| self.cell(row, column));
            match self.refutation(&part, &columns) {
                Some(column) => columns[column] = true,
                None => return part.rows,
            }
        }
    }

    /// The payoff of a row against a mix of columns.
    pub fn row_value(&mut self, row: usize, columns: &[f64; N]) -> f64 {
        mean(columns, |column| self.cell(row, column))
    }

    fn cell(&mut self, row: usize, column: usize) -> f64 {
        *self.known[row][column].get_or_insert_with(|| (self.payoff)(row, column, None))
    }

    fn cell_against(&mut self, row: usize, column: usize, bar: Option<f64>) -> f64 {
        match (self.known[row][column], bar) {
            (None, Some(_)) => (self.payoff)(row, column, bar),
            _ => self.cell(row, column),
        }
    }

    fn row_exceeds(&mut self, row: usize, columns: &[f64; N], bar: f64) -> bool {
        mean_exceeds(columns, bar, |column, bar| self.cell_against(row, column, bar))
    }

    /// A column from outside a part of the game, which holds that part's rows below its value.
    fn refutation(&mut self, part: &Equilibrium<N>, inside: &[bool; N]) -> Option<usize> {
        (0..self.columns).find(|&column| {
            !inside[column]
                && mean_exceeds(&part.rows, 1.0 - part.value + TIE, |row, bar| {
                    1.0 - self.cell_against(row, column, bar.map(|bar| 1.0 - bar))
                })
        })
    }
}

/// The mean payoff of a mix. What it never plays is not asked for.
pub fn mean(mix: &[f64], mut payoff: impl FnMut(usize) -> f64) -> f64 {
    mix.iter()
        .enumerate()
        .filter(|(_, share)| **share > 0.0)
        .map(|(index, share)| share * payoff(index))
        .sum()
}

/// Whether the [`mean`] is above the bar. It stops asking once the answer is plain, and of the last
/// payoff it needs only to know whether it makes up the rest.
fn mean_exceeds(mix: &[f64], mut bar: f64, mut payoff: impl FnMut(usize, Option<f64>) -> f64) -> bool {
    let mut unasked = 1.0;
    for (index, &share) in mix.iter().enumerate() {
        if share > 0.0 && (0.0..unasked).contains(&bar) {
            if mix[index + 1..].iter().all(|&later| later == 0.0) {
                return payoff(index, Some(bar / share)) > bar / share;
            }
            bar -= share * payoff(index, None);
            unasked -= share;
        }
    }
    bar < 0.0
}

/// Tries to tell whether a game's value is above a bar without mixing, as alpha-beta search would:
/// by a row that is above it in every column, or a column that is above it in no row.
///
/// An answer above the bar is at most the value, and any other is at least the value. The same must
/// hold of `cell(row, column)` and its payoff.
#[inline]
pub fn bound(
    rows: usize,
    columns: usize,
    bar: f64,
    mut cell: impl FnMut(usize, usize) -> f64,
) -> Option<f64> {
    // A cell rules out its column if it is above the bar, and otherwise its row. So walk from the
    // corner until one player has nothing left: the proof can only be among what the other has left.
    let (mut row, mut column, mut above) = (0, 0, true);
    // Where the walk last turned, and the cell nearest the bar since then.
    let (mut turn, mut nearest) = ((0, 0), f64::INFINITY);
    while row < rows && column < columns {
        let payoff = cell(row, column);
        if above != (payoff > bar) {
            (above, turn, nearest) = (!above, (row, column), payoff);
        }
        if above {
            (column, nearest) = (column + 1, nearest.min(payoff));
        } else {
            (row, nearest) = (row + 1, nearest.max(payoff));
        }
    }
    let (present, lines, resumed, length) =
        if above { (row, rows, turn.1, columns) } else { (column, columns, turn.0, rows) };
    (present..lines).find_map(|line| {
        let (unasked, nearest) =
            if line == present { (resumed, nearest) } else { (length, f64::from(above)) };
        (0..unasked).try_fold(nearest, |nearest, place| {
            let nearest = if above { nearest.min(cell(line, place)) } else { nearest.max(cell(place, line)) };
            (above == (nearest > bar)).then_some(nearest)
        })
    })
}

/// An index, drawn by its share of a mix.
pub fn draw(mix: &[f64], rng: &mut Rng) -> usize {
    let (mut left, mut drawn) = (rng.unit(), 0);
    for (index, &share) in mix.iter().enumerate() {
        if share > 0.0 && left >= 0.0 {
            (left, drawn) = (left - share, index);
        }
    }
    drawn
}
