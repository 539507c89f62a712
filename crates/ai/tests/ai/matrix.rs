//! Matrix games. A solution proves itself, so most of these need no second solver.

use tiltyard_ai::matrix::{Matrix, bound, draw, mean};
use tiltyard_core::Rng;

type Cells = [[f64; 6]; 6];

/// Games of every shape. Those with few different payoffs are full of ties.
fn games() -> impl Iterator<Item = (usize, usize, Cells)> {
    let mut rng = Rng::new(1.into());
    (0..5000).map(move |_| {
        let steps = *rng.pick(&[1, 2, 3, 7, 1000]);
        let cells = [(); 6].map(|()| [(); 6].map(|()| rng.below(steps + 1) as f64 / steps as f64));
        (1 + rng.below(6), 1 + rng.below(6), cells)
    })
}

/// Where there is a bar, it tells no more than it must.
fn matrix(
    rows: usize,
    columns: usize,
    cells: Cells,
) -> Matrix<6, impl FnMut(usize, usize, Option<f64>) -> f64> {
    Matrix::new(rows, columns, move |row, column, bar| match bar {
        Some(bar) => f64::from(cells[row][column] > bar),
        None => cells[row][column],
    })
}

fn guarantee(mix: &[f64], columns: usize, cells: &Cells) -> f64 {
    assert!(mix.iter().all(|&share| share >= 0.0) && (mix.iter().sum::<f64>() - 1.0).abs() < 1e-9, "{mix:?}");
    (0..columns).map(|column| mean(mix, |row| cells[row][column])).fold(1.0, f64::min)
}

#[test]
fn each_mix_holds_the_other_player_to_the_value() {
    for (rows, columns, cells) in games() {
        let solution = matrix(rows, columns, cells).solve();
        let turned = std::array::from_fn(|column| cells.map(|row| 1.0 - row[column]));
        assert!((guarantee(&solution.rows[..rows], columns, &cells) - solution.value).abs() < 1e-9);
        assert!((guarantee(&solution.columns[..columns], rows, &turned) + solution.value - 1.0).abs() < 1e-9);
    }
}

#[test]
fn a_safe_mix_keeps_the_value_and_gains_as_much_as_a_slightly_bribed_player() {
    let mut rng = Rng::new(2.into());
    for (rows, columns, cells) in games() {
        let (mut game, gains) = (matrix(rows, columns, cells), [(); 6].map(|()| rng.unit()));
        let solution = game.solve();
        let mix = game.safe_mix(&solution, &gains);
        assert!(guarantee(&mix[..rows], columns, &cells) > solution.value - 1e-9);

        let bribed = std::array::from_fn(|row| cells[row].map(|cell| cell + 1e-6 * (gains[row] - cell)));
        let rival = matrix(rows, columns, bribed).solve().rows;
        assert!(mean(&mix, |row| gains[row]) > mean(&rival, |row| gains[row]) - 1e-3, "{cells:?}");
    }
}

#[test]
fn a_bound_lies_between_the_bar_and_the_value_and_is_missing_only_if_no_pure_choice_settles_it() {
    let mut rng = Rng::new(3.into());
    for (rows, columns, cells) in games() {
        let (value, bar) = (matrix(rows, columns, cells).solve().value, rng.unit());
        match bound(rows, columns, bar, |row, column| cells[row][column]) {
            Some(bound) if bound > bar => assert!(bound <= value + 1e-9),
            Some(bound) => assert!(bound >= value - 1e-9),
            None => {
                assert!((0..rows).all(|row| (0..columns).any(|column| cells[row][column] <= bar)));
                assert!((0..columns).all(|column| (0..rows).any(|row| cells[row][column] > bar)));
            }
        }
    }
}

#[test]
fn a_saddle_point_in_the_corner_needs_one_exact_cell_and_its_own_row_and_column() {
    let mut asked = Vec::new();
    let payoff = |row: usize, column: usize, bar: Option<f64>| {
        asked.push((row, column, bar.is_some()));
        0.5 + (column as f64 - row as f64) / 10.0
    };
    assert!((Matrix::<3, _>::new(3, 3, payoff).solve().value - 0.5).abs() < 1e-12);
    assert_eq!(asked, [(0, 0, false), (1, 0, true), (2, 0, true), (0, 1, true), (0, 2, true)]);
}

#[test]
fn draws_follow_the_mix() {
    let (mut rng, mut counts) = (Rng::new(4.into()), [0; 4]);
    (0..10_000).for_each(|_| counts[draw(&[0.0, 0.2, 0.8, 0.0], &mut rng)] += 1);
    assert!(counts[0] + counts[3] == 0 && (1850..2150).contains(&counts[1]), "{counts:?}");
}
