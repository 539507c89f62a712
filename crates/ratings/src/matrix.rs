//! The inverse of a symmetric positive definite matrix.

use ndarray::linalg::general_mat_mul;
use ndarray::{ArrayViewMut2, s};

/// Up to this size, splitting a matrix costs more than it saves.
const SMALL: usize = 16;

/// Inverts in place by halves (the Schur complement), which puts nearly all the work in matrix products.
pub(crate) fn invert(mut matrix: ArrayViewMut2<f64>) {
    if matrix.nrows() <= SMALL {
        return eliminate(matrix);
    }
    let half = matrix.nrows() / 2;
    let (mut a, mut b, mut b_transposed, mut d) = matrix.multi_slice_mut((
        s![..half, ..half],
        s![..half, half..],
        s![half.., ..half],
        s![half.., half..],
    ));
    invert(a.view_mut());
    let solved = a.dot(&b);
    general_mat_mul(-1.0, &b.t(), &solved, 1.0, &mut d);
    invert(d.view_mut());
    general_mat_mul(-1.0, &solved, &d, 0.0, &mut b);
    general_mat_mul(-1.0, &b, &solved.t(), 1.0, &mut a);
    b_transposed.assign(&b.t());
}

/// Gauss-Jordan elimination. A positive definite matrix needs no exchange of rows.
fn eliminate(mut matrix: ArrayViewMut2<f64>) {
    let size = matrix.nrows();
    // Plain arrays index several times faster than a view.
    let mut rows = [[0.0; SMALL]; SMALL];
    matrix.indexed_iter().for_each(|((row, column), &entry)| rows[row][column] = entry);
    for pivot in 0..size {
        let scale = 1.0 / std::mem::replace(&mut rows[pivot][pivot], 1.0);
        let pivot_row = rows[pivot].map(|entry| entry * scale);
        for row in &mut rows[..size] {
            let factor = std::mem::take(&mut row[pivot]);
            row.iter_mut().zip(&pivot_row).for_each(|(entry, above)| *entry -= factor * above);
        }
        rows[pivot] = pivot_row;
    }
    matrix.indexed_iter_mut().for_each(|((row, column), entry)| *entry = rows[row][column]);
}

#[cfg(test)]
mod tests {
    use ndarray::Array2;

    use super::*;

    #[test]
    fn a_matrix_times_its_inverse_is_the_identity() {
        for size in [0, 1, 2, SMALL, SMALL + 1, 5 * SMALL + 3] {
            let root = Array2::from_shape_fn((size, size), |(i, j)| ((i * i + 7 * i * j + j) as f64).sin());
            let identity = Array2::<f64>::eye(size);
            let matrix = root.dot(&root.t()) + &identity;
            let mut inverse = matrix.clone();
            invert(inverse.view_mut());
            assert!((matrix.dot(&inverse) - identity).iter().all(|error| error.abs() < 1e-10), "{size}");
        }
    }
}
