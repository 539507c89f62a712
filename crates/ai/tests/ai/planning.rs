//! Hill climbing and beam search.

use tiltyard_ai::planning::{Shoot, beam, climb};

#[test]
fn climbing_crosses_flat_ground_and_never_goes_down() {
    let heights = [1.0, 1.0, 1.0, 2.0, 0.0, 9.0];
    let reached = |tries| {
        let mut place = 0;
        climb(&mut place, tries, |place| *place += 1, |&place: &usize| heights[place]);
        place
    };
    assert_eq!([0, 2, 50].map(reached), [0, 2, 3]);
}

/// A walk that collects a prize from one column of each row, and moves at most a column a row.
#[derive(Clone)]
struct Walk(Vec<usize>);

const PRIZES: [[f32; 4]; 3] = [[2.0, 2.0, 1.0, 0.0], [2.0, 2.0, 1.0, 0.0], [0.0, 0.0, 0.0, 9.0]];

impl Shoot for Walk {
    fn place(&self) -> usize {
        self.0.last().copied().unwrap_or(1)
    }

    fn worth(&self) -> f32 {
        self.0.iter().zip(PRIZES).map(|(&column, row)| row[column]).sum()
    }
}

fn best_walk(depth: usize, width: usize) -> Vec<usize> {
    let grow = |walk: &Walk, grown: &mut Vec<Walk>| {
        let columns =
            (0..4).filter(|column| walk.0.len() < PRIZES.len() && walk.place().abs_diff(*column) <= 1);
        grown.extend(columns.map(|column| Walk([&walk.0[..], &[column]].concat())));
    };
    beam(Walk(Vec::new()), depth, width, grow).0
}

#[test]
fn a_narrow_beam_is_greedy() {
    assert_eq!([0, 1].map(|width| best_walk(3, width)), [[0, 0, 0]; 2]);
}

#[test]
fn plans_that_meet_leave_room_for_one_that_pays_later() {
    // Four walks are worth 4 after two rows, and would fill this beam if they were not merged.
    assert_eq!(best_walk(3, 3), [1, 2, 3]);
}

#[test]
fn it_stops_where_no_plan_can_grow() {
    assert_eq!(best_walk(10, 4), best_walk(3, 4));
}
